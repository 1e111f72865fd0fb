import { setTimeout as sleep } from 'node:timers/promises';
import {
  createEventStore,
  createRepository,
  type DomainEvent,
  type EventStore,
} from '@x/redis-eventstore';
import { type Address, connect, deferred, serve } from '@x/testkit/worker';
import { heapUsed } from '../../measure';

export interface Events {
  readonly aggregates: number;
  /** How many events each aggregate has. */
  readonly each: number;
  readonly bytes: number;
  readonly partitions?: number;
}

let store: EventStore<DomainEvent>;
let mostHeap = 0;
let sampledAt = -Infinity;

/** Node keeps strings of a megabyte outside the heap, so those are added. */
function sampleHeap(): void {
  // A collection takes tens of milliseconds, so there are a few each second at most.
  if (performance.now() - sampledAt < 250) return;
  mostHeap = Math.max(mostHeap, heapUsed() + process.memoryUsage().external);
  sampledAt = performance.now();
}

const api = serve({
  async open(address: Address, partitions: number): Promise<void> {
    const options = { name: 'scale', partitions, onError: () => undefined };
    store = createEventStore(await connect(address), options);
    setInterval(sampleHeap, 50).unref();
  },

  async fill({ aggregates, each, bytes }: Events): Promise<void> {
    const event = { type: 'Noted', data: 'x'.repeat(bytes) };
    const perAppend = bytes > 10_000 ? 1 : each;
    for (let expectedVersion = 0; expectedVersion < each; expectedVersion += perAppend) {
      for (let id = 0; id < aggregates; id++) {
        await store.append(id, Array(perAppend).fill(event), { expectedVersion });
      }
    }
  },

  /** Reads the first aggregate, and stops after `count` events. */
  async read(count: number): Promise<void> {
    for await (const { version } of store.read(0)) {
      sampleHeap();
      if (version === count) return;
    }
  },

  /** Resolves once `count` events have been handled. */
  async catchUp(count: number, handlerMs: number): Promise<void> {
    const done = deferred();
    let handled = 0;
    await store.subscribe('list', async (event) => {
      sampleHeap();
      await sleep(handlerMs);
      if (event.data && ++handled === count) done.resolve();
    });
    await done.promise;
  },

  async executeAtOnce(count: number): Promise<void> {
    const options = { initial: () => 0, evolve: (n: number) => n + 1, maxAttempts: Infinity };
    const counters = createRepository(store, options);
    const execute = (): Promise<unknown> => counters.execute('hot', () => [{ type: 'Noted' }]);
    await Promise.all(Array.from({ length: count }, execute));
  },

  mostHeap: (): number => mostHeap,
});

export type ScaleStoreWorker = typeof api;
