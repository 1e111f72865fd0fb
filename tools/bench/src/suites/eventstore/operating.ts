import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ExportRecord } from '@x/redis-eventstore';
import { deferred } from '@x/testkit';
import type { Figures, Suite } from '../../bench';
import { heapUsed, percentile } from '../../measure';
import { EVENT, fillStore, open, type Subject } from './fixtures';
import type { ProjectionWorker } from './projection-worker';

async function rateOf(count: number, work: () => Promise<unknown>): Promise<Figures> {
  const startedAt = performance.now();
  await work();
  return { 'events/s': (count * 1000) / (performance.now() - startedAt) };
}

async function catchUp({ store }: Subject, total: number): Promise<void> {
  const done = deferred();
  await using _subscription = await store.subscribe(randomUUID(), ({ position }) => {
    if (position.offset === total) done.resolve();
  });
  await done.promise;
}

/** Ten events an aggregate, each with a request id. Every event of a page is from another aggregate. */
function fill(subject: Subject, total: number): Promise<void> {
  return fillStore(subject, total / 10, 10);
}

export const operatingCases: Suite = {
  async 'idle store, append to waitFor'(bench) {
    const { store } = await open(bench);
    const entry = new URL('./projection-worker.ts', import.meta.url);
    await (await bench.worker<ProjectionWorker>(entry)).call('subscribe', bench.address);
    const list = store.subscription('list');
    async function measure(): Promise<Figures> {
      const times: number[] = [];
      for (let n = 0; n < 1000; n++) {
        const startedAt = performance.now();
        const { cursor } = await store.append(randomUUID(), [EVENT], { expectedVersion: 0 });
        await list.waitFor(cursor);
        times.push(performance.now() - startedAt);
        await sleep(2);
      }
      return { 'p50, ms': percentile(times, 0.5), 'p99, ms': percentile(times, 0.99) };
    }
    const contenders = new Map([['x-redis, handled in another process', measure]]);
    bench.print(await bench.interleave(contenders), { hasRatios: false });
  },

  async 'export and import, 100,000 events'(bench) {
    const TOTAL = 100_000;
    const source = await open(bench);
    await fill(source, TOTAL);
    const records: ExportRecord[] = [];
    for await (const record of source.store.export()) records.push(record);
    async function exportAll(): Promise<void> {
      for await (const _ of source.store.export());
    }
    async function importAll(): Promise<Figures> {
      const { store } = await open(bench, randomUUID());
      return rateOf(TOTAL, () => store.import(records));
    }
    const contenders = new Map([
      ['catch-up', () => rateOf(TOTAL, () => catchUp(source, TOTAL))],
      ['export', () => rateOf(TOTAL, exportAll)],
      ['import', importAll],
    ]);
    bench.print(await bench.interleave(contenders));
  },

  /** It runs once whatever `--rounds` says, because a million events take long. */
  async 'export into import, 100,000 and a million events'(bench) {
    const rows = new Map<string, Figures>();
    for (const total of [1_000_000, 100_000]) {
      const [source, target] = [await open(bench), await open(bench, 'copy')];
      await fill(source, total);
      const before = heapUsed();
      let [most, passed, collectingMs] = [0, 0, 0];
      // A progress record comes about every thousand events, so this takes ten samples.
      const onProgress = (): void => {
        if (++passed % (total / 10_000) !== 0) return;
        const pausedAt = performance.now();
        most = Math.max(most, heapUsed() - before);
        collectingMs += performance.now() - pausedAt;
      };
      const startedAt = performance.now();
      await target.store.import(source.store.export(), { onProgress });
      const seconds = (performance.now() - startedAt - collectingMs) / 1000;
      const figures = { 'events/s': total / seconds, 'live heap, MB': most / 1e6 };
      rows.set(`${total.toLocaleString('en')} events`, figures);
      await bench.server.send('FLUSHALL');
    }
    bench.print(rows);
  },
};
