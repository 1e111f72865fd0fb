import { setTimeout as sleep } from 'node:timers/promises';
import type { Worker } from '@x/testkit';
import type { Bench, Figures } from '../../bench';
import type { Setup } from './contenders';
import type { CacheWorker } from './worker';

/** Contenders by their label, ours first. */
export type Field = Record<string, Omit<Setup, 'url' | 'name'>>;

type Team = [Worker<CacheWorker>, ...Worker<CacheWorker>[]];

const LOAD_MS = 50;
const PATIENCE_MS = 400;

/** Each contender has processes of its own, so that none shapes the compiled code of another. */
async function compare(
  bench: Bench,
  field: Field,
  processes: number,
  measure: (team: Team) => Promise<Figures>,
): Promise<void> {
  const contenders = new Map<string, () => Promise<Figures>>();
  for (const [label, setup] of bench.chosen(Object.entries(field))) {
    const start = async (): Promise<Worker<CacheWorker>> => {
      const worker = await bench.worker<CacheWorker>(new URL('./worker.ts', import.meta.url));
      await worker.call('open', { ...setup, url: bench.server.url, name: `c${contenders.size}` });
      return worker;
    };
    const team = (await Promise.all(Array.from({ length: processes }, start))) as Team;
    contenders.set(label, () => measure(team));
  }
  bench.print(await bench.interleave(contenders));
}

export function redisHits(bench: Bench, field: Field): Promise<void> {
  const ms = 400;
  return compare(bench, field, 1, async ([worker]) => {
    await bench.server.send('CONFIG', 'RESETSTAT');
    const rate = await worker.call('hit', 64, 1, ms);
    const reads = await bench.callsOf('get', 'mget', 'time', 'ttl', 'pttl');
    return {
      'hits/s': rate,
      'commands a 64 hits': (64 * reads) / ((rate * ms) / 1000),
      scripts: await bench.callsOf('eval', 'evalsha'),
    };
  });
}

export function localHits(bench: Bench, field: Field): Promise<void> {
  return compare(bench, field, 1, async ([worker]) => ({
    'hits/s': await worker.call('hit', 1, 100, 300),
  }));
}

export function coldKey(bench: Bench, field: Field): Promise<void> {
  let round = 0;
  return compare(bench, field, 4, async (team) => {
    const key = `cold${round++}`;
    const runs = await Promise.all(team.map((each) => each.call('stampede', key, 250, LOAD_MS)));
    return {
      loads: runs.reduce((sum, { loads }) => sum + loads, 0),
      'last answer, ms': Math.max(...runs.map(({ ms }) => ms)),
    };
  });
}

export function frozen(bench: Bench, field: Field): Promise<void> {
  return compare(bench, field, 1, async ([worker]) => {
    // Only a hit answers before the load could, and a hit shows that the last freeze is over.
    while ((await worker.call('time', 'shop0', LOAD_MS, PATIENCE_MS)) >= LOAD_MS / 2)
      await sleep(10);
    await bench.server.freeze();
    const first = await worker.call('time', 'shop1', LOAD_MS, PATIENCE_MS);
    const next =
      first < PATIENCE_MS ? await worker.call('time', 'shop2', LOAD_MS, PATIENCE_MS) : first;
    bench.server.thaw();
    return { 'first answer, ms': first, 'next answer, ms': next };
  });
}
