import {
  type ErrorFactory,
  type ErrorGuard,
  errorFactory,
  errorGuard,
  type SharedErrorDetails,
} from '@x/redis-core';

/** The properties that an error has, for each code. */
export interface ErrorDetails extends SharedErrorDetails {
  /**
   * The script did not compile, raised an error or returned one. `reason` is that error's text, and
   * a returned error has no `line`. What the script wrote before the error stays written.
   */
  SCRIPT_ERROR: { script: string; line: number | undefined; reason: string };
  /** The server is sharded, and these keys are not in one slot. Nothing ran. */
  CROSS_SLOT: { script: string; keys: string[] };
}

declare global {
  interface XRedisErrorDetails {
    lua: ErrorDetails;
  }
}

/** Tells whether a value is an x-redis error, and narrows it to the details of `code`. */
export const isXRedisError: ErrorGuard<ErrorDetails> = errorGuard();

export const luaError: ErrorFactory<ErrorDetails> = errorFactory();
