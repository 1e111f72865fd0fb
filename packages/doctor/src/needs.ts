import { invalidArgument } from '@x/redis-core';
import type { Use } from './types';

export type Harm = 'ok' | 'warn' | 'fail';

/** How badly a use takes each kind of loss, and what it then loses. */
export interface Needs {
  /** Any key goes. */
  readonly eviction: Harm;
  /** A key with a TTL goes. */
  readonly volatileEviction: Harm;
  /** Minutes of writes go, or all of them. */
  readonly crash: Harm;
  readonly loses: string;
  /** What a key with a TTL holds, if that is something else. */
  readonly losesVolatile?: string;
  readonly usesPubSub?: true;
  readonly offersDurability?: true;
}

const STORE = { eviction: 'fail', volatileEviction: 'ok', crash: 'fail' } as const;
const COPY = { eviction: 'ok', volatileEviction: 'ok', crash: 'ok' } as const;

const NEEDS: Record<Use, Needs> = {
  lock: {
    eviction: 'fail',
    volatileEviction: 'fail',
    crash: 'warn',
    loses: 'held locks (two holders)',
    offersDurability: true,
    usesPubSub: true,
  },
  idgen: { ...STORE, loses: 'counters and worker leases (duplicate IDs)', offersDurability: true },
  cache: { ...COPY, loses: 'cache entries', usesPubSub: true, offersDurability: true },
  'streams-bus': {
    ...STORE,
    volatileEviction: 'fail',
    loses: 'published messages',
    losesVolatile: "consumers' leases, request ids and replies (repeated messages)",
    usesPubSub: true,
    offersDurability: true,
  },
  eventstore: { ...STORE, loses: 'acknowledged events', usesPubSub: true, offersDurability: true },
  snapshot: { ...COPY, loses: 'snapshots' },
  prepare: {
    ...STORE,
    volatileEviction: 'fail',
    loses: 'reserved keys (two owners)',
    offersDurability: true,
  },
  idempotency: {
    ...STORE,
    volatileEviction: 'fail',
    loses: 'stored results (work done twice)',
    offersDurability: true,
  },
  workflow: {
    ...STORE,
    volatileEviction: 'fail',
    loses: 'runs and their recorded steps',
    losesVolatile: 'finished runs (an id can start again)',
    usesPubSub: true,
    offersDurability: true,
  },
  feed: { ...STORE, loses: 'follows and posts', offersDurability: true },
  activity: {
    ...STORE,
    volatileEviction: 'fail',
    loses: 'check-ins and visits',
    offersDurability: true,
  },
  'rate-limit': {
    eviction: 'warn',
    volatileEviction: 'warn',
    crash: 'ok',
    loses: 'rate limit counts (calls over the limit)',
  },
  // Only the user knows what their scripts keep, and how much it matters.
  lua: {
    eviction: 'warn',
    volatileEviction: 'warn',
    crash: 'warn',
    loses: 'what your scripts wrote',
    offersDurability: true,
  },
};

export const USES: readonly Use[] = Object.keys(NEEDS) as Use[];

export function checkUses(argument: string, uses: unknown): Use[] {
  if (Array.isArray(uses) && uses.length > 0 && uses.every((use) => USES.includes(use))) {
    return [...new Set(uses)];
  }
  throw invalidArgument(argument, `a list of one or more of ${USES.join(', ')}`, String(uses));
}

export function usesPubSub(use: Use): boolean {
  return NEEDS[use].usesPubSub === true;
}

export function usesClock(use: Use): boolean {
  return use !== 'prepare' && use !== 'idempotency' && use !== 'lua';
}

export function offersDurability(use: Use): boolean {
  return NEEDS[use].offersDurability === true;
}

/** The worst harm that one kind of loss does to these uses, and what they would lose. */
export function harmOf(
  uses: readonly Use[],
  loss: 'eviction' | 'volatileEviction' | 'crash',
): { harm: Harm; lost: string } {
  const harmed = uses.map((use) => NEEDS[use]).filter((needs) => needs[loss] !== 'ok');
  const lost = harmed.map(
    (needs) => (loss === 'volatileEviction' && needs.losesVolatile) || needs.loses,
  );
  const isFatal = harmed.some((needs) => needs[loss] === 'fail');
  return { harm: isFatal ? 'fail' : harmed.length > 0 ? 'warn' : 'ok', lost: lost.join(', ') };
}
