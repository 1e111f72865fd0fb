import { spawnSync } from 'node:child_process';
import type { Figures, Suite } from '../../bench';
import type { Operation } from '../service/operations';
import type { ServiceWorker } from '../service/worker';
import { Callgrind } from './callgrind';

const ROWS: Record<string, [Operation, library: string]> = {
  withLock: ['withLock', 'ours'],
  'cache hit': ['hit', 'ours'],
  'rate limit': ['take', 'ours'],
  publish: ['publish', 'ours'],
  append: ['append', 'ours'],
  'bare XADD': ['publish', 'bare'],
  'redis-semaphore': ['withLock', 'redisSemaphore'],
  'rate-limit-redis': ['take', 'rateLimitRedis'],
};

/** One call for each name, so that the measured calls find their keys as a running service does. */
const WARM_UP_CALLS = 1000;
const CALLS = 2000;

export const suite: Suite = {
  async 'one call in flight'(bench) {
    const hasValgrind = spawnSync('valgrind', ['--version']).status === 0;
    if (!hasValgrind) console.log("Install valgrind to have Redis's instructions counted.\n");
    const callgrind = hasValgrind ? await Callgrind.start() : undefined;
    bench.defer(() => callgrind?.server.stop());
    const { url } = callgrind?.server ?? bench.server;
    const rows = new Map<string, Figures>();
    for (const [label, [operation, library]] of bench.chosen(Object.entries(ROWS))) {
      const worker = await bench.worker<ServiceWorker>(
        new URL('../service/worker.ts', import.meta.url),
      );
      await worker.call('open', operation, library, { url }, `cost${rows.size}`);
      await worker.call('resourcesOf', WARM_UP_CALLS);
      await callgrind?.count();
      const figures: Figures = { 'async resources': await worker.call('resourcesOf', CALLS) };
      if (callgrind)
        figures['thousands of instructions'] = (await callgrind.count()) / CALLS / 1000;
      rows.set(label, figures);
      await worker.kill();
    }
    bench.print(rows, { hasRatios: false });
  },
};
