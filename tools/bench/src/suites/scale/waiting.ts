import type { Worker } from '@x/testkit';
import type { Bench, Figures, Suite } from '../../bench';
import type { WaitingWorker } from './waiting-worker';

type Row = (worker: Worker<WaitingWorker>) => Promise<Figures>;

/** Each row gets an empty server and a process of its own. */
async function run(bench: Bench, rows: Record<string, Row>): Promise<void> {
  const measure = async (row: Row): Promise<Figures> => {
    await bench.server.send('FLUSHALL');
    await bench.server.send('CONFIG', 'RESETSTAT');
    const entry = new URL('./waiting-worker.ts', import.meta.url);
    const worker = await bench.worker<WaitingWorker>(entry, ['--expose-gc']);
    await worker.call('open', bench.address);
    const figures = await row(worker);
    await worker.kill();
    return { ...figures, scripts: await bench.callsOf('eval', 'evalsha') };
  };
  const contenders = Object.entries(rows).map(([name, row]) => [name, () => measure(row)] as const);
  bench.print(await bench.interleave(new Map(contenders)), { hasRatios: false });
}

export const waitingCases: Suite = {
  'the event store with many waiters': (bench) =>
    run(bench, {
      '1,000 appends a second, a stall of 10 s': (worker) => worker.call('stall', false),
      'the same, each with waitFor': (worker) => worker.call('stall', true),
      '80,000 appends at once, each with waitFor': (worker) => worker.call('burst', 80_000),
    }),
  'the event store with a slow first replay': (bench) =>
    run(bench, { '20 execute calls, 200,000 events': (worker) => worker.call('firstReplay') }),
  'an event store or a feed that is made for a request and dropped': (bench) =>
    run(bench, {
      'a store that waited': (worker) => worker.call('dropped', 'store'),
      'a feed that published': (worker) => worker.call('dropped', 'feed'),
      'scroll, each with another commandTimeoutMs': (worker) => worker.call('dropped', 'scroll'),
    }),
};
