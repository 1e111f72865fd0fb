import { connect, serve } from '@x/testkit/worker';
import { createCache } from '../../src';

let client;
let caches = [];
let refs = [];

function memory() {
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

serve({
  /** Gives the bytes that a cache with one entry in its local tier takes. */
  async open(address, prefix, count) {
    client ??= await connect(address);
    const before = memory();
    const open = async () => {
      const codec = { stringify: JSON.stringify, parse: JSON.parse };
      const cache = createCache(client, { prefix, name: 'shop', ttlMs: 600_000, local: {}, codec });
      refs.push(new WeakRef(codec));
      while (cache.stats().localHits === 0) await cache.getOrLoad('a', () => 1);
      return cache;
    };
    for (let n = 0; n < count; n++) caches.push(await open());
    return (memory() - before) / count;
  },
  waitFor: (key) => caches[0].getOrLoad(key, () => 0),
  /** Gives how many are still in memory. */
  drop() {
    caches = [];
    globalThis.gc();
    refs = refs.filter((ref) => ref.deref());
    return refs.length;
  },
});
