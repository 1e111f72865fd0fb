import { AsyncLocalStorage } from 'node:async_hooks';
import { testEverywhere, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { keyOf, leftovers, locksBehindProxy, locksOn, lockWorker, untilQueued } from './support';

/** Collects the owners that have been woken. */
async function listenForWakes(scene) {
  const [listener, woken] = [await scene.connect({ version: 6 }), []];
  await listener.pSubscribe(`${scene.prefix}*`, (owner) => woken.push(owner));
  return woken;
}

testOn('single', 'a lock that nobody else wants takes one script and one HDEL', async (scene) => {
  const { locks, proxy } = await locksBehindProxy(scene);
  await locks.withLock('a', () => undefined);
  const before = proxy.commands.length;
  await locks.withLock('a', () => undefined);
  const sent = proxy.commands.slice(before).map(([name]) => name.toUpperCase());
  expect(sent.filter((name) => name !== 'INFO')).toEqual(['EVALSHA', 'HDEL']);
});

testOn('single', 'every release has woken the next waiter when it resolves', async (scene) => {
  const [holder, woken] = [await locksOn(scene), await listenForWakes(scene)];
  const [workers, key] = [[await lockWorker(scene), await lockWorker(scene)], keyOf(scene, 'a')];
  const lock = await holder.acquire('a');
  const turns = [];
  for (const worker of workers) {
    turns.push(worker.call('acquire', 'a', { waitMs: Infinity }));
    await untilQueued(scene, key, turns.length);
  }
  const owners = await scene.send(['ZRANGE', `${key}:queue`, 1, '+inf', 'BYSCORE']);
  expect(await lock.release()).toBe(true);
  await turns[0];
  // It took the lock with another waiter behind it, and is released by one that knows of none.
  expect(await holder.forceRelease('a')).toBe(true);
  await turns[1];
  await until(() => woken.length === 2);
  expect(woken).toEqual(owners);
});

testEverywhere('a holder that others wait for is renewed, shown and released', async (scene) => {
  const [holder, waiter] = [await locksOn(scene), await locksOn(scene)];
  const lock = await holder.acquire('a', { minHoldMs: 1 });
  const { owner } = await holder.inspect('a');
  const next = waiter.withLock('a', () => 'ran', { waitMs: Infinity });
  await untilQueued(scene, keyOf(scene, 'a'), 1);
  await lock.extend(600_000);
  const info = await holder.inspect('a');
  expect([info.owner, info.remainingMs > 500_000]).toEqual([owner, true]);
  expect([await lock.release(), await next, await leftovers(scene)]).toEqual([true, 'ran', []]);
});

testOn('single', 'a waiter starts its turn with a whole lease', async (scene) => {
  const [holder, waiter] = [await locksOn(scene), await locksOn(scene)];
  const [lock, key] = [await holder.acquire('a'), keyOf(scene, 'a')];
  const next = waiter.withLock('a', () => scene.send(['PTTL', key]), { leaseMs: 600_000 });
  await untilQueued(scene, key, 1);
  await lock.release();
  expect(await next).toBeGreaterThan(500_000);
});

testOn('single', 'callbacks that share a command each run in their own context', async (scene) => {
  const [locks, tenant] = [await locksOn(scene), new AsyncLocalStorage()];
  const tenants = ['a', 'b', 'c', 'd'];
  const calls = tenants.map((name, n) =>
    tenant.run(name, () => locks.withLock(n % 3, () => tenant.getStore())),
  );
  expect(await Promise.all(calls)).toEqual(tenants);
});
