import { seededRandom, testEverywhere, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createRepository } from '../../eventstore/src';
import {
  ALL,
  ANY,
  all,
  codeOf,
  column,
  dataOf,
  eventsOf,
  keyOf,
  range,
  storeOn,
  usePostgres,
} from './support';

const newPool = usePostgres();
const COUNTER = { initial: () => 0, evolve: (n) => n + 1 };
let subscriptions = 0;

async function everything(store) {
  const ids = await all(store.ids());
  const log = await all(store.readAll());
  const followed = [];
  const note = (item) => followed.push(item);
  const subscription = await store.subscribe(++subscriptions, note, { onErase: note });
  await until(async () => (await subscription.lag()) === 0);
  await subscription.close();
  followed.sort((a, b) => a.position.partition - b.position.partition);
  const spans = [{}, { reverse: true }, { from: 2, to: 5 }, { from: 3, reverse: true, limit: 4 }];
  const each = (id) =>
    Promise.all([store.version(id), ...spans.map((span) => all(store.read(id, span)))]);
  const aggregates = await Promise.all(ids.map(each));
  const exported = (await all(store.export())).filter(({ kind }) => kind !== 'progress');
  return { ids, log, followed, aggregates, exported };
}

testEverywhere('no reader can tell that events were archived', async (scene) => {
  const store = await storeOn(scene, await newPool(scene), { partitions: 3 });
  const below = seededRandom('archive');
  const ids = ['a', 'Zoë {7}', 'nul\0', "'; DROP TABLE x; --", '7', 'gone'];
  const write = async (count, from) => {
    for (const n of range(1, count)) {
      const data = below(9) === 0 ? 'é\0'.repeat(1500) : { z: n, a: '\0' };
      const events = eventsOf(...Array(1 + below(3)).fill(data));
      const requestId = below(2) ? `r${below(1e9)}` : undefined;
      await store.append(from[below(from.length)], events, { ...ANY, requestId });
    }
  };
  await write(40, ids);
  await createRepository(store, COUNTER).execute('a', () => [], { requestId: 'refused' });
  await store.erase('gone');
  const before = await everything(store);
  expect(await store.archive(ALL)).toEqual({ archived: before.log.length });
  expect(await everything(store)).toEqual(before);
  expect(await store.archive(ALL)).toEqual({ archived: 0 });

  await write(20, [...ids.slice(0, 3), 'new']);
  const mixed = await everything(store);
  expect(mixed.log).toEqual(expect.arrayContaining(before.log));
  await store.archive(ALL);
  expect(await everything(store)).toEqual(mixed);
  expect(scene.errors).toEqual([]);
  const left = (await scene.keys()).filter((key) => /}:(events|recent|requests|unswept)/.test(key));
  expect(left).toEqual([expect.stringMatching(/:requests:a$/)]);
});

testOn('single', 'a long-lived aggregate keeps only its recent events in Redis', async (scene) => {
  const store = await storeOn(scene, await newPool(scene));
  const append = (n) => store.append('long', eventsOf(n), { ...ANY, requestId: n });
  await Promise.all(range(1, 5000).map(append));
  await store.append('large', eventsOf('x'.repeat(2 ** 20), 'y'.repeat(2 ** 21)), ANY);
  const requestsOf = async () => (await all(store.export())).flatMap((each) => each.requests ?? []);
  const stop = new AbortController();
  const onProgress = ({ archived }) => archived > 2000 && stop.abort('enough');
  await expect(store.archive({ ...ALL, onProgress, signal: stop.signal })).rejects.toBe('enough');
  expect(await scene.send(['LLEN', keyOf(scene, 'recent:long')])).toBeLessThan(3000);
  expect(await dataOf(store.read('long'))).toEqual(range(1, 5000));
  expect(await dataOf(store.read('long', { reverse: true }))).toEqual(range(1, 5000).reverse());
  expect(await append(1)).toMatchObject({ version: 1, duplicate: true });

  await store.archive({ ...ALL, onProgress: () => append(5001) });
  const count = (command, key) => scene.send([command, keyOf(scene, key)]);
  expect([await count('LLEN', 'recent:long'), await count('HLEN', 'requests:long')]).toEqual([
    2, 1,
  ]);
  expect(await count('XLEN', 'log')).toBe(2);
  expect(await append(77)).toMatchObject({ version: 77, duplicate: true });
  expect(new Set((await requestsOf()).map(({ id }) => id)).size).toBe(5001);
  const sizes = await all(store.readAll({ after: 5000 }), ({ data }) => data.length);
  expect(sizes).toEqual([2 ** 20, 2 ** 21, undefined]);
  const copy = await storeOn(scene, undefined, { name: 'copy' });
  expect(await copy.import(store.export())).toMatchObject({ imported: 5003 });
  expect(await codeOf(store.import(copy.export()))).toBe('HISTORY_CONFLICT');
});

testOn('single', 'only events of that age are moved', async (scene) => {
  const store = await storeOn(scene, await newPool(scene));
  const event = (version, recordedAt, previousId) => {
    const id = `0000000${version}-0000-4000-8000-000000000000`;
    const payload = '{"type":"Noted"}';
    return {
      format: 1,
      kind: 'event',
      aggregateId: 'a',
      version,
      id,
      previousId,
      recordedAt,
      payload,
    };
  };
  const old = event(1, Date.now() - 7_200_000);
  await store.import([old, event(2, Date.now(), old.id)]);
  expect(await store.archive({ olderThanMs: 3_600_000 })).toEqual({ archived: 1 });
  expect(await all(store.readAll(), ({ version }) => version)).toEqual([1, 2]);
  expect(await codeOf(store.archive())).toBe('INVALID_ARGUMENT');
});

testEverywhere('an archived aggregate checks versions and request ids as before', async (scene) => {
  const store = await storeOn(scene, await newPool(scene));
  const counters = createRepository(store, COUNTER);
  const first = () => store.append('a', eventsOf(1, 2), { expectedVersion: 0, requestId: 'r' });
  await first();
  await store.append('b', eventsOf(0), ANY);
  for (let version = 2; version < 8; version += 3) {
    await store.archive(ALL);
    for (const _ of ['all archived', 'some recent']) {
      const at = await store.version('a');
      const append = (options) => store.append('a', eventsOf('x'), options);
      expect(await first()).toMatchObject({ version: 2, duplicate: true });
      expect(await codeOf(append({ ...ANY, requestId: 'r' }))).toBe('REQUEST_MISMATCH');
      expect(await codeOf(append({ expectedVersion: 0 }))).toBe('AGGREGATE_EXISTS');
      for (const expectedVersion of [1, at + 1]) {
        await expect(append({ expectedVersion })).rejects.toMatchObject({ actual: at });
      }
      const expectedVersion = at === version ? at : 'exists';
      expect(await append({ expectedVersion })).toMatchObject({ version: at + 1 });
    }
    expect(await counters.execute('a', () => eventsOf(1))).toMatchObject({ state: version + 3 });
  }
  await store.archive(ALL);
  expect(await counters.execute('a', () => [], { requestId: 'r' })).toMatchObject({ state: 2 });
  expect(await counters.execute('a', () => eventsOf(1))).toMatchObject({ state: 9 });
  expect(await all(store.readAll(), ({ position }) => position.offset)).toEqual(range(1, 10));
});

testOn('single', 'subscriptions are operated over archived entries', async (scene) => {
  const store = await storeOn(scene, await newPool(scene));
  const { cursor } = await store.append('a', eventsOf(1), ANY);
  await store.append('a', eventsOf(2, 3, 4), ANY);
  await store.archive(ALL);
  await store.append('a', eventsOf(5), ANY);
  const [seen, late] = [[], []];
  const handle = store.subscription('list');
  await store.subscribe('list', ({ data }) => (data === 2 ? Promise.reject(2) : seen.push(data)));
  const { position } = await until(async () => (await handle.status()).partitions[0].failure);
  await handle.waitFor(cursor);
  expect(await handle.lag()).toBe(4);
  expect(await codeOf(handle.waitFor('0-1-00000000'))).toBe('CURSOR_LOST');
  await handle.skip(position);
  await until(() => seen.length === 4);
  await handle.seek(0);
  await until(() => seen.length === 5);
  await store.subscribe('late', ({ data }) => late.push(data), { from: cursor });
  await until(() => late.length === 4);
  expect([seen, late]).toEqual([
    [1, 3, 4, 5, 1],
    [2, 3, 4, 5],
  ]);
  const watched = [];
  for await (const { data } of store.watch({ id: 'a', after: cursor }))
    if (watched.push(data) === 4) break;
  expect(watched).toEqual(late);
});

testOn('single', 'erase removes the rows, and an export keeps its origin', async (scene) => {
  const pool = await newPool(scene);
  const store = await storeOn(scene, pool);
  for (const id of ['a', 'b', 'c'])
    await store.append(id, eventsOf(id, id), { ...ANY, requestId: 1 });
  const origins = await all(store.readAll(), ({ id }) => id.slice(0, 8));
  await store.archive(ALL);
  await store.append('b', eventsOf('b'), ANY);
  expect([await store.erase('a'), await store.erase('b')]).toEqual([true, true]);
  const kept = "SELECT DISTINCT encode(aggregate, 'escape') FROM x_redis_archive";
  expect(await column(pool, `${kept}_events WHERE record IS NOT NULL`)).toEqual(['c']);
  expect(await column(pool, `${kept}_requests`)).toEqual(['c']);
  expect((await scene.keys()).filter((key) => /:[ab]$/.test(key))).toEqual([]);
  expect(await codeOf(all(store.read('a')))).toBe('AGGREGATE_ERASED');
  await store.archive(ALL);
  expect(await dataOf(store.readAll())).toEqual(['c', 'c']);
  const erasures = (await all(store.export())).filter(({ kind }) => kind === 'erasure');
  expect(erasures.map(({ origin }) => origin)).toEqual([origins[0], origins[2]]);
});

testOn('single', 'a store with no archive never gives a short history', async (scene) => {
  const store = await storeOn(scene, await newPool(scene));
  const bare = await storeOn(scene, undefined);
  await store.append('a', eventsOf(1, 2), ANY);
  const layout = () => scene.send(['GET', keyOf(scene, 'layout')]);
  expect(await codeOf(bare.archive(ALL))).toBe('ARCHIVE_REQUIRED');
  expect(await layout()).toBe('format 1, partitions 1');
  await store.archive(ALL);
  expect(await layout()).toMatch(/^format 2, partitions 1, archived to 2-[\da-f]{8}$/);
  await store.append('a', eventsOf(3), ANY);
  const calls = [all(bare.read('a')), all(bare.readAll()), all(bare.export()), bare.erase('a')];
  calls.push(bare.append('a', eventsOf(1), { ...ANY, requestId: 1 }));
  expect(new Set(await Promise.all(calls.map(codeOf)))).toEqual(new Set(['ARCHIVE_REQUIRED']));
  // A process of format 1 reads this key by index, and checks the layout only if it is missing.
  expect(await scene.send(['EXISTS', keyOf(scene, 'events:a')])).toBe(0);
});
