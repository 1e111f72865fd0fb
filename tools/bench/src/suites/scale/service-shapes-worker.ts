import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Cache, createCache } from '@x/redis-cache';
import type { SupportedClient } from '@x/redis-lock';
import { createBus } from '@x/redis-streams-bus';
import { type Address, connect, serve } from '@x/testkit/worker';
import type { Figures } from '../../bench';
import { heapUsed } from '../../measure';

/** Time enough to declare every schedule before its tick. */
const DECLARING_MS = 15_000;
const PATIENCE_MS = 30_000;

let client: SupportedClient | undefined;

const api = serve({
  /** All at once and at the default timeouts, to a handler that answers at once. */
  async request(address: Address, count: number): Promise<Figures> {
    client ??= await connect(address);
    const bus = createBus(client);
    const topic = bus.topic<number>('scale');
    await topic.subscribe('group', ({ payload }) => payload);
    const [group, startedAt] = [topic.group('group'), performance.now()];
    const results = await Promise.allSettled(
      Array.from({ length: count }, (_, n) => group.request(n)),
    );
    const ms = performance.now() - startedAt;
    await bus.close();
    const failed = results.filter(({ status }) => status === 'rejected').length;
    return { 'requests/s': (count * 1000) / ms, failed };
  },

  /** Nightly schedules that are all due in the same second. */
  async tick(address: Address, count: number): Promise<Figures> {
    client ??= await connect(address);
    const bus = createBus(client);
    const topic = bus.topic('scale');
    const due = new Date(Math.ceil((Date.now() + DECLARING_MS) / 1000) * 1000);
    const cron = `${due.getUTCSeconds()} ${due.getUTCMinutes()} ${due.getUTCHours()} * * *`;
    for (let from = 0; from < count; from += 500) {
      await Promise.all(
        Array.from({ length: 500 }, (_, n) =>
          topic.schedule(from + n, { cron, missed: 'none', payload: n }),
        ),
      );
    }
    if (Date.now() > +due) throw new Error('The schedules were not declared before their tick.');
    await sleep(+due - Date.now());
    const turns = monitorEventLoopDelay({ resolution: 1 });
    turns.enable();
    let fired = 0;
    while (fired < count && Date.now() < +due + PATIENCE_MS) {
      await sleep(20);
      fired = (await topic.stats()).length;
    }
    const ms = Date.now() - +due;
    await topic.schedules();
    turns.disable();
    await bus.close();
    return { fired, 'last tick, ms': ms, 'longest turn, ms': turns.max / 1e6 };
  },

  /** Each has one entry in its local tier. They are then dropped, and never closed. */
  async openCaches(address: Address, count: number): Promise<Figures> {
    client ??= await connect(address);
    const memory = (): number => heapUsed() + process.memoryUsage().arrayBuffers;
    const open = async (on: SupportedClient): Promise<Cache> => {
      const cache = createCache(on, { name: 'scale', ttlMs: 600_000, local: {} });
      while (cache.stats().localHits === 0) await cache.getOrLoad('key', () => 1);
      return cache;
    };
    const [before, caches] = [memory(), [] as Cache[]];
    while (caches.length < count) caches.push(await open(client));
    const inUse = memory() - before;
    caches.length = 0;
    // The first collection has their subscriptions ended, and the second frees those.
    memory();
    await sleep(500);
    return { 'each, B': inUse / count, 'each once dropped, B': (memory() - before) / count };
  },
});

export type ServiceShapesWorker = typeof api;
