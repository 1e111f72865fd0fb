import { setTimeout as sleep } from 'node:timers/promises';
import type { Worker } from '@x/testkit';
import type { Bench, Figures, Suite } from '../../bench';
import { commandsSoFar, longestCommandMs } from './jobs';
import type { SchedulingWorker } from './scheduling-worker';

const IDLE_MS = 3000;

async function start(bench: Bench, topic: string): Promise<Worker<SchedulingWorker>> {
  const entry = new URL('./scheduling-worker.ts', import.meta.url);
  const worker = await bench.worker<SchedulingWorker>(entry, ['--expose-gc']);
  await worker.call('open', { url: bench.server.url, autoPipelining: false }, topic);
  return worker;
}

/** The server's time in scripts, in microseconds, and the bytes that it has sent. */
async function workSoFar({ server }: Bench): Promise<[micros: number, bytes: number]> {
  const info = await server.send<string>('INFO', 'all');
  const read = (pattern: RegExp): number => Number(pattern.exec(info)?.[1]);
  return [read(/cmdstat_evalsha:calls=\d+,usec=(\d+)/), read(/total_net_output_bytes:(\d+)/)];
}

/** The cases for fairness and limits. */
export const scheduling: Suite = {
  "one message behind another key's 100,000": async (bench) => {
    const worker = await start(bench, 'topic');
    const measure = (isConsumedMeanwhile: boolean) => async (): Promise<Figures> => {
      await bench.server.send('FLUSHALL');
      const { ms, turns } = await worker.call('waitBehind', 100_000, isConsumedMeanwhile);
      return { 'wait, ms': ms, turns };
    };
    const rows = new Map([
      ['published while it consumes', measure(true)],
      ['all unread when it starts', measure(false)],
    ]);
    bench.print(await bench.interleave(rows), { hasRatios: false });
  },

  'four consumers of one partition': async (bench) => {
    const rows = new Map<string, () => Promise<Figures>>();
    for (const [label, count] of [
      ['four', 4],
      ['one', 1],
    ] as const) {
      const operator = await start(bench, label);
      await operator.call('fill', 25_000 * count, 1000);
      const consumers = await Promise.all(Array.from({ length: count }, () => start(bench, label)));
      await Promise.all(consumers.map((each) => each.call('consume', {}, true)));
      await operator.call('untilRead', 25_000 * count);
      await operator.call('rate', 200);
      rows.set(label, async () => ({ 'messages/s': await operator.call('rate', 1000) }));
    }
    bench.print(await bench.interleave(rows));
  },

  '100,000 keys that wait on their rate': async (bench) => {
    await bench.server.send('CONFIG', 'SET', 'slowlog-log-slower-than', 500);
    await bench.server.send('CONFIG', 'SET', 'slowlog-max-len', 10_000);
    const rows = new Map<string, Figures>();
    for (const keys of [100_000, 10]) {
      const [operator, consumer] = [
        await start(bench, `topic${keys}`),
        await start(bench, `topic${keys}`),
      ];
      await operator.call('fill', 2 * keys, keys);
      await bench.server.send('SLOWLOG', 'RESET');
      await consumer.call(
        'consume',
        { perKey: { rate: { limit: 1, windowMs: 3_600_000 } } },
        false,
      );
      await operator.call('untilRead', 2 * keys);
      await operator.kill();
      // The consumer syncs once a second and renews every ten, so each window has one such cycle.
      const before = await commandsSoFar(bench);
      await sleep(10_000);
      rows.set(`${keys.toLocaleString('en-US')} keys`, {
        'idle commands/s': ((await commandsSoFar(bench)) - before) / 10,
        'live heap, MB': (await consumer.call('heapUsed')) / 1e6,
        'longest command, ms': await longestCommandMs(bench),
      });
      await consumer.kill();
    }
    bench.print(rows);
  },

  'idle groups and consumers': async (bench) => {
    const rows = new Map<string, Figures>();
    for (const [groups, consumers] of [
      [500, 1],
      [50, 1],
      [1, 200],
      [1, 20],
    ] as const) {
      const worker = await start(bench, `topic${rows.size}`);
      await worker.call('idle', groups, consumers);
      await sleep(1000);
      const before = await workSoFar(bench);
      await sleep(IDLE_MS);
      const after = await workSoFar(bench);
      const each = (index: 0 | 1): number =>
        ((after[index] - before[index]) * 1000) / IDLE_MS / (groups * consumers);
      rows.set(groups > 1 ? `${groups} groups` : `${consumers} consumers`, {
        'Redis µs/s each': each(0),
        'bytes/s each': each(1),
      });
      await worker.kill();
    }
    bench.print(rows, { hasRatios: false });
  },
};
