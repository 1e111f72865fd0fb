import { loadFixture, testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { cacheOn, mustNotLoad } from './support';

const FILTER = 'cache:{shop}:bloom';
const BITS_OF_KEYS = { 7: [392, 931, 447], 用户: [35, 99, 164] };

// Format 1, as released. Add a fixture for a new format, and never change this one.
const FORMAT_1 = [
  ['SET', 'cache:{shop}:stamp', '00aa'],
  ['SET', 'cache:{shop}:tag:city:%7B7%7D', '00bb'],
  ['SET', 'cache:shop:{a:%7Bb%7D}', '1|9000000000000|0|["00aa"]\n[{"id":1},["BigInt","7"]]'],
  ['SET', 'cache:shop:{tagged}', '1|9000000000000|-1|["00aa",["city:{7}","00bb"]]\n["tagged"]'],
  ['SET', 'cache:shop:{plain}', '1|9000000000000|0|["00aa"]\n={"id":[7]}'],
  ['SET', 'cache:shop:{none}', '1|9000000000000|0|["00aa"]'],
  ['SET', 'cache:shop:{cleared}', '1|9000000000000|0|["00cc"]\n["cleared"]'],
  ['SET', 'cache:shop:{cooling}', '1|1700000000000|-1|["00aa"]\n["stale"]'],
  ['HSET', 'cache:shop:{cooling}:lease', 'failures', 3],
  ['PEXPIRE', 'cache:shop:{cooling}:lease', 600_000],
  ['HSET', 'cache:shop:{7}:lease', 'owner', 'old', 'stamps', '["00aa"]'],
  ['PEXPIRE', 'cache:shop:{7}:lease', 60_000],
  ['SET', FILTER, '1|1024|3|old|'.padEnd(64 + 128, '\0')],
  ...Object.values(BITS_OF_KEYS)
    .flat()
    .map((bit) => ['SETBIT', FILTER, 512 + bit, 1]),
];

testOn('cluster', 'keys in format 1 keep their meaning', async (scene) => {
  for (const [name, key, ...args] of FORMAT_1)
    await scene.send([name, scene.prefix + key, ...args]);
  const cache = await cacheOn(scene, { staleIfErrorMs: Infinity, bloom: { capacity: 9 } });
  const ids = ['a:{b}', 'plain', 'tagged', 'none', 'cleared', 'cooling', 8];
  expect(await cache.getOrLoadMany(ids, mustNotLoad)).toEqual([
    { id: 7n },
    { id: [7] },
    'tagged',
    undefined,
    undefined,
    'stale',
    undefined,
  ]);
  for (const id of Object.keys(BITS_OF_KEYS)) expect(await cache.getOrLoad(id, () => id)).toBe(id);
  expect(cache.stats()).toMatchObject({ hits: 4, filtered: 2, loads: 2 });
  await cache.deleteByTag('city:{7}');
  expect(await cache.get('tagged')).toBeUndefined();
  expect(scene.errors).toEqual([]);
});

// c81cbc2 stored the same. Never change a fixture: add one for a new format.
testOn('cluster', 'what fd3c894 stored opens whole', async (scene) => {
  await loadFixture(scene, import.meta.url, 'fd3c894');
  const cache = await cacheOn(scene, { name: 'Zoë {1}:a', bloom: { capacity: 9 } });
  expect(await cache.getOrLoadMany(['rich', 'plain', 'made up'], mustNotLoad)).toEqual([
    { name: 'Zoë', at: new Date(0), big: 2n ** 64n, tags: new Set(['用户']) },
    { price: 1 },
    undefined,
  ]);
  expect(await cache.getOrLoad('用户', () => 'in the filter')).toBe('in the filter');
  await cache.deleteByTag('city:{7}');
  expect([await cache.get('rich'), await cache.get('plain')]).toEqual([undefined, { price: 1 }]);
  expect(scene.errors).toEqual([]);
});
