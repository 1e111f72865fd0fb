import { invalidArgument } from '@x/redis-core';
import { type Bucket, judge } from './buckets';
import type { Charge } from './charge';
import { Recent } from './recent';
import type { RateLimitResult } from './types';

/** Answers in place of Redis. */
export interface Fallback {
  take(id: string, charge: Charge): RateLimitResult;
  peek(id: string, charge: Charge): RateLimitResult;
  reset(id: string): void;
}

// As in counts.lua.
const BUCKETS_PER_WINDOW = 32;
const MAX_WINDOWS = 16;

/** The breaker looks for Redis at least this often. */
const DENIED_RETRY_MS = 1000;

export function fallbackFor(whenUnavailable: unknown): Fallback {
  if (whenUnavailable === 'local') return new LocalCounts();
  if (whenUnavailable === 'allow') return fixed(unused);
  if (whenUnavailable === 'deny') return fixed(denied);
  throw invalidArgument('whenUnavailable', "'local', 'allow' or 'deny'", whenUnavailable);
}

function fixed(answer: (charge: Charge) => RateLimitResult): Fallback {
  return { take: (_, charge) => answer(charge), peek: (_, charge) => answer(charge), reset() {} };
}

function unused(charge: Charge): RateLimitResult {
  const usage = charge.rules.map(() => []);
  return judge(charge, usage, 0, true);
}

function denied(charge: Charge): RateLimitResult {
  const wait = { retryAfterMs: DENIED_RETRY_MS, resetMs: DENIED_RETRY_MS };
  return { ...unused(charge), ...wait, allowed: false, remaining: 0 };
}

/** The counting of take.lua, for the calls of this process that Redis did not answer. */
class LocalCounts implements Fallback {
  /** Each id's buckets by the length of their window, the last used last. */
  readonly #windows = new Recent<Map<number, Bucket[]>>();

  take(id: string, charge: Charge): RateLimitResult {
    const before = this.peek(id, charge);
    if (!before.allowed) return before;
    const now = performance.now();
    const windows = this.#windows.get(id) ?? new Map<number, Bucket[]>();
    this.#windows.set(id, windows);
    const usage = charge.rules.map(({ windowMs }) => {
      const buckets = charged(windows.get(windowMs) ?? [], windowMs, charge.cost, now);
      windows.delete(windowMs);
      windows.set(windowMs, buckets);
      return buckets;
    });
    for (const windowMs of [...windows.keys()].slice(0, -MAX_WINDOWS)) windows.delete(windowMs);
    return judge({ ...charge, cost: 0 }, usage, now, true);
  }

  peek(id: string, charge: Charge): RateLimitResult {
    const windows = this.#windows.get(id);
    const usage = charge.rules.map(({ windowMs }) => windows?.get(windowMs) ?? []);
    return judge(charge, usage, performance.now(), true);
  }

  reset(id: string): void {
    this.#windows.delete(id);
  }
}

function charged(buckets: Bucket[], windowMs: number, cost: number, now: number): Bucket[] {
  const live = buckets.filter((bucket) => bucket.expiresAt > now);
  const indexOf = (time: number): number => Math.floor((time * BUCKETS_PER_WINDOW) / windowMs);
  const [newest, expiresAt] = [live.at(-1), now + windowMs];
  if (!newest || indexOf(newest.expiresAt) < indexOf(expiresAt))
    return [...live, { expiresAt, cost }];
  return [...live.slice(0, -1), { expiresAt, cost: newest.cost + cost }];
}
