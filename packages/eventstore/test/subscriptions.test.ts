import { aborted, deferred, testEverywhere, testOn, until } from '@x/testkit/vitest';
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

testEverywhere(
  'a subscription catches up, follows, and goes on where it stopped',
  async (scene) => {
    const store = await storeOn(scene);
    await store.append('a', eventsOf(...range(1, 300)), ANY);
    const [seen, late] = [[], []];
    const first = await store.subscribe('list', ({ data }) => seen.push(data));
    await store.subscribe('late', ({ data }) => late.push(data), { from: 'now' });
    await store.append('b', eventsOf(301), ANY);
    await caughtUp(first);
    await first.close();
    await store.append('a', eventsOf(302), ANY);
    await caughtUp(await store.subscribe('list', ({ data }) => seen.push(data), { from: 'now' }));
    expect(seen).toEqual(range(1, 302));
    await until(() => late.length >= 2);
    expect([late, scene.errors]).toEqual([[301, 302], []]);
  },
);

testOn('single', 'an append wakes the channel that a subscription listens to', async (scene) => {
  const store = await storeOn(scene, { partitions: 4 });
  await store.subscribe('list', () => undefined);
  const channel = `${scene.prefix}eventstore:order:log`;
  await until(async () => (await scene.send(['PUBSUB', 'NUMSUB', channel]))[1] === 1);
  const heard = deferred();
  await (await scene.connect({ version: 6 })).subscribe(channel, heard.resolve);
  await store.append('123456789', eventsOf(1), ANY);
  expect(await heard.promise).toBe('2');
});

testOn(
  'single',
  'a failing handler is never skipped, unless its event is erased',
  async (scene) => {
    const store = await storeOn(scene);
    for (const id of ['first', 'flaky', 'poison', 'last'])
      await store.append(id, eventsOf(id), ANY);
    const seen = [];
    const handler = ({ data }) => {
      seen.push(data);
      if (data === 'poison' || (data === 'flaky' && seen.length < 4)) throw new Error(data);
    };
    const subscription = await store.subscribe('list', handler, { onErase: (e) => seen.push(e) });
    await until(() => scene.errors.length >= 3);
    expect(seen.slice(0, 5)).toEqual(['first', 'flaky', 'flaky', 'flaky', 'poison']);
    expect(scene.errors[2]).toMatchObject({
      code: 'HANDLER_FAILED',
      offset: 3,
      cause: { message: 'poison' },
    });
    expect(await subscription.lag()).toBe(2);
    await store.erase('poison', { force: true });
    await caughtUp(subscription);
    expect(seen.slice(-2)).toEqual([
      'last',
      { aggregateId: 'poison', position: { partition: 0, offset: 5 } },
    ]);
  },
);

testOn('single', 'events that went missing stop a subscription', async (scene) => {
  const store = await storeOn(scene);
  for (const id of ['a', 'b']) await store.append(id, eventsOf(id), ANY);
  await scene.send(['DEL', keyOf(scene, 'events:a')]);
  const subscription = await store.subscribe('list', () => undefined);
  expect(await until(() => scene.errors[0])).toMatchObject({ code: 'CORRUPT_DATA' });
  expect(await subscription.lag()).toBe(2);
  await expect(store.append('a', eventsOf(1), ANY)).rejects.toMatchObject({ code: 'CORRUPT_DATA' });
});

testOn('cluster', 'processes share 128 partitions, on a few connections', async (scene) => {
  const options = { partitions: 128 };
  const [{ store, proxy }, other] = await Promise.all([
    storeBehindProxy(scene, options),
    storeOn(scene, options),
  ]);
  const before = proxy.connectionCount;
  const [versions, handlers] = [new Map(), new Set()];
  const handlerOf = (name) => (event) => {
    handlers.add(name);
    versions.set(event.aggregateId, [...(versions.get(event.aggregateId) ?? []), event.version]);
  };
  const first = await store.subscribe('list', handlerOf('first'), { leaseMs: 60_000 });
  const second = await other.subscribe('list', handlerOf('second'), { leaseMs: 60_000 });
  let rounds = 0;
  async function round() {
    rounds++;
    await Promise.all(range(1, 60).map((id) => other.append(id, eventsOf(0), ANY)));
    await caughtUp(second);
  }
  while (handlers.size < 2) await round();
  // Plain calls have one to each of the three primaries.
  expect(proxy.connectionCount - before).toBeLessThanOrEqual(5);
  await first.close();
  await round();
  expect([...versions.values()]).toEqual(Array(60).fill(range(1, rounds)));
});

testOn('single', 'reset stops every process, clears, and starts again', async (scene) => {
  const [store, other] = await Promise.all([storeOn(scene), storeOn(scene)]);
  await store.append('a', eventsOf(1, 2, 3), ANY);
  const seen = [];
  await store.subscribe(
    'list',
    async ({ data }, { signal }) => {
      seen.push(data);
      if (seen.length === 2) seen.push((await aborted(signal)).code);
    },
    { leaseMs: 60_000 },
  );
  await until(() => seen.length === 2);
  const subscription = await other.subscribe('list', ({ data }) => seen.push(data));
  await subscription.reset(async () => seen.push(`cleared at lag ${await subscription.lag()}`));
  await caughtUp(subscription);
  expect(seen).toEqual([1, 2, 'LEASE_LOST', 'cleared at lag 3', 1, 2, 3]);
});

testOn('single', 'a reset that ends does not lift the pause of one that runs', async (scene) => {
  const { store, proxy } = await storeBehindProxy(scene);
  await store.append('a', eventsOf(1), ANY);
  const seen = [];
  const subscription = await store.subscribe('list', ({ data }) => seen.push(data));
  await caughtUp(subscription);
  const isClaim = (command) => command.includes(keyOf(scene, 'log')) && command.length === 9;
  await subscription.reset(async () => {
    await subscription.reset();
    // The follower asks again only after a refusal. One request may have been on its way.
    const since = proxy.commands.length;
    await until(() => seen.length > 1 || proxy.commands.slice(since).filter(isClaim).length > 1);
    seen.push('cleared');
  });
  await caughtUp(subscription);
  expect(seen).toEqual([1, 'cleared', 1]);
});

testOn('single', 'closing the store aborts a handler, whose event is not lost', async (scene) => {
  const store = await storeOn(scene);
  await store.append('a', eventsOf(1, 2), ANY);
  const reason = deferred();
  await store.subscribe(
    'list',
    async ({ data }, { signal }) => {
      if (data === 1) return;
      void store.close({ drainMs: 0 });
      reason.resolve(await aborted(signal));
      signal.throwIfAborted();
    },
    { leaseMs: 600_000 },
  );
  expect(await reason.promise).toMatchObject({ code: 'CLOSED' });
  const next = await storeWorker(scene);
  await next.call('follow', {});
  await until(() => next.events.length > 0);
  await next.call('disconnect');
  expect([next.events, await next.finish()]).toEqual([[2], 0]);
});
