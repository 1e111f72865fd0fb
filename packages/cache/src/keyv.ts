import { hash } from 'node:crypto';
import { checkFunction } from '@x/redis-core';
import { isXRedisError } from './errors';

/** The calls that the store makes. What `createCache` gives has them. */
interface Cache {
  get(id: string): Promise<unknown>;
  set(id: string, value: unknown, options: { ttlMs?: number; tags?: string[] }): Promise<void>;
  delete(id: string): Promise<boolean>;
  deleteByTag(tag: string): Promise<void>;
  clear(): Promise<void>;
  close(): Promise<void>;
}

/** A store for Keyv 5 and 6. Keyv 6 leaves namespaces only to a store that has all of these calls. */
export interface KeyvStore {
  readonly opts: object;
  /** Keyv sets it. */
  namespace?: string | undefined;
  get<Value>(key: string): Promise<Value | undefined>;
  /** With no `ttlMs`, the cache's own applies. */
  set(key: string, value: unknown, ttlMs?: number): Promise<void>;
  setMany(entries: { key: string; value: unknown; ttl?: number | undefined }[]): Promise<never>;
  has(key: string): Promise<boolean>;
  hasMany(keys: string[]): Promise<boolean[]>;
  delete(key: string): Promise<boolean>;
  /** Keyv 6 gets an answer for each key, and Keyv 5 whether all had a value. */
  deleteMany(keys: string[]): Promise<never>;
  clear(): Promise<void>;
  /** Closes the cache. Your client stays open. */
  disconnect(): Promise<void>;
  /** It emits nothing: a call rejects, and background failures go to the cache's `onError`. */
  on(event: string, listener: (error: unknown) => void): KeyvStore;
}

const MAX_ID_BYTES = 1024;
/** The longest that the cache takes. */
const MAX_TTL_MS: number = 100 * 365 * 86_400_000;

/** Lets Keyv, and so cache-manager and NestJS, keep their entries in an x-redis cache. */
export function createKeyvStore(cache: Cache): KeyvStore {
  checkFunction('cache.deleteByTag', cache?.deleteByTag);

  // A tag costs each hit a second round trip, so Keyv's default namespace has none.
  const tagOf = (): string | undefined =>
    store.namespace && store.namespace !== 'keyv' ? `keyv:${store.namespace}` : undefined;

  // Keyv can be told to leave the namespace out of its keys, and a URL as a key can be of any length.
  function idOf(key: string): string {
    const id = `${encodeURIComponent(store.namespace ?? '')}/${key}`;
    return Buffer.byteLength(id) <= MAX_ID_BYTES ? id : hash('sha256', id);
  }

  let isKeyv6 = false;
  const store: KeyvStore = {
    opts: {},
    namespace: undefined,
    get: (key) => cache.get(idOf(key)) as Promise<never>,
    async set(key, value, ttlMs) {
      if (ttlMs !== undefined && ttlMs < 0) return void (await store.delete(key));
      const tag = tagOf();
      try {
        await cache.set(idOf(key), value, {
          ...(ttlMs && ttlMs !== Infinity && { ttlMs: Math.min(ttlMs, MAX_TTL_MS) }),
          ...(tag && { tags: [tag] }),
        });
      } catch (error) {
        // Keyv turns the error into `false`, which few callers look at, so the old value has to go.
        if (isXRedisError(error, 'TOO_LARGE') || isXRedisError(error, 'INVALID_ARGUMENT'))
          await store.delete(key);
        throw error;
      }
    },
    async setMany(entries) {
      await Promise.all(entries.map(({ key, value, ttl }) => store.set(key, value, ttl)));
      return entries.map(() => true) as never;
    },
    has: async (key) => (await store.get(key)) !== undefined,
    hasMany: (keys) => Promise.all(keys.map(store.has)),
    delete: (key) => cache.delete(idOf(key)),
    async deleteMany(keys) {
      const results = await Promise.all(keys.map(store.delete));
      return (isKeyv6 ? results : results.every(Boolean)) as never;
    },
    clear() {
      const tag = tagOf();
      return tag ? cache.deleteByTag(tag) : cache.clear();
    },
    disconnect: () => cache.close(),
    on: () => store,
  };
  // Only Keyv 6 asks for this. With none, it goes on passing a TTL in place of a time.
  return Object.defineProperty(store, 'capabilities', {
    get() {
      isKeyv6 = true;
      return undefined;
    },
  });
}
