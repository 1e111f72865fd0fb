import { createCache } from '@x/redis-cache';
import type { Bench, Figures } from '../../bench';

const CAPACITY = 1_000_000;
const PROBES = 200_000;
const PAGE = 1000;

function* ids(from: number, count: number, step: number = 1): Generator<number> {
  for (let index = 0; index < count; index++) yield from + index * step;
}

/** The hashes are fixed, so one round gives the same shares as any number would. */
export async function bloomFilter(bench: Bench): Promise<void> {
  const errorRate = 0.01;
  const { bloom, getOrLoadMany, stats } = bench.use(
    createCache(await bench.connect(), {
      name: 'shop',
      ttlMs: 60_000,
      missingTtlMs: 0,
      readTimeoutMs: 5000,
      bloom: { capacity: CAPACITY, errorRate },
    }),
  );
  const startedAt = performance.now();
  await bloom.rebuild(ids(0, CAPACITY));
  const rebuildMs = performance.now() - startedAt;

  const nothing = (): Map<number, never> => new Map<number, never>();
  await getOrLoadMany([...ids(0, PAGE, CAPACITY / PAGE)], nothing);
  if (stats().filtered > 0) throw new Error('The filter called a key of its own absent');
  for (const first of ids(CAPACITY, PROBES / PAGE, PAGE)) {
    await getOrLoadMany([...ids(first, PAGE)], nothing);
  }
  const bytes = await bench.server.send<number>('MEMORY', 'USAGE', 'xr:cache:{shop}:bloom');
  const optimalBytes = (-CAPACITY * Math.log(errorRate)) / Math.LN2 ** 2 / 8;
  bench.print(
    new Map<string, Figures>([
      ['x-redis', { 'false positives, %': 100 * (1 - stats().filtered / PROBES), bytes }],
      ['the optimum', { 'false positives, %': 100 * errorRate, bytes: optimalBytes }],
    ]),
  );
  console.log(`\nThe rebuild took ${Math.round(rebuildMs)} ms.`);
}
