import { beginSlotMove, testEverywhere, testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { keyOf, leftovers, locksBehindProxy, locksOn } from './support';

const patient = { leaseMs: 600_000, commandTimeoutMs: 30_000 };

testEverywhere(
  'with every first reply lost, a lock is still taken and released once',
  async (scene) => {
    const { locks, proxy } = await locksBehindProxy(scene, patient);
    const drops = [proxy.dropReply(keyOf(scene, 'a'))];
    const work = () => drops.push(proxy.dropReply(keyOf(scene, 'a')));
    expect(await locks.withLock('a', work, { waitMs: 0 })).toBe(2);
    await Promise.all(drops);
    expect(await leftovers(scene)).toEqual([]);
  },
);

testEverywhere('an acquire whose outcome is unknown leaves no orphan', async (scene) => {
  const { locks, proxy } = await locksBehindProxy(scene, { ...patient, commandTimeoutMs: 1500 });
  await until(async () => !(await locks.inspect('a')));
  void proxy.dropReply(keyOf(scene, 'a'), { refuse: true });
  await expect(locks.acquire('a')).rejects.toMatchObject({ code: 'OUTCOME_UNKNOWN' });
  expect(await leftovers(scene)).toEqual([keyOf(scene, 'a')]);
  proxy.resume();
  await until(async () => (await leftovers(scene)).length === 0);
});

testOn('single', 'a request that a silent socket delivers late leaves no orphan', async (scene) => {
  const { locks, proxy } = await locksBehindProxy(scene, { ...patient, commandTimeoutMs: 1500 });
  await until(() => locks.withLock('warm', () => true));
  proxy.silenceExisting();
  await expect(locks.acquire('a')).rejects.toMatchObject({ code: 'OUTCOME_UNKNOWN' });
  // The release goes over a new connection, and so overtakes the request.
  await until(() => proxy.count(keyOf(scene, 'a')) > 0);
  await until(() => locks.withLock('warm', () => true));
  proxy.resume();
  await until(() => scene.send(['EXISTS', `${keyOf(scene, 'a')}:token`]));
  await until(async () => (await leftovers(scene)).length === 0);
});

testEverywhere('a grant that arrives after an abort is given back', async (scene) => {
  const { locks, proxy } = await locksBehindProxy(scene, patient);
  const controller = new AbortController();
  const granted = proxy.holdReply(keyOf(scene, 'a'));
  const asked = locks.acquire('a', { signal: controller.signal });
  await granted;
  controller.abort('enough');
  await expect(asked).rejects.toBe('enough');
  proxy.resume();
  await until(async () => (await leftovers(scene)).length === 0);
});

testOn('single', 'a grant that arrives after its lease is not believed', async (scene) => {
  const [{ locks, proxy }, rival] = await Promise.all([
    locksBehindProxy(scene, patient),
    locksOn(scene),
  ]);
  const granted = proxy.holdReply(keyOf(scene, 'a'));
  const asked = locks.tryAcquire('a', { leaseMs: 200 });
  await granted;
  await rival.acquire('a');
  proxy.resume();
  expect(await asked).toBeUndefined();
});

testOnOwn(
  ['sentinel', 'cluster'],
  'with durability a lock survives a failover, and is refused if the replica lacks it',
  async (scene, deployment) => {
    const durable = { ...patient, durability: { replicas: 1, timeoutMs: 2000 } };
    const [locks, rival] = await Promise.all([locksOn(scene, durable), locksOn(scene, patient)]);
    const shard = await deployment.shardOf(keyOf(scene, 'a'));
    const lock = await locks.acquire('a');
    await deployment.stopReplication(shard);
    // In the same slot as the mutex.
    const unconfirmed = locks.readWrite('a').write.acquire();
    await Promise.all([
      expect(unconfirmed).rejects.toMatchObject({ code: 'NOT_DURABLE' }),
      expect(lock.extend(900_000)).rejects.toMatchObject({ code: 'NOT_DURABLE' }),
    ]);
    await until(async () => (await leftovers(scene)).length === 1);

    await deployment.failover(shard);
    expect(await rival.tryAcquire('a')).toBeUndefined();
    expect(await lock.release()).toBe(true);
    expect((await rival.acquire('a')).token).toBeGreaterThan(lock.token);
  },
  { replicas: 1 },
);

testOnOwn(
  'sentinel',
  'without durability a failover loses the lock, and tokens still rise',
  async (scene, deployment) => {
    const [locks, rival] = await Promise.all([locksOn(scene, patient), locksOn(scene, patient)]);
    await deployment.stopReplication();
    const lock = await locks.acquire('a');
    await deployment.failover();
    expect((await rival.acquire('a')).token).toBeGreaterThan(lock.token);
    await expect(lock.extend(1000)).rejects.toMatchObject({ code: 'LOCK_LOST' });
  },
);

testOnOwn('cluster', 'a lock and its waiters follow their slot', async (scene, cluster) => {
  const [locks, rival] = await Promise.all([locksOn(scene, patient), locksOn(scene, patient)]);
  const lock = await locks.acquire('a');
  const next = rival.acquire('a', { waitMs: Infinity });
  const move = await beginSlotMove(cluster, keyOf(scene, 'a'));
  await move.moveKeys(1);
  const released = lock.release();
  await move.finish();
  expect(await released).toBe(true);
  expect((await next).token).toBeGreaterThan(lock.token);
});

testOnOwn(
  'single',
  'a server at maxmemory refuses new locks, and still renews and releases',
  async (scene, { primary }) => {
    const locks = await locksOn(scene);
    const pool = locks.semaphore('p', { permits: 2 });
    const held = [await locks.acquire('a'), await pool.acquire()];
    await primary.send('CONFIG', 'SET', 'maxmemory', 1);
    await expect(locks.acquire('b')).rejects.toMatchObject({ code: 'UNAVAILABLE' });
    await expect(pool.acquire()).rejects.toMatchObject({ code: 'UNAVAILABLE' });
    for (const lock of held) await lock.extend(60_000).then(() => lock.release());
    expect(await leftovers(scene)).toEqual([]);
  },
);
