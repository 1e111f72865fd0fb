import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { deferred, testEverywhere, testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createEventStore, createRepository } from '../src';
import {
  ANY,
  codeOf,
  eventsOf,
  keyOf,
  range,
  storeBehindProxy,
  storeOn,
  storeWorker,
} from './support';

const BRIEFLY = { timeoutMs: 150 };
const LONG = { timeoutMs: 30_000 };

testEverywhere('waitFor resolves once another process has handled the event', async (scene) => {
  const [store, other] = await Promise.all([1, 2].map(() => storeOn(scene, { partitions: 4 })));
  const seen = new Set();
  await other.subscribe('a list {1}', async ({ data }) => seen.add(await data));
  const list = store.subscription('a list {1}');
  await Promise.all(
    range(1, 20).map(async (n) => {
      const { cursor } = await store.append(n, eventsOf(-n, n), ANY);
      expect(encodeURIComponent(cursor)).toBe(cursor);
      await list.waitFor(cursor, LONG);
      expect(seen).toContain(n);
    }),
  );
  expect(scene.errors).toEqual([]);
});

testOn(
  'single',
  'it does not wait for the end of a page, and is told of the commit',
  async (scene) => {
    const [store, other] = await Promise.all([storeOn(scene), storeOn(scene)]);
    const { cursor } = await store.append('a', eventsOf(1), ANY);
    const last = await store.append('a', eventsOf(2), ANY);
    const [started, first, heard] = [deferred(), deferred(), deferred()];
    const listener = await scene.connect({ version: 6 });
    await listener.subscribe(`${scene.prefix}eventstore:order:progress`, heard.resolve);
    // No renewal comes, and the page never ends.
    const handler = ({ data }) => {
      started.resolve();
      return data === 1 ? first.promise : deferred().promise;
    };
    await other.subscribe('list', handler, { leaseMs: 600_000 });
    const list = store.subscription('list');
    const owners = `${scene.prefix}eventstore:order:owners:list`;
    await until(async () => (await scene.send(['PUBSUB', 'NUMSUB', owners]))[1] === 1);
    await started.promise;
    expect(await codeOf(list.waitFor(cursor, BRIEFLY))).toBe('WAIT_TIMEOUT');
    // Nobody polls now, so only that earlier question can cause the commit.
    first.resolve();
    expect(await heard.promise).toBe('0 1 list');
    await list.waitFor(cursor, LONG);
    expect(await codeOf(list.waitFor(last.cursor, BRIEFLY))).toBe('WAIT_TIMEOUT');
  },
);

testOn('single', 'nor does it behind handlers that block the event loop', async (scene) => {
  const [store, busy] = await Promise.all([storeOn(scene), storeWorker(scene)]);
  const { cursor } = await store.append('a', eventsOf(...range(1, 5)), ANY);
  await store.append('a', eventsOf(...range(6, 120)), ANY);
  await busy.call('followBlocking', { leaseMs: 600_000 }, 100);
  await store.subscription('list').waitFor(cursor, LONG);
  expect(await store.subscription('list').lag()).toBeGreaterThan(0);
});

testOn(
  'single',
  'it waits for a subscription that has not started, or is being reset',
  async (scene) => {
    const store = await storeOn(scene);
    const orders = createRepository(store, { initial: () => 0, evolve: (n) => n + 1 });
    const empty = await orders.execute('a', () => []);
    const { cursor } = await orders.execute('a', () => eventsOf(1));
    const list = store.subscription('list');
    const codes = () =>
      Promise.all([empty.cursor, cursor].map((each) => codeOf(list.waitFor(each, BRIEFLY))));
    expect(await codes()).toEqual(['WAIT_TIMEOUT', 'WAIT_TIMEOUT']);
    const seen = [];
    await store.subscribe('list', ({ data }) => seen.push(data));
    await list.waitFor(cursor, LONG);
    await list.reset(async () => seen.splice(0, 1, ...(await codes())));
    await list.waitFor(cursor, LONG);
    expect(seen).toEqual(['WAIT_TIMEOUT', 'WAIT_TIMEOUT', 1]);
  },
);

testOn('single', 'a duplicate, a resend and an empty decision give the head', async (scene) => {
  const [{ store, proxy }, rival] = await Promise.all([storeBehindProxy(scene), storeOn(scene)]);
  const orders = createRepository(store, { initial: () => 0, evolve: (n) => n + 1 });
  const request = { expectedVersion: 0, requestId: 'r' };
  const dropped = proxy.dropReply(keyOf(scene, 'events:a'), { refuse: true });
  const resent = store.append('a', eventsOf(1), request);
  await dropped;
  const head = await rival.append('b', eventsOf(2), ANY);
  proxy.resume();
  const answers = [
    await resent,
    await store.append('a', eventsOf(1), request),
    await orders.execute('a', expect.unreachable, { requestId: 'r' }),
    await orders.execute('a', () => []),
  ];
  expect(answers.map(({ cursor }) => cursor)).toEqual(Array(4).fill(head.cursor));
  expect(await scene.send(['HGET', keyOf(scene, 'requests:a'), '=r'])).toBe('1 1');
});

testOnOwn(
  'sentinel',
  'an offset that a failover gave to another event does not count',
  async (scene, sentinel) => {
    const store = await storeOn(scene, { commandTimeoutMs: 30_000, durability: false });
    const kept = await store.append('a', eventsOf('kept'), ANY);
    await sentinel.stopReplication();
    const lost = await store.append('a', eventsOf('lost'), ANY);
    await sentinel.failover();
    const { cursor } = await store.append('a', eventsOf('new'), { expectedVersion: 1 });
    await store.subscribe('list', () => undefined);
    const list = store.subscription('list');
    await list.waitFor(cursor, LONG);
    await list.waitFor(kept.cursor, LONG);
    await expect(list.waitFor(lost.cursor)).rejects.toMatchObject({
      code: 'CURSOR_LOST',
      offset: 2,
    });
  },
);

testOn('single', 'it outlasts an outage, and keeps its deadline in one', async (scene) => {
  const [{ store, proxy }, other] = await Promise.all([
    storeBehindProxy(scene, { commandTimeoutMs: 100 }),
    storeOn(scene),
  ]);
  const { cursor } = await other.append('a', eventsOf(1), ANY);
  const list = store.subscription('list');
  proxy.silence();
  const waiting = list.waitFor(cursor, LONG);
  expect(await codeOf(list.waitFor(cursor, { timeoutMs: 400 }))).toBe('WAIT_TIMEOUT');
  await other.subscribe('list', () => undefined);
  proxy.resume();
  await waiting;
});

testOn('single', 'a bad cursor, an abort and a close each end it', async (scene) => {
  const { store, proxy } = await storeBehindProxy(scene);
  const { cursor } = await store.append('a', eventsOf(1), ANY);
  const list = store.subscription('list');
  for (const bad of [undefined, 7, '', `${cursor}\n`, '1-1-0b9e4a52', '0-1-', '0-0-0b9e4a52']) {
    expect(await codeOf(list.waitFor(bad))).toBe('INVALID_CURSOR');
  }
  const controller = new AbortController();
  const forever = { timeoutMs: Infinity };
  const codes = [{ ...forever, signal: controller.signal }, forever].map((options) =>
    codeOf(list.waitFor(cursor, options)),
  );
  await until(() => proxy.count(/^subscribe/i) > 0);
  controller.abort('enough');
  await store.close();
  expect([await Promise.all(codes), scene.errors]).toEqual([['enough', 'CLOSED'], []]);
});

testOn(
  'single',
  'ten thousand waiters cost a few commands, and each ends rightly',
  async (scene) => {
    const [{ store, proxy }, other] = await Promise.all([storeBehindProxy(scene), storeOn(scene)]);
    const appended = await Promise.all(
      range(1, 10_000).map((n) => other.append(n, eventsOf(n), ANY)),
    );
    const gate = deferred();
    let handled = 0;
    await other.subscribe('list', () => gate.promise.then(() => handled++));
    const list = store.subscription('list');
    const waits = appended.map(({ cursor }) => list.waitFor(cursor, LONG).then(() => handled));
    expect(await codeOf(list.waitFor('0-9999-00000000', LONG))).toBe('CURSOR_LOST');
    gate.resolve();
    const counts = await Promise.all(waits);
    expect(counts.filter((count, n) => count <= n)).toEqual([]);
    expect(proxy.count(/^EVAL/)).toBeLessThan(300);
  },
  { alone: true },
);

testOnOwn(
  'single',
  'a wait that is under way notices that its event is lost',
  async (scene, { primary }) => {
    const [{ store, proxy }, other] = [await storeBehindProxy(scene), await storeOn(scene)];
    const { cursor } = await other.append('a', eventsOf('lost'), ANY);
    const waiting = codeOf(store.subscription('list').waitFor(cursor, LONG));
    await until(() => proxy.count(/^subscribe/i) > 0);
    proxy.refuse();
    await primary.send('FLUSHALL');
    await other.append('a', eventsOf('new'), ANY);
    await other.subscribe('list', () => undefined);
    proxy.resume();
    expect(await waiting).toBe('CURSOR_LOST');
  },
);

testOn(
  'single',
  'a store that has waited and is dropped is freed, with its channel',
  async (scene) => {
    setFlagsFromString('--expose-gc');
    const [client, other] = [await scene.connect(), await storeOn(scene)];
    const { cursor } = await other.append('a', eventsOf(1), ANY);
    const listeners = async () =>
      (await scene.send(['PUBSUB', 'NUMSUB', `${scene.prefix}eventstore:order:progress`]))[1];
    const [waits, refs] = [[], []];
    for (const _ of range(1, 20)) {
      const onError = () => undefined;
      refs.push(new WeakRef(onError));
      const store = createEventStore(client, { prefix: scene.prefix, name: 'order', onError });
      waits.push(store.subscription('list').waitFor(cursor, LONG));
    }
    await until(listeners);
    await other.subscribe('list', () => undefined);
    await Promise.all(waits);
    await until(async () => (await listeners()) === 0);
    // The client's shared connections may keep the one that used them last.
    await until(() => runInNewContext('gc')() ?? refs.filter((ref) => ref.deref()).length <= 2);
  },
  { alone: true },
);
