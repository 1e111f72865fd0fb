import { deferred, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { cacheOn, mustNotLoad, slowLoader, twoCaches } from './support';

testOn('single', 'a burst of cold keys never runs more loaders than the cap', async (scene) => {
  const cache = await cacheOn(scene, { maxConcurrentLoads: 3 });
  const full = deferred();
  let [running, most] = [0, 0];
  const load = async (id) => {
    most = Math.max(most, ++running);
    if (running === 3) full.resolve();
    await full.promise;
    await scene.send(['PING']);
    running--;
    return id;
  };
  const ids = Array.from({ length: 200 }, (_, id) => id % 100);
  expect(await Promise.all(ids.map((id) => cache.getOrLoad(id, () => load(id))))).toEqual(ids);
  expect([most, cache.stats().loads]).toEqual([3, 100]);
});

testOn(
  'single',
  'past the queue a call gets a stale value or OVERLOADED, and joining is free',
  async (scene) => {
    const options = { maxConcurrentLoads: 1, maxQueuedLoads: 1, staleIfErrorMs: 600_000 };
    const cache = await cacheOn(scene, options);
    await cache.set('stale', 'old');
    await cache.markStale('stale');
    const loader = slowLoader();
    const calls = [cache.getOrLoad('running', loader)];
    await loader.started;
    calls.push(cache.getOrLoad('queued', () => 'second'));
    await expect(cache.getOrLoad('late', mustNotLoad)).rejects.toMatchObject({
      code: 'OVERLOADED',
    });
    calls.push(cache.getOrLoad('running', mustNotLoad), cache.getOrLoad('queued', mustNotLoad));
    expect(await cache.getOrLoad('stale', mustNotLoad)).toBe('old');
    loader.resolve('first');
    expect(await Promise.all(calls)).toEqual(['first', 'second', 'first', 'second']);
    expect(cache.stats()).toMatchObject({ loads: 2, overloads: 2 });
    expect(await cache.getOrLoad('late', () => 'room')).toBe('room');
  },
);

testOn(
  'single',
  'loaders that read keys which are queued, here or elsewhere, do not deadlock',
  async (scene) => {
    const caches = await twoCaches(scene, { maxConcurrentLoads: 1, maxQueuedLoads: 1 });
    const go = deferred();
    const outer = caches.map((cache, n) =>
      cache.getOrLoad(`outer${n}`, async () => {
        await go.promise;
        const deepest = () => cache.getOrLoad(`deep${n}`, () => 'nested');
        return cache.getOrLoadMany(['queued0', 'queued1'], async (ids) => {
          const value = await deepest();
          return new Map(ids.map((id) => [id, value]));
        });
      }),
    );
    await until(() => caches.every((cache) => cache.stats().loads === 1));
    const queued = caches.map((cache, n) => cache.getOrLoad(`queued${n}`, mustNotLoad));
    // Once another call is refused, the one before it is in the queue.
    for (const [n, cache] of caches.entries()) {
      await expect(cache.getOrLoad(`refused${n}`, mustNotLoad)).rejects.toMatchObject({
        code: 'OVERLOADED',
      });
    }
    go.resolve();
    expect((await Promise.all([...outer, ...queued])).flat()).toEqual(Array(6).fill('nested'));
  },
);

testOn('single', 'work that a finished loader left behind is under the cap', async (scene) => {
  const cache = await cacheOn(scene, { maxConcurrentLoads: 1, maxQueuedLoads: 0 });
  const [go, loader] = [deferred(), slowLoader()];
  let leftBehind;
  await cache.getOrLoad('a', () => {
    leftBehind = go.promise.then(() => cache.getOrLoad('b', mustNotLoad));
  });
  const running = cache.getOrLoad('c', loader);
  await loader.started;
  go.resolve();
  await expect(leftBehind).rejects.toMatchObject({ code: 'OVERLOADED' });
  loader.resolve(1);
  await running;
});

for (const size of [2, 3]) {
  testOn('single', `${size} caches whose loaders read each other do not stall`, async (scene) => {
    const options = { maxConcurrentLoads: 4, loadTimeoutMs: 10_000 };
    const caches = await Promise.all(
      Array.from({ length: size }, (_, name) => cacheOn(scene, { ...options, name })),
    );
    const full = deferred();
    const ids = Array.from({ length: 40 }, (_, id) => id);
    const calls = caches.flatMap((cache, n) =>
      ids.map((id) =>
        cache.getOrLoad(id, async () => {
          await full.promise;
          return caches[(n + 1) % size].getOrLoad(`leaf${id}`, () => id);
        }),
      ),
    );
    await until(() => caches.every((cache) => cache.stats().loads === 4));
    full.resolve();
    expect(await Promise.all(calls)).toEqual(caches.flatMap(() => ids));
  });
}

testOn(
  'single',
  'a read that was queued before the caches read each other is let in',
  async (scene) => {
    const options = { maxConcurrentLoads: 1, maxQueuedLoads: 1, loadTimeoutMs: 10_000 };
    const [shops, users] = await Promise.all(
      ['shop', 'user'].map((name) => cacheOn(scene, { ...options, name })),
    );
    const [go, asked] = [deferred(), deferred()];
    const user = users.getOrLoad(1, () => go.promise.then(() => shops.getOrLoad(1, mustNotLoad)));
    await until(() => users.stats().loads === 1);
    const shop = shops.getOrLoad(1, () => {
      asked.resolve();
      return users.getOrLoad('owner', () => 'leaf');
    });
    await asked.promise;
    await expect(users.getOrLoad(2, mustNotLoad)).rejects.toMatchObject({ code: 'OVERLOADED' });
    go.resolve();
    expect(await Promise.all([user, shop])).toEqual(['leaf', 'leaf']);
  },
);

testOn('single', "a cache that is only read by another's loaders keeps its cap", async (scene) => {
  const pages = await cacheOn(scene, { name: 'page' });
  const rows = await cacheOn(scene, { maxConcurrentLoads: 2 });
  let [running, most] = [0, 0];
  const loadRow = async () => {
    most = Math.max(most, ++running);
    await scene.send(['PING']);
    return running--;
  };
  const loadPage = (page) =>
    Promise.all([1, 2, 3].map((n) => rows.getOrLoad(`${page}.${n}`, loadRow)));
  await Promise.all([1, 2, 3, 4].map((page) => pages.getOrLoad(page, () => loadPage(page))));
  expect([most, rows.stats().loads]).toEqual([2, 12]);
});
