import { setImmediate as nextTurn } from 'node:timers/promises';
import { beginSlotMove, deferred, testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import {
  ANY,
  caughtUp,
  eventsOf,
  keyOf,
  range,
  storeBehindProxy,
  storeOn,
  storeWorker,
} from './support';

testOn(['single', 'cluster'], 'a subscriber killed mid-batch leaves no gap', async (scene) => {
  const [store, doomed] = await Promise.all([storeOn(scene), storeWorker(scene)]);
  await store.append('a', eventsOf(...range(1, 300)), ANY);
  await doomed.call('follow', { leaseMs: 1500 }, 200);
  // A renewal saves what has been handled, in the middle of a page too.
  await until(
    async () => (await scene.send(['HGET', keyOf(scene, 'checkpoint:list'), 'offset'])) >= 199,
  );
  const seen = [];
  const heir = await store.subscribe('list', ({ data }) => seen.push(data), { leaseMs: 5000 });
  await doomed.kill();
  await caughtUp(heir);
  expect(seen).toEqual(range(200, 300));
});

testOn('single', 'an owner that was frozen is told, and handles no more', async (scene) => {
  const [store, frozen] = await Promise.all([storeOn(scene), storeWorker(scene)]);
  await store.append('a', eventsOf(1, 2, 3), ANY);
  await frozen.call('follow', { leaseMs: 1500 }, 2);
  await until(() => frozen.events.includes(2));
  await frozen.freeze();
  await caughtUp(await store.subscribe('list', () => undefined, { leaseMs: 1500 }));
  frozen.thaw();
  await until(() => frozen.events.includes('LEASE_LOST'));
  await frozen.call('close');
  expect(frozen.events).not.toContain(3);
});

testOn('single', 'a handler that never yields still moves the checkpoint', async (scene) => {
  const [store, busy] = await Promise.all([storeOn(scene), storeWorker(scene)]);
  await store.append('a', eventsOf(...range(1, 100)), ANY);
  // The one page takes longer than the lease.
  await busy.call('followBlocking', { leaseMs: 900 }, 10);
  const offset = () => scene.send(['HGET', keyOf(scene, 'checkpoint:list'), 'offset']);
  await until(async () => (await offset()) === '100');
  await busy.call('close');
  expect([...new Set(busy.events)]).toEqual(range(1, 100));
});

testOn('single', "a deposed owner's late write cannot move the checkpoint", async (scene) => {
  const { store, proxy } = await storeBehindProxy(scene);
  await store.append('a', eventsOf(1, 2), ANY);
  const subscription = await store.subscribe('list', () => undefined);
  await caughtUp(subscription);
  await subscription.close();
  const save = proxy.commands.findLast(
    (command) => command.at(-5) === '2' && command.length === 13,
  );
  await scene.send(['HSET', keyOf(scene, 'checkpoint:list'), 'offset', 0, 'owner', 'heir']);
  await scene.send(save);
  expect(await scene.send(['HGET', keyOf(scene, 'checkpoint:list'), 'offset'])).toBe('0');
});

testOnOwn(
  'sentinel',
  'a subscription notices a log that a failover rewrote',
  async (scene, sentinel) => {
    const { store, proxy } = await storeBehindProxy(scene, { durability: false });
    await store.append('a', eventsOf('kept'), ANY);
    const seen = [];
    const subscription = await store.subscribe('list', ({ data }) => seen.push(data), {
      leaseMs: 600_000,
      onRewind: (rewind) => seen.push(rewind),
    });
    await caughtUp(subscription);
    await sentinel.stopReplication();
    await store.append('a', eventsOf('lost'), ANY);
    await caughtUp(subscription);
    // It must not look until the offset that it has handled holds another event.
    proxy.refuse();
    await sentinel.failover();
    await (await storeOn(scene)).append('a', eventsOf('new', 'newer'), { expectedVersion: 1 });
    proxy.resume();
    await until(() => seen.includes('newer'));
    expect(seen).toEqual([
      'kept',
      'lost',
      { partition: 0, offset: 1, lostOffset: 2 },
      'new',
      'newer',
    ]);
  },
);

testOnOwn('cluster', 'appends and subscriptions follow their slot', async (scene, cluster) => {
  const store = await storeOn(scene, { commandTimeoutMs: 30_000 });
  const seen = [];
  await store.subscribe('list', ({ data }) => seen.push(data));
  await store.append('a', eventsOf(1), ANY);
  const move = await beginSlotMove(cluster, keyOf(scene, 'log'));
  await move.moveKeys(3);
  await Promise.all([store.append('b', eventsOf(2), ANY), move.finish()]);
  await store.append('a', eventsOf(3), ANY);
  await until(() => seen.includes(3));
  expect([...new Set(seen)]).toEqual([1, 2, 3]);
});

testOn('single', 'a member replaces one that expired, and leaves no key', async (scene) => {
  const store = await storeOn(scene);
  const members = keyOf(scene, 'members:list');
  await scene.send(['ZADD', members, 1, 'dead']);
  const subscription = await store.subscribe('list', () => undefined);
  await until(async () => (await scene.send(['ZSCORE', members, 'dead'])) === null);
  expect(await scene.send(['ZCARD', members])).toBe(1);
  await subscription.close();
  expect([await scene.send(['EXISTS', members]), scene.errors]).toEqual([0, []]);
});

testOn('single', 'a close saves the progress before a handler that ignores it', async (scene) => {
  const [store, started, finish] = [await storeOn(scene), deferred(), deferred()];
  await store.append('a', eventsOf(1, 2, 3), ANY);
  const handler = ({ data }) => {
    if (data < 3) return;
    started.resolve();
    return finish.promise;
  };
  const subscription = await store.subscribe('list', handler, { leaseMs: 600_000 });
  await started.promise;
  await subscription.close({ drainMs: 0 });
  const checkpoint = await scene.send([
    'HMGET',
    keyOf(scene, 'checkpoint:list'),
    'offset',
    'owner',
  ]);
  finish.resolve();
  expect(checkpoint).toEqual(['2', expect.stringMatching(/./)]);
});

testOn('single', 'renewals go ahead of appends on a congested link', async (scene) => {
  const { store, proxy } = await storeBehindProxy(scene);
  const [started, finish] = [deferred(), deferred()];
  await store.append('a', eventsOf('first'), ANY);
  const handler = (_event, { signal }) => {
    started.resolve(signal);
    return finish.promise;
  };
  await store.subscribe('list', handler, { leaseMs: 2000 });
  const signal = await started.promise;
  proxy.throttle(500_000);
  // Twice the lease's worth. Each has a tick of its own, so that they do not share a command.
  const appends = [];
  for (const id of range(1, 200)) {
    appends.push(store.append(id, eventsOf('x'.repeat(10_000)), ANY));
    await nextTurn();
  }
  await Promise.all(appends);
  finish.resolve();
  expect([signal.reason, scene.errors]).toEqual([undefined, []]);
});
