import type { Breaker, Lifecycle, Payloads, Redis, Watchdog } from '@x/redis-core';
import type { EntrySize } from './chunks';
import type { Keys } from './keys';
import type { Settings } from './settings';
import type { Entries } from './store/entries';
import type { Reads } from './store/reads';
import type { CacheScripts } from './store/scripts';
import type { Stamps } from './store/stamps';
import type { CacheStats } from './types';
import type { FailedWrites } from './write/failed-writes';

type Counters = Omit<CacheStats, 'isBypassing'>;

/** What reads, loads and writes share: the cache's settings, its state, and its store. */
export interface CacheContext<Value = unknown> {
  readonly settings: Settings;
  readonly payloads: Payloads<Value>;
  readonly lifecycle: Lifecycle;
  readonly watchdog: Watchdog;
  readonly stats: Counters;
  readonly entrySize: EntrySize;
  readonly failedWrites: FailedWrites;
  readonly redis: Redis;
  readonly keys: Keys;
  readonly breaker: Breaker;
  readonly scripts: CacheScripts;
  readonly reads: Reads;
  readonly entries: Entries;
  readonly stamps: Stamps;
}

export const NO_STATS: Counters = {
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
