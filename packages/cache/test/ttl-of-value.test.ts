import { testEverywhere, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { cacheOn, entryKey, INVALIDATIONS, slowLoader, twoCaches, wholeKey } from './support';

const HOUR = 3_600_000;
const BY_VALUE = { ttlMs: (hours) => hours * HOUR, jitter: 0 };
const hoursLeft = async (scene, key) => Math.round((await scene.send(['PTTL', key])) / HOUR);

testEverywhere('each value gets its own TTL, and its stamps outlast it', async (scene) => {
  const cache = await cacheOn(scene, BY_VALUE);
  await cache.getOrLoadMany([2, 900], (ids) => new Map(ids.map((id) => [id, id])), { tags: ['t'] });
  await cache.setMany([['set', 3]]);
  await cache.getOrLoad('own', () => 4, { ttlMs: (hours) => 2 * hours * HOUR });
  await cache.getOrLoad('fixed', () => 4, { ttlMs: HOUR });
  const keys = [2, 900, 'set', 'own', 'fixed'].map((id) => entryKey(scene, id));
  expect(await Promise.all(keys.map((key) => hoursLeft(scene, key)))).toEqual([2, 900, 3, 8, 1]);
  for (const part of ['stamp', 'tag:t'])
    await until(async () => (await hoursLeft(scene, wholeKey(scene, part))) >= 900);
});

testOn('single', 'a value whose time has passed is given, and not kept', async (scene) => {
  const cache = await cacheOn(scene, BY_VALUE);
  expect(await cache.getOrLoad('a', () => -1)).toBe(-1);
  await cache.set('b', 1);
  await cache.set('b', 0);
  expect(await cache.getMany(['a', 'b'])).toEqual([undefined, undefined]);
  expect(await cache.getOrLoad('absent', () => null)).toBeUndefined();
  expect(await scene.send(['PTTL', entryKey(scene, 'absent')])).toBeLessThanOrEqual(60_000);
});

testOn('single', 'with a TTL from the value, an overtaken load is not served', async (scene) => {
  const [cache, other] = await twoCaches(scene, { ttlMs: () => HOUR });
  for (const [, invalidate, expected] of INVALIDATIONS) {
    const loader = slowLoader();
    const loading = cache.getOrLoad('a', loader, { tags: ['t'] });
    await loader.started;
    await invalidate(other);
    loader.resolve('old');
    await loading;
    expect(await other.getOrLoad('a', () => 'new')).toBe(expected);
    await other.delete('a');
  }
});

testOn('single', 'a bad TTL fails the load, and tags from the value are refused', async (scene) => {
  const cache = await cacheOn(scene, BY_VALUE);
  await expect(cache.getOrLoad('a', () => 'text')).rejects.toThrow(/ttlMs's result.*NaN/);
  expect(await cache.getOrLoad('a', () => 1)).toBe(1);
  await expect(cache.getOrLoad('b', () => 1, { tags: () => ['t'] })).rejects.toThrow(
    /tags must be known before the load/,
  );
});
