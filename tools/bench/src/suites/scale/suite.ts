import { createCache } from '@x/redis-cache';
import { createEventStore } from '@x/redis-eventstore';
import { createFeed } from '@x/redis-feed';
import { createCounterIds } from '@x/redis-idgen';
import { createLocks, type SupportedClient } from '@x/redis-lock';
import { createPrepareKeys } from '@x/redis-prepare';
import { createSnapshotStore } from '@x/redis-snapshot';
import { createBus } from '@x/redis-streams-bus';
import type { Figures, Suite } from '../../bench';
import { heapUsed } from '../../measure';
import { cacheCases } from './cache';
import { storeCases } from './eventstore';
import { serviceShapeCases } from './service-shapes';
import { busCases } from './streams-bus';
import { waitingCases } from './waiting';

const SMALL = 2000;
const PATIENT = { commandTimeoutMs: 60_000 };
const OPTIONS = { ...PATIENT, name: 'scale' };

type Call = (n: number) => Promise<unknown>;

function callsOn(client: SupportedClient): Record<string, Call> {
  const locks = createLocks(client, { ...PATIENT, waitMs: Infinity });
  const ids = createCounterIds(client, PATIENT);
  const cache = createCache(client, {
    ...OPTIONS,
    ttlMs: 60_000,
    maxQueuedLoads: 10 * SMALL,
    readTimeoutMs: 5000,
  });
  const topic = createBus(client, PATIENT).topic('scale');
  const store = createEventStore(client, OPTIONS);
  const snapshots = createSnapshotStore(client, OPTIONS);
  const names = createPrepareKeys(client, OPTIONS);
  const feed = createFeed(client, OPTIONS);
  return {
    'lock, one name': async () => (await locks.acquire('hot')).release(),
    'lock, a name each': async (n) => (await locks.acquire(n)).release(),
    'idgen, counter': () => ids.next(),
    'cache, cold keys': (n) => cache.getOrLoad(n, () => n),
    'streams-bus, publish': (n) => topic.publish(n),
    'eventstore, append': (n) => store.append(n, [{ type: 'Noted' }], { expectedVersion: 0 }),
    'snapshot, save': (n) => snapshots.save(n, { version: 1, state: n }),
    'prepare, reserve': (n) => names.prepare(n, n),
    'feed, follow': (n) => feed.follow(n, 'author'),
  };
}

let made = 0;

/** Makes all the calls in one tick. Gives the time and the heap for each. */
async function burst(call: Call, count: number): Promise<{ ms: number; bytes: number }> {
  const [before, startedAt] = [heapUsed(), performance.now()];
  const calls = Array.from({ length: count }, () => call(made++));
  const pausedAt = performance.now();
  const bytes = heapUsed() - before;
  const collectingMs = performance.now() - pausedAt;
  await Promise.all(calls);
  return { ms: (performance.now() - startedAt - collectingMs) / count, bytes: bytes / count };
}

export const suite: Suite = {
  ...busCases,
  async 'a burst of 20,000 calls against one of 2,000'(bench) {
    const growthOf = async (call: Call): Promise<Figures> => {
      const [small, large] = [await burst(call, SMALL), await burst(call, 10 * SMALL)];
      return { 'time a call, x': large.ms / small.ms, 'heap a call, x': large.bytes / small.bytes };
    };
    const calls = Object.entries(callsOn(await bench.connect()));
    const rows = await bench.interleave(
      new Map(calls.map(([name, call]) => [name, () => growthOf(call)])),
    );
    bench.print(rows, { hasRatios: false });
  },
  ...cacheCases,
  ...serviceShapeCases,
  ...storeCases,
  ...waitingCases,
};
