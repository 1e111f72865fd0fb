import { createCache } from '@x/redis-cache';
import { type Address, connect, disconnect, serve } from '@x/testkit/worker';
import type { Figures } from '../../bench';
import { heapUsed } from '../../measure';

/** How many times the live heap is measured, in each of a call's three stages. */
const SAMPLES = 4;

let runs = 0;

const api = serve({
  /** The most live heap that a cold `getOrLoadMany` has while it reads, loads and stores. */
  async loadCold(address: Address, count: number): Promise<Figures> {
    const ids = Array.from({ length: count }, (_, id) => id);
    let [peak, collectingMs, calls] = [0, 0, 0];
    const sample = (): void => {
      const startedAt = performance.now();
      peak = Math.max(peak, heapUsed());
      collectingMs += performance.now() - startedAt;
    };
    // Every key passes through these, so they see each stage however fast it runs.
    const sampled = <Result>(result: Result): Result => {
      if (++calls % (count / SAMPLES) === 0) sample();
      return result;
    };
    const client = await connect(address);
    const cache = createCache(client, {
      name: `cold${runs++}`,
      ttlMs: 600_000,
      readTimeoutMs: 5000,
      isValidKey: () => sampled(true),
      codec: {
        stringify: (value) => sampled(JSON.stringify(value)),
        parse: (text) => sampled(JSON.parse(text)),
      },
    });
    const [before, startedAt] = [heapUsed(), performance.now()];
    await cache.getOrLoadMany(ids, (missing) => {
      sample();
      return new Map(missing.map((id) => [id, id]));
    });
    const ms = performance.now() - startedAt - collectingMs;
    const last = await cache.get(count - 1);
    if (last !== count - 1) throw new Error('The last key was not stored.');
    await cache.close();
    await disconnect(client);
    return { 'heap a key, B': (peak - before) / count, 'keys/s': (count * 1000) / ms };
  },
});

export type ScaleCacheWorker = typeof api;
