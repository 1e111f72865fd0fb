import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Cache, createCache } from '@x/redis-cache';
import type { SupportedClient } from '@x/redis-lock';
import { createBus, isXRedisError } from '@x/redis-streams-bus';
import { type Address, connect, serve } from '@x/testkit/worker';
import type { Figures } from '../../bench';
import { heapUsed } from '../../measure';

/** Time enough to declare every schedule before its tick. */
const DECLARING_MS = 15_000;
const PATIENCE_MS = 30_000;

let client: SupportedClient | undefined;

/** Schedules that are all due in the same second, spelt in `patterns` ways. */
async function tick(address: Address, count: number, patterns: number): Promise<Figures> {
  client ??= await connect(address);
  const bus = createBus(client);
  const topic = bus.topic('scale');
  const due = new Date(Math.ceil((Date.now() + DECLARING_MS) / 1000) * 1000);
  const time = `${due.getUTCSeconds()} ${due.getUTCMinutes()} ${due.getUTCHours()}`;
  // The digits in base 7 are further days of the week.
  const cronOf = (n: number): string =>
    `${time} * * ${[due.getUTCDay(), ...(n % patterns).toString(7)].join()}`;
  const startedAt = performance.now();
  for (let from = 0; from < count; from += 500) {
    await Promise.all(
      Array.from({ length: 500 }, (_, n) =>
        topic.schedule(from + n, { cron: cronOf(from + n), missed: 'none', payload: n }),
      ),
    );
  }
  const declaringMs = performance.now() - startedAt;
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
  return {
    'declaring, ms': declaringMs,
    fired,
    'last tick, ms': ms,
    'longest turn, ms': turns.max / 1e6,
  };
}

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

  tick: (address: Address, count: number): Promise<Figures> => tick(address, count, 1),
  tickVaried: (address: Address, count: number): Promise<Figures> => tick(address, count, 625),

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

  /** Each sends one request, and is then dropped and never closed. */
  async dropBuses(address: Address, count: number): Promise<Figures> {
    client ??= await connect(address);
    const server = createBus(client);
    await server.topic('scale').subscribe('group', () => 1);
    const heapAfter = async (on: SupportedClient, buses: number): Promise<number> => {
      for (let n = 0; n < buses; n++) await createBus(on).topic('scale').group('group').request(n);
      // A bus polls for a moment more. Then one collection ends its subscription, and one frees that.
      await sleep(2500);
      heapUsed();
      await sleep(500);
      return heapUsed();
    };
    const before = await heapAfter(client, 100);
    const after = await heapAfter(client, count);
    await server.close();
    return { 'each once dropped, B': (after - before) / count };
  },

  /** Each value would fill the heap, or take for ever, if it were encoded whole. */
  async refuse(address: Address, mebibytes: number): Promise<Figures> {
    client ??= await connect(address);
    const [bus, cache] = [
      createBus(client),
      createCache(client, { name: 'scale', ttlMs: 600_000 }),
    ];
    let nested: unknown[] = [1];
    for (let depth = 0; depth < 40; depth++) nested = [nested, nested];
    const buffer = Buffer.alloc(mebibytes * 2 ** 20);
    const strings = Array(2 * mebibytes).fill('x'.repeat(2 ** 20));
    // The bus takes no Buffer of any size, and the cache stores a repeated array only once.
    const calls: Record<string, () => Promise<unknown>> = {
      'set Buffer': () => cache.set('key', buffer),
      'set strings': () => cache.set('key', strings),
      'publish strings': () => bus.topic('scale').publish(strings),
      'publish nested': () => bus.topic('scale').publish(nested),
    };
    const figures: Record<string, number> = {};
    for (const [name, call] of Object.entries(calls)) {
      const startedAt = performance.now();
      const outcome = await call().catch((error: unknown) => error);
      if (!isXRedisError(outcome, 'TOO_LARGE'))
        throw new Error(`"${name}" did not fail with TOO_LARGE.`, { cause: outcome });
      figures[`${name}, ms`] = performance.now() - startedAt;
    }
    await Promise.all([bus.close(), cache.close()]);
    return figures;
  },
});

export type ServiceShapesWorker = typeof api;
