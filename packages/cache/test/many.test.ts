import { testEverywhere, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { cacheBehindProxy, cacheOn, entryKey, twoCaches } from './support';

const IDS = Array.from({ length: 2500 }, (_, n) => n);
const PAIRS = IDS.map((id) => [id, { id }]);

testEverywhere('many keys are set, read and deleted', async (scene) => {
  const [cache, other] = await twoCaches(scene);
  await cache.setMany(PAIRS.slice(0, 1100));
  await cache.setMany(
    new Map([
      ['zero', 0],
      [1, 'old'],
      ['1', 'new'],
    ]),
    { tags: ['t'] },
  );
  await cache.getOrLoad('absent', () => undefined);
  expect(await other.getMany([1099, 'none', 1n, 1099])).toEqual([
    { id: 1099 },
    undefined,
    'new',
    { id: 1099 },
  ]);
  expect(await Promise.all(['zero', 'none', 'absent'].map(other.has))).toEqual([
    true,
    false,
    false,
  ]);
  await other.deleteByTag('t');
  expect(await other.deleteMany([...IDS.slice(0, 1200), 0])).toBe(1099);
  expect((await cache.getMany(IDS)).filter(Boolean)).toEqual([]);
  expect([await cache.getMany([]), await cache.deleteMany([])]).toEqual([[], 0]);
});

testOn('single', 'one refused entry stores none', async (scene) => {
  const cache = await cacheOn(scene);
  for (const last of [['x', null], ['', 1], ['x', () => 1], 'xy'])
    await expect(cache.setMany([...PAIRS, last])).rejects.toMatchObject({
      code: 'INVALID_ARGUMENT',
    });
  await expect(cache.setMany({ a: 1 })).rejects.toMatchObject({ argument: 'entries' });
  await expect(cache.deleteMany('abc')).rejects.toMatchObject({ argument: 'ids' });
  expect(await scene.keys()).toEqual([]);
});

testOn('single', 'a foreign key fails the call, and the other keys are written', async (scene) => {
  const cache = await cacheOn(scene);
  await scene.send(['LPUSH', entryKey(scene, 0), 'theirs']);
  await expect(cache.setMany(PAIRS)).rejects.toMatchObject({ code: 'CORRUPT_DATA' });
  expect(await cache.get(2499)).toEqual({ id: 2499 });
});

testOn(
  'single',
  'in an outage every key counts as a failed write, and is retried',
  async (scene) => {
    const other = await cacheOn(scene);
    const { cache, proxy } = await cacheBehindProxy(scene, { commandTimeoutMs: 1000 });
    await other.setMany(PAIRS);
    proxy.refuse();
    await expect(cache.deleteMany(IDS, { retry: 'background' })).rejects.toMatchObject({
      code: 'OUTCOME_UNKNOWN',
    });
    const last = entryKey(scene, 2499);
    expect([await other.has(2499), await scene.send(['EXISTS', last])]).toEqual([false, 1]);
    proxy.resume();
    await until(async () => (await scene.keys()).every((key) => key.endsWith(':stamp')));
  },
);
