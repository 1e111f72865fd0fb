import {
  type ErrorFactory,
  type ErrorGuard,
  errorFactory,
  errorGuard,
  type SharedErrorDetails,
} from '@x/redis-core';

/** The properties that an error has, for each code. `lock` is the lock's name. */
export interface ErrorDetails extends SharedErrorDetails {
  /** Someone else still held the lock after `waitMs`. */
  LOCK_TIMEOUT: { lock: string; waitMs: number };
  /** The lock is no longer ours. From `withLock`, `result` is what the callback returned. */
  LOCK_LOST: { lock: string; result?: unknown };
  /** A higher token has read or written the fenced value. */
  STALE_TOKEN: { token: number; highest: number };
  /** The semaphore's present holders gave it another total. */
  PERMITS_MISMATCH: { lock: string; expected: number; actual: number };
  /** Too few of the quorum's servers answered. */
  NO_QUORUM: { lock: string; answered: number; needed: number };
}

declare global {
  interface XRedisErrorDetails {
    lock: ErrorDetails;
  }
}

/** Tells whether a value is an x-redis error, and narrows it to the details of `code`. */
export const isXRedisError: ErrorGuard<ErrorDetails> = errorGuard();

export const lockError: ErrorFactory<ErrorDetails> = errorFactory();

export type LockLost = Error & ErrorDetails['LOCK_LOST'];
