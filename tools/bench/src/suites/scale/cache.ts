import type { Figures, Suite } from '../../bench';
import type { ScaleCacheWorker } from './cache-worker';

export const cacheCases: Suite = {
  async 'a cold getOrLoadMany, in a heap of 256 MB'(bench) {
    const worker = await bench.worker<ScaleCacheWorker>(
      new URL('./cache-worker.ts', import.meta.url),
      ['--expose-gc', '--max-old-space-size=256'],
    );
    const row = (count: number): [string, () => Promise<Figures>] => [
      `${count.toLocaleString('en')} keys`,
      async () => {
        await bench.server.send('FLUSHALL');
        return worker.call('loadCold', bench.address, count);
      },
    ];
    bench.print(await bench.interleave(new Map([20_000, 100_000].map(row))), { hasRatios: false });
  },
};
