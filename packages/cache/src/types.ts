import type { Closable, DurableOptions, Id, PayloadOptions } from '@x/redis-core';

/** Milliseconds, or a function that gives them for the value that is stored. */
export type Ttl<Input> = number | ((value: Input) => number);

export interface CacheOptions<Value = unknown, Input = Value, TtlMs = number>
  extends DurableOptions,
    PayloadOptions<Value, Input> {
  /** Caches of one name share their entries, tags and filter. */
  name: Id;
  /** How long a value is fresh: milliseconds, or a function of the value. */
  ttlMs: TtlMs;
  /** How long "it does not exist" is remembered, in milliseconds. Default: the TTL, up to 60 000. */
  missingTtlMs?: number | undefined;
  /** Each TTL is shortened at random by up to this fraction. Default 0.1. */
  jitter?: number | undefined;
  /** For this many milliseconds after the TTL, serve the old value and refresh it. Default 0. */
  staleMs?: number | undefined;
  /** For this many milliseconds after the TTL, serve the old value if a load fails. Default 0. */
  staleIfErrorMs?: number | undefined;
  /** Gets a key's text. A key that it refuses is absent, with no I/O. Default: all are valid. */
  isValidKey?: ((key: string) => boolean) | undefined;
  /** Turns away keys that were never added to a Bloom filter. Default: off. */
  bloom?: BloomOptions | undefined;
  /** Keeps fresh values in this process too. Default: off. */
  local?: LocalOptions | undefined;
  /** How long a read waits for Redis before it does without, in milliseconds. Default 250. */
  readTimeoutMs?: number | undefined;
  /** How long a loader may run, in milliseconds. `Infinity` is allowed. Default 30 000. */
  loadTimeoutMs?: number | undefined;
  /** How long a dead process's load keeps others waiting, in milliseconds. Default 3000. */
  leaseMs?: number | undefined;
  /** How many loaders run at once. Default 64. */
  maxConcurrentLoads?: number | undefined;
  /** How many more may wait for their turn. Default 10 000. */
  maxQueuedLoads?: number | undefined;
}

export interface BloomOptions {
  /** How many keys the filter is sized for. */
  capacity: number;
  /** The share of absent keys that it lets through when full. Default 0.01. */
  errorRate?: number | undefined;
  /** How long a rebuild is trusted, in milliseconds. `Infinity` is allowed. Default a day. */
  maxAgeMs?: number | undefined;
}

export interface LocalOptions {
  /** Default 10 000. */
  maxEntries?: number | undefined;
  /** Counts keys, tags and encoded values. Default 64 MiB. */
  maxBytes?: number | undefined;
  /** The longest that a value is kept, in milliseconds. Default 60 000. */
  ttlMs?: number | undefined;
  /** Give all callers one frozen object, and not a copy each. Default `false`. */
  share?: boolean | undefined;
}

export interface EntryOptions<TtlMs = number> {
  /** Replaces the cache's `ttlMs`. */
  ttlMs?: TtlMs | undefined;
  /** What `deleteByTag` finds the entry by. At most 100. */
  tags?: readonly Id[] | undefined;
}

export interface WriteOptions {
  /**
   * If Redis does not confirm the write, reject with OUTCOME_UNKNOWN and keep trying in the
   * background. A `set` is tried again as a `delete`. Default `'background'`.
   */
  retry?: 'background' | false | undefined;
}

export interface SetOptions<TtlMs = number> extends EntryOptions<TtlMs>, WriteOptions {}

export interface LoadOptions<TtlMs = number> extends EntryOptions<TtlMs> {
  /** Ends this call with the signal's reason. The load carries on, since others may share it. */
  signal?: AbortSignal | undefined;
}

export interface LoadContext {
  /** Aborts with LOAD_TIMEOUT, or with CLOSED when `close` stops waiting. */
  readonly signal: AbortSignal;
}

/** Gives the value, or `undefined` or `null` if there is none. */
export type Loader<Input> = (
  context: LoadContext,
) => Input | null | undefined | PromiseLike<Input | null | undefined>;

/** Gives the values by id, and leaves out the ids that have none. */
export type ManyLoader<Key extends Id, Input> = (
  missing: Key[],
  context: LoadContext,
) =>
  | ReadonlyMap<Id, Input | null | undefined>
  | PromiseLike<ReadonlyMap<Id, Input | null | undefined>>;

/** Counts since this object was created. Each key that is read adds to one of the first six. */
export interface CacheStats {
  /** Answered by the local tier. */
  localHits: number;
  /** Answered by a fresh entry in Redis, a remembered absence included. */
  hits: number;
  /** Answered at once within `staleMs`. */
  staleHits: number;
  /** Redis had nothing to serve at once. */
  misses: number;
  /** Redis did not answer, or the breaker was open. */
  bypasses: number;
  /** Refused by `isValidKey`. */
  invalidKeys: number;
  /** Misses that the Bloom filter kept from the loader. */
  filtered: number;
  /** Calls of a loader. */
  loads: number;
  /** Calls of a loader that threw or timed out. */
  loadErrors: number;
  /** Loads that found the queue full. */
  overloads: number;
  /** Whether reads go without Redis: it or one primary of a Cluster is silent, or the latest command was refused. */
  isBypassing: boolean;
}

export interface BloomFilter {
  /** Records that these keys exist. `set`, `delete` and `markStale` do so for their own. */
  add(keys: Id | Iterable<Id>): Promise<void>;
  /** Replaces the filter with one of these keys, and of those added while it runs. */
  rebuild(keys: AsyncIterable<Id> | Iterable<Id>): Promise<void>;
}

/** A cache with no `bloom` or `isValidKey`, which could answer for a loader that an id has no value. */
export interface UnfilteredCache<Value = unknown, Input = Value> extends Cache<Value, Input> {
  /** With a loader that always gives a value. No other loader of that id may give none. */
  getOrLoad(
    id: Id,
    loader: (context: LoadContext) => NonNullable<Input> | PromiseLike<NonNullable<Input>>,
    options?: LoadOptions<Ttl<Input>>,
  ): Promise<Value>;
  getOrLoad(
    id: Id,
    loader: Loader<Input>,
    options?: LoadOptions<Ttl<Input>>,
  ): Promise<Value | undefined>;
}

/** A write takes `Input` and a read gives `Value`. They differ only if a schema transforms. */
export interface Cache<Value = unknown, Input = Value> extends Closable {
  /** The cached value, or else the loader's, which one process runs for all. */
  getOrLoad(
    id: Id,
    loader: Loader<Input>,
    options?: LoadOptions<Ttl<Input>>,
  ): Promise<Value | undefined>;
  /** The same for many ids, in their order. The loader gets those that nobody else is loading. */
  getOrLoadMany<Key extends Id>(
    ids: readonly Key[],
    loader: ManyLoader<Key, Input>,
    options?: LoadOptions<Ttl<Input>>,
  ): Promise<(Value | undefined)[]>;
  /** The cached value, also within `staleMs`. `undefined` if there is none or Redis is away. */
  get(id: Id): Promise<Value | undefined>;
  /** The same for many ids, in their order. */
  getMany(ids: readonly Id[]): Promise<(Value | undefined)[]>;
  /** Whether `get` would give a value. */
  has(id: Id): Promise<boolean>;
  set(id: Id, value: Input, options?: SetOptions<Ttl<Input>>): Promise<void>;
  /** Takes a Map, or pairs of an id and its value. Nothing is stored if one of them is refused. */
  setMany(entries: Iterable<readonly [Id, Input]>, options?: SetOptions<Ttl<Input>>): Promise<void>;
  /** Gives how many of the ids had a value. */
  deleteMany(ids: readonly Id[], options?: WriteOptions): Promise<number>;
  /** True if a value was there. It is not served again, even as stale. */
  delete(id: Id, options?: WriteOptions): Promise<boolean>;
  /** Ends the TTL now, so that `staleMs` and `staleIfErrorMs` apply. */
  markStale(id: Id, options?: WriteOptions): Promise<void>;
  /** Invalidates every entry of this cache that was stored with the tag. */
  deleteByTag(tag: Id, options?: WriteOptions): Promise<void>;
  /** Invalidates every entry of this cache. The Bloom filter stays. */
  clear(options?: WriteOptions): Promise<void>;
  stats(): CacheStats;
  /** Needs the `bloom` option. */
  readonly bloom: BloomFilter;
}
