import { hostname } from 'node:os';
import { testEverywhere, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createLocks } from '../src';

const locksOn = async (scene, options) =>
  scene.use(createLocks(await scene.connect(), { ...scene.options, ...options }));

async function listOf(locks) {
  const byName = new Map();
  for await (const lock of locks.list()) byName.set(lock.name, lock);
  return Object.fromEntries(byName);
}

testEverywhere('list gives the held mutexes of its prefix, with their holders', async (scene) => {
  const [locks, observer] = [await locksOn(scene), await locksOn(scene)];
  const names = ['7', 'a:b', '{Zoë}*%7B', 'lock:{x}'];
  const held = await locks.acquire(names);
  await locks.semaphore('pool', { permits: 2 }).acquire();
  await locks.fenced('value', { lock: 7 }).set(held, 'kept');
  await (await locksOn(scene, { prefix: `${scene.prefix}other:` })).acquire('elsewhere');
  void observer.acquire(7).catch(() => undefined);
  await until(async () => (await observer.inspect(7)).waiting === 1);

  const listed = await listOf(observer);
  expect(Object.keys(listed).sort()).toEqual(names.sort());
  expect(listed[7]).toMatchObject({ waiting: 1, holder: { pid: process.pid } });
  expect(listed[7].holder.host.slice(0, 11)).toBe(hostname().slice(0, 11));
});

testOn('single', "a holder's age is known for as long as it holds", async (scene) => {
  const locks = await locksOn(scene);
  const [lock, counter] = [await locks.acquire('a'), `${scene.prefix}lock:{a}:token`];
  await scene.send(['DECRBY', counter, 40_000_000]);
  expect(Math.floor((await locks.inspect('a')).holder.heldMs / 10_000)).toBe(4);
  await lock.extend(600_000);
  await until(async () => (await scene.send(['PTTL', counter])) > 600_000);
});

testOn(
  'single',
  'a holder that names no host is listed, and released by its owner',
  async (scene) => {
    const [locks, key] = [await locksOn(scene), `${scene.prefix}lock:{a}`];
    const owner = 'AAAAAAAAAAAA_1_A:1:1';
    await scene.send(['HSET', key, owner, 1]);
    await scene.send(['PEXPIRE', key, 600_000]);
    expect(await listOf(locks)).toMatchObject({ a: { owner, holder: undefined } });
    expect(await locks.forceRelease('a', { owner: 'an earlier holder' })).toBe(false);
    expect(await locks.forceRelease('a', { owner })).toBe(true);
    expect(await locks.forceRelease('a')).toBe(false);
    await expect(listOf(await locksOn(scene, { redisson: true }))).rejects.toThrow(/redisson/);
  },
);

testOn(
  'cluster',
  'waitingCalls counts the calls of every instance, until they leave',
  async (scene) => {
    const [locks, other] = [await locksOn(scene), await locksOn(scene)];
    await locks.acquire('a');
    const leave = new AbortController();
    for (const each of [locks, locks, other, other, other])
      each.acquire('a', { signal: leave.signal, waitMs: 600_000 }).catch(() => undefined);
    await until(async () => (await other.inspect('a')).waitingCalls === 5);
    leave.abort();
    await until(async () => (await other.inspect('a')).waitingCalls === 0);
  },
);
