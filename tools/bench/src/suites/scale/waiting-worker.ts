import { setTimeout as sleep } from 'node:timers/promises';
import { createEventStore, createRepository, type SupportedClient } from '@x/redis-eventstore';
import { createFeed, scroll } from '@x/redis-feed';
import { createSnapshotStore } from '@x/redis-snapshot';
import { type Address, connect, serve } from '@x/testkit/worker';
import type { Figures } from '../../bench';
import { heapUsed } from '../../measure';

const NAME = { name: 'scale' };
const NOTED = [{ type: 'Noted' }];
const NEW = { expectedVersion: 0 };
const STALL_MS = 10_000;
const GIVE_UP_MS = 30_000;
const DROPPED = 2000;

let client: SupportedClient;

const api = serve({
  async open(address: Address): Promise<void> {
    client = await connect(address);
  },

  /** Appends 1,000 events a second while the handler stalls once, and until it has caught up. */
  async stall(isWaiting: boolean): Promise<Figures> {
    const store = createEventStore(client, NAME);
    const list = store.subscription('list');
    let [made, handled, failed] = [0, 0, 0];
    await store.subscribe('list', () => ++handled === 1 && sleep(STALL_MS));
    const write = async (id: number): Promise<void> => {
      const { cursor } = await store.append(id, NOTED, NEW);
      if (isWaiting) await list.waitFor(cursor, { timeoutMs: 2 * GIVE_UP_MS });
    };
    const startedAt = performance.now();
    const elapsedMs = (): number => performance.now() - startedAt;
    const writes: Promise<unknown>[] = [];
    while (elapsedMs() < STALL_MS + (made - handled > 100 ? GIVE_UP_MS : 0)) {
      while (made < elapsedMs()) writes.push(write(made++).catch(() => failed++));
      await sleep(5);
    }
    const figures = { 'caught up after, s': (elapsedMs() - STALL_MS) / 1000, lag: made - handled };
    await Promise.all(writes);
    return { ...figures, failed };
  },

  async burst(count: number): Promise<Figures> {
    const store = createEventStore(client, { ...NAME, commandTimeoutMs: 60_000 });
    const list = store.subscription('list');
    await store.subscribe('list', () => undefined);
    const startedAt = performance.now();
    const outcomes = await Promise.allSettled(
      Array.from({ length: count }, async (_, id) =>
        list.waitFor((await store.append(id, NOTED, NEW)).cursor),
      ),
    );
    const failed = outcomes.filter(({ status }) => status === 'rejected').length;
    return {
      'caught up after, s': (performance.now() - startedAt) / 1000,
      lag: await list.lag(),
      failed,
    };
  },

  /** Twenty commands at once, on an aggregate of 200,000 events that has no snapshot yet. */
  async firstReplay(): Promise<Figures> {
    const store = createEventStore(client, NAME);
    const events = Array(1000).fill({ type: 'Noted', data: 'x'.repeat(160) });
    for (let n = 0; n < 200; n++) await store.append('long', events, { expectedVersion: 1000 * n });
    let replays = 0;
    const counters = createRepository(store, {
      initial: () => 0,
      evolve(count: number, { version }) {
        if (version === 2) replays++;
        return count + 1;
      },
      snapshots: createSnapshotStore<number>(client, NAME),
    });
    const startedAt = performance.now();
    await Promise.all(Array.from({ length: 20 }, () => counters.execute('long', () => NOTED)));
    return { replays, 'time, s': (performance.now() - startedAt) / 1000 };
  },

  async dropped(kind: 'store' | 'feed' | 'scroll'): Promise<Figures> {
    const store = createEventStore(client, NAME);
    if (kind === 'store') await store.subscribe('list', () => sleep(1));
    const use = {
      async store(n: number): Promise<void> {
        const own = createEventStore(client, NAME);
        await own.subscription('list').waitFor((await own.append(n, NOTED, NEW)).cursor);
      },
      feed: (n: number) => createFeed(client, NAME).publish('author', { id: n }),
      scroll: (n: number) => scroll(client, 'set', { commandTimeoutMs: 5000 + n }),
    }[kind];
    const heapAfter = async (first: number): Promise<number> => {
      for (let n = first; n < first + DROPPED; n++) await use(n);
      // A channel lingers for a second, and a timer goes only after a collection.
      await sleep(1500);
      heapUsed();
      await sleep(100);
      return heapUsed();
    };
    const before = await heapAfter(0);
    return { 'kept for each, bytes': ((await heapAfter(DROPPED)) - before) / DROPPED };
  },
});

export type WaitingWorker = typeof api;
