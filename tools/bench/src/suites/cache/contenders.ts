import KeyvRedis from '@keyv/redis';
import { type CacheOptions, createCache } from '@x/redis-cache';
import { createCache as createDedupe } from 'async-cache-dedupe';
import { BentoCache, bentostore } from 'bentocache';
import { memoryDriver } from 'bentocache/drivers/memory';
import { redisDriver } from 'bentocache/drivers/redis';
import { createCache as createManager } from 'cache-manager';
import { Cacheable } from 'cacheable';
import { Keyv } from 'keyv';
import { connectTo, type Endpoint, ioredis } from '../../clients';

export interface Setup extends Endpoint {
  readonly library: keyof typeof LIBRARIES;
  /** Keeps its keys apart from the other contenders'. */
  readonly name: string;
  /** Serve from memory, with a copy for each caller or with one shared object. */
  readonly local?: 'copies' | 'shared';
  readonly tagged?: boolean;
  /** Values have a Date, which JSON would turn into text. */
  readonly dated?: boolean;
}

export type Load = (key: string) => Promise<object>;

/** A read-through call. */
export type Read = (key: string) => Promise<unknown>;

const TTL_MS = 600_000;

function keyvOn({ url, name }: Setup): Keyv {
  return new Keyv({ store: new KeyvRedis(url), namespace: name, useKeyPrefix: false });
}

export const LIBRARIES = {
  async ours(setup: Setup, load: Load): Promise<Read> {
    const { name, local, tagged } = setup;
    const options: CacheOptions = { name, ttlMs: TTL_MS, onError: () => undefined };
    if (local) options.local = { share: local === 'shared', ttlMs: TTL_MS };
    const cache = createCache((await connectTo(setup)).client, options);
    const each = tagged ? { tags: ['city:7'] } : undefined;
    return (key) => cache.getOrLoad(key, () => load(key), each);
  },

  async bentocache(setup: Setup, load: Load): Promise<Read> {
    const store = bentostore();
    if (setup.local) store.useL1Layer(memoryDriver());
    store.useL2Layer(redisDriver({ connection: ioredis(setup) }));
    const cache = new BentoCache({ default: 'main', prefix: setup.name, stores: { main: store } });
    return (key) => cache.getOrSet({ key, factory: () => load(key), ttl: TTL_MS });
  },

  async cacheManager(setup: Setup, load: Load): Promise<Read> {
    const cache = createManager({ stores: [keyvOn(setup)] });
    return (key) => cache.wrap(key, () => load(key), TTL_MS);
  },

  async cacheable(setup: Setup, load: Load): Promise<Read> {
    const cache = new Cacheable({ primary: keyvOn(setup) });
    return (key) => cache.getOrSet(key, () => load(key), { ttl: TTL_MS });
  },

  async dedupe(setup: Setup, load: Load): Promise<Read> {
    const storage = setup.local
      ? ({ type: 'memory', options: { size: 10_000 } } as const)
      : ({ type: 'redis', options: { client: ioredis(setup) } } as const);
    const cache = createDedupe({ ttl: TTL_MS / 1000, storage }).define(setup.name, load);
    const read = cache[setup.name] as Load;
    return (key) => read(key);
  },

  async bare(setup: Setup, load: Load): Promise<Read> {
    const [{ name }, { client }] = [setup, await connectTo(setup)];
    return async (key) => {
      const text = await client.get(`${name}:${key}`);
      if (text !== null) return JSON.parse(text);
      const value = await load(key);
      await client.set(`${name}:${key}`, JSON.stringify(value));
      return value;
    };
  },
};
