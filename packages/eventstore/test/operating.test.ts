import { hostname } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { aborted, deferred, testEverywhere, testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect, test } from 'vitest';
import { XRedisError } from '../src';
import { HandlerTimeout } from '../src/subscription/handler-timeout';
import {
  ANY,
  all,
  caughtUp,
  codeOf,
  eventsOf,
  failureOf,
  keyOf,
  range,
  storeBehindProxy,
  storeOn,
} from './support';

/** No renewal comes during a test, so whatever happens was caused by the operator's call. */
const LONG_LEASE = { leaseMs: 600_000 };

const failOn =
  (poison, seen) =>
  ({ data }) => {
    if (data === poison) throw new Error(`cannot take ${data} \ud800`);
    seen.push(data);
  };

testEverywhere('a handle joins nothing, and subscriptions() lists every name', async (scene) => {
  const [store, other] = await Promise.all(
    ['order', 'other'].map((name) => storeOn(scene, { name, partitions: 4 })),
  );
  await Promise.all(range(1, 50).map((id) => store.append(id, eventsOf(id), ANY)));
  const keys = await scene.keys();
  const list = store.subscription('list');
  expect([await list.lag(), await list.status()]).toMatchObject([50, { exists: false, lag: 50 }]);
  const calls = [
    list.pause(),
    list.resume(),
    list.seek(0),
    list.reset(expect.unreachable),
    list.skip({ partition: 0, offset: 1 }),
  ];
  expect(await Promise.all(calls.map(codeOf))).toEqual(Array(5).fill('SUBSCRIPTION_NOT_FOUND'));
  expect([await list.delete(), await store.subscriptions(), await scene.keys()]).toEqual([
    false,
    [],
    keys,
  ]);

  const odd = 'é}:checkpoint:*[%7B]';
  await other.subscribe('foreign', () => undefined);
  await store.subscribe('list', () => undefined);
  await (await store.subscribe(odd, () => undefined, { from: 'now' })).close();
  await caughtUp(list);
  const owner = `${hostname()}:${process.pid}`;
  expect(await store.subscriptions()).toMatchObject([
    {
      name: 'list',
      lag: 0,
      paused: false,
      partitions: range(0, 3).map((partition) => ({ partition, owner })),
    },
    { name: odd, exists: true, partitions: Array(4).fill({ owner: undefined }) },
  ]);
});

testOn(['single', 'cluster'], 'a failure shows elsewhere, and a skip ends it', async (scene) => {
  const [store, { store: operator, proxy }] = await Promise.all([
    storeOn(scene),
    storeBehindProxy(scene),
  ]);
  await store.append('a', eventsOf(1, 2, 3), ANY);
  const seen = [];
  await store.subscribe('list', failOn(2, seen), LONG_LEASE);
  const list = operator.subscription('list');
  const failure = await failureOf(list);
  const position = { partition: 0, offset: 2 };
  const event = {
    position,
    aggregateId: 'a',
    version: 2,
    type: 'Noted',
    error: 'cannot take 2 \ufffd',
  };
  expect(failure).toMatchObject({ ...event, since: expect.closeTo(Date.now(), -5) });
  await until(async () => (await failureOf(list)).attempts > failure.attempts);
  expect((await failureOf(list)).since).toBe(failure.since);
  for (const offset of [1, 3, 9])
    expect(await codeOf(list.skip({ partition: 0, offset }))).toBe('SKIP_REFUSED');

  const dropped = proxy.dropReply((command) => command.length === 9);
  await Promise.all([list.skip(position), dropped]);
  await caughtUp(list);
  expect([seen, (await list.status()).partitions[0]]).toMatchObject([
    [1, 3],
    { failure: undefined, skipped: [{ ...event, skippedAt: expect.closeTo(Date.now(), -5) }] },
  ]);
  await list.reset();
  await failureOf(list);
  expect((await list.status()).partitions[0].skipped).toEqual([]);
});

testOn(
  'single',
  'a failure that ends leaves no record, and lost events leave one',
  async (scene) => {
    const store = await storeOn(scene);
    await store.append('a', eventsOf(1), ANY);
    let isBroken = true;
    await store.subscribe('list', () => isBroken && JSON.parse(''));
    const list = store.subscription('list');
    await failureOf(list);
    isBroken = false;
    await caughtUp(list);
    expect(await scene.send(['HEXISTS', keyOf(scene, 'checkpoint:list'), 'failure'])).toBe(0);
    await list.pause();
    for (const id of ['good', 'evicted']) await store.append(id, eventsOf(1), ANY);
    await scene.send(['DEL', keyOf(scene, 'events:evicted')]);
    await list.resume();
    const { aggregateId, error, position } = await failureOf(list);
    expect([aggregateId, error]).toEqual([undefined, expect.stringContaining('events:evicted')]);
    expect(await codeOf(list.skip(position))).toBe('SKIP_REFUSED');
  },
);

testOn(
  'single',
  'a running event is not skipped, and only the last skips are kept',
  async (scene) => {
    const [store, started] = [await storeOn(scene), deferred()];
    await store.append('a', eventsOf(...range(1, 30)), ANY);
    const subscription = await store.subscribe('list', (_, { signal }) => {
      started.resolve();
      return aborted(signal);
    });
    await started.promise;
    const list = store.subscription('list');
    expect(await codeOf(list.skip({ partition: 0, offset: 1 }))).toBe('SKIP_REFUSED');
    await subscription.close({ drainMs: 0 });
    await until(async () => !(await list.status()).partitions[0].owner);
    for (const offset of range(1, 22)) await list.skip({ partition: 0, offset });
    const { skipped } = (await list.status()).partitions[0];
    expect(skipped).toMatchObject(range(3, 22).map((version) => ({ aggregateId: 'a', version })));
  },
);

testEverywhere('a pause lets the running handler finish, and repeats nothing', async (scene) => {
  const [store, operator] = await Promise.all([storeOn(scene), storeOn(scene)]);
  await store.append('a', eventsOf(1, 2, 3), ANY);
  const [seen, finish] = [[], deferred()];
  const handler = async ({ data }, { signal }) => {
    seen.push(data);
    if (data === 2) await finish.promise;
    signal.throwIfAborted();
  };
  const first = await store.subscribe('list', handler, LONG_LEASE);
  await until(() => seen.length === 2);
  const list = operator.subscription('list');
  await list.pause();
  // The commit in which the owner hears of it.
  await until(async () => (await list.lag()) === 2);
  await store.version('a');
  finish.resolve();
  await until(async () => !(await list.status()).partitions[0].owner);
  await first.close();
  await store.subscribe('list', handler, LONG_LEASE);
  await until(() => scene.send(['EXISTS', keyOf(scene, 'members:list')]));
  expect(await codeOf(list.delete())).toBe('SUBSCRIPTION_IN_USE');
  expect([seen, await list.status()]).toMatchObject([[1, 2], { paused: true, lag: 1 }]);
  await list.resume();
  await caughtUp(list);
  expect([seen, scene.errors]).toEqual([[1, 2, 3], []]);
});

testOn('single', 'a pause whose message is lost takes effect within a page', async (scene) => {
  const store = await storeOn(scene);
  await store.append('a', eventsOf(...range(1, 120)), ANY);
  const seen = [];
  const handler = ({ data }) => {
    seen.push(data);
    return new Promise((resolve) => setTimeout(resolve, 100));
  };
  await store.subscribe('list', handler, LONG_LEASE);
  await until(() => seen.length > 3);
  await scene.send(['HSET', keyOf(scene, 'checkpoint:list'), 'paused:manually', 99999999999999]);
  const list = store.subscription('list');
  await until(async () => !(await list.status()).partitions[0].owner);
  expect(await list.lag()).toBeGreaterThan(0);
});

testOn('cluster', 'a deleted subscription leaves no key, and starts anew', async (scene) => {
  const store = await storeOn(scene, { partitions: 4 });
  await Promise.all(range(1, 8).map((id) => store.append(id, eventsOf(id), ANY)));
  const [keys, seen, list] = [await scene.keys(), [], store.subscription('list')];
  const subscription = await store.subscribe('list', ({ data }) => seen.push(data));
  await caughtUp(list);
  expect(await codeOf(list.delete())).toBe('SUBSCRIPTION_IN_USE');
  await subscription.close();
  await list.reset(async () => seen.push(await codeOf(list.delete())));
  expect([seen.pop(), await list.delete(), await scene.keys()]).toEqual([
    'SUBSCRIPTION_IN_USE',
    true,
    keys,
  ]);
});

async function setTimes(scene, times) {
  for (const [id, time] of times.entries()) {
    const key = keyOf(scene, `events:${id}`);
    await scene.send([
      'LSET',
      key,
      0,
      (await scene.send(['LINDEX', key, 0])).replace(/^\d+/, time),
    ]);
  }
}

testOn('single', 'a seek finds the first event of a time, among erased ones', async (scene) => {
  const store = await storeOn(scene);
  // Four in a row share each time. Some are larger than a page of the search.
  const times = range(0, 59).map((id) => 1000 + 10 * Math.floor(id / 4));
  for (const id of times.keys())
    await store.append(id, eventsOf('x'.repeat(id % 7 ? 1 : 9000)), ANY);
  await setTimes(scene, times);
  const erased = [0, ...range(20, 45), 59];
  for (const id of erased) await store.erase(id);
  const seen = [];
  await store.subscribe('list', ({ aggregateId }) => seen.push(Number(aggregateId)), LONG_LEASE);
  const list = store.subscription('list');
  await caughtUp(list);
  for (const time of [1045, 0, 1010, 1011, 1110, 1140, 9999]) {
    await list.pause();
    seen.length = 0;
    await list.seek(new Date(time));
    await list.resume();
    await caughtUp(list);
    expect(seen).toEqual(range(0, 59).filter((id) => times[id] >= time && !erased.includes(id)));
  }
});

testOn('single', 'a seek passes over no later event in a log that was imported', async (scene) => {
  const [store, copy] = await Promise.all(
    ['order', 'copy'].map((name) => storeOn(scene, { name })),
  );
  const times = [100, 900, 200, 300, 400, 500, 600];
  for (const id of times.keys()) await store.append(id, eventsOf(id), ANY);
  await setTimes(scene, times);
  await copy.import(store.export());
  const seen = [];
  await copy.subscribe('list', ({ recordedAt }) => seen.push(recordedAt), {
    from: 'now',
    ...LONG_LEASE,
  });
  await copy.subscription('list').seek(550);
  await caughtUp(copy.subscription('list'));
  expect(seen).toEqual(times.slice(1));
  expect(await all(copy.ids())).toHaveLength(7);
});

testOn('single', 'a handler that hangs is reported, aborted and tried again', async (scene) => {
  const store = await storeOn(scene);
  await store.append('a', eventsOf(1, 2, 3), ANY);
  const [seen, signals] = [[], []];
  let isHanging = true;
  const handler = ({ data }, { signal }) => {
    signals.push(signal);
    return data === 2 && isHanging ? deferred().promise : seen.push(data);
  };
  await store.subscribe('list', handler, { handlerTimeoutMs: 50 });
  const list = store.subscription('list');
  expect(await failureOf(list)).toMatchObject({
    version: 2,
    error: expect.stringContaining('50 ms'),
  });
  isHanging = false;
  await caughtUp(list);
  const timeout = { code: 'HANDLER_TIMEOUT', offset: 2, timeoutMs: 50 };
  expect(scene.errors[0]).toMatchObject({
    code: 'HANDLER_FAILED',
    aggregateId: 'a',
    cause: timeout,
  });
  expect([seen, signals[0].aborted, signals[1].reason]).toMatchObject([[1, 2, 3], false, timeout]);
});

testOn('single', 'a handler with a timeout still hears of a lost lease', async (scene) => {
  const [store, signal] = [await storeOn(scene), deferred()];
  await store.append('a', eventsOf(1), ANY);
  const handler = (_, context) => {
    signal.resolve(context.signal);
    return aborted(context.signal);
  };
  await store.subscribe('list', handler, { handlerTimeoutMs: 600_000, ...LONG_LEASE });
  const first = await signal.promise;
  await store.subscription('list').reset();
  expect(first.reason.code).toBe('LEASE_LOST');
});

test.for([
  ['still hangs', 'LEASE_LOST'],
  ['has ended', 'HANDLER_TIMEOUT'],
])('a retry that loses its lease, when the first call %s, ends with %s', async ([first, code]) => {
  const [lease, hang] = [new AbortController(), deferred()];
  const timeout = new HandlerTimeout(lease.signal);
  const run = (handler, timeoutMs) =>
    codeOf(timeout.run(handler, { subscription: 'list', partition: 0, offset: 1, timeoutMs }));
  expect(await run(() => hang.promise, 1)).toBe('HANDLER_TIMEOUT');
  if (first === 'has ended') hang.resolve();
  await setImmediate();
  const retry = run(() => deferred().promise, 20);
  lease.abort(new XRedisError('LEASE_LOST', 'It was skipped.'));
  expect(await retry).toBe(code);
});

testOnOwn('single', 'a subscription can be operated on a server at maxmemory', async (scene) => {
  const store = await storeOn(scene);
  const { cursor } = await store.append('a', eventsOf(1, 2), ANY);
  const [list, seen] = [store.subscription('list'), []];
  await (await store.subscribe('list', () => undefined, { from: 'now' })).close();
  await scene.send(['CONFIG', 'SET', 'maxmemory', 1]);
  await list.pause();
  await list.seek(0);
  const subscription = await store.subscribe('list', failOn(1, seen));
  await list.resume();
  await list.skip((await failureOf(list)).position);
  await list.waitFor(cursor);
  await subscription.close();
  expect([seen, await list.delete()]).toEqual([[2], true]);
});
