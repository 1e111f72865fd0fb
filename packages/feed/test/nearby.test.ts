import { seededRandom, testEverywhere, testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { scrollNearby } from '../src';
import { idsOf, scrollAll } from './support';

const HERE = { longitude: 121.4737, latitude: 31.2304, radiusM: 10_000 };

async function setOf(scene, places) {
  const [client, key] = [await scene.connect(), `${scene.prefix}shops`];
  await scene.send(['GEOADD', key, ...places.flat()]);
  return { key, read: (options) => scrollNearby(client, key, { ...HERE, ...options }) };
}

testEverywhere('pages agree with GEOSEARCH, anywhere on the map', async (scene) => {
  const random = seededRandom(1);
  const around = (centre, spread) => centre + (random(2e9) / 1e9 - 1) * spread;
  const circles = [
    [121.47, 31.23, 0.01, 900],
    [0, 0, 0.1, 10_000],
    [179.99, -17, 0.5, 40_000],
    [-40, 82, 3, 200_000],
    [10, 5, 80, 20_100_000],
  ];
  const places = circles.flatMap(([x, y, spread], c) =>
    Array.from({ length: 300 }, (_, n) => [
      ((around(x, spread) + 540) % 360) - 180,
      around(y, spread),
      `${c}-${n}`,
    ]),
  );
  const { key, read } = await setOf(scene, places);
  for (const [longitude, latitude, , radiusM] of circles) {
    const search = [
      'FROMLONLAT',
      longitude,
      latitude,
      'BYRADIUS',
      21_000_000,
      'm',
      'ASC',
      'WITHDIST',
    ];
    const all = await scene.send(['GEOSEARCH', key, ...search]);
    const expected = all.filter(([, distance]) => distance <= radiusM);
    const items = [];
    await scrollAll(async (after) => {
      const page = await read({ longitude, latitude, radiusM, limit: 70, after });
      items.push(...page.items);
      return page;
    });
    expect(expected.length).toBeGreaterThan(100);
    expect(idsOf({ items })).toEqual(expected.map(([id]) => id));
    const errors = items.map(({ distanceM }, n) => Math.abs(distanceM - expected[n][1]));
    expect(Math.max(...errors)).toBeLessThan(0.001);
  }
});

testOn('cluster', 'tied places come once each, while others come and go', async (scene) => {
  // The two spots mirror each other, so their distances tie too.
  const ids = Array.from({ length: 200 }, (_, n) => ['é', 'Z', '𝒳', '\uffee'][n % 4] + n);
  const places = ids.map((id, n) => [n % 3 ? 0.01 : -0.01, 0.01, id]);
  const { key, read } = await setOf(scene, places);
  const seen = await scrollAll(async (after) => {
    const page = await read({ longitude: 0, latitude: 0, limit: 7, after });
    await scene.send(['ZREM', key, page.items.at(-1).id]);
    await scene.send(['GEOADD', key, 0.001, 0.001, `nearer-${after}`]);
    return page;
  });
  expect(seen).toEqual(ids.sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b))));
});

testOn('single', 'an empty set and a small radius give an empty page', async (scene) => {
  const { key, read } = await setOf(scene, [[121.48, 31.23, 7]]);
  const empty = { items: [], hasMore: false, nextCursor: undefined };
  expect(await read({ radiusM: 500 })).toEqual(empty);
  expect(idsOf(await read({ radiusM: Infinity, after: null }))).toEqual(['7']);
  await scene.send(['DEL', key]);
  expect(await read()).toEqual(empty);
});

testOn('single', 'bad input is refused with the cause', async (scene) => {
  const { key, read } = await setOf(scene, [[121.48, 31.23, 7]]);
  await expect(read({ longitude: 31.23, latitude: 121.47 })).rejects.toThrow(/swapped/);
  await expect(read({ latitude: 89 })).rejects.toThrow(/85.05112878, but is 89/);
  for (const bad of [{ longitude: '121' }, { radiusM: -1 }, { radiusM: undefined }, { after: 'x' }])
    await expect(read(bad)).rejects.toMatchObject({ argument: Object.keys(bad)[0] });
  await expect(read({ radius: 5 })).rejects.toMatchObject({ nearest: 'radiusM' });
  await scene.send(['SET', key, 'theirs']);
  await expect(read()).rejects.toMatchObject({ code: 'CORRUPT_DATA', key });
});

testOn('single', "places on the map's very edges are found once", async (scene) => {
  const NORTH = 85.05112878;
  const places = Array.from({ length: 100 }, (_, n) => [
    [180, n - 50, `east-${n}`],
    [180, -17 + (n % 50) * 2e-6, `close-${n}`],
    [n * 3.6 - 180, NORTH, `north-${n}`],
    [179.9, n - 50, `inside-${n}`],
  ]).flat();
  const { read } = await setOf(scene, [...places, [180, NORTH, 'corner']]);
  for (const [longitude, latitude] of [
    [180, -17],
    [-179.5, 20],
    [10, 84],
  ]) {
    const items = [];
    await scrollAll(async (after) => {
      const page = await read({ longitude, latitude, radiusM: Infinity, limit: 37, after });
      items.push(...page.items);
      return page;
    });
    expect([items.length, new Set(items.map(({ id }) => id)).size]).toEqual([401, 401]);
  }
  const [nearest] = (await read({ longitude: -180, latitude: 7, radiusM: 1 })).items;
  expect(nearest.id).toBe('east-57');
});
