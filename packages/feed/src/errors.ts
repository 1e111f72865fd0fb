import {
  type ErrorFactory,
  type ErrorGuard,
  errorFactory,
  errorGuard,
  messageOf,
  type SharedErrorDetails,
} from '@x/redis-core';

/** The properties that an error has, for each code. */
export interface ErrorDetails extends SharedErrorDetails {
  /** The text is no cursor of ours. Refused before any I/O. */
  INVALID_CURSOR: { argument: string };
}

declare global {
  interface XRedisErrorDetails {
    feed: ErrorDetails;
  }
}

/** Tells whether a value is an x-redis error, and narrows it to the details of `code`. */
export const isXRedisError: ErrorGuard<ErrorDetails> = errorGuard();

export const feedError: ErrorFactory<ErrorDetails> = errorFactory();

/** For a failure after an operation's first write, whose own error may say that nothing was written. */
export function halfDone(operation: string): (cause: unknown) => never {
  return (cause) => {
    const message = `The ${operation} is stored in part. Make the same call again to finish it. A later step failed: ${messageOf(cause)}`;
    throw feedError('OUTCOME_UNKNOWN', message, { cause });
  };
}
