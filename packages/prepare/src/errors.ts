import {
  type ErrorFactory,
  type ErrorGuard,
  errorFactory,
  errorGuard,
  isError,
  type SharedErrorDetails,
} from '@x/redis-core';

/** The properties that an error has, for each code. */
export interface ErrorDetails extends SharedErrorDetails {
  /** Someone else has reserved `key`, which is the caller's own text. */
  KEY_TAKEN: { key: string };
}

/** Tells whether a value is an x-redis error, and narrows it to the details of `code`. */
export const isXRedisError: ErrorGuard<ErrorDetails> = errorGuard();

export const prepareError: ErrorFactory<ErrorDetails> = errorFactory();

/** Whether the error, or one that it wraps, says that a write may have happened. */
export function mayHaveWritten(error: unknown): boolean {
  const errors = new Set([error]);
  for (const each of errors) {
    if (isXRedisError(each, 'OUTCOME_UNKNOWN') || isXRedisError(each, 'NOT_DURABLE')) return true;
    if (!isError(each)) continue;
    errors.add(each.cause);
    if ('errors' in each && Array.isArray(each.errors))
      for (const part of each.errors) errors.add(part);
  }
  return false;
}
