import { testEverywhere, testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createCounterIds } from '../src';
import { idsBehindProxy, idsOn, idWorker, isRising, keyOf, range } from './support';

testOn(['single', 'cluster'], 'processes of every strategy and step share a tag', async (scene) => {
  const workers = await Promise.all([idWorker(scene), idWorker(scene), idWorker(scene)]);
  const kinds = ['counter', 'batch', 'segment'];
  const issued = [];
  async function issue(worker, n) {
    for (const [turn, step] of [1, 2, 7].entries()) {
      const kind = kinds[(n + turn) % 3];
      const steps = { batch: { step }, segment: { step, maxStep: step } }[kind];
      await worker.call('open', scene.address, kind, { prefix: scene.prefix, ...steps });
      const ids = [];
      for (const callers of [2000, ...range(1, 30)])
        ids.push(...(await worker.call('issue', callers)));
      expect(isRising(ids)).toBe(true);
      issued.push(...ids);
    }
    await worker.call('disconnect');
    expect(await worker.finish()).toBe(0);
  }
  await Promise.all(workers.map(issue));
  expect(new Set(issued).size).toBe(9 * 2465);
});

testEverywhere('a counter has no gaps, and a tick shares one increment', async (scene) => {
  const { ids, proxy } = await idsBehindProxy(scene, 'counter');
  expect([await ids.current('a'), await ids.next('a')]).toEqual([0, 1]);
  proxy.commands.length = 0;
  const tick = [ids.next('a'), ids.take('a', 3), ids.take('a', 0), ids.next('a')];
  expect(await Promise.all(tick)).toEqual([2, [3, 4, 5], [], 6]);
  expect(proxy.count(keyOf(scene, 'a'))).toBe(1);
  expect([
    await ids.take(2),
    await ids.take(7, 1),
    await ids.next('7'),
    await ids.next('{a}'),
  ]).toEqual([[1, 2], [1], 2, 1]);
  expect([await ids.current('a'), await ids.current()]).toEqual([6, 2]);
});

testOn('single', "a counter skips an aborted call's ID, and so keeps rising", async (scene) => {
  const { ids, proxy } = await idsBehindProxy(scene, 'counter');
  const [controller, held] = [new AbortController(), proxy.holdReply(keyOf(scene))];
  const aborted = ids.next(undefined, { signal: controller.signal });
  await held;
  controller.abort('enough');
  await expect(aborted).rejects.toBe('enough');
  proxy.resume();
  // Its reply follows the held one.
  await ids.current();
  expect([await (await idsOn(scene, 'counter')).next(), await ids.next()]).toEqual([2, 3]);
});

testEverywhere('a lost reply skips IDs, and repeats none', async (scene) => {
  const { ids, proxy } = await idsBehindProxy(scene, 'batch', {
    step: 10,
    commandTimeoutMs: 30_000,
  });
  const dropped = proxy.dropReply(keyOf(scene), { refuse: true });
  const first = ids.next();
  await dropped;
  expect(await (await idsOn(scene, 'counter')).next()).toBe(11);
  proxy.resume();
  expect(await first).toBe(12);
});

testOn('single', 'an INCR key is adopted, under the keyPrefix, and stays usable', async (scene) => {
  const client = await scene.connect({ keyPrefix: scene.prefix });
  const ids = scene.use(createCounterIds(client, { key: (tag) => `legacy:${tag}` }));
  await client.set('legacy:order', '41');
  expect([await ids.next('order'), await client.incr('legacy:order')]).toEqual([42, 43]);
});

testOn('single', 'the last exact ID is issued, and none after it', async (scene) => {
  const ids = await idsOn(scene, 'segment');
  const max = Number.MAX_SAFE_INTEGER;
  await scene.send(['SET', keyOf(scene), max - 2]);
  await scene.send(['SET', keyOf(scene, 'past'), '9007199254740993']);
  expect(
    await Promise.allSettled([
      ids.next(),
      ids.take(5),
      ids.next(),
      ids.next(),
      ids.next('past'),
      ids.current('past'),
    ]),
  ).toMatchObject([
    { value: max - 1 },
    { reason: { code: 'ID_EXHAUSTED' } },
    { value: max },
    ...Array(3).fill({ reason: { code: 'ID_EXHAUSTED' } }),
  ]);
});

testOn('single', 'bad input and foreign keys are refused by name', async (scene) => {
  const ids = await idsOn(scene, 'segment');
  const calls = [
    ['tag', ids.next('')],
    ['tag', ids.next(null)],
    ['count', ids.take('a')],
    ['count', ids.take('a', 1.5)],
    ['count', ids.take(7, '5')],
    ['tags', ids.warm('order')],
    ['step', idsOn(scene, 'batch', { step: 0 })],
    ['maxStep', idsOn(scene, 'segment', { step: 10, maxStep: 5 })],
    ['prefetchAt', idsOn(scene, 'segment', { prefetchAt: 70 })],
    ['floor', idsOn(scene, 'counter', { floor: '100' })],
    ["floor's result", idsOn(scene, 'counter', { floor: () => null }).then((each) => each.next())],
    ['workerBits', idsOn(scene, 'snowflake', { workerBits: 17 })],
  ];
  expect(await Promise.allSettled(calls.map(([, call]) => call))).toMatchObject(
    calls.map(([argument]) => ({ reason: { code: 'INVALID_ARGUMENT', argument } })),
  );
  expect(await scene.keys()).toEqual([]);
  await scene.send(['SET', keyOf(scene, 'text'), '1e3']);
  await scene.send(['HSET', keyOf(scene, 'hash'), 'a', 1]);
  for (const tag of ['text', 'hash']) {
    const corrupt = { reason: { code: 'CORRUPT_DATA', key: keyOf(scene, tag) } };
    const outcomes = await Promise.allSettled([
      ids.next(tag),
      ids.current(tag),
      ids.next(`${tag}2`),
    ]);
    expect(outcomes).toMatchObject([corrupt, corrupt, { value: 1 }]);
  }
});

// Format 1, as released. Add a fixture for a new format, and never change this one.
testOn('cluster', 'keys in format 1 keep their meaning', async (scene) => {
  const layout = 'format 1, epoch 1288834974657, workerBits 1, sequenceBits 12';
  await scene.send(['SET', `${scene.prefix}idgen:counter:%7Ba%7D:b`, 41]);
  await scene.send([
    'HSET',
    `${scene.prefix}idgen:snowflake:a`,
    'layout',
    layout,
    0,
    '9000000000000 old',
    1,
    '1700000000000 old',
  ]);
  expect(await (await idsOn(scene, 'counter')).next('{a}:b')).toBe(42);
  const snowflake = await idsOn(scene, 'snowflake', { name: 'a', workerBits: 1 });
  expect(snowflake.decode(await snowflake.next()).workerId).toBe(1);
});
