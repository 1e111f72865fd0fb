import { invalidArgument } from '@x/redis-core';
import { judge, type Usage } from './buckets';
import type { Charge } from './charge';
import { type Floor, LocalCounts } from './local-counts';
import type { RateLimitResult } from './types';

/** Answers in place of Redis. */
export interface Fallback {
  take(id: string, charge: Charge): RateLimitResult;
  peek(id: string, charge: Charge): RateLimitResult;
  refund(id: string, charge: Charge): RateLimitResult;
  reset(id: string): void;
  /** What Redis must count at least, if calls for the id were allowed without it. */
  floorOf?(id: string, charge: Charge): Floor | undefined;
  /** Redis has charged a call, or told what the id has used. `floor` went with that call. */
  learn?(
    id: string,
    charge: Charge,
    known: RateLimitResult | Usage,
    floor: Floor | undefined,
  ): void;
}

/** The breaker looks for Redis at least this often. */
const DENIED_RETRY_MS = 1000;

export function fallbackFor(whenUnavailable: unknown): Fallback {
  if (whenUnavailable === 'local') return new LocalCounts();
  if (whenUnavailable === 'allow') return fixed(unused);
  if (whenUnavailable === 'deny') return fixed(denied);
  throw invalidArgument('whenUnavailable', "'local', 'allow' or 'deny'", whenUnavailable);
}

function fixed(answer: (charge: Charge) => RateLimitResult): Fallback {
  const ask: Fallback['take'] = (_, charge) => answer(charge);
  return { take: ask, peek: ask, refund: ask, reset() {} };
}

function unused(charge: Charge): RateLimitResult {
  const usage = charge.rules.map(() => []);
  return judge(charge, usage, 0, true);
}

function denied(charge: Charge): RateLimitResult {
  const wait = { retryAfterMs: DENIED_RETRY_MS, resetMs: DENIED_RETRY_MS };
  return { ...unused(charge), ...wait, allowed: false, remaining: 0 };
}
