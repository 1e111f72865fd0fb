import { deferred, testEverywhere, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import {
  keyOf,
  leftovers,
  locksBehindProxy,
  locksOn,
  lockWorker,
  serverTime,
  untilQueued,
} from './support';

testEverywhere('calls in one process are served in order', async (scene) => {
  const locks = await locksOn(scene);
  const order = [];
  const asked = Array.from({ length: 60 }, (_, n) => n);
  await Promise.all(asked.map((n) => locks.withLock('a', () => order.push(n))));
  expect(order).toEqual(asked);
});

testEverywhere(
  'processes are served in order of arrival, and a newcomer cannot barge',
  async (scene) => {
    const [holder, ...waiters] = await Promise.all([0, 1, 2, 3].map(() => locksOn(scene)));
    const lock = await holder.acquire('a');
    const [order, turns] = [[], []];
    for (const [n, waiter] of waiters.entries()) {
      turns.push(waiter.withLock('a', () => order.push(n), { waitMs: Infinity }));
      await untilQueued(scene, keyOf(scene, 'a'), n + 1);
    }
    expect((await holder.inspect('a')).waiting).toBe(3);
    await Promise.all([lock.release(), holder.withLock('a', () => order.push('again')), ...turns]);
    expect(order).toEqual([0, 1, 2, 'again']);
  },
  // A waiter loses its place if the other tests' set-up stalls this process for two seconds.
  { alone: true },
);

testOn(
  'single',
  'a release wakes the next waiter, on the channel that it listens to',
  async (scene) => {
    const [holder, { locks, proxy }] = await Promise.all([locksOn(scene), locksBehindProxy(scene)]);
    const listener = await scene.connect({ version: 6 });
    const wakes = [];
    await listener.pSubscribe(`${scene.prefix}*`, (owner, channel) =>
      wakes.push({ owner, channel }),
    );
    const lock = await holder.acquire('a');
    const next = locks.acquire('a');
    const [, channel] = await until(() =>
      proxy.commands.find(([name]) => /^subscribe$/i.test(name)),
    );
    await lock.release();
    await next;
    await until(() => wakes.length > 0);
    expect(wakes).toEqual([{ channel, owner: (await holder.inspect('a')).owner }]);
  },
);

testOn(
  'single',
  'a busy process passes the lock on 32 times at most, then yields',
  async (scene) => {
    const [busy, other] = await Promise.all([locksOn(scene), locksOn(scene)]);
    let passes;
    // A grant that is over 50 ms old is not passed on at all, so a slow round shows nothing.
    do {
      const order = [];
      const first = await busy.acquire('a');
      const turns = [other.withLock('a', () => order.push('other'))];
      for (let n = 0; n < 40; n++) turns.push(busy.withLock('a', () => order.push('busy')));
      await untilQueued(scene, keyOf(scene, 'a'), 1);
      await Promise.all([first.release(), ...turns]);
      passes = order.indexOf('other');
    } while (passes < 32);
    expect(passes).toBe(32);
  },
);

/** The longest run of consecutive tokens: how many calls shared one grant. */
async function longestRun(locks, optionsOf) {
  const calls = Array.from({ length: 40 }, (_, n) =>
    locks.withLock('a', ({ token }) => token, optionsOf(n)),
  );
  const tokens = await Promise.all(calls);
  let [run, longest] = [0, 0];
  for (const [n, token] of tokens.entries()) {
    run = token === tokens[n - 1] + 1 ? run + 1 : 1;
    longest = Math.max(longest, run);
  }
  return longest;
}

testOn('single', 'a lock is passed on only between like, renewing calls', async (scene) => {
  const locks = await locksOn(scene);
  await until(async () => (await longestRun(locks, () => ({}))) === 33);
  expect(await longestRun(locks, () => ({ renew: false }))).toBe(1);
  expect(await longestRun(locks, () => ({ minHoldMs: 1 }))).toBe(1);
  expect(await longestRun(locks, (n) => ({ leaseMs: 30_000 + n }))).toBe(1);
});

testOn('single', 'a lock that Redis confirmed over 50 ms ago is not passed on', async (scene) => {
  const [locks, rival] = await Promise.all([locksOn(scene), locksOn(scene)]);
  const first = await locks.acquire('a');
  const [acquiredAt, second] = [performance.now(), locks.acquire('a', { waitMs: 3000 })];
  await rival.forceRelease('a');
  await rival.acquire('a');
  await until(() => performance.now() - acquiredAt > 50);
  expect(await first.release()).toBe(false);
  await expect(second).rejects.toMatchObject({ code: 'LOCK_TIMEOUT' });
});

for (const fault of ['kill', 'freeze']) {
  testEverywhere(`a waiter's place ends within two seconds of a ${fault}`, async (scene) => {
    const [worker, holder, locks] = await Promise.all([
      lockWorker(scene),
      locksOn(scene),
      locksOn(scene),
    ]);
    const [lock, key] = [await holder.acquire('a'), keyOf(scene, 'a')];
    worker.call('acquire', 'a', { waitMs: Infinity });
    // Read before the fault, after which a busy machine may find the queue expired already.
    const deadline = await until(
      async () => (await scene.send(['ZRANGE', `${key}:queue`, 0, 0, 'WITHSCORES']))[1],
    );
    expect(-deadline - (await serverTime(scene, key))).toBeLessThan(2000);
    await worker[fault]();
    await Promise.all([locks.acquire('a'), lock.release()]);
    expect(await leftovers(scene)).toEqual([key]);
  });
}

testEverywhere('a waiter that times out or aborts leaves nothing behind', async (scene) => {
  const [holder, locks] = await Promise.all([locksOn(scene), locksOn(scene)]);
  const key = keyOf(scene, 'a');
  await holder.acquire('a');
  await expect(locks.acquire('a', { waitMs: 30 })).rejects.toMatchObject({
    code: 'LOCK_TIMEOUT',
    lock: 'a',
    waitMs: 30,
  });
  const controller = new AbortController();
  const waits = [1, 2].map(() =>
    locks.acquire('a', { signal: controller.signal, waitMs: Infinity }),
  );
  await untilQueued(scene, key, 1);
  controller.abort('enough');
  expect(await Promise.allSettled(waits)).toMatchObject([
    { reason: 'enough' },
    { reason: 'enough' },
  ]);
  await locks.close();
  expect(await leftovers(scene)).toEqual([key]);
});

testOn('single', 'a process keeps its place when its first call gives up', async (scene) => {
  const [holder, early, late] = await Promise.all([0, 1, 2].map(() => locksOn(scene)));
  const [lock, controller, winner] = [await holder.acquire('a'), new AbortController(), deferred()];
  const quitter = early.acquire('a', { signal: controller.signal });
  const turns = [early.withLock('a', () => winner.resolve('early'))];
  await untilQueued(scene, keyOf(scene, 'a'), 1);
  turns.push(late.withLock('a', () => winner.resolve('late')));
  await untilQueued(scene, keyOf(scene, 'a'), 2);
  controller.abort();
  await Promise.all([quitter.catch(() => undefined), lock.release(), ...turns]);
  expect(await winner.promise).toBe('early');
});
