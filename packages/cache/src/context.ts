import type { Lifecycle, Port, Watchdog } from '@x/redis-core';
import type { EntrySize } from './chunks';
import type { Keys } from './keys';
import type { Settings } from './settings';
import type { Breaker } from './store/breaker';
import type { CacheStats } from './types';
import type { FailedWrites } from './write/failed-writes';

/** What all parts of one cache share. */
export interface Context {
  readonly port: Port;
  readonly keys: Keys;
  readonly settings: Settings;
  readonly breaker: Breaker;
  readonly lifecycle: Lifecycle;
  /** Aborts when `close` stops waiting. */
  readonly deadline: AbortSignal;
  readonly watchdog: Watchdog;
  readonly stats: CacheStats;
  readonly entrySize: EntrySize;
  readonly failedWrites: FailedWrites;
}

export function emptyStats(): CacheStats {
  return {
    localHits: 0,
    hits: 0,
    staleHits: 0,
    misses: 0,
    bypasses: 0,
    invalidKeys: 0,
    filtered: 0,
    loads: 0,
    loadErrors: 0,
    overloads: 0,
  };
}
