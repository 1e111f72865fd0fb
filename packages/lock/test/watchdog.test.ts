import { aborted, testEverywhere, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { keyOf, locksBehindProxy, locksOn, lockWorker, serverTime } from './support';

const isRenewal = (key) => (command) =>
  command[0] === 'EVALSHA' && command[2] === '1' && command[3] === key;

testEverywhere(
  'the watchdog keeps a lock past its lease, and stops at the release',
  async (scene) => {
    const { locks, proxy } = await locksBehindProxy(scene, { leaseMs: 2400 });
    const [lock, clock] = [
      await locks.acquire('a'),
      await locks.acquire('clock', { leaseMs: 1500 }),
    ];
    await until(() => proxy.count(isRenewal(keyOf(scene, 'a'))) >= 4 || lock.signal.aborted);
    expect(await lock.release()).toBe(true);
    proxy.commands.length = 0;
    await until(() => proxy.count(keyOf(scene, 'clock')) >= 3 || clock.signal.aborted);
    expect(proxy.count(keyOf(scene, 'a'))).toBe(0);
  },
);

testOn(
  'single',
  'a thousand locks renew in a few commands',
  async (scene) => {
    const { locks, proxy } = await locksBehindProxy(scene, { leaseMs: 6000 });
    await Promise.all(Array.from({ length: 1000 }, (_, n) => locks.acquire(n)));
    proxy.commands.length = 0;
    const renewals = () => proxy.commands.filter(([name]) => name === 'EVALSHA');
    await until(() => renewals().reduce((sum, command) => sum + Number(command[2]), 0) >= 1000);
    expect(renewals().length).toBeLessThanOrEqual(5);
  },
  { isUnsharded: true },
);

testEverywhere('the watchdog carries on after an error', async (scene) => {
  const { locks, proxy } = await locksBehindProxy(scene, { leaseMs: 7500, commandTimeoutMs: 1200 });
  const lock = await until(() => locks.acquire('a'));
  const firstLeaseEnd = performance.now() + 7500;
  proxy.silence();
  await until(() => scene.errors.length > 0);
  proxy.resume();
  await until(() => performance.now() > firstLeaseEnd);
  expect(() => lock.assertHeld()).not.toThrow();
});

testEverywhere('a fixed lease ends by itself, unless it is extended', async (scene) => {
  const [locks, rival] = await Promise.all([locksOn(scene), locksOn(scene)]);
  const options = { leaseMs: 1200, renew: false };
  const extended = await locks.acquire('extended', options);
  await extended.extend(60_000);
  await extended.extend(1);
  const fixed = await locks.acquire('fixed', options);
  expect(await aborted(fixed.signal)).toMatchObject({ code: 'LOCK_LOST', lock: 'fixed' });
  await rival.acquire('fixed');
  expect(await extended.release()).toBe(true);
});

testEverywhere("a killed holder's lock frees itself within the lease", async (scene) => {
  const [worker, locks] = await Promise.all([lockWorker(scene, { leaseMs: 1500 }), locksOn(scene)]);
  const token = await worker.call('acquire', 'a');
  await worker.kill();
  expect(await scene.send(['PTTL', keyOf(scene, 'a')])).toBeLessThanOrEqual(1500);
  expect((await locks.acquire('a')).token).toBeGreaterThan(token);
});

testEverywhere('minHoldMs outlasts a release, and a shorter lease', async (scene) => {
  const [locks, rival] = await Promise.all([locksOn(scene), locksOn(scene)]);
  const job = await locks.tryAcquire('job', { minHoldMs: 60_000 });
  await job.extend(1000);
  expect((await rival.inspect('job')).remainingMs).toBeGreaterThan(30_000);
  expect(await job.release()).toBe(true);
  expect((await rival.inspect('job')).remainingMs).toBeGreaterThan(30_000);
  expect(await locks.tryAcquire('job')).toBeUndefined();

  const startedAt = await serverTime(scene, keyOf(scene, 'short'));
  await locks.withLock('short', () => undefined, { minHoldMs: 400 });
  await rival.acquire('short');
  expect((await serverTime(scene, keyOf(scene, 'short'))) - startedAt).toBeGreaterThanOrEqual(400);
});
