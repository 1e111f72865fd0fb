import type { Facts } from '../facts';
import type { Finding, Use } from '../types';
import { type CheckResult, type Checks, NotPermitted, ServerInfo } from './check';
import { MEMORY_CHECKS } from './memory';
import { PERSISTENCE_CHECKS } from './persistence';
import { PRIMARY_CHECKS } from './replication';
import { SERVER_CHECKS } from './server';

export type Role = 'primary' | 'replica';

// A replica may be the primary tomorrow, so its own settings matter as much.
const COMMON: Checks = { ...SERVER_CHECKS, ...MEMORY_CHECKS, ...PERSISTENCE_CHECKS };
const CHECKS: Record<Role, Checks> = { replica: COMMON, primary: { ...COMMON, ...PRIMARY_CHECKS } };

function runCheck(check: Checks[string], server: ServerInfo): CheckResult | undefined {
  try {
    return check(server);
  } catch (error) {
    if (!(error instanceof NotPermitted)) throw error;
    return {
      level: 'unknown',
      summary: `The server withholds ${error.message}.`,
      risk: 'A wrong setting would go unseen.',
      remedy: `Look it up with your provider, or run as a user who may send ${error.message}`,
    };
  }
}

export function examine(node: string, role: Role, facts: Facts, uses: readonly Use[]): Finding[] {
  const server = new ServerInfo(facts, uses);
  return Object.entries(CHECKS[role]).flatMap(([id, check]) => {
    const result = runCheck(check, server);
    return result ? { id, node, ...result } : [];
  });
}
