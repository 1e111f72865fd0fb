import {
  checkName,
  checkOptions,
  createTrace,
  type Id,
  invalidArgument,
  type RedisClient,
  type Trace,
} from '@x/redis-core';
import { assemble } from './assemble';
import type { Bloom } from './bloom/bloom';
import { Lookups } from './lookups';
import { EVERYTHING } from './notice';
import { SET_OPTIONS, termsOf, wantsRetry } from './settings';
import type { Cache, CacheOptions, WriteOptions } from './types';

const trace: Trace = createTrace('cache');

/** A cache on the caller's node-redis client, cluster or sentinel. Does no I/O until first used. */
export function createCache<Value = unknown, Input = Value>(
  client: RedisClient,
  options: CacheOptions<Value, Input>,
): Cache<Value, Input> {
  const parts = assemble<Value>(client, options);
  const { writer } = parts;
  const { settings, lifecycle, stats } = parts.context;
  const { mistakes } = parts.context.port;
  const lookups = new Lookups(parts);

  function call<T>(operation: string, work: () => Promise<T>): Promise<T> {
    try {
      return trace(operation, settings.name, work);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  function write<T>(operation: string, work: () => Promise<T>): Promise<T> {
    return call(operation, () => {
      lookups.assertOpen();
      return lifecycle.track(work());
    });
  }

  function bloom(): Bloom {
    if (parts.bloom) return parts.bloom;
    throw invalidArgument('bloom', 'given to createCache, as { capacity }', undefined);
  }

  return {
    getOrLoad: (id, loader, each) => call('getOrLoad', () => lookups.getOrLoad(id, loader, each)),
    getOrLoadMany: (ids, loader, each) =>
      call('getOrLoadMany', () => lookups.getOrLoadMany(ids, loader, each)),
    get: (id) => call('get', () => lookups.get(id)),
    set: (id, value, each = {}) =>
      write('set', () => {
        const key = checkName('id', id);
        if (!lookups.isValid(key)) throw invalidArgument('id', 'one that isValidKey accepts', id);
        if (value === undefined || value === null) {
          throw invalidArgument('value', 'something to store (to remove one, use delete)', value);
        }
        const terms = termsOf(settings, checkOptions('options', each));
        return writer.set(key, value, terms, wantsRetry(mistakes, 'cache.set', each, SET_OPTIONS));
      }),
    delete: (id: Id, each?: WriteOptions) =>
      write('delete', async () => {
        const key = checkName('id', id);
        return (
          lookups.isValid(key) && writer.delete(key, wantsRetry(mistakes, 'cache.delete', each))
        );
      }),
    markStale: (id: Id, each?: WriteOptions) =>
      write('markStale', async () => {
        const key = checkName('id', id);
        if (!lookups.isValid(key)) return;
        await writer.markStale(key, wantsRetry(mistakes, 'cache.markStale', each));
      }),
    deleteByTag: (tag: Id, each?: WriteOptions) =>
      write('deleteByTag', () =>
        writer.revoke(
          { kind: 'tag', name: checkName('tag', tag) },
          wantsRetry(mistakes, 'cache.deleteByTag', each),
        ),
      ),
    clear: (each?: WriteOptions) =>
      write('clear', () => writer.revoke(EVERYTHING, wantsRetry(mistakes, 'cache.clear', each))),
    stats: () => ({ ...stats }),
    bloom: {
      add: (keys) => write('bloom.add', () => bloom().add(keys)),
      rebuild: (keys) => write('bloom.rebuild', () => bloom().rebuild(keys)),
    },
    close: (closeOptions) => lifecycle.close(closeOptions),
    [Symbol.asyncDispose]: () => lifecycle.close(),
  };
}
