import { setTimeout as sleep } from 'node:timers/promises';
import { FaultProxy, type Worker } from '@x/testkit';
import type { Bench, Figures, Suite } from '../../bench';
import type { Backlog, ScaleBusWorker } from './streams-bus-worker';

type BusWorker = Worker<ScaleBusWorker>;

interface Row {
  readonly backlog: Backlog;
  /** Default: it publishes the backlog. */
  prepare?(publisher: BusWorker, bench: Bench): Promise<unknown>;
  run(worker: BusWorker): Promise<unknown>;
  readonly bytesPerSecond?: number;
}

const MIB: number = 2 ** 20;
/** A row that takes longer, or runs out of heap, shows NaN. */
const PATIENCE_MS = 30_000;
const STREAM = 'xr:streams-bus:{scale:0}';
const RECOVERY = { minIdleMs: 1, intervalMs: 100 };
const LARGE: Backlog = { count: 300, bytes: MIB };

/** Leaves the backlog with a consumer that has no lease. */
const strand =
  (backlog: Backlog) =>
  async (publisher: BusWorker, { server }: Bench): Promise<void> => {
    await publisher.call('publish', backlog);
    await server.send('XGROUP', 'CREATE', STREAM, 'group', '0');
    for (let read = 0; read < backlog.count; read++) {
      await server.send('XREADGROUP', 'GROUP', 'group', 'dead', 'COUNT', 1, 'STREAMS', STREAM, '>');
    }
  };

const ROWS: Record<string, Row> = {
  '16 of 1 MiB on a 2 MB/s link': {
    backlog: { count: 16, bytes: MIB },
    bytesPerSecond: 2e6,
    run: (worker) => worker.call('consume', 16, 0, {}),
  },
  'the same in 16 partitions, ordered': {
    backlog: { count: 16, bytes: MIB, partitions: 16 },
    bytesPerSecond: 2e6,
    run: (worker) => worker.call('consume', 16, 0, { ordered: true }),
  },
  '300 of 1 MiB, concurrency 500': {
    backlog: LARGE,
    run: (worker) => worker.call('consume', 300, 0, { concurrency: 500 }),
  },
  '300 of 1 MiB behind one key, until the next key': {
    backlog: { ...LARGE, hotKey: 'hot' },
    run: (worker) => worker.call('consume', 300, 100, { ordered: true }),
  },
  '300 of 1 MiB from a dead consumer': {
    backlog: LARGE,
    prepare: strand(LARGE),
    run: (worker) => worker.call('consume', 300, 0, { recovery: RECOVERY }),
  },
  '300 dead letters of 1 MiB, listed': {
    backlog: LARGE,
    prepare: (publisher) =>
      publisher.call('publish', LARGE).then(() => publisher.call('deadLetter', 300)),
    run: (worker) => worker.call('list'),
  },
  'publishMany, 300 of 1 MiB': {
    backlog: LARGE,
    prepare: async () => undefined,
    run: (worker) => worker.call('publish', LARGE),
  },
  'publishMany, 500,000 of 200 B': {
    backlog: { count: 0, bytes: 0, partitions: 16 },
    prepare: async () => undefined,
    run: (worker) => worker.call('publish', { count: 500_000, bytes: 200 }),
  },
  '50,000 of 200 B in 128 partitions': {
    backlog: { count: 50_000, bytes: 200, partitions: 128 },
    run: (worker) => worker.call('consume', 50_000, 0, {}),
  },
  '1,300 jobs of 20 ms behind one key, until the next key': {
    backlog: { count: 1301, bytes: 1, hotKey: 'hot' },
    run: (worker) => worker.call('consume', 1301, 20, { ordered: true }),
  },
  '32 jobs of 500 ms from a dead consumer': {
    backlog: { count: 32, bytes: 1 },
    prepare: strand({ count: 32, bytes: 1 }),
    run: (worker) => worker.call('consume', 32, 500, { recovery: RECOVERY }),
  },
};

async function measure(bench: Bench, row: Row): Promise<Figures> {
  const { server } = bench;
  const workers: BusWorker[] = [];
  const start = async (address = bench.address, flags: string[] = []): Promise<BusWorker> => {
    const entry = new URL('./streams-bus-worker.ts', import.meta.url);
    const worker = await bench.worker<ScaleBusWorker>(entry, ['--expose-gc', ...flags]);
    workers.push(worker);
    await worker.call('open', address, row.backlog.partitions ?? 1);
    return worker;
  };
  await server.send('FLUSHALL');
  const publisher = await start();
  await (row.prepare ? row.prepare(publisher, bench) : publisher.call('publish', row.backlog));
  let address = bench.address;
  if (row.bytesPerSecond) {
    const proxy = bench.use(await FaultProxy.start(address));
    proxy.throttle(row.bytesPerSecond);
    address = proxy.address;
  }
  const worker = await start(address, ['--max-old-space-size=256']);
  await server.send('SLOWLOG', 'RESET');
  const startedAt = performance.now();
  const ms = await Promise.race([
    row.run(worker).then(() => performance.now() - startedAt),
    sleep(PATIENCE_MS, NaN, { ref: false }),
  ]).catch(() => NaN);
  const heap = await worker.call('mostHeap').catch(() => NaN);
  const slow = await server.send<[id: number, at: number, micros: number][]>(
    'SLOWLOG',
    'GET',
    10_000,
  );
  await Promise.all(workers.map((each) => each.kill()));
  const longest = Math.max(0, ...slow.map(([, , micros]) => micros));
  return {
    'time, s': ms / 1000,
    'live heap, MB': heap / 1e6,
    'longest command, ms': longest / 1000,
  };
}

export const busCases: Suite = {
  async 'the bus with large messages and long backlogs, under a 256 MB heap'(bench) {
    await bench.server.send('CONFIG', 'SET', 'slowlog-log-slower-than', 1000);
    await bench.server.send('CONFIG', 'SET', 'slowlog-max-len', 10_000);
    const rows = Object.entries(ROWS).map(
      ([name, row]) => [name, () => measure(bench, row)] as const,
    );
    bench.print(await bench.interleave(new Map(rows)), { hasRatios: false });
  },
};
