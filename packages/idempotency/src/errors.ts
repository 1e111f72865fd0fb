import {
  type ErrorFactory,
  type ErrorGuard,
  errorFactory,
  errorGuard,
  type SharedErrorDetails,
} from '@x/redis-core';

/** The properties that an error has, for each code. `key` is the key in Redis. */
export interface ErrorDetails extends SharedErrorDetails {
  /** Another call is doing the work. */
  IN_PROGRESS: { key: string };
  /** The key was first used with another fingerprint. */
  REQUEST_MISMATCH: { key: string };
  /** Another call may do the work too. If ours has finished, `result` is what it returned. */
  LEASE_LOST: { key: string; result?: unknown };
  /** The work was done, and its result could not be encoded. */
  RESULT_NOT_STORED: { key: string };
}

declare global {
  interface XRedisErrorDetails {
    idempotency: ErrorDetails;
  }
}

/** Tells whether a value is an x-redis error, and narrows it to the details of `code`. */
export const isXRedisError: ErrorGuard<ErrorDetails> = errorGuard();

export const idempotencyError: ErrorFactory<ErrorDetails> = errorFactory();
