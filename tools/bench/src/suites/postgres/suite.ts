import { randomUUID } from 'node:crypto';
import { deferred, until } from '@x/testkit';
import type { Figures, Suite } from '../../bench';
import { heapUsed, opsPerSecond } from '../../measure';
import { EVENT, fillStore, open, type Subject } from '../eventstore/fixtures';
import { emmettCases } from './emmett';
import { LANES, openArchived, openDatabase } from './fixtures';

export const suite: Suite = {
  /** It runs once whatever `--rounds` says, because a million events take long. */
  async 'archive a million events, four to an aggregate'(bench) {
    const [AGGREGATES, EACH, AT_ONCE] = [250_000, 4, 10_000];
    const { server } = bench;
    const infoOf = async (field: string): Promise<number> =>
      Number(new RegExp(`${field}:(\\d+)`).exec(await server.send('INFO', 'memory'))?.[1]);
    const subject = await openArchived(bench, (await openDatabase(bench)).pool, 'order');
    const empty = await infoOf('used_memory');
    for (let at = 0; at < AGGREGATES; at += AT_ONCE) await fillStore(subject, AT_ONCE, EACH);
    const before = (await infoOf('used_memory')) - empty;
    await server.send('CONFIG', 'SET', 'slowlog-log-slower-than', 4000);
    await server.send('SLOWLOG', 'RESET');
    const heapBefore = heapUsed();
    let [most, pages, collectingMs] = [0, 0, 0];
    const onProgress = (): void => {
      if (++pages % 100 !== 0) return;
      const pausedAt = performance.now();
      most = Math.max(most, heapUsed() - heapBefore);
      collectingMs += performance.now() - pausedAt;
    };
    const startedAt = performance.now();
    const { archived } = await subject.store.archive({ olderThanMs: 0, onProgress });
    const seconds = (performance.now() - startedAt - collectingMs) / 1000;
    const slow = await server.send<number[][]>('SLOWLOG', 'GET', 128);
    // The log keeps the commands' arguments, which would count as memory.
    await server.send('SLOWLOG', 'RESET');
    await until(async () => (await infoOf('lazyfree_pending_objects')) === 0);
    const after = (await infoOf('used_memory')) - empty;
    const figures = {
      'events/s': archived / seconds,
      'memory left, %': (100 * after) / before,
      'bytes an aggregate': after / AGGREGATES,
      'live heap, MB': most / 1e6,
      'longest command, ms': Math.max(4, ...slow.map(([, , us = 0]) => us / 1000)),
    };
    bench.print(new Map([['x-redis', figures]]));
  },

  async 'catch-up, 30,000 events'(bench) {
    const TOTAL = 30_000;
    const archived = await openArchived(bench, (await openDatabase(bench)).pool, 'archived');
    const plain = await open(bench);
    for (const each of [archived, plain]) await fillStore(each, TOTAL / 4, 4);
    await archived.store.archive({ olderThanMs: 0 });
    async function catchUp({ store }: Subject): Promise<Figures> {
      const [done, startedAt] = [deferred(), performance.now()];
      await using _subscription = await store.subscribe(randomUUID(), ({ position }) => {
        if (position.offset === TOTAL) done.resolve();
      });
      await done.promise;
      return { 'events/s': (TOTAL * 1000) / (performance.now() - startedAt) };
    }
    const contenders = new Map([
      ['from the archive', () => catchUp(archived)],
      ['from Redis', () => catchUp(plain)],
    ]);
    bench.print(await bench.interleave(contenders));
  },

  async 'append to recent aggregates, 64 in flight'(bench) {
    const archived = await openArchived(bench, (await openDatabase(bench)).pool, 'order-1');
    await fillStore(archived, 1000, 4);
    await archived.store.archive({ olderThanMs: 0 });
    const appender = ({ store }: Subject): (() => Promise<Figures>) => {
      const versions = Array<number>(LANES).fill(0);
      const append = (lane: number): Promise<unknown> =>
        store.append(lane, [EVENT], { expectedVersion: (versions[lane] as number)++ });
      return async () => ({ 'appends/s': await opsPerSecond(LANES, 700, append) });
    };
    const contenders = new Map([
      ['with an archive', appender(archived)],
      ['without', appender(await open(bench, 'order-2'))],
    ]);
    bench.print(await bench.interleave(contenders));
  },
  ...emmettCases,
};
