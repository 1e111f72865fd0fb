import { aborted, testEverywhere, testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { keyOf, leftovers, locksBehindProxy, locksOn, untilQueued } from './support';

const sidesOn = async (scene) => (await locksOn(scene)).readWrite('a');

testEverywhere('readers share, a writer excludes, and everyone keeps their turn', async (scene) => {
  const [early, writer, late] = await Promise.all([0, 1, 2].map(() => sidesOn(scene)));
  const readers = await Promise.all([early.read.acquire(), late.read.acquire()]);
  const writing = writer.write.acquire();
  await untilQueued(scene, keyOf(scene, 'a', 'rw:'), 1);
  expect(await late.read.tryAcquire()).toBeUndefined();
  const reading = Promise.all([late.read.acquire(), late.read.acquire()]);
  await untilQueued(scene, keyOf(scene, 'a', 'rw:'), 3);

  await Promise.all(readers.map((reader) => reader.release()));
  const write = await writing;
  expect(write.token).toBeGreaterThan(Math.max(...readers.map(({ token }) => token)));
  const rewriting = writer.write.withLock(() => 'rewritten');
  await write.release();
  await Promise.all((await reading).map((reader) => reader.release()));
  expect(await rewriting).toBe('rewritten');
  expect(await leftovers(scene)).toEqual([]);
});

testEverywhere('under load a writer is always alone', async (scene) => {
  const instances = await Promise.all([sidesOn(scene), sidesOn(scene)]);
  const inside = { read: 0, write: 0 };
  let mostReaders = 0;
  const visit = (_, n) => {
    const side = n % 50 === 7 || n % 50 === 8 ? 'write' : 'read';
    const work = async () => {
      expect(side === 'write' ? inside.read + inside.write : inside.write).toBe(0);
      inside[side]++;
      mostReaders = Math.max(mostReaders, inside.read);
      await scene.send(['EXISTS', 'nothing']);
      inside[side]--;
    };
    return instances[n % 2][side].withLock(work, { waitMs: 40_000 });
  };
  await Promise.all(Array.from({ length: 400 }, visit));
  expect(mostReaders).toBeGreaterThan(1);
});

testEverywhere("a reader's lease is its own", async (scene) => {
  const [{ locks, proxy }, other] = await Promise.all([locksBehindProxy(scene), sidesOn(scene)]);
  const cutOff = await locks.readWrite('a').read.acquire({ leaseMs: 1000 });
  const alive = await other.read.acquire({ leaseMs: 3000 });
  proxy.silence();
  await aborted(cutOff.signal);
  expect(await other.write.tryAcquire()).toBeUndefined();
  expect(await alive.release()).toBe(true);
  await other.write.acquire();
});

testOn(
  'single',
  'reads nest side by side, past a waiting writer, and never upgrade',
  async (scene) => {
    const [rw, writer] = await Promise.all([sidesOn(scene), sidesOn(scene)]);
    let writing;
    await rw.read.withLock(async (lock) => {
      writing = writer.write.withLock(() => 'written');
      await untilQueued(scene, keyOf(scene, 'a', 'rw:'), 1);
      expect(await lock.withLock(() => lock.withLock(() => 'nested', { waitMs: 0 }))).toBe(
        'nested',
      );
      await expect(rw.write.acquire({ waitMs: 5 })).rejects.toThrow(/cannot become a write lock/);
    });
    expect(await writing).toBe('written');
  },
);
