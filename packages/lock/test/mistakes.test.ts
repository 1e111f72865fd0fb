import { aborted, beginSlotMove, testEverywhere, testOn, testOnOwn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createQuorumLocks } from '../src';
import { keyOf, locksOn, untilQueued } from './support';

testOn('single', 'each unknown option is reported once, and the call goes on', async (scene) => {
  const locks = await locksOn(scene, { durabilty: { replicas: 1 } });
  const quorumOptions = { ...scene.options, durability: { replicas: 1 } };
  const quorum = scene.use(createQuorumLocks([await scene.connect()], quorumOptions));
  for (let n = 0; n < 2; n++) {
    await locks.withLock('a', () => 1, { lease: 5 });
    await locks.readWrite('a').read.withLock(() => 1, { permits: 1 });
    await locks.semaphore('a', { permits: 2, leaseMs: 5 }).withLock(() => 1, { permits: 2 });
    await quorum.withLock('a', () => 1, { wait: 5 });
    locks.fenced('stock', { lock: 'a', ttlMs: 5 });
  }
  await locks.close({ drain: 5 });
  expect(scene.errors).toMatchObject(
    [
      { option: 'durabilty', nearest: 'durability' },
      { option: 'durability' },
      { option: 'lease', nearest: 'leaseMs' },
      { option: 'permits' },
      { option: 'leaseMs' },
      { option: 'wait', nearest: 'waitMs' },
      { option: 'ttlMs' },
      { option: 'drain', nearest: 'drainMs' },
    ].map((details) => ({ code: 'UNKNOWN_OPTION', ...details })),
  );
});

testOn('single', 'a fenced write under a lock that excludes nobody is reported', async (scene) => {
  const locks = await locksOn(scene);
  const stock = locks.fenced('stock', { lock: 'a' });
  const { read, write } = locks.readWrite('a');
  await write.withLock((lock) => stock.set(lock, 'written'));
  await read.withLock((lock) => stock.get(lock));
  expect(scene.errors).toEqual([]);
  await read.withLock((lock) => stock.set(lock, 'read'));
  await locks.semaphore('a', { permits: 2 }).withLock((lock) => stock.set(lock, 'permit'));
  expect(scene.errors).toMatchObject([
    { code: 'INVALID_ARGUMENT', argument: 'lock', message: expect.stringContaining('read side') },
    { code: 'INVALID_ARGUMENT', argument: 'lock', message: expect.stringContaining('semaphore') },
  ]);
  expect(await stock.peek()).toBe('permit');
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
