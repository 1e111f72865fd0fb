import { loadFixture, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { ANY, all, eventsOf, keyOf, storeOn } from './support';

const ID = '0b9e4a52-6c1d-4f7e-9a38-52d1c07be614';

// Format 1, as released. Add a fixture for a new format, and never change this one.
const FORMAT_1 = [
  ['SET', 0, 'layout', 'format 1, partitions 16'],
  ['SET', 6, 'layout', 'format 1, partitions 16'],
  ['XADD', 6, 'log', '1-0', 'event', '1 5f0c2a11 gone'],
  ['XADD', 6, 'log', '2-0', 'event', '0 77aa01bc gone'],
  ['XADD', 6, 'log', '3-0', 'event', '1 0b9e4a52 123456789'],
  ['SADD', 6, 'erased', 'gone'],
  ['ZADD', 6, 'ids', 0, '123456789'],
  [
    'RPUSH',
    6,
    'events:123456789',
    `1700000000000 ${ID} {"type":"Placed","data":[1],"metadata":{"by":"é"}}`,
  ],
  ['HSET', 6, 'requests:123456789', '=r1', '1 1'],
  ['HSET', 6, 'checkpoint:list', 'offset', 1, 'owner', 'old:1', 'until', 1700000000000],
];

testOn('cluster', 'keys in format 1 keep their meaning', async (scene) => {
  for (const [name, partition, key, ...args] of FORMAT_1) {
    await scene.send([name, keyOf(scene, key, partition), ...args]);
  }
  const store = await storeOn(scene, { partitions: 16 });
  const seen = [];
  const note = (item) => seen.push(item);
  await store.subscribe('list', note, { onErase: note });
  await until(() => seen.length === 2);
  const event = {
    id: ID,
    aggregateId: '123456789',
    version: 1,
    recordedAt: 1700000000000,
    type: 'Placed',
    data: [1],
    metadata: { by: 'é' },
  };
  expect(seen).toEqual([
    { aggregateId: 'gone', position: { partition: 6, offset: 2 } },
    { ...event, position: { partition: 6, offset: 3 } },
  ]);
  expect([await all(store.read(123456789)), await all(store.ids())]).toEqual([
    [event],
    ['123456789'],
  ]);
  const repeat = await store.append(123456789, [{ type: 'Placed', data: [1] }], {
    ...ANY,
    requestId: 'r1',
  });
  expect(repeat).toMatchObject({ version: 1, duplicate: true });
});

// What later releases have added within format 1. Never change this either.
const ADDITIONS = [
  ['XADD', 6, 'log', '4-0', 'event', '0 91bb02cd went', 'bytes', 0, 'origin', '6e1d3b22'],
  ['SADD', 6, 'erased', 'went'],
  ['SET', 6, 'imported', 1700000000000],
  [
    'HSET',
    6,
    'checkpoint:list',
    'offset',
    2,
    'owner',
    '1700000000000:f6a1:v2:web-1:4242:7',
    'until',
    99999999999999,
    'paused:manually',
    99999999999999,
    'skipped:2',
    '1700000000001 {"aggregateId":"gone","version":0}',
    'failure',
    '3 1700000000002 5 {"aggregateId":"123456789","version":1,"type":"Placed","error":"no"}',
  ],
];

const EXPORT_1 = [
  { format: 1, kind: 'erasure', aggregateId: 'gone' },
  {
    format: 1,
    kind: 'event',
    aggregateId: '123456789',
    version: 1,
    id: ID,
    recordedAt: 1700000000000,
    payload: '{"type":"Placed","data":[1],"metadata":{"by":"é"}}',
  },
  { format: 1, kind: 'erasure', aggregateId: 'went', origin: '6e1d3b22' },
  {
    format: 1,
    kind: 'requests',
    aggregateId: '123456789',
    requests: [{ id: 'r1', from: 1, to: 1 }],
  },
  { format: 1, kind: 'progress', resumeToken: '16.6-4-91bb02cd' },
];

testOn('cluster', 'failures, skips, cursors and exports keep their meaning', async (scene) => {
  for (const [name, partition, key, ...args] of [...FORMAT_1, ...ADDITIONS]) {
    await scene.send([name, keyOf(scene, key, partition), ...args]);
  }
  const store = await storeOn(scene, { partitions: 16 });
  const [list] = await store.subscriptions();
  expect(list.partitions[6]).toEqual({
    partition: 6,
    offset: 2,
    lag: 2,
    paused: true,
    owner: 'web-1:4242',
    failure: {
      position: { partition: 6, offset: 3 },
      aggregateId: '123456789',
      version: 1,
      type: 'Placed',
      error: 'no',
      since: 1700000000002,
      attempts: 5,
    },
    skipped: [
      {
        position: { partition: 6, offset: 2 },
        aggregateId: 'gone',
        version: 0,
        skippedAt: 1700000000001,
      },
    ],
  });
  await store.subscription('list').waitFor('6-2-77aa01bc');
  expect(await all(store.export())).toStrictEqual(EXPORT_1);
  expect(await all(store.export({ after: '16.6-4-91bb02cd' }))).toEqual(EXPORT_1.slice(-1));
  const copy = await storeOn(scene, { name: 'copy' });
  expect(await copy.import(EXPORT_1)).toMatchObject({ imported: 3 });
  expect(await all(copy.read(123456789))).toEqual(await all(store.read(123456789)));
});

testOn('cluster', 'another count or a newer format is refused before any write', async (scene) => {
  const [store, other] = await Promise.all(
    [4, 128].map((partitions) => storeOn(scene, { partitions })),
  );
  expect(await other.version('a')).toBe(0);
  await store.append('123456789', eventsOf(1), ANY);
  await scene.send(['SET', keyOf(scene, 'layout', 2), 'format 2, partitions 4']);
  const before = await scene.keys();
  const outcomes = await Promise.allSettled([
    other.append('a', eventsOf(1), ANY),
    other.erase('a'),
    other.version('a'),
    other.subscribe('list', () => undefined),
    ...[other.read('a'), other.readAll(), other.ids()].map((scan) => all(scan)),
    store.append('123456789', eventsOf(2), ANY),
  ]);
  expect(outcomes.map(({ reason }) => reason?.code)).toEqual(Array(8).fill('FORMAT_MISMATCH'));
  expect([await scene.keys(), await scene.send(['XLEN', keyOf(scene, 'log', 2)])]).toEqual([
    before,
    1,
  ]);
});

// Never change a fixture: add one for a new format.
for (const [commit, cursor] of [
  ['fd3c894', '0-4-34018a8a'],
  ['c81cbc2', '0-4-cd28f715'],
]) {
  testOn('cluster', `what ${commit} stored opens whole`, async (scene) => {
    await loadFixture(scene, import.meta.url, commit);
    const store = await storeOn(scene, { name: 'orders', partitions: 1 });
    const [first, second] = [1, 2].map((n) => ({
      aggregateId: 'Zoë:{7}',
      version: n,
      type: 'Placed',
      data: n,
      metadata: { by: 'Zoë' },
    }));
    expect(await all(store.read('Zoë:{7}'))).toMatchObject([first, second]);
    expect(await all(store.ids())).toEqual(['Zoë:{7}']);
    expect(
      await store.append('Zoë:{7}', [{ type: 'Placed', data: 1 }], { ...ANY, requestId: 'once' }),
    ).toMatchObject({ version: 1, duplicate: true });
    await expect(store.append('gone', eventsOf(1), ANY)).rejects.toMatchObject({
      code: 'AGGREGATE_ERASED',
    });
    const erasures = (await all(store.export())).filter(({ kind }) => kind === 'erasure');
    expect(erasures.map((each) => [each.aggregateId, 'origin' in each])).toEqual([
      ['gone', commit === 'c81cbc2'],
    ]);

    // "list" was closed before the erasure, and the process of "stuck" died while its handler was failing.
    expect(await store.subscriptions()).toMatchObject([
      { name: 'list', lag: 2 },
      { name: 'stuck', lag: 1 },
    ]);
    await expect(store.erase('Zoë:{7}')).rejects.toMatchObject({
      behind: ['list', 'stuck'],
      withoutOnErase: ['list', 'stuck'],
    });
    const [list, stuck] = [[], []];
    for (const [name, seen] of Object.entries({ list, stuck })) {
      const note = (item) => seen.push(item);
      await store.subscribe(name, note, { onErase: note });
      await store.subscription(name).waitFor(cursor);
    }
    expect([list, stuck]).toMatchObject([[{ aggregateId: 'gone' }, second], [second]]);
    expect((await store.subscription('stuck').status()).partitions[0].failure).toBeUndefined();
    expect([await store.erase('Zoë:{7}'), scene.errors]).toEqual([true, []]);
  });
}
