import { AsyncLocalStorage } from 'node:async_hooks';
import { setImmediate as tick } from 'node:timers/promises';
import { deferred, testEverywhere, testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createQuorumLocks } from '../src';
import { locksOn, lockWorker } from './support';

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

async function account(scene) {
  const locks = await locksOn(scene);
  return { locks, balance: locks.fenced('balance', { lock: 'a' }) };
}

testEverywhere('a timer that was started inside a callback waits for the lock', async (scene) => {
  const { locks, balance } = await account(scene);
  const bonus = deferred();
  const addFive = async (lock) => (await readToAdd(balance, lock, 5))();
  await locks.withLock('a', async (lock) => {
    const store = await readToAdd(balance, lock, 100);
    await new Promise((resolve) =>
      setTimeout(() => resolve(bonus.resolve(locks.withLock('a', addFive)))),
    );
    // A call that had been let in would have read the balance by the end of this round trip.
    await balance.peek();
    await store();
  });
  await bonus.promise;
  expect([await balance.peek(), scene.errors]).toEqual(['105', []]);
});

testOn(
  'single',
  'a timeout names lock.withLock only while this instance holds the lock',
  async (scene) => {
    const [locks, rival] = await Promise.all([locksOn(scene), locksOn(scene)]);
    const messageOf = (instance, waitMs) =>
      instance
        .withLock('a', expect.unreachable, { waitMs })
        .catch(({ code, message }) => `${code} ${message}`);
    const lock = await locks.tryAcquire('a');
    for (const waitMs of [0, 5]) {
      expect(await messageOf(locks, waitMs)).toMatch(/^LOCK_TIMEOUT .*lock\.withLock/);
      expect(await messageOf(rival, waitMs)).toMatch(/^LOCK_TIMEOUT .*tryAcquire\.$/);
    }
    await lock.release();
    await rival.acquire('a');
    expect(await messageOf(locks, 5)).toMatch(/^LOCK_TIMEOUT .*tryAcquire\.$/);
  },
);

testOn('single', "a callback has its caller's context, also after a hand-off", async (scene) => {
  const [locks, tenants] = [await locksOn(scene), new AsyncLocalStorage()];
  const calls = ['acme', 'globex'].map((id) =>
    tenants.run(id, () => locks.withLock('a', () => tenants.getStore())),
  );
  expect(await Promise.all(calls)).toEqual(['acme', 'globex']);
});

testOn('single', 'withLock turns no async hooks on', async (scene) => {
  const worker = await lockWorker(scene);
  await worker.call('withLock', 'a');
  expect(await worker.call('areHooksOn')).toBe(false);
});

testEverywhere('lock.withLock nests, in turns', async (scene) => {
  const { locks, balance } = await account(scene);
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
  await locks.withLock('b', (outer) => outer.withLock(() => outer.release()));
  expect(await locks.inspect('b')).toBeUndefined();
});

testOn('single', 'a nested call that timed out keeps the lock no longer', async (scene) => {
  const locks = await locksOn(scene);
  await locks.withLock('a', async (lock) => {
    const finish = deferred();
    const first = lock.withLock(() => finish.promise);
    const options = { waitMs: 5, minHoldMs: 600_000 };
    expect(await codeOf(lock.withLock(() => 1, options))).toBe('LOCK_TIMEOUT');
    finish.resolve();
    await first;
    await lock.withLock(() => locks.inspect('a'));
    expect((await locks.inspect('a')).remainingMs).toBeLessThanOrEqual(30_000);
  });
  expect(await locks.inspect('a')).toBeUndefined();
});

testEverywhere('a nested withLock has the same token, and leaves the lock held', async (scene) => {
  const locks = await locksOn(scene);
  await locks.withLock('a', async (outer) => {
    const token = await locks.withLock('b', () => outer.withLock((inner) => inner.token));
    expect(token).toBe(outer.token);
    expect(await locks.inspect('a')).toBeDefined();
  });
  expect(await locks.inspect('a')).toBeUndefined();
});

testOn(
  'single',
  'nested calls side by side exclude each other, and can time out',
  async (scene) => {
    const locks = await locksOn(scene);
    const log = [];
    const visit = (n) => async (inner) => {
      log.push(`in ${n}`);
      await inner.withLock(() => tick());
      log.push(`out ${n}`);
    };
    await locks.withLock('a', async (lock) => {
      const gate = deferred();
      const blocker = lock.withLock(() => gate.promise);
      const impatient = lock.withLock(visit(0), { waitMs: 5 });
      const visits = [1, 2].map((n) => lock.withLock(visit(n)));
      await expect(impatient).rejects.toMatchObject({ code: 'LOCK_TIMEOUT' });
      expect(log).toEqual([]);
      gate.resolve();
      await Promise.all([blocker, ...visits]);
    });
    expect(log).toEqual(['in 1', 'out 1', 'in 2', 'out 2']);
  },
);

testEverywhere('the outer release waits for a running nested holder', async (scene) => {
  const [locks, rival] = await Promise.all([locksOn(scene), locksOn(scene)]);
  const [returned, finish] = [deferred(), deferred()];
  const outer = locks.withLock('a', (lock) => {
    void lock.withLock(() => finish.promise);
    returned.resolve();
  });
  await returned.promise;
  await expect(rival.acquire('a', { waitMs: 100 })).rejects.toMatchObject({ code: 'LOCK_TIMEOUT' });
  finish.resolve();
  await outer;
  await rival.acquire('a');
});

testOn('single', 'a nested call does not start once the lock is lost', async (scene) => {
  const [locks, operator] = await Promise.all([locksOn(scene), locksOn(scene)]);
  const started = [];
  const nested = (lock, name) => lock.withLock(() => started.push(name)).catch(({ code }) => code);
  const outer = locks.withLock('a', async (lock) => {
    const gate = deferred();
    const blocker = lock.withLock(() => gate.promise).catch(() => undefined);
    const queued = nested(lock, 'queued');
    await operator.forceRelease('a');
    await lock.extend(1000).catch(() => undefined);
    gate.resolve();
    await blocker;
    return [await queued, await nested(lock, 'late')];
  });
  await expect(outer).rejects.toMatchObject({ result: ['LOCK_LOST', 'LOCK_LOST'] });
  expect(started).toEqual([]);
});

testOn('single', "a nested call's minHoldMs outlasts the outer release", async (scene) => {
  const locks = await locksOn(scene);
  const remainingMs = async () => (await locks.inspect('a')).remainingMs;
  const during = await locks.withLock('a', (lock) =>
    lock.withLock(remainingMs, { minHoldMs: 600_000 }),
  );
  expect(Math.min(during, await remainingMs())).toBeGreaterThan(500_000);
});
