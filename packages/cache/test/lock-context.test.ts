import { AsyncLocalStorage } from 'node:async_hooks';
import { createLockContext } from '@x/redis-core';
import { deferred, testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { cacheOn, mustNotLoad, slowLoader } from './support';

// `withLock` keeps the locks that a callback holds in a storage such as this.
const locks = createLockContext();
const tenants = new AsyncLocalStorage();
const insideLock = (work) => tenants.run('tenant', () => locks.run('lock', work));
const context = () => [locks.getStore() ?? 'no lock', tenants.getStore()];

testOn(
  'single',
  "a refresh starts outside its caller's locks, with its other context",
  async (scene) => {
    const cache = await cacheOn(scene, { staleMs: 600_000 });
    for (const key of ['a', 'b']) await cache.set(key, 'old').then(() => cache.markStale(key));
    const [one, many] = [deferred(), deferred()];
    await insideLock(async () => {
      await cache.getOrLoad('a', () => one.resolve(context()));
      await cache.getOrLoadMany(['b'], () => many.resolve(context()) ?? new Map());
    });
    expect([await one.promise, await many.promise]).toEqual(Array(2).fill(['no lock', 'tenant']));
  },
);

testOn(
  'single',
  'a loader that its caller awaits runs inside its locks, also after queueing',
  async (scene) => {
    const cache = await cacheOn(scene, { maxConcurrentLoads: 1 });
    const calls = insideLock(() => ['a', 'b'].map((key) => cache.getOrLoad(key, context)));
    expect(await Promise.all(calls)).toEqual(Array(2).fill(['lock', 'tenant']));
  },
);

testOn('single', 'a load whose caller has left starts outside its locks', async (scene) => {
  const cache = await cacheOn(scene, { maxConcurrentLoads: 1, maxQueuedLoads: 1 });
  const [running, controller] = [slowLoader(), new AbortController()];
  const first = cache.getOrLoad('running', running);
  await running.started;
  const leaving = insideLock(() => cache.getOrLoad('a', context, { signal: controller.signal }));
  // Once another call is refused, the one before it is in the queue.
  await expect(cache.getOrLoad('b', mustNotLoad)).rejects.toMatchObject({ code: 'OVERLOADED' });
  const staying = cache.getOrLoad('a', mustNotLoad);
  controller.abort('enough');
  await expect(leaving).rejects.toBe('enough');
  running.resolve(1);
  expect([await first, await staying]).toEqual([1, ['no lock', 'tenant']]);
});

testOn('single', "a loader's timeout fires outside its caller's locks", async (scene) => {
  const [cache, seen] = [await cacheOn(scene, { loadTimeoutMs: 20 }), deferred()];
  const loader = ({ signal }) =>
    new Promise(() => signal.addEventListener('abort', () => seen.resolve(context())));
  await expect(insideLock(() => cache.getOrLoad('a', loader))).rejects.toThrow(/took over/);
  expect(await seen.promise).toEqual(['no lock', 'tenant']);
});
