import type { Closable, Id, SharedOptions } from '@x/redis-core';

/** At most `limit` in any `windowMs` milliseconds. */
export interface Rule {
  limit: number;
  windowMs: number;
}

/** One rule as `limit` and `windowMs`, or several as `rules`. */
export interface Limits {
  limit?: number | undefined;
  windowMs?: number | undefined;
  /** Up to 8, with windows of different lengths. A call is charged to all of them or to none. */
  rules?: readonly Rule[] | undefined;
}

export interface RateLimiterOptions extends SharedOptions, Limits {
  /** Limiters with the same name share their counts. */
  name: string;
  /** How to answer when Redis does not. Default `'local'`: each process applies the limit alone. */
  whenUnavailable?: 'local' | 'allow' | 'deny' | undefined;
  /** How long Redis may be silent before `whenUnavailable` answers. Default 200 ms. */
  answerTimeoutMs?: number | undefined;
}

/** For a framework's store, which is told its limits by the framework. */
export interface StoreOptions extends Omit<RateLimiterOptions, keyof Limits | 'name'> {
  /** Stores with the same name share their counts. Default: the framework's name. */
  name?: string | undefined;
}

/** Limits that are given here replace the limiter's, for this call. */
export interface TakeOptions extends Limits {
  /** A whole number, no higher than any rule's limit. Default 1. */
  cost?: number | undefined;
}

export interface AcquireOptions extends TakeOptions {
  /** How long to wait for a turn. Default 10 000 ms. It may be `Infinity`. */
  waitMs?: number | undefined;
  /** Ends the wait, and the call rejects with its reason. */
  signal?: AbortSignal | undefined;
}

/** `limit`, `windowMs`, `remaining` and `resetMs` describe the rule that has the least room. */
export interface RateLimitResult {
  readonly allowed: boolean;
  readonly limit: number;
  readonly windowMs: number;
  /** The cost that could be taken now. */
  readonly remaining: number;
  /** After this long the same call is allowed, if no other has come. 0 if it is allowed now. */
  readonly retryAfterMs: number;
  /** How long until `remaining` next rises. 0 if nothing is counted. */
  readonly resetMs: number;
  /** Redis did not answer, so this comes from `whenUnavailable`. */
  readonly degraded: boolean;
}

export interface RateLimiter extends Closable {
  /** Charges the cost if every rule has room for it. A refusal is a result, and charges nothing. */
  take(id: Id, options?: TakeOptions): Promise<RateLimitResult>;
  /** Waits until a `take` is allowed. Rejects with RATE_LIMIT_TIMEOUT if that needs over `waitMs`. */
  acquire(id: Id, options?: AcquireOptions): Promise<RateLimitResult>;
  /** Tells whether a `take` would be allowed, and charges nothing. */
  peek(id: Id, options?: TakeOptions): Promise<RateLimitResult>;
  /** Gives back the cost of the id's latest calls, and then answers as `peek` does. */
  refund(id: Id, options?: TakeOptions): Promise<RateLimitResult>;
  /** Forgets what the id has taken. Rejects if Redis is unavailable. */
  reset(id: Id): Promise<void>;
}
