import { testEverywhere, testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import {
  ANY,
  all,
  dataOf,
  eventsOf,
  keyOf,
  range,
  storeBehindProxy,
  storeOn,
  storeWorker,
} from './support';

testEverywhere('an append is checked against its request id, then its version', async (scene) => {
  const store = await storeOn(scene);
  const placed = [
    { type: 'Placed', data: { at: new Date(0) }, metadata: { by: 'é' } },
    { type: 'Paid' },
  ];
  const create = { expectedVersion: 0, requestId: 7 };
  expect(await store.append('{a}:1', placed, create)).toMatchObject({
    version: 2,
    duplicate: false,
  });
  expect(await store.append('{a}:1', eventsOf(3), ANY)).toMatchObject({
    version: 3,
    duplicate: false,
  });
  await expect(store.append('{a}:1', [placed[0], { type: 'Other' }], create)).rejects.toMatchObject(
    { code: 'REQUEST_MISMATCH', requestId: '7' },
  );
  const retried = placed.map((event) => ({ ...event, metadata: { attempt: 2 } }));
  expect(await store.append('{a}:1', retried, create)).toMatchObject({
    version: 2,
    duplicate: true,
  });
  expect(await store.append('other', placed, create)).toMatchObject({
    version: 2,
    duplicate: false,
  });
  const refused = [0, 2, 9].map((expectedVersion) =>
    store.append('{a}:1', placed, { expectedVersion }),
  );
  expect(await Promise.allSettled(refused)).toMatchObject([
    { reason: { code: 'AGGREGATE_EXISTS', actual: 3 } },
    { reason: { code: 'VERSION_CONFLICT', expected: 2, actual: 3 } },
    { reason: { code: 'VERSION_CONFLICT', expected: 9, actual: 3 } },
  ]);
  const events = await all(store.read('{a}:1'));
  expect(events[0]).toEqual({
    id: expect.stringMatching(/^[-\da-f]{36}$/),
    aggregateId: '{a}:1',
    version: 1,
    type: 'Placed',
    data: { at: '1970-01-01T00:00:00.000Z' },
    metadata: { by: 'é' },
    recordedAt: expect.closeTo(Date.now(), -5),
  });
  expect(new Set(events.map(({ id }) => id)).size).toBe(3);
  expect([await store.version('{a}:1'), await store.version('none')]).toEqual([3, 0]);
});

testOn(['single', 'cluster'], 'racing processes never commit one version twice', async (scene) => {
  const workers = await Promise.all([storeWorker(scene), storeWorker(scene), storeWorker(scene)]);
  await Promise.all(workers.map((worker) => worker.call('count', 'hot', 3, 10)));
  const store = await storeOn(scene);
  expect(await dataOf(store.read('hot'))).toEqual(range(1, 90));
  expect(await all(store.readAll(), ({ position }) => position.offset)).toEqual(range(1, 90));
});

testOn('single', 'the appends of one tick share a command, in order', async (scene) => {
  const { store, proxy } = await storeBehindProxy(scene);
  await store.append('warm', eventsOf(0), ANY);
  proxy.commands.length = 0;
  await Promise.all(
    [[1], [2, 3], [4]].map((values) => store.append('a', eventsOf(...values), ANY)),
  );
  // After a quiet spell the first goes by itself.
  expect(proxy.commands.length).toBeLessThanOrEqual(2);
  expect(await dataOf(store.read('a'))).toEqual([1, 2, 3, 4]);
});

testEverywhere('a resent append answers as at first, even when overtaken', async (scene) => {
  const [{ store, proxy }, rival] = await Promise.all([storeBehindProxy(scene), storeOn(scene)]);
  const ways = [{ expectedVersion: 0 }, ANY, { expectedVersion: 0, requestId: 'r' }];
  for (const [id, options] of ways.entries()) {
    const dropped = proxy.dropReply(keyOf(scene, `events:${id}`), { refuse: true });
    const answer = store.append(id, eventsOf(1, 2), options);
    await dropped;
    await rival.append(id, eventsOf(3), { expectedVersion: 2 });
    proxy.resume();
    expect(await answer).toMatchObject({ version: 2, duplicate: false });
    expect(await dataOf(rival.read(id))).toEqual([1, 2, 3]);
  }
});

testOnOwn(
  'single',
  'a server at maxmemory takes all of an append or none, and still erases',
  async (scene) => {
    const store = await storeOn(scene);
    const seen = [];
    await store.append('old', eventsOf('x'.repeat(100_000)), ANY);
    await store.subscribe('list', () => undefined, { onErase: (erasure) => seen.push(erasure) });
    const [, used] = /used_memory:(\d+)/.exec(await scene.send(['INFO', 'memory']));
    await scene.send(['CONFIG', 'SET', 'maxmemory', Number(used) + 1_500_000]);
    const page = eventsOf(...range(1, 50).map(() => 'x'.repeat(1000)));
    let count = 0;
    const fill = async () => {
      for (; ; count++) await store.append(count, page, { expectedVersion: 0, requestId: 'r' });
    };
    await expect(fill()).rejects.toMatchObject({ code: 'UNAVAILABLE', message: /OOM/ });
    await scene.send(['CONFIG', 'SET', 'maxmemory', 1]);
    expect(await scene.send(['XLEN', keyOf(scene, 'log')])).toBe(1 + count * 50);
    expect(await all(store.ids())).toHaveLength(1 + count);
    expect(await scene.keys()).not.toContain(keyOf(scene, `requests:${count}`));
    expect(await store.version(count)).toBe(0);
    expect(await store.erase('old')).toBe(true);
    await until(() => seen.length === 1);
  },
);

testOnOwn(
  'sentinel',
  'with durability an acknowledged event survives a failover, and no other is acknowledged or handled',
  async (scene, deployment) => {
    const store = await storeOn(scene, { durability: { replicas: 1, timeoutMs: 300 } });
    const kept = { expectedVersion: 0, requestId: 'kept' };
    await until(() => store.append('a', eventsOf('kept'), kept));
    const seen = [];
    await store.subscribe('list', ({ data }) => seen.push(data), { leaseMs: 4000 });
    await until(() => seen.length > 0);
    await deployment.stopReplication();
    const lost = () =>
      store.append('a', eventsOf('lost'), { expectedVersion: 1, requestId: 'lost' });
    await expect(lost()).rejects.toMatchObject({ code: 'NOT_DURABLE' });
    await expect(lost()).rejects.toMatchObject({ code: 'NOT_DURABLE' });
    await until(() => scene.errors.some(({ code }) => code === 'NOT_DURABLE'));
    await deployment.failover();
    expect(await until(() => dataOf(store.read('a')))).toEqual(['kept']);
    expect(seen).not.toContain('lost');
  },
);

testOn('single', "'exists' refuses a new aggregate, and a resend appends once", async (scene) => {
  const { store, proxy } = await storeBehindProxy(scene);
  const exists = { expectedVersion: 'exists' };
  await expect(store.append('a', eventsOf(0), exists)).rejects.toMatchObject({
    code: 'AGGREGATE_NOT_FOUND',
    aggregateId: 'a',
  });
  await store.append('a', eventsOf(1), ANY);
  const dropped = proxy.dropReply(keyOf(scene, 'events:a'));
  expect(await store.append('a', eventsOf(2), exists)).toMatchObject({
    version: 2,
    duplicate: false,
  });
  await dropped;
  expect(await dataOf(store.read('a'))).toEqual([1, 2]);
});
