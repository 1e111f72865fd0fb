import { testEverywhere, testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createLocks, isXRedisError, XRedisError } from '../src';
import { keyOf, locksBehindProxy, locksOn } from './support';

testOn('single', 'bad arguments are refused by name, before any I/O', async (scene) => {
  const { locks, proxy } = await locksBehindProxy(scene);
  proxy.commands.length = 0;
  const pool = locks.semaphore('p', { permits: 2 });
  const calls = [
    ['name', locks.acquire('')],
    ['name', locks.acquire(undefined)],
    ['name', locks.inspect('\ud83d')],
    ['name', locks.acquire(2 ** 60)],
    ['names', locks.acquire([])],
    ['leaseMs', locks.acquire('a', { leaseMs: NaN })],
    ['leaseMs', locks.acquire('a', { leaseMs: 0 })],
    ['waitMs', locks.acquire('a', { waitMs: -1 })],
    ['minHoldMs', locks.tryAcquire('a', { minHoldMs: Infinity })],
    ['options', locks.acquire('a', 5000)],
    ['work', locks.withLock('a', { waitMs: 1 })],
    ['permits', pool.acquire({ permits: 3 })],
    ['lock', locks.fenced('stock', { lock: 'a' }).get({ name: 'b', token: 1 })],
  ];
  const outcomes = await Promise.allSettled(calls.map(([, call]) => call));
  expect(outcomes).toMatchObject(
    calls.map(([argument]) => ({ reason: { code: 'INVALID_ARGUMENT', argument } })),
  );
  await expect(locks.acquire('é'.repeat(513))).rejects.toMatchObject({ code: 'TOO_LARGE' });
  expect(proxy.commands).toEqual([]);
});

testOn('single', 'the factory refuses a bad client or option at once', async (scene) => {
  const client = await scene.connect();
  expect(() => createLocks({})).toThrow(XRedisError);
  expect(() => createLocks(client, { leaseMs: -1 })).toThrow(/leaseMs must be/);
});

testEverywhere('a key that holds something else is named and left alone', async (scene) => {
  const locks = await locksOn(scene);
  const [text, hash, counter] = [
    keyOf(scene, 'a'),
    keyOf(scene, 'b'),
    `${keyOf(scene, 'c')}:token`,
  ];
  await scene.send(['SET', text, 'mine']);
  await scene.send(['HSET', hash, 'mine', 'too']);
  await scene.send(['SET', counter, 'mine']);
  const outcomes = await Promise.allSettled([
    ...['a', 'b', 'c', 'd'].map((name) => locks.acquire(name)),
    ...['a', 'b'].map((name) => locks.forceRelease(name)),
  ]);
  const found = outcomes.map(({ reason }) => isXRedisError(reason, 'CORRUPT_DATA') && reason.key);
  expect(found).toEqual([text, hash, counter, false, text, hash]);
  expect([await scene.send(['GET', text]), await scene.send(['GET', counter])]).toEqual([
    'mine',
    'mine',
  ]);
  expect(await scene.send(['HGETALL', hash])).toEqual(['mine', 'too']);
});
