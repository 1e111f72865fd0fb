import {
  type ErrorFactory,
  type ErrorGuard,
  errorFactory,
  errorGuard,
  type SharedErrorDetails,
} from '@x/redis-core';

/** The properties that an error has, for each code. */
export interface ErrorDetails extends SharedErrorDetails {
  /** `acquire` cannot have its turn within `waitMs`. */
  RATE_LIMIT_TIMEOUT: { id: string; waitMs: number };
}

declare global {
  interface XRedisErrorDetails {
    'rate-limit': ErrorDetails;
  }
}

/** Tells whether a value is an x-redis error, and narrows it to the details of `code`. */
export const isXRedisError: ErrorGuard<ErrorDetails> = errorGuard();

export const rateLimitError: ErrorFactory<ErrorDetails> = errorFactory();
