import {
  type ErrorFactory,
  type ErrorGuard,
  errorFactory,
  errorGuard,
  isError,
  mayHaveWritten,
  type SharedErrorDetails,
} from '@x/redis-core';

/** The properties that an error has, for each code. */
export interface ErrorDetails extends SharedErrorDetails {
  /** Someone else has reserved `key`, which is the caller's own text. */
  KEY_TAKEN: { key: string };
  /** The `requestId` holds the key with another value. Nothing was written. */
  REQUEST_MISMATCH: object;
}

declare global {
  interface XRedisErrorDetails {
    prepare: ErrorDetails;
  }
}

/** Tells whether a value is an x-redis error, and narrows it to the details of `code`. */
export const isXRedisError: ErrorGuard<ErrorDetails> = errorGuard();

export const prepareError: ErrorFactory<ErrorDetails> = errorFactory();

/** The codes, of any package, that a call gives only when it has written nothing. */
const REFUSALS: ReadonlySet<string> = new Set([
  'INVALID_ARGUMENT',
  'UNKNOWN_OPTION',
  'TOO_LARGE',
  'UNAVAILABLE',
  'UNSAFE_SERVER',
  'CORRUPT_DATA',
  'FORMAT_MISMATCH',
  'REQUEST_MISMATCH',
  'KEY_TAKEN',
  'VERSION_CONFLICT',
  'AGGREGATE_EXISTS',
  'AGGREGATE_NOT_FOUND',
  'AGGREGATE_ERASED',
  'LOCK_TIMEOUT',
]);

export function isRefusal(error: unknown): boolean {
  return isXRedisError(error) && REFUSALS.has(error.code);
}

/** Whether the error, or one that it wraps, says that a write may have happened. */
export function anyMayHaveWritten(error: unknown): boolean {
  const errors = new Set([error]);
  for (const each of errors) {
    if (mayHaveWritten(each)) return true;
    if (!isError(each)) continue;
    errors.add(each.cause);
    if ('errors' in each && Array.isArray(each.errors))
      for (const part of each.errors) errors.add(part);
  }
  return false;
}
