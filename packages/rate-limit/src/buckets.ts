import type { Charge } from './charge';
import type { RateLimitResult, Rule } from './types';

/** Calls that came close together. They count until `expiresAt`, by `performance.now()`. */
export interface Bucket {
  readonly expiresAt: number;
  readonly cost: number;
}

/** For each rule of a charge, its buckets, oldest first. */
export type Usage = readonly (readonly Bucket[])[];

/** A Node timer can fire this much early, and a caller who has waited must not be refused again. */
export const TIMER_SLACK_MS = 1;

/** Whether `usage` has room for the charge at `now`, and if not, when it will. */
export function judge(
  { cost, rules }: Charge,
  usage: Usage,
  now: number,
  degraded: boolean,
): RateLimitResult {
  let [tightest, remaining, resetAt, retryAt] = [rules[0] as Rule, Infinity, now, now];
  for (let n = 0; n < rules.length; n++) {
    const rule = rules[n] as Rule;
    const buckets = usage[n] as readonly Bucket[];
    let room = rule.limit;
    let risesAt = now;
    // From the newest back: a bucket must expire if it and the later ones leave too little room.
    for (let index = buckets.length - 1; index >= 0; index--) {
      const { expiresAt, cost: used } = buckets[index] as Bucket;
      if (expiresAt <= now) break;
      if (room > 0) risesAt = expiresAt;
      room -= used;
      if (room < cost && expiresAt > retryAt) retryAt = expiresAt;
    }
    room = Math.max(room, 0);
    if (room < remaining || (room === remaining && risesAt > resetAt)) {
      tightest = rule;
      remaining = room;
      resetAt = risesAt;
    }
  }
  const allowed = remaining >= cost;
  return {
    allowed,
    limit: tightest.limit,
    windowMs: tightest.windowMs,
    remaining,
    retryAfterMs: allowed ? 0 : wholeMs(retryAt - now) + TIMER_SLACK_MS,
    resetMs: wholeMs(resetAt - now),
    degraded,
  };
}

/** Rounds up, but not for the error that adding and subtracting `now` leaves. */
function wholeMs(ms: number): number {
  return Math.ceil(Math.round(ms * 1000) / 1000);
}
