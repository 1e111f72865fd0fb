import { randomUUID } from 'node:crypto';
import { createRepository } from '@x/redis-eventstore';
import { createSnapshotStore } from '@x/redis-snapshot';
import { deferred } from '@x/testkit';
import type { Bench, Figures, Suite } from '../../bench';
import { opsPerSecond } from '../../measure';
import { EVENT, fillAggregate, fillStore, open } from './fixtures';
import { operatingCases } from './operating';
import { peerAppender } from './peer';

const LANES = 64;
const PAGE = 1000;

/** Repeats each contender for half a second a round. It gives how many it did each time. */
async function race(
  bench: Bench,
  unit: string,
  contenders: Record<string, () => Promise<number>>,
): Promise<void> {
  const rate = async (run: () => Promise<number>): Promise<Figures> => {
    let count = 0;
    const runs = await opsPerSecond(1, 500, async () => {
      count = await run();
    });
    return { [unit]: runs * count };
  };
  const entries = Object.entries(contenders).map(([name, run]) => [name, () => rate(run)] as const);
  bench.print(await bench.interleave(new Map(entries)));
}

async function countOf(events: AsyncIterable<unknown>): Promise<number> {
  let count = 0;
  for await (const _ of events) count++;
  return count;
}

export const suite: Suite = {
  async 'append, 64 in flight'(bench) {
    const { client, store } = await open(bench);
    const versions = Array<number>(LANES).fill(0);
    const append = (lane: number, requestId?: string): Promise<unknown> =>
      store.append(`order-${lane}`, [EVENT], {
        expectedVersion: (versions[lane] as number)++,
        requestId,
      });
    const contenders: [string, (lane: number) => Promise<unknown>][] = [
      ['x-redis', (lane) => append(lane)],
      ['x-redis, with requestId', (lane) => append(lane, randomUUID())],
      ['eventstore', await peerAppender(bench, LANES, EVENT)],
      [
        'bare XADD',
        (lane) => client.sendCommand(['XADD', `bare-${lane}`, '*', 'e', JSON.stringify(EVENT)]),
      ],
    ];
    const timed = contenders.map(
      ([name, run]) =>
        [name, async () => ({ 'appends/s': await opsPerSecond(LANES, 700, run) })] as const,
    );
    bench.print(await bench.interleave(new Map(timed)));
  },

  async 'read 10,000 events'(bench) {
    const subject = await open(bench);
    const { client, store } = subject;
    await fillAggregate(subject, 'short', 10_000);
    await fillAggregate(subject, 'long', 100_000);
    await client.rPush('bare', Array(10_000).fill(JSON.stringify(EVENT)));
    await race(bench, 'events/s', {
      'x-redis': () => countOf(store.read('short')),
      'x-redis, 100,000 events': () => countOf(store.read('long')),
      'bare LRANGE and JSON.parse': async () =>
        (await client.lRange('bare', 0, -1)).map((text) => JSON.parse(text)).length,
    });
  },

  async 'subscription catch-up, 30,000 events'(bench) {
    const TOTAL = 30_000;
    const catchUpOver = async (aggregates: number): Promise<() => Promise<number>> => {
      const subject = await open(bench, `over-${aggregates}`);
      await fillStore(subject, aggregates, TOTAL / aggregates);
      return async () => {
        const done = deferred();
        await using _subscription = await subject.store.subscribe(randomUUID(), ({ position }) => {
          if (position.offset === TOTAL) done.resolve();
        });
        await done.promise;
        return TOTAL;
      };
    };
    const { client } = await open(bench);
    const fields = { e: JSON.stringify(EVENT) };
    await Promise.all(Array.from({ length: TOTAL }, () => client.xAdd('bare', '*', fields)));
    await race(bench, 'events/s', {
      'x-redis, every event of a page from another aggregate': await catchUpOver(10_000),
      'x-redis, 100 aggregates': await catchUpOver(100),
      async 'bare XRANGE and JSON.parse'() {
        for (let [start, count] = ['-', 0]; ; ) {
          const command = ['XRANGE', 'bare', start, '+', 'COUNT', `${PAGE}`];
          const page = await client.sendCommand<[string, [string, string]][]>(command);
          for (const [, [, text]] of page) JSON.parse(text);
          count += page.length;
          if (page.length < PAGE) return count;
          start = `(${page.at(-1)?.[0]}`;
        }
      },
    });
  },

  async 'Redis memory an event'(bench) {
    const usedMemory = async (): Promise<number> =>
      Number(/used_memory:(\d+)/.exec(await bench.server.send('INFO', 'memory'))?.[1]);
    const rows = new Map<string, Figures>();
    for (const each of [3, 50]) {
      const before = await usedMemory();
      const subject = await open(bench, `order${each}`);
      await fillStore(subject, 60_000 / each, each);
      await subject.client.close();
      rows.set(`${each} events an aggregate`, { bytes: ((await usedMemory()) - before) / 60_000 });
    }
    bench.print(rows);
  },

  async 'load through a snapshot'(bench) {
    const subject = await open(bench);
    const snapshots = createSnapshotStore<number>(subject.client, { name: 'order' });
    const counts = createRepository(subject.store, {
      initial: () => 0,
      evolve: (n) => n + 1,
      snapshots,
    });
    const loadAt = async (length: number): Promise<() => Promise<number>> => {
      await fillAggregate(subject, `${length}`, length);
      await counts.load(length);
      await subject.store.append(length, Array(50).fill(EVENT), { expectedVersion: length });
      return () => counts.load(length).then(() => 1);
    };
    await race(bench, 'loads/s', {
      '100,000 events, then 50': await loadAt(100_000),
      '1,000 events, then 50': await loadAt(1000),
    });
  },
  ...operatingCases,
};
