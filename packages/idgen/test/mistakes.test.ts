import { createLockContext } from '@x/redis-core';
import { testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createBatchIds, createCounterIds, createSegmentIds, createSnowflake } from '../src';

testOn('single', 'each unknown option is reported once, and the call goes on', async (scene) => {
  const client = await scene.connect();
  const generators = [
    createCounterIds(client, { ...scene.options, flor: 5 }),
    createBatchIds(client, { ...scene.options, maxStep: 5 }),
    createSegmentIds(client, { ...scene.options, prefetch: 0.5 }),
    createSnowflake(client, { ...scene.options, workerbits: 5 }),
  ].map((each) => scene.use(each));
  for (let n = 0; n < 2; n++) await generators[0].next('a', { singal: 1 });
  await generators[3].next({ abortSignal: 1 });
  expect(scene.errors).toMatchObject(
    [
      ['flor', 'floor'],
      ['maxStep', 'step'],
      ['prefetch', 'prefetchAt'],
      ['workerbits', 'workerBits'],
      ['singal', 'signal'],
      ['abortSignal', 'signal'],
    ].map(([option, nearest]) => ({ code: 'UNKNOWN_OPTION', option, nearest })),
  );
});

testOn(
  'single',
  "a floor function is in its caller's locks only if that caller waits",
  async (scene) => {
    const [locks, seen] = [createLockContext(), []];
    const floor = () => seen.push(locks.getStore());
    const ids = scene.use(createBatchIds(await scene.connect(), { ...scene.options, floor }));
    await locks.run('held', async () => {
      await ids.next('awaited');
      ids.tryNext('background');
      await ids.warm(['background']);
    });
    expect(seen).toEqual(['held', undefined]);
  },
);
