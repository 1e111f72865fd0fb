import { clockLua, corruptData, defineScripts, type Redis, type Scripts } from '@x/redis-core';
import type { Bucket, Usage } from './buckets';
import type { Charge } from './charge';
import type { Floor } from './local-counts';
import counts from './lua/counts.lua';
import reset from './lua/reset.lua';
import take from './lua/take.lua';
import type { RateLimitResult, Rule } from './types';

export interface Call {
  readonly id: string;
  readonly key: string;
  readonly operation: 'take' | 'peek';
  readonly charge: Charge;
  readonly floor: Floor | undefined;
}

/** The result of a call that was charged, or else what the id has used. */
export type Answer = RateLimitResult | { readonly usage: Usage; readonly at: number };

type Charged = [remaining: number, resetMs: number, rule: number];
type CallReply = Charged | number[][] | 'corrupt';

interface Replies {
  take: [status: 'ok', ...replies: CallReply[]];
  reset: [status: 'reset'];
}

const loadScripts = defineScripts<Replies>({
  take: {
    lua: [clockLua, counts, take],
    statuses: { ok: 'plain' },
    ifUnknown: 'The calls were answered as whenUnavailable says, and may have been counted once.',
    isIdempotent: false,
    spansSlots: true,
  },
  reset: {
    lua: [counts, reset],
    statuses: { reset: 'plain' },
    ifUnknown: 'Reset it again.',
    isIdempotent: false,
  },
});

/** One function for each script. */
export class Store {
  readonly #redis: Redis;
  readonly #scripts: Scripts<Replies>;

  constructor(redis: Redis) {
    this.#redis = redis;
    this.#scripts = loadScripts(redis);
  }

  /** An Error stands for a call whose key is corrupt, or whose shard failed. */
  take(calls: readonly Call[]): Promise<readonly (Answer | Error)[]> {
    return this.#redis.sharding.across(calls, keyOf, async (some) => {
      const args = some.map(
        ({ operation, charge, floor }) =>
          `${operation} ${charge.text}${floor ? `;${floor.text}` : ''}`,
      );
      const { reply } = await this.#scripts.take(some.map(keyOf), args);
      const now = performance.now();
      return some.map((call, n) => answerOf(call, reply[n + 1] as CallReply, now));
    });
  }

  async reset(key: string): Promise<void> {
    await this.#scripts.reset([key], []);
  }
}

function keyOf({ key }: Call): string {
  return key;
}

function answerOf({ key, charge }: Call, reply: CallReply, now: number): Answer | Error {
  if (reply === 'corrupt') return corruptData(key);
  if (typeof reply[0] !== 'number')
    return { usage: (reply as number[][]).map((pairs) => bucketsOf(pairs, now)), at: now };
  const [remaining, resetMs, rule] = reply as Charged;
  const { limit, windowMs } = charge.rules[rule] as Rule;
  return { allowed: true, limit, windowMs, remaining, retryAfterMs: 0, resetMs, degraded: false };
}

/** Counted from the reply's arrival, so that no bucket seems to expire before it does in Redis. */
function bucketsOf(pairs: readonly number[], now: number): Bucket[] {
  return Array.from({ length: pairs.length / 2 }, (_, n) => ({
    expiresAt: now + (pairs[2 * n] as number) / 1000,
    cost: pairs[2 * n + 1] as number,
  }));
}
