import { testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { cacheOn, mustNotLoad, slowLoader, twoCaches, untilAwaited } from './support';

testOn(['single', 'cluster'], 'callers that share a load all keep their tags', async (scene) => {
  const cache = await cacheOn(scene);
  const lists = [[], ['x/"é'], ['y', 'z']];
  for (const tag of lists.flat()) {
    let loads = 0;
    // A caller that is still on its way when the load ends has a hit, and shares nothing.
    const load = async () => {
      const lease = (await scene.keys()).find((key) => key.includes('lease'));
      const stamps = () => scene.send(['HGET', lease, 'stamps']);
      await until(async () => JSON.parse(await stamps()).length === 1 + lists.flat().length);
      return ++loads;
    };
    await Promise.all(lists.map((tags) => cache.getOrLoad('a', load, { tags })));
    expect([loads, await cache.get('a')]).toEqual([1, 1]);
    await cache.deleteByTag(tag);
    expect(await cache.get('a'), tag).toBeUndefined();
  }
});

for (const when of ['during', 'after']) {
  testOn('single', `so does another process, for a deleteByTag ${when} the load`, async (scene) => {
    const [[one, other], loader] = [await twoCaches(scene), slowLoader()];
    const first = one.getOrLoad('a', loader, { tags: ['x'] });
    await loader.started;
    const second = other.getOrLoad('a', when === 'after' ? mustNotLoad : () => 'new', {
      tags: ['y'],
    });
    await untilAwaited(scene, 'a');
    if (when === 'during') await other.deleteByTag('y');
    loader.resolve('old');
    expect([await first, await second]).toEqual(['old', when === 'after' ? 'old' : 'new']);
    await other.deleteByTag('y');
    expect(await one.get('a')).toBeUndefined();
  });
}

testOn('single', 'callers with too many tags between them load apart', async (scene) => {
  const cache = await cacheOn(scene);
  const tagsOf = (stem) => Array.from({ length: 60 }, (_, n) => stem + n);
  const calls = ['x', 'y'].map((stem) => cache.getOrLoad('a', () => stem, { tags: tagsOf(stem) }));
  expect(await Promise.all(calls)).toEqual(['x', 'y']);
  await cache.deleteByTag('y59');
  expect(await cache.get('a')).toBeUndefined();
});
