import { setTimeout as sleep } from 'node:timers/promises';
import type { Worker } from '@x/testkit';
import type { Bench, Figures, Suite } from '../../bench';
import { HIGH_LIMIT, type LIBRARIES, type Setup, WINDOW_MS } from './contenders';
import type { LimiterWorker } from './worker';

type Contender = readonly [label: string, Partial<Setup> & { library: keyof typeof LIBRARIES }];

function onEachClient(label: string, setup: Contender[1]): Contender[] {
  return [
    [label, setup],
    [`${label} on ioredis`, { ...setup, onIoredis: true }],
    [`${label} on ioredis, auto-pipelined`, { ...setup, onIoredis: true, autoPipelining: true }],
  ];
}

const FIELD: readonly Contender[] = [
  ['x-redis', { library: 'ours' }],
  ['x-redis on ioredis', { library: 'ours', onIoredis: true }],
  ...onEachClient('rate-limiter-flexible', { library: 'flexible' }),
  ...onEachClient('rate-limit-redis', { library: 'rateLimitRedis' }),
  ['bare INCR', { library: 'bare' }],
];

const BLOCKING: Contender = [
  'with inMemoryBlockOnConsumed, rate-limiter-flexible',
  { library: 'flexible', onIoredis: true, blocksInMemory: true },
];

/** Each contender has a process of its own, so that none shapes the compiled code of another. */
async function start(
  bench: Bench,
  field: readonly Contender[],
  limit: number,
): Promise<[label: string, Worker<LimiterWorker>][]> {
  const workers: [string, Worker<LimiterWorker>][] = [];
  for (const [label, { library, ...setup }] of bench.chosen(field)) {
    const worker = await bench.worker<LimiterWorker>(new URL('./worker.ts', import.meta.url));
    const name = `c${workers.length}`;
    await worker.call('open', library, { ...setup, url: bench.server.url, name, limit });
    workers.push([label, worker]);
  }
  return workers;
}

async function compare(
  bench: Bench,
  field: readonly Contender[],
  limit: number,
  idCount: number,
): Promise<void> {
  const contenders = new Map<string, () => Promise<Figures>>();
  for (const [label, worker] of await start(bench, field, limit))
    contenders.set(label, async () => ({
      'calls/s': await worker.call('callsPerSecond', idCount),
    }));
  bench.print(await bench.interleave(contenders));
}

export const suite: Suite = {
  '64 in flight, over 1,000 ids': (bench) => compare(bench, FIELD, HIGH_LIMIT, 1000),
  'a flood from one refused id': (bench) => compare(bench, [...FIELD, BLOCKING], 100, 1),
  async "Redis's bytes for an id"(bench) {
    const field = FIELD.filter(([label]) => !/ioredis|bare/.test(label));
    const workers = await start(bench, field, HIGH_LIMIT);
    const takeAll = (id: string): Promise<unknown> =>
      Promise.all(workers.map(([, worker]) => worker.call('take', id)));
    for (const end = performance.now() + WINDOW_MS; performance.now() < end; await sleep(200))
      await takeAll('user-1');
    // The peers' keys expire with their window, which has just ended.
    await Promise.all(['user-1', 'user-2'].map(takeAll));
    const bytesOf = async (n: number, id: string): Promise<number> => {
      const [key] = await bench.server.send<[string]>('KEYS', `*c${n}:${id}`);
      return bench.server.send<number>('MEMORY', 'USAGE', key);
    };
    const rows = new Map<string, Figures>();
    for (const [n, [label]] of workers.entries()) {
      const [busy, once] = [await bytesOf(n, 'user-1'), await bytesOf(n, 'user-2')];
      rows.set(label, { 'after one call': once, 'busy for a whole window': busy });
    }
    bench.print(rows);
  },
};
