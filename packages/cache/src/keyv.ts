import { hash } from 'node:crypto';
import { checkFunction } from '@x/redis-core';

/** The calls that the store makes. What `createCache` gives has them. */
interface Cache {
  get(id: string): Promise<unknown>;
  set(id: string, value: unknown, options: { ttlMs?: number; tags?: string[] }): Promise<void>;
  delete(id: string): Promise<boolean>;
  deleteByTag(tag: string): Promise<void>;
  clear(): Promise<void>;
  close(): Promise<void>;
}

/** A store for Keyv 5. Keyv builds its batch calls out of these, and the cache sends them together. */
export interface KeyvStore {
  readonly opts: object;
  /** Keyv sets it. */
  namespace?: string | undefined;
  get<Value>(key: string): Promise<Value | undefined>;
  /** With no `ttlMs`, the cache's own applies. */
  set(key: string, value: unknown, ttlMs?: number): Promise<void>;
  delete(key: string): Promise<boolean>;
  clear(): Promise<void>;
  /** Closes the cache. Your client stays open. */
  disconnect(): Promise<void>;
  /** It emits nothing: a call rejects, and background failures go to the cache's `onError`. */
  on(event: string, listener: (error: unknown) => void): KeyvStore;
}

const MAX_ID_BYTES = 1024;

/** Lets Keyv 5, and so cache-manager and NestJS, keep their entries in an x-redis cache. */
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

  const store: KeyvStore = {
    opts: {},
    get: (key) => cache.get(idOf(key)) as Promise<never>,
    async set(key, value, ttlMs) {
      if (ttlMs !== undefined && ttlMs < 0) return void (await store.delete(key));
      const tag = tagOf();
      await cache.set(idOf(key), value, {
        ...(ttlMs && ttlMs !== Infinity && { ttlMs }),
        ...(tag && { tags: [tag] }),
      });
    },
    delete: (key) => cache.delete(idOf(key)),
    clear() {
      const tag = tagOf();
      return tag ? cache.deleteByTag(tag) : cache.clear();
    },
    disconnect: () => cache.close(),
    on: () => store,
  };
  return store;
}
