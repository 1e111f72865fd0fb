import { setTimeout as sleep } from 'node:timers/promises';
import { createBus, type SubscribeOptions, type Topic } from '@x/redis-streams-bus';
import { type Address, connect, deferred, serve } from '@x/testkit/worker';
import { heapUsed } from '../../measure';

export interface Backlog {
  readonly count: number;
  readonly bytes: number;
  readonly partitions?: number;
  /** The key of every message but the last. */
  readonly hotKey?: string;
}

let topic: Topic<string>;
let mostHeap = 0;
let sampledAt = -Infinity;

/** A collection takes tens of milliseconds, so there are a few each second at most. */
function sampleHeap(): void {
  if (performance.now() - sampledAt < 250) return;
  mostHeap = Math.max(mostHeap, heapUsed());
  sampledAt = performance.now();
}

const api = serve({
  async open(address: Address, partitions: number): Promise<void> {
    const bus = createBus(await connect(address), { onError: () => undefined });
    topic = bus.topic('scale', { partitions });
    setInterval(sampleHeap, 50).unref();
  },

  async publish({ count, bytes, hotKey }: Backlog): Promise<void> {
    const payloads = Array<string>(count).fill('x'.repeat(bytes));
    await topic.publishMany(payloads, (_, index) => ({
      key: hotKey && index === count - 1 ? 'last' : hotKey,
    }));
    sampleHeap();
  },

  /** Resolves once `count` messages, or the one with the key `last`, have been handled. */
  async consume(count: number, handlerMs: number, options: SubscribeOptions): Promise<void> {
    const done = deferred();
    let handled = 0;
    const handle = async ({ key }: { key: string | undefined }): Promise<void> => {
      sampleHeap();
      if (handlerMs > 0) await sleep(handlerMs);
      if (++handled === count || key === 'last') done.resolve();
    };
    await topic.subscribe('group', handle, options);
    await done.promise;
  },

  async deadLetter(count: number): Promise<void> {
    const fail = (): Promise<never> => Promise.reject(new Error('Failed'));
    const subscription = await topic.subscribe('group', fail, { maxAttempts: 1, concurrency: 4 });
    while ((await topic.stats()).groups[0]?.deadLetters !== count) await sleep(20);
    await subscription.close();
  },

  async list(): Promise<void> {
    for await (const _ of topic.deadLetters('group').list()) sampleHeap();
  },

  mostHeap: (): number => mostHeap,
});

export type ScaleBusWorker = typeof api;
