import { runInNewContext } from 'node:vm';
import { aborted, deferred, testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { cacheOn, slowLoader, twoCaches, untilLocal } from './support';

testOn('single', 'foreign Dates and __proto__ fields come back on every path', async (scene) => {
  const json = () => JSON.parse('{"__proto__":{"admin":true},"list":[{"__proto__":1}]}');
  const values = [
    [json(), json()],
    [{ at: runInNewContext('new Date(5)') }, { at: new Date(5) }],
    [runInNewContext('({ at: [new Date(5)] })'), { at: [new Date(5)] }],
    [Object.assign(json(), { at: new Date(5) }), Object.assign(json(), { at: new Date(5) })],
  ];
  for (const [name, local] of Object.entries({
    none: undefined,
    copy: {},
    share: { share: true },
  })) {
    const [cache, other] = await twoCaches(scene, { name, local });
    for (const [id, [given, expected]] of values.entries()) {
      await cache.set(`set${id}`, given);
      const found = [await cache.getOrLoad(id, () => given), await other.get(`set${id}`)];
      if (local) await untilLocal(other, id);
      for (const value of [...found, await other.get(id)]) {
        expect(Object.entries(value)).toEqual(Object.entries(expected));
        expect(JSON.stringify(value)).toBe(JSON.stringify(expected));
        expect(Object.getPrototypeOf(value)).toBe(Object.prototype);
      }
    }
  }
  expect(scene.errors).toEqual([]);
});

testOn(
  'single',
  "another realm's Map is a loader's result, and is frozen inside",
  async (scene) => {
    const codec = { stringify: String, parse: runInNewContext('() => [new Map([[1, {}]]), /a/g]') };
    const cache = await cacheOn(scene, { codec, local: { share: true } });
    const [[map, pattern]] = await cache.getOrLoadMany(
      [1],
      runInNewContext('() => new Map([[1, 1]])'),
    );
    expect([Object.isFrozen(map.get(1)), pattern.test('a')]).toEqual([true, true]);
  },
);

testOn('single', "a loader's context keeps its signal when spread", async (scene) => {
  const cache = await cacheOn(scene);
  const hasSignal = (context) => ({ ...context }).signal instanceof AbortSignal;
  expect(await cache.getOrLoad('a', hasSignal)).toBe(true);
  const many = (_, context) => new Map([['b', hasSignal(context)]]);
  expect(await cache.getOrLoadMany(['b'], many)).toEqual([true]);
});

testOn('single', 'a second close with an earlier deadline counts', async (scene) => {
  const [cache, loader, closed] = [await cacheOn(scene), slowLoader(), deferred()];
  const call = cache.getOrLoad('a', loader).catch((error) => error);
  const signal = await loader.started;
  void cache.close({ drainMs: Infinity }).then(closed.resolve);
  await Promise.all([cache.close({ drainMs: 0 }), closed.promise]);
  expect([await aborted(signal), await call]).toMatchObject([
    { code: 'CLOSED' },
    { code: 'CLOSED' },
  ]);
});
