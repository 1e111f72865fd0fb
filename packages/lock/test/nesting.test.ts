import { EventEmitter } from 'node:events';
import { deferred, testEverywhere, testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createQuorumLocks } from '../src';
import { locksOn } from './support';

const codeOf = (promise) =>
  promise.then(
    () => 'ok',
    ({ code }) => code,
  );

/** Reads the balance, and gives a function that stores it with `amount` added. */
async function readToAdd(balance, lock, amount) {
  const read = Number((await balance.get(lock)) ?? 0);
  return () => balance.set(lock, String(read + amount));
}

async function account(scene, options) {
  const locks = await locksOn(scene, options);
  return { locks, balance: locks.fenced('balance', { lock: 'a' }) };
}

testEverywhere("a listener that is not awaited cannot undo its parent's write", async (scene) => {
  const { locks, balance } = await account(scene);
  const [events, hasRead, hasWritten] = [new EventEmitter(), deferred(), deferred()];
  let bonus;
  events.on('deposit', () => {
    const work = async (lock) => {
      const store = await readToAdd(balance, lock, 5);
      hasRead.resolve();
      await hasWritten.promise;
      await store();
    };
    bonus = codeOf(locks.withLock('a', work));
  });
  await locks.withLock('a', async (lock) => {
    const store = await readToAdd(balance, lock, 100);
    events.emit('deposit');
    await hasRead.promise;
    await store();
    hasWritten.resolve();
  });
  expect([await bonus, await balance.peek()]).toEqual(['LOCK_OVERLAP', '100']);
  expect(scene.errors).toMatchObject([{ code: 'LOCK_OVERLAP', lock: 'a' }]);
});

testOn('single', 'a parent cannot undo the write of a call that runs beside it', async (scene) => {
  const { locks, balance } = await account(scene);
  const [hasWritten, finish] = [deferred(), deferred()];
  await locks.withLock('a', async (lock) => {
    // Plain data names no handle, so only the async context tells who is writing.
    const store = await readToAdd(balance, { name: 'a', token: lock.token }, 100);
    const bonus = locks.withLock('a', async () => {
      await (await readToAdd(balance, lock, 5))();
      hasWritten.resolve();
      await finish.promise;
    });
    await hasWritten.promise;
    expect(await codeOf(store())).toBe('LOCK_OVERLAP');
    finish.resolve();
    await bonus;
    expect(await codeOf(store())).toBe('LOCK_OVERLAP');
    await (await readToAdd(balance, lock, 100))();
  });
  expect(await balance.peek()).toBe('105');
});

testOn('single', "overwriting a finished nested call's write is reported", async (scene) => {
  const { locks, balance } = await account(scene);
  await locks.withLock('a', async (lock) => {
    await balance.get(lock);
    await lock.withLock((inner) => balance.set(inner, 'explicit'));
    await balance.set(lock, 'known');
    expect(scene.errors).toEqual([]);
    // Whether this was awaited cannot be told, and a program that awaits it has to keep working.
    await locks.withLock('a', (inner) => balance.set(inner, 'implicit'));
    await balance.set(lock, 'done');
  });
  expect(await balance.peek()).toBe('done');
  expect(scene.errors).toMatchObject([{ code: 'LOCK_OVERLAP' }]);
});

testOn('single', 'nested calls that are awaited add up, and report nothing', async (scene) => {
  const { locks, balance } = await account(scene);
  const add = async (lock, amount) => (await readToAdd(balance, lock, amount))();
  await locks.withLock('a', async (outer) => {
    await add(outer, 100);
    await Promise.all([
      locks.withLock('a', (inner) => add(inner, 5)),
      locks.withLock('a', () => add(outer, 10)),
      outer.withLock(() => outer.withLock((inner) => add(inner, 20))),
    ]);
    await add(outer, 1000);
  });
  expect([await balance.peek(), scene.errors]).toEqual(['1135', []]);
});

testOn('single', 'a nested call that outlives its parent is reported', async (scene) => {
  const locks = await locksOn(scene);
  const outlive = (lockable) => {
    const finish = deferred();
    return lockable(() => {
      void lockable(() => finish.promise);
      setImmediate(finish.resolve);
    });
  };
  await outlive((work) => locks.readWrite('shared').read.withLock(work));
  expect(scene.errors).toEqual([]);
  await outlive((work) => locks.withLock('a', work));
  expect(scene.errors).toMatchObject([{ code: 'LOCK_OVERLAP', lock: 'a' }]);
});

testEverywhere('lock.withLock nests without AsyncLocalStorage, in turns', async (scene) => {
  const { locks, balance } = await account(scene, { reentrant: false });
  const add = (amount) => async (inner) => (await readToAdd(balance, inner, amount))();
  const lock = await locks.acquire('a');
  await Promise.all([lock.withLock(add(100)), lock.withLock((inner) => inner.withLock(add(5)))]);
  expect(await lock.withLock(({ token }) => token)).toBe(lock.token);
  expect([await balance.peek(), await lock.release(), scene.errors]).toEqual(['105', true, []]);
  expect(await codeOf(lock.withLock(add(1)))).toBe('LOCK_LOST');
});

testOn('single', 'every kind of lock nests explicitly', async (scene) => {
  const locks = await locksOn(scene);
  const quorum = scene.use(createQuorumLocks([await scene.connect()], scene.options));
  const held = [
    await locks.acquire(['a', 'b']),
    await locks.semaphore('s', { permits: 1 }).acquire(),
    await locks.readWrite('r').read.acquire(),
    await quorum.acquire('q'),
  ];
  for (const lock of held) {
    const inner = await lock.withLock((first) =>
      first.withLock((second) => JSON.stringify(second)),
    );
    expect([inner, await lock.release()]).toEqual([JSON.stringify(lock), true]);
  }
});

testOn('single', 'lock.withLock refuses an unknown option, and can time out', async (scene) => {
  const lock = await (await locksOn(scene)).acquire('a');
  await expect(lock.withLock(() => 1, { waitMS: 5 })).rejects.toMatchObject({
    code: 'UNKNOWN_OPTION',
    nearest: 'waitMs',
  });
  const finish = deferred();
  const first = lock.withLock(() => finish.promise);
  expect(await codeOf(lock.withLock(() => 1, { waitMs: 5 }))).toBe('LOCK_TIMEOUT');
  finish.resolve();
  await first;
});

testOn('single', 'a release from inside a nested call does not wait for itself', async (scene) => {
  const locks = await locksOn(scene);
  await locks.withLock('a', (outer) => locks.withLock('a', () => outer.release()));
  const options = { reentrant: false };
  await locks.withLock('b', (outer) => outer.withLock(() => outer.release()), options);
  expect([await locks.inspect('a'), await locks.inspect('b')]).toEqual([undefined, undefined]);
});

testOn('single', 'a nested call that timed out keeps the lock no longer', async (scene) => {
  const locks = await locksOn(scene);
  await locks.withLock('a', async () => {
    const finish = deferred();
    const first = locks.withLock('a', () => finish.promise);
    const options = { waitMs: 5, minHoldMs: 600_000 };
    expect(await codeOf(locks.withLock('a', () => 1, options))).toBe('LOCK_TIMEOUT');
    finish.resolve();
    await first;
    await locks.withLock('a', () => locks.inspect('a'));
    expect((await locks.inspect('a')).remainingMs).toBeLessThanOrEqual(30_000);
  });
  expect(await locks.inspect('a')).toBeUndefined();
});
