import { AsyncLocalStorage } from 'node:async_hooks';
import { deferred, testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { cacheOn } from './support';

const tenants = new AsyncLocalStorage();
const tenant = () => tenants.getStore() ?? 'nobody';

testOn('single', "a refresh runs in its caller's context", async (scene) => {
  const cache = await cacheOn(scene, { staleMs: 600_000 });
  for (const key of ['a', 'b']) await cache.set(key, 'old').then(() => cache.markStale(key));
  const [one, many] = [deferred(), deferred()];
  await tenants.run('acme', async () => {
    await cache.getOrLoad('a', () => one.resolve(tenant()));
    await cache.getOrLoadMany(['b'], () => many.resolve(tenant()) ?? new Map());
  });
  expect([await one.promise, await many.promise]).toEqual(['acme', 'acme']);
});

testOn('single', "a loader runs in its caller's context, also after queueing", async (scene) => {
  const cache = await cacheOn(scene, { maxConcurrentLoads: 1 });
  const calls = ['acme', 'globex'].map((id) => tenants.run(id, () => cache.getOrLoad(id, tenant)));
  expect(await Promise.all(calls)).toEqual(['acme', 'globex']);
});
