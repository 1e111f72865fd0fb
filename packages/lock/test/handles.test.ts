import { aborted, beginSlotMove, testEverywhere, testOn, testOnOwn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { keyOf, locksOn, untilQueued } from './support';

testOn('single', 'a fenced write under a lock that excludes nobody is refused', async (scene) => {
  const locks = await locksOn(scene);
  const stock = locks.fenced('stock', { lock: 'a' });
  const { read, write } = locks.readWrite('a');
  await write.withLock((lock) => stock.set(lock, 'written'));
  await read.withLock((lock) => stock.get(lock));
  for (const [kind, lockable] of [
    ['read side', read],
    ['semaphore', locks.semaphore('a', { permits: 2 })],
  ]) {
    const message = expect.stringContaining(kind);
    const set = (lock) => stock.set(lock, kind);
    for (const work of [set, (lock) => lock.withLock(set)])
      await expect(lockable.withLock(work)).rejects.toMatchObject({
        code: 'INVALID_ARGUMENT',
        argument: 'lock',
        message,
      });
  }
  expect(await stock.peek()).toBe('written');
});

testOn('single', 'a copy of a lock has its signal, and its JSON is a fence', async (scene) => {
  const locks = await locksOn(scene);
  const [one, several] = [await locks.acquire('a'), await locks.acquire(['b', 'c'])];
  expect({ ...one }.signal).toBe(one.signal);
  expect({ ...several }.signal).toBe(several.signal);
  expect(JSON.parse(JSON.stringify([one, several]))).toEqual([
    { name: 'a', token: one.token },
    { tokens: several.tokens },
  ]);
});

for (const redisson of [false, true]) {
  const mode = redisson ? ', shared with Redisson' : '';
  testEverywhere(`waiters beside the holder go on after a forceRelease${mode}`, async (scene) => {
    const options = { redisson, leaseMs: 600_000, waitMs: 20_000 };
    const [locks, operator] = await Promise.all([locksOn(scene, options), locksOn(scene, options)]);
    const name = `${scene.prefix}a`;
    let holder = await locks.acquire(name, { renew: false });
    for (const instance of [operator, locks]) {
      const next = locks.acquire(name);
      await instance.forceRelease(name);
      const { signal } = holder;
      holder = await next;
      expect(await aborted(signal)).toMatchObject({ code: 'LOCK_LOST' });
    }
  });
}

testOnOwn('cluster', 'minHoldMs outlasts a release in a migrating slot', async (scene, cluster) => {
  const [locks, rival] = await Promise.all([locksOn(scene), locksOn(scene)]);
  const keys = [keyOf(scene, 'a'), keyOf(scene, 'a', 'semaphore:')];
  const options = { minHoldMs: 600_000, waitMs: Infinity };
  const takeBoth = (from) => [
    from.acquire('a', options),
    from.semaphore('a', { permits: 1 }).acquire(options),
  ];
  const held = await Promise.all(takeBoth(locks));
  // A script runs in a migrating slot only if all its keys exist, the queue among them.
  for (const waiting of takeBoth(rival)) waiting.catch(() => undefined);
  for (const key of keys) await untilQueued(scene, key, 1);
  for (const key of keys) await scene.send(['PEXPIRE', `${key}:queue`, 60_000]);
  const move = await beginSlotMove(cluster, keys[0]);
  expect(await Promise.all(held.map((lock) => lock.release()))).toEqual([true, true]);
  await move.finish();
  expect((await locks.inspect('a')).owner).toMatch(/^released:/);
  expect(await scene.send(['ZRANGE', keys[1], -1, -1])).toEqual([
    expect.stringMatching(/^released:/),
  ]);
});
