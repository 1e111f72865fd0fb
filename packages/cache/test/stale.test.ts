import { testOn, until } from '@x/testkit/vitest';
import { expect, vi } from 'vitest';
import {
  cacheOn,
  entryKey,
  mustNotLoad,
  slowLoader,
  twoCaches,
  untilAwaited,
  wholeKey,
} from './support';

const broken = new Error('no database');
const failing = () => vi.fn(() => Promise.reject(broken));

testOn(
  ['sentinel', 'cluster'],
  'past its TTL a value returns at once, and one instance refreshes it',
  async (scene) => {
    const [cache, other] = await twoCaches(scene, { staleMs: Infinity });
    await cache.set('a', 'old', { ttlMs: 1 });
    const loader = slowLoader();
    await until(async () => (await cache.getOrLoad('a', loader)) === 'old' && loader.calls > 0);
    expect(await other.getOrLoadMany(['a', 'a'], mustNotLoad)).toEqual(['old', 'old']);
    expect(await other.get('a')).toBe('old');
    await untilAwaited(scene, 'a');
    loader.resolve('new');
    await until(async () => (await other.get('a')) === 'new');
    expect([loader.calls, other.stats().loads]).toEqual([1, 0]);
    expect(await scene.send(['PTTL', entryKey(scene, 'a')])).toBe(-1);
    expect(await scene.send(['PTTL', wholeKey(scene, 'stamp')])).toBeGreaterThan(30 * 86_400_000);
  },
);

testOn('single', "stale is served within the reader's own windows only", async (scene) => {
  const [cache, strict] = [await cacheOn(scene, { staleMs: 600_000 }), await cacheOn(scene)];
  const brief = await cacheOn(scene, { staleMs: 20, staleIfErrorMs: 40 });
  await cache.set('a', 'old');
  expect(await strict.get('a')).toBe('old');
  await strict.markStale('a');
  expect([await cache.get('a'), await strict.get('a')]).toEqual(['old', undefined]);
  await until(async () => (await brief.get('a')) === undefined);
  await until(() =>
    brief.getOrLoad('a', failing()).then(
      () => false,
      (error) => error === broken,
    ),
  );
  expect(await cache.get('a')).toBe('old');
});

testOn(
  'single',
  'markStale gives a stale entry no more time, and removes one with no window',
  async (scene) => {
    const [cache, plain] = [await cacheOn(scene, { staleMs: 100_000 }), await cacheOn(scene)];
    await Promise.all([cache.set('a', 'old'), plain.set('b', 'old')]);
    await Promise.all(['a', 'b', 'c'].map((key) => cache.markStale(key)));
    const ttl = () => scene.send(['PTTL', entryKey(scene, 'a')]);
    const text = await scene.send(['GET', entryKey(scene, 'a')]);
    await until(async () => (await ttl()) < 99_990);
    await cache.markStale('a');
    expect(await scene.send(['GET', entryKey(scene, 'a')])).toBe(text);
    expect(await scene.keys()).toEqual([entryKey(scene, 'a'), wholeKey(scene, 'stamp')]);
  },
);

testOn(
  'single',
  'a stale value stands in for a failed load, and all instances back off',
  async (scene) => {
    const [cache, other] = await twoCaches(scene, { staleIfErrorMs: 600_000 });
    await cache.set('a', 'old');
    await cache.markStale('a');
    expect(await cache.get('a')).toBeUndefined();
    const lease = `${entryKey(scene, 'a')}:lease`;
    // After this many failures the next pause is long enough for a slow machine.
    await scene.send(['HSET', lease, 'failures', 9]);
    const loader = failing();
    expect(await Promise.all([cache.getOrLoad('a', loader), cache.getOrLoad('a', loader)])).toEqual(
      ['old', 'old'],
    );
    expect(await other.getOrLoad('a', loader)).toBe('old');
    expect(loader).toHaveBeenCalledTimes(1);
    expect(scene.errors).toEqual([broken]);
    expect(await scene.send(['HGET', lease, 'failures'])).toBe('10');
    await other.markStale('a');
    expect(await cache.getOrLoad('a', loader)).toBe('old');
    await until(async () => (await other.getOrLoad('a', () => 'new')) === 'new');
  },
);

testOn('single', 'a refresh that fails is reported, and tried again later', async (scene) => {
  const cache = await cacheOn(scene, { staleMs: 600_000 });
  await cache.set('a', 'old');
  await cache.markStale('a');
  expect(await cache.getOrLoad('a', failing())).toBe('old');
  await until(() => scene.errors.includes(broken));
  await until(async () => (await cache.getOrLoad('a', () => null)) === undefined);
});

testOn('single', 'a value deleted during a failing load does not stand in', async (scene) => {
  const [cache, other] = await twoCaches(scene, { staleIfErrorMs: 600_000 });
  await cache.set('a', 'old');
  await cache.markStale('a');
  const loader = slowLoader();
  const call = cache.getOrLoad('a', loader);
  await loader.started;
  expect(await other.delete('a')).toBe(true);
  loader.reject(broken);
  await expect(call).rejects.toBe(broken);
});

testOn(
  'single',
  'an entry that was marked stale stays so when the clock goes back',
  async (scene) => {
    const cache = await cacheOn(scene, { staleIfErrorMs: 7_200_000 });
    await cache.set('a', 'old');
    await cache.markStale('a');
    const key = `${scene.prefix}cache:shop:{a}`;
    const anHourOn = (time) => `${Number(time) + 3_600_000}`.padStart(time.length, '0');
    await scene.send(['SET', key, (await scene.send(['GET', key])).replace(/\d{9,}/, anHourOn)]);
    expect(await cache.getOrLoad('a', () => 'new')).toBe('new');
  },
);
