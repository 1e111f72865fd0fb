import { testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createCache } from '../src';
import { BASE, cacheBehindProxy, cacheOn, entryKey, mustNotLoad, wholeKey } from './support';

testOn('single', 'bad arguments are refused by name, before any I/O', async (scene) => {
  const { cache, proxy } = await cacheBehindProxy(scene, {
    bloom: { capacity: 9 },
    maxValueBytes: 99,
  });
  const plain = await cacheOn(scene, { isValidKey: () => Promise.resolve(false) });
  proxy.commands.length = 0;
  const calls = [
    ['id', cache.get('')],
    ['id', cache.getOrLoad(undefined, mustNotLoad)],
    ['id', cache.delete(2 ** 60)],
    ['id', cache.markStale('\ud83d')],
    ['loader', cache.getOrLoad('a', 'value')],
    ['options', cache.getOrLoad('a', mustNotLoad, 5000)],
    ['ttlMs', cache.set('a', 1, { ttlMs: 0 })],
    ['tags', cache.set('a', 1, { tags: 'city' })],
    ['tags', cache.getOrLoad('a', mustNotLoad, { tags: [undefined] })],
    ['signal', cache.getOrLoad('a', mustNotLoad, { signal: {} })],
    ['value', cache.set('a', undefined)],
    ['value', cache.set('a', { run() {} })],
    ['ids', cache.getOrLoadMany('abc', mustNotLoad)],
    ['ids', cache.getOrLoadMany([1, null], mustNotLoad)],
    ['tag', cache.deleteByTag(['a'])],
    ['keys', cache.bloom.add([1, {}])],
    ['keys', cache.bloom.rebuild('abc')],
    ['bloom', plain.bloom.add([1])],
    ['isValidKey', plain.get(1)],
  ];
  expect(await Promise.allSettled(calls.map(([, call]) => call))).toMatchObject(
    calls.map(([argument]) => ({ reason: { code: 'INVALID_ARGUMENT', argument } })),
  );
  await expect(cache.set('a', 'x'.repeat(100))).rejects.toMatchObject({ code: 'TOO_LARGE' });
  expect(proxy.commands).toEqual([]);
});

testOn('single', 'the factory refuses a bad client or option at once', async (scene) => {
  const client = await scene.connect();
  expect(() => createCache({}, BASE)).toThrow(/createClient/);
  expect(() => createCache(client)).toThrow(/^options must be/);
  const bad = {
    name: { name: undefined },
    ttlMs: { ttlMs: undefined },
    jitter: { jitter: 10 },
    staleMs: { staleMs: -1 },
    local: { local: true },
    'local.maxEntries': { local: { maxEntries: 0 } },
    maxConcurrentLoads: { maxConcurrentLoads: 0 },
    'bloom.capacity': { bloom: { capacity: 1e9 } },
    'bloom.errorRate': { bloom: { capacity: 9, errorRate: 1 } },
  };
  for (const [argument, options] of Object.entries(bad)) {
    expect(() => createCache(client, { ...BASE, ...options })).toThrow(`${argument} must be`);
  }
});

testOn('single', "a loader's unusable result is refused, and fails no other key", async (scene) => {
  const cache = await cacheOn(scene);
  await expect(cache.getOrLoadMany([1], () => [{ id: 1 }])).rejects.toThrow(/must be a Map/);
  const found = new Map([
    [1, { row: new (class Row {})() }],
    [2, 'fine'],
  ]);
  await expect(cache.getOrLoadMany([1, 2], () => found)).rejects.toThrow(/value\.row is refused/);
  expect([await cache.getOrLoad(1, () => 'mended'), await cache.get(2)]).toEqual([
    'mended',
    'fine',
  ]);
});

testOn('single', 'a key that holds something else is named and left alone', async (scene) => {
  const cache = await cacheOn(scene, { bloom: { capacity: 9 } });
  const [list, tag, filter] = [
    entryKey(scene, 'a'),
    wholeKey(scene, 'tag:t'),
    wholeKey(scene, 'bloom'),
  ];
  await scene.send(['RPUSH', list, 'mine']);
  await scene.send(['SET', tag, 'mine']);
  expect(await cache.getOrLoad('a', () => 'loaded')).toBe('loaded');
  expect(scene.errors).toMatchObject([{ code: 'CORRUPT_DATA', key: list }]);
  const outcomes = await Promise.allSettled([
    cache.set('a', 1),
    cache.delete('a'),
    cache.set('b', 1, { tags: ['t'] }),
    cache.deleteByTag('t'),
    cache.set('c', 1),
  ]);
  expect(outcomes.map(({ reason }) => reason?.key)).toEqual([list, list, tag, tag, undefined]);
  await scene.send(['SET', filter, 'mine']);
  await expect(cache.bloom.rebuild([])).rejects.toMatchObject({
    code: 'CORRUPT_DATA',
    key: filter,
  });
  await expect(cache.delete('c')).rejects.toMatchObject({ code: 'OUTCOME_UNKNOWN' });
  expect(await cache.getOrLoad('c', () => 'let through')).toBe('let through');
  expect(await scene.send(['MGET', tag, filter])).toEqual(['mine', 'mine']);
  expect(await scene.send(['LLEN', list])).toBe(1);
});

testOn('single', 'a value that is too large is refused before its text is made', async (scene) => {
  const cache = await cacheOn(scene);
  const text = 'x'.repeat(2 ** 20);
  // The text of each would be longer than a string can be.
  const values = [
    Buffer.alloc(500 * 2 ** 20),
    Array(600).fill(text),
    Array(23_000_000).fill(-1.2345678901234567e-100),
    Array.from({ length: 600 }, () => ({ [text]: 1 })),
  ];
  for (const value of values)
    await expect(cache.set('a', value)).rejects.toMatchObject({ code: 'TOO_LARGE' });
  // Nothing counts twice when plain data turns out to need the general codec.
  await cache.set('a', [text.repeat(9), new Date(0)]);
});
