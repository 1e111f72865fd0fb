import { aborted, testEverywhere, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import {
  blockEventLoop,
  cacheBehindProxy,
  cacheOn,
  cacheWorker,
  entryKey,
  mustNotLoad,
  slowLoader,
  twoCaches,
  untilAwaited,
  wholeKey,
} from './support';

testEverywhere('a cold key is loaded once for all callers of all instances', async (scene) => {
  const caches = (await Promise.all([twoCaches(scene), twoCaches(scene)])).flat();
  const loader = slowLoader();
  const crowd = () =>
    caches.flatMap((cache) => Array.from({ length: 50 }, () => cache.getOrLoad('a', loader)));
  const early = crowd();
  await untilAwaited(scene, 'a');
  const late = crowd();
  await until(() => caches.every((cache) => cache.stats().misses === 100));
  loader.resolve('value');
  expect(await Promise.all([...early, ...late])).toEqual(Array(400).fill('value'));
  expect(loader.calls).toBe(1);
  expect(await scene.keys()).toEqual([entryKey(scene, 'a'), wholeKey(scene, 'stamp')]);
});

testOn('single', 'a claim that comes after another load has ended does not load', async (scene) => {
  const [{ cache, proxy }, other] = await Promise.all([cacheBehindProxy(scene), cacheOn(scene)]);
  const missed = proxy.holdReply('MGET');
  const late = cache.getOrLoad('a', mustNotLoad);
  await missed;
  await other.getOrLoad('a', () => 'theirs');
  proxy.resume();
  expect(await late).toBe('theirs');
});

testOn('single', 'the lease is renewed for as long as the loader runs', async (scene) => {
  const [{ cache, proxy }, other] = await Promise.all([
    cacheBehindProxy(scene, { leaseMs: 1200 }),
    cacheOn(scene),
  ]);
  const loader = slowLoader();
  const calls = [cache.getOrLoad('a', loader)];
  await loader.started;
  calls.push(other.getOrLoad('a', mustNotLoad));
  proxy.commands.length = 0;
  await until(() => proxy.count(/^EVALSHA.*:lease/) >= 5, 10_000);
  loader.resolve('slow');
  expect(await Promise.all(calls)).toEqual(['slow', 'slow']);
});

testOn(
  'single',
  'a lease that lapsed in a pause is renewed again if nobody took it',
  async (scene) => {
    const cache = await cacheOn(scene, { leaseMs: 300 });
    const loader = slowLoader();
    const call = cache.getOrLoad('a', loader);
    await loader.started;
    blockEventLoop(400);
    // The key outlives the lease by a minute.
    await until(async () => (await scene.send(['PTTL', `${entryKey(scene, 'a')}:lease`])) > 60_000);
    loader.resolve('slow');
    expect([await call, await cache.get('a')]).toEqual(['slow', 'slow']);
  },
  { alone: true },
);

testOn(['single', 'cluster'], 'a waiter is woken by pub/sub', async (scene) => {
  const [cache, other] = await twoCaches(scene);
  const listener = await scene.connect({ version: 6 });
  const channel = wholeKey(scene, 'wake');
  const loader = slowLoader();
  const theirs = other.getOrLoad('a', loader);
  await loader.started;
  const ours = cache.getOrLoad('a', mustNotLoad);
  await until(
    async () => (await scene.sendToPrimaries(['PUBSUB', 'CHANNELS', channel])).flat().length,
  );
  // Each request marks the lease. Polls alone would need twenty seconds for twenty of them.
  const lease = `${entryKey(scene, 'a')}:lease`;
  let requests = 0;
  await until(async () => {
    requests += await scene.send(['HDEL', lease, 'awaited']);
    await scene.send(['PUBLISH', channel, 'a']);
    return requests >= 20;
  }, 10_000);
  await untilAwaited(scene, 'a');
  const heard = [];
  await listener.subscribe(channel, (key) => heard.push(key));
  await other.getOrLoad('unawaited', () => 1);
  loader.resolve('value');
  expect(await Promise.all([ours, theirs])).toEqual(['value', 'value']);
  await until(() => heard.includes('a'));
  expect(heard).not.toContain('unawaited');
});

testOn('single', 'when the loading process dies, a waiter takes over', async (scene) => {
  const [worker, cache] = await Promise.all([
    cacheWorker(scene, { leaseMs: 1000 }),
    cacheOn(scene),
  ]);
  void worker.call('loadForEver', 'a');
  await until(() => worker.events.length > 0);
  const value = cache.getOrLoad('a', () => 'ours');
  await Promise.race([untilAwaited(scene, 'a'), value]);
  await worker.kill();
  expect(await value).toBe('ours');
});

testOn(
  'single',
  'a load that outlasts its lease is stored, unless another took over',
  async (scene) => {
    const [{ cache, proxy }, other] = await Promise.all([
      cacheBehindProxy(scene, { leaseMs: 100 }),
      cacheOn(scene),
    ]);
    const loader = slowLoader();
    const late = cache.getOrLoadMany(['kept', 'taken'], loader);
    await loader.started;
    proxy.silence();
    expect(await other.getOrLoad('taken', () => 'theirs')).toBe('theirs');
    proxy.resume();
    loader.resolve(
      new Map([
        ['kept', 'late'],
        ['taken', 'late'],
      ]),
    );
    expect(await late).toEqual(['late', 'late']);
    expect(await other.getOrLoadMany(['kept', 'taken'], mustNotLoad)).toEqual(['late', 'theirs']);
  },
);

testOn(
  'single',
  "a loader's error reaches its callers as it is, and is not cached",
  async (scene) => {
    const [cache, other] = await twoCaches(scene);
    const [loader, error] = [slowLoader(), new Error('no database')];
    const ours = Promise.allSettled([cache.getOrLoad('a', loader), cache.getOrLoad('a', loader)]);
    await loader.started;
    const theirs = other.getOrLoad('a', () => 'second try');
    await untilAwaited(scene, 'a');
    loader.reject(error);
    for (const { reason } of await ours) expect(reason).toBe(error);
    expect(await theirs).toBe('second try');
    expect(cache.stats()).toMatchObject({ loads: 1, loadErrors: 1 });
    expect(scene.errors).toEqual([]);
  },
);

testOn('single', 'a hung loader is aborted, and frees its key and its slot', async (scene) => {
  const cache = await cacheOn(scene, { loadTimeoutMs: 50, maxConcurrentLoads: 1 });
  const hung = slowLoader();
  await expect(cache.getOrLoad('a', hung)).rejects.toMatchObject({ code: 'LOAD_TIMEOUT' });
  expect(await aborted(await hung.started)).toMatchObject({ code: 'LOAD_TIMEOUT' });
  expect(await cache.getOrLoad('a', () => 'next')).toBe('next');
});

testOn('single', "one caller's signal ends its own call, and not the load", async (scene) => {
  const cache = await cacheOn(scene);
  const [loader, controller] = [slowLoader(), new AbortController()];
  const leaving = cache.getOrLoad('a', loader, { signal: controller.signal });
  const signal = await loader.started;
  const staying = cache.getOrLoad('a', mustNotLoad);
  controller.abort('enough');
  await expect(leaving).rejects.toBe('enough');
  loader.resolve('value');
  expect([await staying, signal.aborted]).toEqual(['value', false]);
});

testOn(
  ['sentinel', 'cluster'],
  'with the replies to a claim and a commit lost, there is one load',
  async (scene) => {
    const { cache, proxy } = await cacheBehindProxy(scene);
    const lease = `${entryKey(scene, 'a')}:lease`;
    const drops = [proxy.dropReply(lease)];
    expect(await cache.getOrLoad('a', () => drops.push(proxy.dropReply(lease)))).toBe(2);
    await Promise.all(drops);
    expect(await cache.getOrLoad('a', mustNotLoad)).toBe(2);
  },
);
