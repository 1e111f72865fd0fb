import { setTimeout as sleep } from 'node:timers/promises';
import type { Worker } from '@x/testkit';
import type { Bench, Figures, Suite } from '../../bench';
import type { JobLibrary } from './job-contenders';
import type { JobWorker } from './job-worker';

const FIELD = {
  'x-redis': { library: 'ours', autoPipelining: false },
  BullMQ: { library: 'bullmq', autoPipelining: false },
  'BullMQ, auto-pipelined': { library: 'bullmq', autoPipelining: true },
} satisfies Record<string, { library: JobLibrary; autoPipelining: boolean }>;

type Label = keyof typeof FIELD;
type Measure = () => Promise<Figures>;

const LABELS = Object.keys(FIELD) as Label[];
const IDLE_MS = 5000;

function open(bench: Bench, worker: Worker<JobWorker>, label: Label, topic: string): Promise<void> {
  const { library, autoPipelining } = FIELD[label];
  return worker.call('open', library, { url: bench.server.url, autoPipelining }, topic);
}

async function start(bench: Bench, label: Label, topic: string): Promise<Worker<JobWorker>> {
  const worker = await bench.worker<JobWorker>(new URL('./job-worker.ts', import.meta.url), [
    '--expose-gc',
  ]);
  await open(bench, worker, label, topic);
  return worker;
}

/** Each contender has a topic of its own, and `prepare` starts its processes. */
async function compare(
  bench: Bench,
  labels: readonly Label[],
  prepare: (label: Label, topic: string) => Promise<Measure>,
): Promise<void> {
  const contenders = new Map<string, Measure>();
  for (const label of labels)
    contenders.set(label, await prepare(label, `topic${contenders.size}`));
  bench.print(await bench.interleave(contenders));
}

function requests(inFlight: number): Suite[string] {
  return (bench) =>
    compare(bench, LABELS, async (label, topic) => {
      const [caller, server] = [await start(bench, label, topic), await start(bench, label, topic)];
      await server.call('answer');
      return async () => ({ 'requests/s': await caller.call('request', inFlight, 1000) });
    });
}

export async function longestCommandMs({ server }: Bench): Promise<number> {
  const log = await server.send<[id: number, at: number, micros: number][]>(
    'SLOWLOG',
    'GET',
    10_000,
  );
  return Math.max(0, ...log.map(([, , micros]) => micros / 1000));
}

export async function commandsSoFar({ server }: Bench): Promise<number> {
  return Number(/total_commands_processed:(\d+)/.exec(await server.send('INFO', 'stats'))?.[1]);
}

/** The cases for delays and requests. */
export const jobs: Suite = {
  'delayed publish, 64 in flight': (bench) =>
    compare(bench, LABELS, async (label, topic) => {
      const worker = await start(bench, label, topic);
      return async () => {
        await bench.server.send('FLUSHALL');
        return { 'messages/s': await worker.call('delay', 64, 600) };
      };
    }),

  '100,000 fall due at once': async (bench) => {
    await bench.server.send('CONFIG', 'SET', 'slowlog-log-slower-than', 500);
    await bench.server.send('CONFIG', 'SET', 'slowlog-max-len', 10_000);
    await compare(bench, ['x-redis', 'BullMQ'], async (label, topic) => {
      const worker = await start(bench, label, topic);
      // The figure is a rate, and with as many BullMQ would take minutes.
      const count = label === 'x-redis' ? 100_000 : 15_000;
      return async () => {
        let at: number | undefined;
        while (at === undefined) {
          await bench.server.send('FLUSHALL');
          at = await worker.call('prepareBurst', count);
        }
        await bench.server.send('SLOWLOG', 'RESET');
        const rate = await worker.call('drainBurst', count, at);
        return { 'messages/s': rate, 'longest command, ms': await longestCommandMs(bench) };
      };
    });
  },

  'lateness on an idle topic': async (bench) => {
    const SAMPLES = 100;
    const contenders = new Map<string, Measure>();
    // Once the publisher has gone, consumers must find the messages by themselves.
    for (const [row, label, delayMs, leaves] of [
      ['x-redis', 'x-redis', 100, false],
      ['x-redis, publisher gone', 'x-redis', 2500, true],
      ['BullMQ', 'BullMQ', 100, false],
    ] as const) {
      const topic = `topic${contenders.size}`;
      const [publisher, consumer] = [
        await start(bench, label, topic),
        await start(bench, label, topic),
      ];
      contenders.set(row, async () => {
        await consumer.call('watchLateness', SAMPLES);
        await publisher.call('delayInTurn', SAMPLES, delayMs, 15);
        if (leaves) await publisher.call('close').then(() => open(bench, publisher, label, topic));
        const { p50, p99 } = await consumer.call('lateness');
        return { 'p99, ms': p99, 'p50, ms': p50 };
      });
    }
    bench.print(await bench.interleave(contenders));
  },

  'a million delayed messages waiting': async (bench) => {
    const rows = new Map<string, Figures>();
    for (const count of [1_000_000, 10]) {
      const publisher = await start(bench, 'x-redis', `topic${count}`);
      await publisher.call('fill', count);
      await publisher.kill();
      const consumer = await start(bench, 'x-redis', `topic${count}`);
      await consumer.call('answer');
      // The consumer works once a second, so both windows start half way between two such times.
      await sleep(500);
      const before = await commandsSoFar(bench);
      await sleep(IDLE_MS);
      const commands = (await commandsSoFar(bench)) - before;
      rows.set(`${count.toLocaleString('en-US')} waiting`, {
        'live heap, MB': (await consumer.call('heapUsed')) / 1e6,
        'idle commands/s': (commands * 1000) / IDLE_MS,
      });
      await consumer.kill();
    }
    bench.print(rows);
  },

  'request, one in flight': requests(1),
  'request, 64 in flight': requests(64),
};
