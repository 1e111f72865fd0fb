import {
  beginSlotMove,
  isReady,
  testEverywhere,
  testOn,
  testOnOwn,
  until,
} from '@x/testkit/vitest';
import { expect } from 'vitest';
import {
  blockEventLoop,
  cacheBehindProxy,
  cacheOf,
  cacheOn,
  entryKey,
  INVALIDATIONS,
  mustNotLoad,
  slowLoader,
  twoCaches,
  untilLocal,
  wholeKey,
} from './support';

const quick = { readTimeoutMs: 250 };

/** A read of a stored key that Redis answers, so the breaker is closed. */
function untilServed(cache, key) {
  return until(async () => (await cache.get(key)) !== undefined);
}

testEverywhere(
  'while Redis is silent, reads go to the loader, once a key, until it answers',
  async (scene) => {
    const { cache, proxy } = await cacheBehindProxy(scene, quick);
    await cache.set('a', 'cached');
    await untilServed(cache, 'a');
    const before = cache.stats().bypasses;
    proxy.silence();
    const loader = slowLoader();
    const calls = [cache.getOrLoad('a', loader), cache.getOrLoad('a', loader)];
    await loader.started;
    calls.push(cache.getOrLoad('a', loader));
    await until(() => cache.stats().bypasses === before + 3);
    loader.resolve('loaded');
    expect(await Promise.all(calls)).toEqual(Array(3).fill('loaded'));
    expect(loader.calls).toBe(1);

    // No timer is involved any more, so the answer comes before the event loop's next turn but one.
    const turns = new Promise((resolve) => setImmediate(() => setImmediate(resolve, 'waited')));
    expect(await Promise.race([cache.getOrLoad('a', () => 'at once'), turns])).toBe('at once');
    expect(scene.errors.at(-1)).toMatchObject({ code: 'UNAVAILABLE' });
    proxy.resume();
    expect(await until(() => cache.get('a'))).toBe('cached');
  },
);

testOn(
  'single',
  'without Redis a write rejects, and still keeps later calls out of an older load',
  async (scene) => {
    const { client, proxy } = await scene.connectThroughProxy();
    proxy.refuse();
    await until(() => !isReady(client));
    await Promise.all(
      INVALIDATIONS.map(async ([name, invalidate]) => {
        const cache = cacheOf(scene, client, { name, commandTimeoutMs: 50 });
        const loader = slowLoader();
        const early = cache.getOrLoad('a', loader, { tags: ['t'] });
        await loader.started;
        await expect(invalidate(cache), name).rejects.toMatchObject({ code: 'OUTCOME_UNKNOWN' });
        expect(await cache.getOrLoad('a', () => 'new'), name).toBe('new');
        loader.resolve('old');
        expect(await early).toBe('old');
      }),
    );
  },
);

testOn(
  'single',
  'silence at the claim or the commit holds up no caller, and leaves no lease',
  async (scene) => {
    const { cache, proxy } = await cacheBehindProxy(scene, quick);
    await cache.set('probe', 1);
    const claimed = proxy.holdReply(`${entryKey(scene, 'a')}:lease`);
    let isHeld = false;
    void claimed.then(() => (isHeld = true));
    await until(
      async () => (await cache.getOrLoad('a', () => 'unleased')) === 'unleased' && isHeld,
    );
    proxy.resume();
    await until(async () => (await scene.send(['EXISTS', `${entryKey(scene, 'a')}:lease`])) === 0);

    await until(async () => {
      await untilServed(cache, 'probe');
      const loader = () => {
        proxy.silence();
        return 'late';
      };
      const value = await cache.getOrLoad('b', loader);
      proxy.resume();
      return value === 'late' && (await scene.keys()).includes(entryKey(scene, 'b'));
    });
  },
);

testOn(
  'single',
  'a blocked event loop does not trip the breaker',
  async (scene) => {
    const { cache, proxy } = await cacheBehindProxy(scene, { readTimeoutMs: 500 });
    await cache.set('a', 'cached');
    const read = cache.getOrLoad('a', mustNotLoad);
    // After the deadline has started, and before node-redis has written the command.
    process.nextTick(() => blockEventLoop(600));
    expect(await read).toBe('cached');
    expect([scene.errors, proxy.count('EXISTS')]).toEqual([[], 0]);
  },
  { alone: true },
);

testOn(
  'single',
  'an event loop that stays busy does not trip the breaker while a burst is being answered',
  async (scene) => {
    const { cache, proxy } = await cacheBehindProxy(scene, quick);
    const direct = await cacheOn(scene, quick);
    // node-redis writes one socket buffer a turn, and each MGET of these fills one.
    const ids = Array.from({ length: 2000 }, (_, id) => String(id).padEnd(700, '.'));
    let turn = setImmediate(function work() {
      blockEventLoop(60);
      turn = setImmediate(work);
    });
    try {
      await Promise.all(ids.map((id) => direct.get(id)));
      expect(direct.stats()).toMatchObject({ misses: 2000, bypasses: 0 });

      // Real silence is still noticed, and not only at commandTimeoutMs.
      proxy.silence();
      await cache.get('a');
      expect(scene.errors.at(-1).message).toMatch(/within 250 ms/);
    } finally {
      clearImmediate(turn);
    }
  },
  { alone: true },
);

testOnOwn(
  'single',
  'a server at maxmemory still serves hits and deletes, and misses are loaded',
  async (scene, { primary }) => {
    const cache = await cacheOn(scene, { maxConcurrentLoads: 1 });
    await cache.set('a', 'cached', { tags: ['t'] });
    const loader = slowLoader();
    const running = cache.getOrLoad('b', loader);
    await loader.started;
    await primary.send('CONFIG', 'SET', 'maxmemory', 1);
    loader.resolve('unstored');
    expect([await running, await cache.getOrLoad('c', () => 'unleased')]).toEqual([
      'unstored',
      'unleased',
    ]);
    expect(await cache.get('a')).toBe('cached');
    await expect(cache.set('a', 'new', { retry: false })).rejects.toMatchObject({
      code: 'UNAVAILABLE',
    });
    expect(await cache.delete('a')).toBe(true);
    await Promise.all([cache.deleteByTag('t'), cache.clear()]);
    await until(async () => (await scene.keys()).length === 0);
    expect(scene.errors[0].message).toMatch(/OOM/);
  },
);

testOnOwn(
  'single',
  'with no right to channels, waiters poll and the local tier is bypassed',
  async (scene, { primary }) => {
    await primary.send('ACL', 'SETUSER', 'default', 'resetchannels');
    const [cache, other] = await twoCaches(scene, { local: {} });
    const loader = slowLoader();
    const calls = [cache.getOrLoad('a', loader)];
    await loader.started;
    calls.push(other.getOrLoad('a', mustNotLoad));
    await until(() => scene.errors.some(({ message }) => message.includes(':wake')));
    loader.resolve('value');
    expect(await Promise.all(calls)).toEqual(['value', 'value']);
    expect([await other.get('a'), await other.delete('a')]).toEqual(['value', true]);
    expect(other.stats().localHits).toBe(0);
  },
);

testOnOwn(
  'cluster',
  'a frozen primary costs only its own keys, and a load follows its slot',
  async (scene, cluster) => {
    const [cache, patient] = await Promise.all([cacheOn(scene, quick), cacheOn(scene)]);
    const home = await cluster.shardOf(wholeKey(scene, 'stamp'));
    const keyOn = async (isWanted) => {
      for (let key = 0; ; key++)
        if (isWanted(await cluster.shardOf(entryKey(scene, key)))) return key;
    };
    const [near, far] = await Promise.all([
      keyOn((shard) => shard === home),
      keyOn((shard) => shard !== home),
    ]);
    await Promise.all([cache.set(near, 'cached'), cache.set(far, 'cached')]);
    const { primary } = await cluster.shardOf(entryKey(scene, far));
    await primary.freeze();
    expect(await cache.getOrLoad(far, () => 'loaded')).toBe('loaded');
    await untilServed(cache, near);
    primary.thaw();
    await untilServed(cache, far);

    const loader = slowLoader();
    const moving = patient.getOrLoad('moving', loader);
    await loader.started;
    await (await beginSlotMove(cluster, entryKey(scene, 'moving'))).finish();
    loader.resolve('moved');
    expect([await moving, await patient.get('moving')]).toEqual(['moved', 'moved']);
  },
);

testOnOwn(
  'sentinel',
  'through a failover reads are answered, and then cached again',
  async (scene, deployment) => {
    const cache = await cacheOn(scene, { ...quick, local: {} });
    await cache.set('a', 'cached');
    await deployment.stopReplication();
    const failedOver = deployment.failover();
    await until(
      async () => (await cache.getOrLoad('b', () => 'loaded')) && cache.stats().bypasses > 0,
    );
    await failedOver;
    await cache.set('c', 'after');
    await untilLocal(cache, 'c');
    expect(await cache.get('a')).toBe('cached');
  },
);

testOn('single', 'a narrow link that keeps answering is no outage', async (scene) => {
  const { cache, proxy } = await cacheBehindProxy(scene, { readTimeoutMs: 1000 });
  const keys = Array.from({ length: 600 }, (_, n) => n);
  const value = 'x'.repeat(10_000);
  await Promise.all(keys.map((key) => cache.set(key, value)));
  // The last reply comes after more than twice readTimeoutMs.
  proxy.throttle(2_500_000);
  const values = await Promise.all(keys.map((key) => cache.getOrLoad(key, () => 'loaded')));
  expect([values.filter((each) => each !== value), scene.errors]).toEqual([[], []]);
});
