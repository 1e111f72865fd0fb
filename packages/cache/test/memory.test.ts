import { testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { cacheOn, slowLoader, untilAwaited } from './support';

testOn(
  'single',
  'a local tier is small, and is freed with a cache that is dropped',
  async (scene) => {
    const worker = await scene.worker(new URL('./workers/dropped.ts', import.meta.url), [
      '--expose-gc',
    ]);
    await worker.call('open', scene.address, scene.prefix, 20);
    expect(await worker.call('open', scene.address, scene.prefix, 100)).toBeLessThan(48_000);

    const loader = slowLoader();
    const loading = (await cacheOn(scene, { codec: JSON })).getOrLoad('b', loader);
    await loader.started;
    const waiting = worker.call('waitFor', 'b');
    await untilAwaited(scene, 'b');
    const channels = async () =>
      (await scene.send(['PUBSUB', 'CHANNELS', `${scene.prefix}*`])).length;
    await until(async () => (await channels()) === 2);
    loader.resolve(1);
    await Promise.all([loading, waiting]);
    await until(async () => (await worker.call('drop')) === 0 && (await channels()) === 0);
  },
);
