import { aborted, testEverywhere } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { keyOf, leftovers, locksOn } from './support';

testEverywhere('transfers in opposite orders never deadlock or overlap', async (scene) => {
  const instances = await Promise.all([locksOn(scene), locksOn(scene)]);
  const orders = [
    ['a', 'b'],
    ['b', 'a'],
    ['c', 'b', 'c'],
    ['c', 'a'],
  ];
  const inside = new Set();
  const transfer = async ({ tokens }) => {
    const names = Object.keys(tokens);
    expect(names.filter((name) => inside.has(name))).toEqual([]);
    for (const name of names) inside.add(name);
    await scene.send(['EXISTS', 'nothing']);
    for (const name of names) inside.delete(name);
  };
  const run = (_, n) =>
    instances[n % 3 ? 0 : 1].withLock(orders[n % 4], transfer, { waitMs: 40_000 });
  await Promise.all(Array.from({ length: 48 }, run));
  expect(await leftovers(scene)).toEqual([]);
});

testEverywhere('a failed attempt keeps none of its locks, even with minHoldMs', async (scene) => {
  const [locks, rival] = await Promise.all([locksOn(scene, { minHoldMs: 60_000 }), locksOn(scene)]);
  await rival.acquire('b');
  expect(await locks.tryAcquire(['a', 'b', 'c'])).toBeUndefined();
  await expect(locks.acquire(['a', 'b'], { waitMs: 20 })).rejects.toMatchObject({
    code: 'LOCK_TIMEOUT',
    lock: 'b',
  });
  await locks.close();
  expect(await leftovers(scene)).toEqual([keyOf(scene, 'b')]);
});

testEverywhere('each name has its token, nests, fences, and can lose the whole', async (scene) => {
  const locks = await locksOn(scene, { leaseMs: 3000 });
  const outcome = locks.withLock(['__proto__', 7], async (lock) => {
    expect(await lock.withLock(({ tokens }) => tokens[7])).toBe(lock.tokens[7]);
    await locks.fenced('v', { lock: '__proto__' }).set(lock, 'x');
    await locks.forceRelease(7);
    await aborted(lock.signal);
    return 'late';
  });
  await expect(outcome).rejects.toMatchObject({ code: 'LOCK_LOST', lock: '7', result: 'late' });
  expect(await locks.inspect('__proto__')).toBeUndefined();
});
