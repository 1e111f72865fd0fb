import { sceneWithClock, testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect, test } from 'vitest';
import { keyOf, locksOn, lockWorker, untilQueued } from './support';

testOnOwn(
  ['sentinel', 'cluster'],
  'a failover to a lagging replica gives no second holder',
  async (scene, deployment) => {
    const [first, second] = [
      await locksOn(scene),
      await locksOn(scene, { commandTimeoutMs: 30_000 }),
    ];
    const shard = await deployment.shardOf(keyOf(scene, 'job'));
    await first.withLock('job', () => undefined);
    await deployment.stopReplication(shard);
    await expect(first.acquire('job')).rejects.toMatchObject({
      code: expect.stringMatching(/NOT_DURABLE|UNAVAILABLE/),
    });
    await deployment.failover(shard);
    expect((await second.acquire('job')).name).toBe('job');
  },
  { replicas: 1 },
);

testOnOwn('sentinel', 'a lock outlives the loss of the only replica', async (scene, deployment) => {
  const lock = await (await locksOn(scene)).acquire('job');
  const leftMs = () => scene.send(['PTTL', keyOf(scene, 'job')]);
  // The worst moment is just before a renewal, when a third of the lease has gone.
  await until(async () => (await leftMs()) < 21_000);
  await deployment.shards[0].replicas[0].kill();
  await until(() => scene.errors.some(({ message }) => message.includes('lost its last replica')));
  const before = await leftMs();
  await until(async () => (await leftMs()) > Math.min(before, 29_000));
  expect([lock.signal.aborted, await lock.release()]).toEqual([false, true]);
});

test('a dead waiter holds nobody up for the time that the clock has stepped back', async (context) => {
  const { clock, scene } = await sceneWithClock(context);
  const [locks, waiter] = [await locksOn(scene), await lockWorker(scene)];
  const first = await locks.acquire('job');
  void waiter.call('acquire', 'job');
  await untilQueued(scene, keyOf(scene, 'job'), 1);
  await waiter.freeze();
  clock.jump(-600_000);
  await first.release();
  const other = await locksOn(scene);
  expect((await other.acquire('job')).token).toBeGreaterThan(first.token);
});

test('nor does a dead holder, and an extended lease is not cut short', async (context) => {
  const { clock, scene } = await sceneWithClock(context);
  const [dead, rival] = [
    await locksOn(scene, { leaseMs: 2000, renew: false }),
    await locksOn(scene),
  ];
  const kindsOf = (locks, name) => [
    { acquire: () => locks.acquire(name), tryAcquire: () => locks.tryAcquire(name) },
    locks.semaphore(name, { permits: 1 }),
    locks.readWrite(name).write,
  ];
  await Promise.all(
    kindsOf(dead, 'long').map(async (each) => (await each.acquire()).extend(60_000)),
  );
  await Promise.all(kindsOf(dead, 'short').map((each) => each.acquire()));
  clock.jump(-600_000);
  const tryLong = () => Promise.all(kindsOf(rival, 'long').map((each) => each.tryAcquire()));
  await tryLong();
  expect(await Promise.all(kindsOf(rival, 'short').map((each) => each.acquire()))).toHaveLength(3);
  expect(await tryLong()).toEqual([undefined, undefined, undefined]);
});

testOn(
  'single',
  'an instance that has waited, and is dropped unclosed, leaves its channel',
  async (scene) => {
    const [holder, dropped] = [await locksOn(scene), await locksOn(scene)];
    const held = await holder.acquire('job');
    const waiting = dropped.withLock('job', () => 'ran');
    const channels = () => scene.send(['PUBSUB', 'CHANNELS', `${scene.prefix}*`]);
    await until(async () => (await channels()).length === 1);
    await held.release();
    expect(await waiting).toBe('ran');
    await until(async () => (await channels()).length === 0);
  },
);
