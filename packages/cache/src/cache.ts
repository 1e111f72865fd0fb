import { types } from 'node:util';
import {
  checkFunction,
  checkKnownOptions,
  checkName,
  checkSignal,
  type Id,
  invalidArgument,
  type SupportedClient,
  type TracedWork,
} from '@x/redis-core';
import { assemble } from './assemble';
import type { Bloom } from './bloom/bloom';
import { EVERYTHING } from './invalidation';
import { currentLoader } from './load/loader-pool';
import type { BatchLoader } from './load/types';
import {
  type EntrySettings,
  entrySettingsOf,
  LOAD_OPTIONS,
  SET_OPTIONS,
  wantsRetry,
} from './settings';
import type { Cache, CacheOptions, LoadOptions, ManyLoader, Ttl, UnfilteredCache } from './types';

/** A cache on the caller's client. Does no I/O until first used. */
export function createCache<Value = unknown, Input = Value>(
  client: SupportedClient,
  options: CacheOptions<Value, Input, Ttl<Input>> & { bloom?: undefined; isValidKey?: undefined },
): UnfilteredCache<Value, Input>;
export function createCache<Value = unknown, Input = Value>(
  client: SupportedClient,
  options: CacheOptions<Value, Input, Ttl<Input>>,
): Cache<Value, Input>;
export function createCache<Value, Input>(
  client: SupportedClient,
  options: CacheOptions<Value, Input, Ttl<Input>>,
): Cache<Value, Input> {
  const { context, readThrough, pool, writer, bloom } = assemble<Value>(client, options);
  const { redis, settings, lifecycle, stats, failedWrites, breaker } = context;
  const defaultEntry = entrySettingsOf(settings, {});

  const refuse = (): Promise<never> => Promise.reject(lifecycle.closedError());

  // `lifecycle.call` would refuse the calls that a running loader makes while the cache closes, and
  // would add promises to a local hit.
  function call<T>(operation: string, work: TracedWork<T>): Promise<T> {
    try {
      const isRefused = !lifecycle.isOpen && !pool.acceptsCallFrom(currentLoader());
      return redis.trace(operation, settings.name, isRefused ? refuse : work);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  function write<T>(operation: string, work: () => Promise<T>): Promise<T> {
    return call(operation, () => lifecycle.runEvenIfClosed(work));
  }

  function entryOf(owner: string, each: LoadOptions<Ttl<Input>> | undefined): EntrySettings {
    if (each === undefined) return defaultEntry;
    const entry = entrySettingsOf(settings, checkKnownOptions(owner, each, LOAD_OPTIONS));
    failedWrites.noteTtl(entry.ttlMs);
    return entry;
  }

  function keyToSet(id: Id, value: unknown): string {
    const key = checkName('id', id);
    if (!settings.isValidKey(key)) throw invalidArgument('id', 'one that isValidKey accepts', id);
    if (value === undefined || value === null)
      throw invalidArgument('value', 'something to store (to remove one, use delete)', value);
    return key;
  }

  function requireBloom(): Bloom {
    if (bloom) return bloom;
    throw invalidArgument('bloom', 'given to createCache, as { capacity }', undefined);
  }

  return {
    getOrLoad: (id, loader, each) =>
      call('getOrLoad', (traced) => {
        const key = checkName('id', id);
        checkFunction('loader', loader);
        const entry = entryOf('cache.getOrLoad', each);
        return readThrough.getOrLoad(key, loader, entry, checkSignal(each?.signal), traced);
      }),
    getOrLoadMany: (ids, loader, each) =>
      call('getOrLoadMany', (traced) => {
        const keys = checkIds(ids);
        const load = batchLoaderOf([...ids], checkFunction('loader', loader));
        const entry = entryOf('cache.getOrLoadMany', each);
        return readThrough.getOrLoadMany(keys, load, entry, checkSignal(each?.signal), traced);
      }),
    get: (id) => call('get', (traced) => readThrough.get(checkName('id', id), traced)),
    getMany: (ids) =>
      call('getMany', (traced) => lifecycle.track(readThrough.getMany(checkIds(ids), traced))),
    has: (id) =>
      call(
        'has',
        async (traced) => (await readThrough.get(checkName('id', id), traced)) !== undefined,
      ),
    setMany: (entries, each = {}) =>
      write('setMany', () => {
        const values = new Map(
          checkPairs(entries).map(([id, value]) => [keyToSet(id, value), value]),
        );
        const isRetried = wantsRetry('cache.setMany', each, SET_OPTIONS);
        return writer.setMany(values, entrySettingsOf(settings, each), isRetried);
      }),
    deleteMany: (ids, each) =>
      write('deleteMany', () => {
        const keys = [...new Set(checkIds(ids))].filter(settings.isValidKey);
        return writer.deleteMany(keys, wantsRetry('cache.deleteMany', each));
      }),
    set: (id, value, each = {}) =>
      write('set', () => {
        const key = keyToSet(id, value);
        const isRetried = wantsRetry('cache.set', each, SET_OPTIONS);
        return writer.set(key, value, entrySettingsOf(settings, each), isRetried);
      }),
    delete: (id, each) =>
      write('delete', async () => {
        const key = checkName('id', id);
        const isRetried = wantsRetry('cache.delete', each);
        return settings.isValidKey(key) && writer.delete(key, isRetried);
      }),
    markStale: (id, each) =>
      write('markStale', async () => {
        const key = checkName('id', id);
        const isRetried = wantsRetry('cache.markStale', each);
        if (settings.isValidKey(key)) await writer.markStale(key, isRetried);
      }),
    deleteByTag: (tag, each) =>
      write('deleteByTag', () => {
        const isRetried = wantsRetry('cache.deleteByTag', each);
        return writer.revoke({ kind: 'tag', name: checkName('tag', tag) }, isRetried);
      }),
    clear: (each) =>
      write('clear', () => writer.revoke(EVERYTHING, wantsRetry('cache.clear', each))),
    stats: () => ({ ...stats, isBypassing: breaker.isFailing }),
    bloom: {
      add: (keys) =>
        write('bloom.add', () =>
          requireBloom().add(keys, (key, cause) => writer.retryAdd(key, cause)),
        ),
      rebuild: (keys) => write('bloom.rebuild', () => requireBloom().rebuild(keys)),
    },
    ...lifecycle.closable,
  };
}

function checkIds(ids: readonly Id[]): string[] {
  if (!Array.isArray(ids)) throw invalidArgument('ids', 'an array', ids);
  return Array.from(ids, (id) => checkName('ids', id));
}

function checkPairs<Pair>(entries: Iterable<Pair>): Pair[] {
  const pairs = typeof entries?.[Symbol.iterator] === 'function' ? [...entries] : undefined;
  if (pairs?.every(Array.isArray)) return pairs;
  throw invalidArgument('entries', 'a Map, or a list of [id, value] pairs', entries);
}

/** The user's loader gets ids as the caller gave them, and may answer with `7`, `7n` or `'7'`. */
function batchLoaderOf<Key extends Id>(ids: Key[], loader: ManyLoader<Key, unknown>): BatchLoader {
  return async (keys, context) => {
    const idsByKey = new Map(ids.map((id) => [String(id), id]));
    const missing = keys.map((key) => idsByKey.get(key) as Key);
    const found = await loader(missing, context);
    if (!(found instanceof Map || types.isMap(found))) {
      throw invalidArgument("The loader's result", 'a Map from id to value', found);
    }
    const values = new Map<string, unknown>();
    for (const [id, value] of found) values.set(checkName("An id in the loader's Map", id), value);
    return keys.map((key) => values.get(key));
  };
}
