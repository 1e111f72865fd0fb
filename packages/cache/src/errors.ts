import {
  type ErrorFactory,
  type ErrorGuard,
  errorFactory,
  errorGuard,
  type SharedErrorDetails,
} from '@x/redis-core';

/** The properties that an error has, for each code. `cache` is the cache's name. */
export interface ErrorDetails extends SharedErrorDetails {
  /** The loader took over `loadTimeoutMs`, or a wait for other processes took twice that. */
  LOAD_TIMEOUT: { cache: string; loadTimeoutMs: number };
  /** The queue of loads is full, and there was no stale value to serve. */
  OVERLOADED: { cache: string };
  /** Only for `onError`: the entry at this Redis key no longer decodes, and counted as a miss. */
  BAD_ENTRY: { cache: string; key: string };
  /** Another rebuild of the Bloom filter has not finished. */
  REBUILD_RUNNING: { cache: string };
  /** Redis lost the half-built Bloom filter. The one in use is unchanged. */
  REBUILD_LOST: { cache: string };
}

declare global {
  interface XRedisErrorDetails {
    cache: ErrorDetails;
  }
}

/** Tells whether a value is an x-redis error, and narrows it to the details of `code`. */
export const isXRedisError: ErrorGuard<ErrorDetails> = errorGuard();

export const cacheError: ErrorFactory<ErrorDetails> = errorFactory();

/** The error for an `activity` that took longer than `timeouts` times `loadTimeoutMs`. */
export function loadTimeout(
  { name, loadTimeoutMs }: { readonly name: string; readonly loadTimeoutMs: number },
  activity: string,
  timeouts: number,
): Error {
  return cacheError(
    'LOAD_TIMEOUT',
    `${activity} for cache "${name}" took over ${timeouts * loadTimeoutMs} ms. Raise loadTimeoutMs, or check that the loader does not wait for its own key.`,
    { cache: name, loadTimeoutMs },
  );
}
