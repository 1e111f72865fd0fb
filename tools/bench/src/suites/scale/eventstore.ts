import { setTimeout as sleep } from 'node:timers/promises';
import { FaultProxy, type Worker } from '@x/testkit';
import type { Bench, Figures, Suite } from '../../bench';
import type { Events, ScaleStoreWorker } from './eventstore-worker';

type StoreWorker = Worker<ScaleStoreWorker>;

interface Row {
  readonly events: Events;
  run(worker: StoreWorker): Promise<unknown>;
  readonly bytesPerSecond?: number;
}

const MIB: number = 2 ** 20;
/** A row that takes longer, fails or runs out of heap shows NaN. */
const PATIENCE_MS = 60_000;

const ROWS: Record<string, Row> = {
  'read, the first of 130 events of 1 MiB': {
    events: { aggregates: 1, each: 130, bytes: MIB },
    run: (worker) => worker.call('read', 1),
  },
  'read, 16 of 1 MiB on a 2 MB/s link': {
    events: { aggregates: 1, each: 16, bytes: MIB },
    bytesPerSecond: 2e6,
    run: (worker) => worker.call('read', 16),
  },
  'catch up on the same, in 16 partitions': {
    events: { aggregates: 16, each: 1, bytes: MIB, partitions: 16 },
    bytesPerSecond: 2e6,
    run: (worker) => worker.call('catchUp', 16, 0),
  },
  'catch up, 256,000 of 800 B in 128 partitions': {
    events: { aggregates: 2560, each: 100, bytes: 800, partitions: 128 },
    run: (worker) => worker.call('catchUp', 256_000, 0),
  },
  'the same in 1,024 partitions': {
    events: { aggregates: 2560, each: 100, bytes: 800, partitions: 1024 },
    run: (worker) => worker.call('catchUp', 256_000, 0),
  },
  'catch up, 300 of 1 MiB in 128 partitions, 300 ms each': {
    events: { aggregates: 300, each: 1, bytes: MIB, partitions: 128 },
    run: (worker) => worker.call('catchUp', 300, 300),
  },
  '200 execute calls on one aggregate': {
    events: { aggregates: 0, each: 0, bytes: 0 },
    run: (worker) => worker.call('executeAtOnce', 200),
  },
};

async function measure(bench: Bench, row: Row): Promise<Figures> {
  const { server } = bench;
  const start = async (address = bench.address, flags: string[] = []): Promise<StoreWorker> => {
    const entry = new URL('./eventstore-worker.ts', import.meta.url);
    const worker = await bench.worker<ScaleStoreWorker>(entry, ['--expose-gc', ...flags]);
    await worker.call('open', address, row.events.partitions ?? 1);
    return worker;
  };
  const sentBytes = async (): Promise<number> =>
    Number(/total_net_output_bytes:(\d+)/.exec(await server.send('INFO', 'stats'))?.[1]);
  await server.send('FLUSHALL');
  const writer = await start();
  await writer.call('fill', row.events);
  await writer.kill();
  const proxy = row.bytesPerSecond ? await FaultProxy.start(bench.address) : undefined;
  proxy?.throttle(row.bytesPerSecond as number);
  const worker = await start(proxy?.address, ['--max-old-space-size=256']);
  const [sentBefore, startedAt] = [await sentBytes(), performance.now()];
  const ms = await Promise.race([
    row.run(worker).then(() => performance.now() - startedAt),
    sleep(PATIENCE_MS, NaN, { ref: false }),
  ]).catch(() => NaN);
  const heap = await worker.call('mostHeap').catch(() => NaN);
  const fetched = (await sentBytes()) - sentBefore;
  await worker.kill();
  proxy?.close();
  return { 'time, s': ms / 1000, 'live memory, MB': heap / 1e6, 'fetched, MB': fetched / 1e6 };
}

export const storeCases: Suite = {
  async 'the event store with large events and long logs, under a 256 MB heap'(bench) {
    const rows = Object.entries(ROWS).map(
      ([name, row]) => [name, () => measure(bench, row)] as const,
    );
    bench.print(await bench.interleave(new Map(rows)), { hasRatios: false });
  },
};
