import {
  type ErrorFactory,
  type ErrorGuard,
  errorFactory,
  errorGuard,
  type SharedErrorDetails,
} from '@x/redis-core';

/** The properties that an error has, for each code. */
export interface ErrorDetails extends SharedErrorDetails {
  /** A counter has reached 2^53 - 1, or a snowflake's time no longer fits its bits. */
  ID_EXHAUSTED: { key: string };
  /** Live processes hold every worker id. */
  NO_WORKER_ID: { key: string; workers: number };
  /** To `onError`: Redis had less than this generator had seen, and the counter was raised. */
  COUNTER_REPAIRED: { key: string; found: number | undefined; seen: number };
  /** To `onError`: the counter is too far ahead of the clock for `floor: 'clock'` to protect it. */
  CLOCK_BEHIND: { key: string; behindMs: number };
  /** To `onError`: a snowflake's lease has ended, and it is leasing again. */
  WORKER_ID_LOST: { key: string; workerId: number };
}

declare global {
  interface XRedisErrorDetails {
    idgen: ErrorDetails;
  }
}

/** Tells whether a value is an x-redis error, and narrows it to the details of `code`. */
export const isXRedisError: ErrorGuard<ErrorDetails> = errorGuard();

export const idError: ErrorFactory<ErrorDetails> = errorFactory();

export function counterRepaired(key: string, found: number | undefined, seen: number): Error {
  const message = `"${key}" was ${found ?? 'missing'}, though it had reached ${seen}, and was raised again. Other processes may have issued duplicates: see "When Redis loses data" in the reference.`;
  return idError('COUNTER_REPAIRED', message, { key, seen, found });
}
