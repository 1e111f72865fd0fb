import type { Worker } from '@x/testkit';
import type { Bench, Figures, Suite } from '../../bench';
import type { Library } from './contenders';
import { jobs } from './jobs';
import { scheduling } from './scheduling';
import type { BusWorker } from './worker';

interface Setup {
  readonly library: Library;
  readonly autoPipelining?: boolean;
  /** About a third of a second's work. */
  readonly backlog: number;
}

const FIELD = {
  'x-redis': { library: 'ours', backlog: 40_000 },
  'x-redis, ordered': { library: 'ordered', backlog: 25_000 },
  'x-redis, perKey limits': { library: 'limited', backlog: 25_000 },
  'x-redis, ordered batches': { library: 'batches', backlog: 25_000 },
  'bare commands': { library: 'bare', backlog: 40_000 },
  BullMQ: { library: 'bullmq', backlog: 3000 },
  'BullMQ, auto-pipelined': { library: 'bullmq', autoPipelining: true, backlog: 2000 },
  '@moleculer/channels': { library: 'channels', backlog: 2000 },
} satisfies Record<string, Setup>;

type Label = keyof typeof FIELD;

async function start(bench: Bench, label: Label, name: string): Promise<Worker<BusWorker>> {
  const entry = new URL('./worker.ts', import.meta.url);
  const worker = await bench.worker<BusWorker>(entry, ['--expose-gc']);
  const { library, autoPipelining = false }: Setup = FIELD[label];
  await worker.call('open', library, { url: bench.server.url, autoPipelining }, name);
  return worker;
}

/** Each library has a process of its own, and starts each round on an empty server. */
async function compare(
  bench: Bench,
  labels: readonly Label[],
  measure: (worker: Worker<BusWorker>, label: Label) => Promise<Figures>,
): Promise<void> {
  const contenders = new Map<string, () => Promise<Figures>>();
  for (const label of labels) {
    const worker = await start(bench, label, `topic${contenders.size}`);
    contenders.set(label, async () => {
      await bench.server.send('FLUSHALL');
      return measure(worker, label);
    });
  }
  bench.print(await bench.interleave(contenders));
}

export const suite: Suite = {
  'publish, 64 in flight': (bench) =>
    compare(
      bench,
      ['x-redis', 'bare commands', 'BullMQ', 'BullMQ, auto-pipelined', '@moleculer/channels'],
      async (worker) => ({ 'messages/s': await worker.call('publish', 64, 400) }),
    ),
  'consume, concurrency 64': (bench) =>
    compare(bench, Object.keys(FIELD) as Label[], async (worker, label) => ({
      'messages/s': await worker.call('drain', FIELD[label].backlog),
    })),
  'idle topic, publish to handler': (bench) => {
    const warm = new Set<Label>();
    return compare(bench, ['x-redis', 'bare commands'], async (worker, label) => {
      // A round is too few messages for V8 to finish compiling, which would then be the tail.
      const [samples, pauseMs] = warm.has(label) ? [1000, 1] : [8000, 0];
      warm.add(label);
      const { p50, p99 } = await worker.call('latency', samples, pauseMs);
      return { 'p50, ms': p50, 'p99, ms': p99 };
    });
  },
  'heap with a backlog': async (bench) => {
    const rows = new Map<string, Figures>();
    for (const backlog of [1_000_000, 10_000]) {
      const open = (): Promise<Worker<BusWorker>> => start(bench, 'x-redis', `topic${backlog}`);
      await (await open()).call('fill', backlog);
      const bytes = await (await open()).call('heapWhileHandling', 10_000);
      rows.set(`${backlog.toLocaleString('en-US')} messages`, { 'live heap, MB': bytes / 1e6 });
    }
    bench.print(rows);
  },
  ...jobs,
  ...scheduling,
};
