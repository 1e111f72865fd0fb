import { testOn, until } from '@x/testkit/vitest';

testOn('single', 'a limiter that is dropped is freed', async (scene) => {
  const url = new URL('./workers/dropped.ts', import.meta.url);
  const worker = await scene.worker(url, ['--expose-gc']);
  await worker.call('use', scene.address, scene.prefix);
  await until(() => worker.call('isFreed'));
});
