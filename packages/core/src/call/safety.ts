import type { Info } from '../connection/server';
import { sharedError } from '../data/errors';

/** What would break a package's promise. A package that can lose any key has none of these. */
export interface Needs {
  /** `all`: keys with a TTL carry the promise too, so the volatile policies break it as well. */
  readonly keeps?: 'all' | 'permanent';
  /** Redis holds the only copy of its data. */
  readonly isOnlyCopy?: boolean;
}

/** Throws UNSAFE_SERVER if INFO shows that the server may lose what the package must keep. */
export function checkSafety(name: string, { keeps, isOnlyCopy }: Needs, info: Info): void {
  const { maxmemory_policy: policy = 'noeviction' } = info;
  const evicts = policy !== 'noeviction' && info.maxmemory !== '0';
  const accept = 'or pass allowDataLoss: true. Nothing was written.';
  if (evicts && (keeps === 'all' || (keeps && policy.startsWith('allkeys')))) {
    const message = `Redis has maxmemory-policy ${policy}, so it can evict keys that ${name} must keep. Set it to noeviction, ${accept}`;
    throw sharedError('UNSAFE_SERVER', message, { setting: 'maxmemory-policy' });
  }
  // The backlog stays active for a while after the last replica has left, and on a promoted one.
  const isAlone = info.aof_enabled === '0' && info.repl_backlog_active === '0';
  if (isOnlyCopy && isAlone && process.env.NODE_ENV === 'production') {
    const message = `Redis has no AOF and no replica, so a crash would lose the last writes of ${name}. Set appendonly yes, add a replica, ${accept}`;
    throw sharedError('UNSAFE_SERVER', message, { setting: 'appendonly' });
  }
}
