import { testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import {
  cacheBehindProxy,
  cacheOn,
  cacheWorker,
  entryKey,
  INVALIDATIONS,
  mustNotLoad,
  slowLoader,
  twoCaches,
  untilAwaited,
} from './support';

const tenCaches = (scene, options) =>
  Promise.all(Array.from({ length: 10 }, () => cacheOn(scene, options)));

testOn(
  'single',
  'behind a hung loader one waiter takes over, and the others give up with it',
  async (scene) => {
    // A waiter has one timeout in which to take over, and a stall of the machine must not fill it.
    const caches = await tenCaches(scene, { loadTimeoutMs: 3000 });
    const hung = slowLoader();
    const outcomes = await Promise.allSettled(caches.map((cache) => cache.getOrLoad('a', hung)));
    expect(outcomes.map(({ reason }) => reason?.code)).toEqual(Array(10).fill('LOAD_TIMEOUT'));
    // A waiter that began late can start a third load just before it gives up.
    expect(hung.calls).toBeOneOf([2, 3]);
  },
);

testOn('single', 'a waiter that gives up gets the stale value, if there is one', async (scene) => {
  const patient = await cacheOn(scene, { staleIfErrorMs: 600_000 });
  const cache = await cacheOn(scene, { staleIfErrorMs: 600_000, loadTimeoutMs: 50 });
  await cache.set('a', 'old').then(() => cache.markStale('a'));
  const slow = slowLoader();
  const theirs = patient.getOrLoadMany(['a', 'b'], slow);
  await slow.started;
  expect(await cache.getOrLoad('a', mustNotLoad)).toBe('old');
  await expect(cache.getOrLoadMany(['b'], mustNotLoad)).rejects.toMatchObject({
    code: 'LOAD_TIMEOUT',
  });
  expect(scene.errors).toMatchObject([{ code: 'LOAD_TIMEOUT' }]);
  slow.resolve(new Map([['a', 'new']]));
  await theirs;
  expect(await cache.get('a')).toBe('new');
});

testOn('single', "a dead process's lease ends in time for a waiter to load", async (scene) => {
  const options = { loadTimeoutMs: 1000 };
  const [worker, cache] = await Promise.all([cacheWorker(scene, options), cacheOn(scene, options)]);
  void worker.call('loadForEver', 'a');
  await until(() => worker.events.length > 0);
  await worker.kill();
  expect(await cache.getOrLoad('a', () => 'ours')).toBe('ours');
});

testOn(
  ['single', 'cluster'],
  'an absence that is not remembered still reaches those who waited for it',
  async (scene) => {
    const [cache, ...others] = await tenCaches(scene, { missingTtlMs: 0 });
    const [loader, lease] = [slowLoader(), `${entryKey(scene, 'a')}:lease`];
    const calls = [cache.getOrLoad('a', loader)];
    await loader.started;
    for (const other of others) {
      await scene.send(['HDEL', lease, 'awaited']);
      calls.push(other.getOrLoad('a', mustNotLoad));
      // An earlier waiter's poll marks the lease too, so this one's own read is awaited first.
      await until(() => other.stats().misses === 1);
      await other.set('later', 1);
      await untilAwaited(scene, 'a');
    }
    loader.resolve(undefined);
    expect(await Promise.all(calls)).toEqual(Array(10).fill(undefined));
    expect(await scene.send(['PTTL', lease])).not.toBe(-1);
    expect(await others[0].getOrLoad('a', () => 'created')).toBe('created');
  },
);

testOn('single', 'an absence that was overtaken reaches no waiter', async (scene) => {
  const [cache, other] = await twoCaches(scene, { missingTtlMs: 0 });
  const loader = slowLoader();
  const early = cache.getOrLoad('a', loader);
  await loader.started;
  const waiter = other.getOrLoad('a', () => 'created');
  await untilAwaited(scene, 'a');
  await cache.delete('a');
  loader.resolve(undefined);
  expect([await early, await waiter]).toEqual([undefined, 'created']);
});

/** Has loads of `a` follow each other, each ended by `end`, while a waiter never gets the lease. */
async function passLeaseOn(scene, most, end) {
  const [cache, { cache: waiter, proxy }] = await Promise.all([
    cacheOn(scene),
    cacheBehindProxy(scene),
  ]);
  const [own, lease] = [slowLoader(), `${entryKey(scene, 'a')}:lease`];
  let result;
  for (let loads = 1; ; loads++) {
    const loader = slowLoader();
    const call = cache.getOrLoad('a', loader, { tags: ['t'] }).catch(() => undefined);
    await loader.started;
    await scene.send(['HDEL', lease, 'awaited']);
    proxy.resume();
    result ??= waiter.getOrLoad('a', own, { tags: ['t'] });
    await untilAwaited(scene, 'a');
    // The answer to this read follows that to the waiter's claim.
    await waiter.get('other').then(() => waiter.get('other'));
    if (loads === most || own.calls > 0) return { cache, result, own, loader, call, loads };
    proxy.silence();
    await end(cache, loader);
    await call;
  }
}

for (const [name, invalidate] of INVALIDATIONS.filter(([name]) => name !== 'set')) {
  testOn('single', `a waiter loads for itself when ${name} keeps undoing loads`, async (scene) => {
    const end = (cache, loader) => invalidate(cache).then(() => loader.resolve('old'));
    const { cache, result, own, loader, call, loads } = await passLeaseOn(scene, 20, end);
    expect(own.calls).toBe(1);
    expect(loads).toBeGreaterThanOrEqual(3);
    own.resolve('own');
    expect(await result).toBe('own');
    loader.resolve('stored');
    await call;
    expect(await cache.get('a')).toBe('stored');
  });
}

testOn('single', 'a waiter stays behind any number of loads that fail', async (scene) => {
  const end = (_, loader) => loader.reject(new Error('The database is down'));
  const { result, own, loader } = await passLeaseOn(scene, 10, end);
  own.resolve('own');
  loader.resolve('last');
  expect(await result).toBe('last');
});
