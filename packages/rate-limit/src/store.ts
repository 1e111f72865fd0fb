import {
  clockLua,
  corruptData,
  defineScripts,
  type Receiver,
  type Redis,
  type Scripts,
} from '@x/redis-core';
import type { Bucket, Usage } from './buckets';
import type { Charge } from './charge';
import type { Floor } from './local-counts';
import counts from './lua/counts.lua';
import hotTake from './lua/hot-take.lua';
import reset from './lua/reset.lua';
import take from './lua/take.lua';
import type { RateLimitResult, Rule } from './types';

export interface Call {
  readonly id: string;
  readonly key: string;
  readonly operation: 'take' | 'peek' | 'refund';
  readonly charge: Charge;
  readonly floor: Floor | undefined;
}

/** The result of a call that was charged, or else what the id has used. */
export type Answer = RateLimitResult | { readonly usage: Usage; readonly at: number };

/** An Error stands for a call whose key is corrupt, or whose shard failed. */
export type Answers = readonly (Answer | Error)[];

type Charged = [remaining: number, resetMs: number, rule: number];
type CallReply = number | Charged | number[][] | 'corrupt';

interface Replies {
  take: [status: 'ok', ...replies: CallReply[]];
  reset: [status: 'reset'];
}

const loadScripts = defineScripts<Replies>({
  take: {
    hot: hotTake,
    lua: [clockLua, counts, take],
    statuses: { ok: 'plain' },
    bareNumber: 'ok',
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

  take(calls: readonly Call[], receiver: Receiver<Answers>): void {
    this.#redis.sharding.across(calls, keyOf, this.#takeTogether, receiver);
  }

  readonly #takeTogether = (calls: readonly Call[], receiver: Receiver<Answers>): void => {
    const { text, hotArgs } = (calls[0] as Call).charge;
    const areAlike = calls.every(
      ({ operation, charge, floor }) => operation === 'take' && !floor && charge.text === text,
    );
    this.#scripts.take(calls.map(keyOf), (areAlike && hotArgs) || ['', ...calls.map(textOf)], {
      resolve: ({ reply }) =>
        receiver.resolve(calls.map((call, n) => answerOf(call, reply[n + 1] as CallReply))),
      reject: (error) => receiver.reject(error),
    });
  };

  async reset(key: string): Promise<void> {
    await this.#scripts.reset([key], []);
  }
}

function keyOf({ key }: Call): string {
  return key;
}

function textOf({ operation, charge, floor }: Call): string {
  return `${operation} ${charge.text}${floor ? `;${floor.text}` : ''}`;
}

function answerOf({ key, charge }: Call, reply: CallReply): Answer | Error {
  if (typeof reply === 'number') {
    const rule = charge.rules[0] as Rule;
    const resetMs = reply % (rule.windowMs + 1);
    return allowed(rule, rule.limit - (reply - resetMs) / (rule.windowMs + 1), resetMs);
  }
  if (reply === 'corrupt') return corruptData(key);
  if (typeof reply[0] === 'number') {
    const [remaining, resetMs, rule] = reply as Charged;
    return allowed(charge.rules[rule] as Rule, remaining, resetMs);
  }
  const at = performance.now();
  return { usage: (reply as number[][]).map((pairs) => bucketsOf(pairs, at)), at };
}

function allowed({ limit, windowMs }: Rule, remaining: number, resetMs: number): RateLimitResult {
  return { allowed: true, limit, windowMs, remaining, retryAfterMs: 0, resetMs, degraded: false };
}

/** Counted from the reply's arrival, so that no bucket seems to expire before it does in Redis. */
function bucketsOf(pairs: readonly number[], now: number): Bucket[] {
  return Array.from({ length: pairs.length / 2 }, (_, n) => ({
    expiresAt: now + (pairs[2 * n] as number) / 1000,
    cost: pairs[2 * n + 1] as number,
  }));
}
