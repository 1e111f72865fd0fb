import { setTimeout as sleep } from 'node:timers/promises';
import {
  type BufferedIds,
  createBatchIds,
  createCounterIds,
  createSegmentIds,
} from '@x/redis-idgen';
import type { RedisClientType } from 'redis';
import type { Bench, Figures, Suite } from '../../bench';
import { opsPerSecond } from '../../measure';
import type { ContenderName, Loops } from './loops';

async function loops(bench: Bench, field: Record<string, ContenderName | number>): Promise<void> {
  const contenders = new Map<string, () => Promise<Figures>>();
  for (const [label, name] of Object.entries(field)) {
    if (typeof name === 'number') {
      contenders.set(label, async () => ({ 'IDs/s': name }));
      continue;
    }
    const worker = await bench.worker<Loops>(new URL('./loops.ts', import.meta.url));
    await worker.call('open', name, bench.address);
    contenders.set(label, async () => ({ 'IDs/s': await worker.call('idsPerSecond') }));
  }
  bench.print(await bench.interleave(contenders));
}

/** Takes 100 IDs after each millisecond's pause, and counts those that were not at hand. */
async function steadyLoad(ids: BufferedIds): Promise<Figures> {
  let waits = 0;
  await ids.warm();
  for (let burst = 0; burst < 500; burst++) {
    await sleep(1);
    for (let n = 0; n < 100; n++) {
      if (ids.tryNext() !== undefined) continue;
      waits++;
      await ids.next();
    }
  }
  return { 'waits in 50,000 IDs': waits };
}

export const suite: Suite = {
  async 'counter, 64 in flight'(bench) {
    const client = (await bench.connect()) as RedisClientType;
    const ids = createCounterIds(client);
    const rate = (next: () => Promise<unknown>) => async (): Promise<Figures> => ({
      'IDs/s': await opsPerSecond(64, 700, next),
    });
    const contenders = new Map([
      ['x-redis', rate(() => ids.next('order'))],
      ['bare client.incr', rate(() => client.incr('bare'))],
      ['bare INCR by sendCommand', rate(() => client.sendCommand(['INCR', 'bare']))],
    ]);
    bench.print(await bench.interleave(contenders));
  },
  'segment, await next()': (bench) =>
    loops(bench, { 'x-redis': 'segmentNext', 'a bare await': 'bareAwait' }),
  async 'segment, steady load'(bench) {
    const client = await bench.connect();
    const [segment, batch] = [createSegmentIds(client), createBatchIds(client)];
    const contenders = new Map([
      ['segment', () => steadyLoad(segment)],
      ['batch', () => steadyLoad(batch)],
    ]);
    bench.print(await bench.interleave(contenders));
  },
  'segment, tryNext()': (bench) =>
    loops(bench, { 'x-redis': 'segmentTryNext', '@sapphire/snowflake': 'sapphire' }),
  snowflake: (bench) =>
    loops(bench, {
      'x-redis, await next()': 'snowflakeNext',
      'x-redis, tryNext()': 'snowflakeTryNext',
      "the layout's limit, not measured": 4_096_000,
    }),
};
