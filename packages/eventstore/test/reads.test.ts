import { testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { z } from 'zod';
import { ANY, all, dataOf, eventsOf, keyOf, range, storeBehindProxy, storeOn } from './support';

testOn('single', 'reads are paged, with inclusive bounds in both directions', async (scene) => {
  const { store, proxy } = await storeBehindProxy(scene);
  for (const first of [1, 1001, 2001])
    await store.append(7, eventsOf(...range(first, first + 999)), ANY);
  const spans = [
    [1, 3000],
    [128, 129],
    [1, 128],
    [2999, 9999],
    [5, 4],
    [3001, 3002],
    [0, 0],
    [0, 1],
  ];
  for (const [from, to] of spans) {
    const expected = range(1, 3000)
      .filter((n) => n >= from && n <= to)
      .map((n) => [n, n]);
    const read = (reverse) =>
      all(store.read(7n, { from, to, reverse }), (e) => [e.version, e.data]);
    expect(await read(false)).toEqual(expected);
    expect(await read(true)).toEqual(expected.reverse());
  }
  expect(await dataOf(store.readAll({ after: 127 }))).toEqual(range(128, 3000));
  expect(await dataOf(store.read('none', { reverse: true }))).toEqual([]);
  const pages = proxy.commands.filter((command) => command[3] === keyOf(scene, 'events:7'));
  expect(Math.max(...pages.map((command) => Number(command.at(-2))))).toBe(1000);
});

testOn('cluster', '128 partitions spread over a cluster, and ids merge by bytes', async (scene) => {
  const { store, proxy } = await storeBehindProxy(scene, { partitions: 128 });
  // UTF-16 would put the emoji first.
  const sorted = [
    'a',
    'a*',
    'a:{1}',
    'b',
    ...range(100, 399).map((n) => `n${n}`),
    'é',
    '\uff5e',
    '😀',
  ];
  await Promise.all(sorted.map((id) => store.append(id, eventsOf(1, 2), { expectedVersion: 0 })));
  expect(await all(store.ids())).toEqual(sorted);
  expect(await all(store.ids({ prefix: 'a' }))).toEqual(sorted.slice(0, 3));
  expect(await all(store.ids({ prefix: 'é', after: 'b' }))).toEqual(['é']);
  expect(await all(store.ids({ prefix: 'a', after: 'a*' }))).toEqual(['a:{1}']);
  expect(await all(store.ids({ after: 'n3990' }))).toEqual(sorted.slice(-3));
  expect(await all(store.readAll())).toHaveLength(sorted.length * 2);
  expect(proxy.count(([name]) => name === 'SCAN')).toBe(0);
  const logs = await scene.sendToPrimaries(['KEYS', `${scene.prefix}*:log`]);
  expect(Math.min(...logs.map((keys) => keys.length))).toBeGreaterThan(15);
});

testOn('single', 'ids are whole when each partition has several pages', async (scene) => {
  const store = await storeOn(scene, { partitions: 2 });
  const ids = range(10_000, 12_499).map(String);
  await Promise.all(ids.map((id) => store.append(id, eventsOf(1), { expectedVersion: 0 })));
  expect(await all(store.ids())).toEqual(ids);
});

testOn('single', 'upcast runs before the schema, on every kind of read', async (scene) => {
  const schema = z.strictObject({
    type: z.literal('Placed'),
    data: z.object({ cents: z.number(), note: z.string().default('none') }),
  });
  const upcast = (event) =>
    event.type === 'Old' ? { type: 'Placed', data: { cents: event.data * 100 } } : event;
  const [old, store] = await Promise.all([storeOn(scene), storeOn(scene, { schema, upcast })]);
  await old.append('a', [{ type: 'Old', data: 2, metadata: { by: 1 } }], ANY);
  await store.append('a', [{ type: 'Placed', data: { cents: 5 }, metadata: { by: 2 } }], ANY);
  const expected = [
    { type: 'Placed', data: { cents: 200, note: 'none' }, metadata: { by: 1 } },
    { type: 'Placed', data: { cents: 5, note: 'none' }, metadata: { by: 2 } },
  ];
  expect(await all(store.read('a'))).toMatchObject(expected);
  expect(await all(store.readAll())).toMatchObject(expected);
  await expect(store.append('a', eventsOf(1), ANY)).rejects.toThrow(/events\[0\] cannot be stored/);
  await old.append('a', eventsOf(1), ANY);
  await expect(all(store.read('a'))).rejects.toMatchObject({
    code: 'CORRUPT_DATA',
    key: keyOf(scene, 'events:a'),
    message: expect.stringContaining('version 3'),
  });
});

testOn(['single', 'cluster'], 'erase leaves a marker, and a gap in the log', async (scene) => {
  const store = await storeOn(scene);
  await store.append('a', eventsOf(1), { expectedVersion: 0, requestId: 'r' });
  await store.append('b', eventsOf(2), { expectedVersion: 0 });
  expect([await store.erase('a'), await store.erase('a')]).toEqual([true, false]);
  await store.append('b', eventsOf(4), { expectedVersion: 1 });
  const refused = await Promise.allSettled([
    store.append('a', eventsOf(1), { expectedVersion: 0, requestId: 'r' }),
    store.version('a'),
    all(store.read('a')),
  ]);
  expect(refused.map(({ reason }) => reason.code)).toEqual(Array(3).fill('AGGREGATE_ERASED'));
  expect(await all(store.readAll(), ({ position }) => position.offset)).toEqual([2, 4]);
  expect(await all(store.ids())).toEqual(['b']);
  expect((await scene.keys()).filter((key) => key.endsWith(':a'))).toEqual([]);
});

testOn('single', 'a read that an erasure cuts short does not look whole', async (scene) => {
  const store = await storeOn(scene);
  for (const _ of [1, 2]) await store.append('a', eventsOf(...range(1, 1000)), ANY);
  const readAndErase = async () => {
    for await (const { version } of store.read('a')) if (version === 1) await store.erase('a');
  };
  await expect(readAndErase()).rejects.toMatchObject({ code: 'AGGREGATE_ERASED' });
});

testOn('single', 'a run of large events in the log is read a few at a time', async (scene) => {
  const { store, proxy } = await storeBehindProxy(scene);
  const values = [...range(1, 200), ...range(1, 6).map((n) => `${n}`.repeat(300_000)), 0];
  await store.append('a', eventsOf(...values), ANY);
  expect(await all(store.readAll(), ({ data, version }) => data === values[version - 1])).toEqual(
    values.map(() => true),
  );
  const fetches = proxy.commands.filter((command) => command[3] === keyOf(scene, 'erased'));
  expect([...new Set(fetches.map((command) => Number(command.at(-1)) + 1))]).toEqual([
    128, 202, 204, 206, 207,
  ]);
});

testOn('single', 'a limit counts from the end that is read first', async (scene) => {
  const store = await storeOn(scene);
  await store.append('a', eventsOf(...range(1, 200)), ANY);
  const cases = [
    [{ limit: 2 }, [1, 2]],
    [{ limit: 2, reverse: true }, [200, 199]],
    [{ from: 5, limit: 150 }, range(5, 154)],
    [{ from: 5, to: 6, limit: 9, reverse: true }, [6, 5]],
    [{ to: 900, limit: 1, reverse: true }, [200]],
    [{ limit: 0 }, []],
    [{ limit: 0, reverse: true }, []],
  ];
  for (const [options, data] of cases) expect(await dataOf(store.read('a', options))).toEqual(data);
  await expect(dataOf(store.read('a', { limit: -1 }))).rejects.toMatchObject({ argument: 'limit' });
});
