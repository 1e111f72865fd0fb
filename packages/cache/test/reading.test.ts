import { tracingChannel } from 'node:diagnostics_channel';
import { testOn, until } from '@x/testkit/vitest';
import { expect, vi } from 'vitest';
import { z } from 'zod';
import {
  cacheBehindProxy,
  cacheOf,
  cacheOn,
  entryKey,
  mustNotLoad,
  slowLoader,
  twoCaches,
  untilAwaited,
} from './support';

testOn(
  'single',
  'a hit and a miss give equal values of equal types, a copy each',
  async (scene) => {
    const [cache, other] = await twoCaches(scene);
    class Money {
      toJSON = () => '7 EUR';
    }
    const plain = {
      at: new Date(5),
      id: 7n,
      tags: new Map([['a', new Set([1])]]),
      raw: Buffer.from('é\n'),
    };
    const loader = () => ({ ...plain, price: new Money() });
    const values = await Promise.all([cache.getOrLoad(7, loader), cache.getOrLoad('7', loader)]);
    values.push(await other.getOrLoad(7n, mustNotLoad), await other.get(7));
    for (const value of values) expect(value).toStrictEqual({ ...plain, price: '7 EUR' });
    expect(new Set(values).size).toBe(4);
    expect(cache.stats()).toMatchObject({ misses: 2, hits: 0, loads: 1 });
    expect(other.stats()).toMatchObject({ misses: 0, hits: 2, loads: 0 });
  },
);

testOn('cluster', 'any text is a key, a tag or a name, and they never collide', async (scene) => {
  const client = await scene.connect();
  const texts = ['a', 'a:{b}', 'a}:lease', '{}', '%7B', '用户\n😀', 'stamp', '"]|'];
  const caches = texts.map((name) => cacheOf(scene, client, { name }));
  const everyPair = (act) =>
    Promise.all(caches.map((cache, n) => Promise.all(texts.map((text) => act(cache, text, n)))));
  await everyPair((cache, text, n) => cache.getOrLoad(text, () => `${n}${text}`, { tags: [text] }));
  await Promise.all(caches.map((cache, n) => cache.deleteByTag(texts[n])));
  expect(await everyPair((cache, text) => cache.get(text))).toEqual(
    texts.map((own, n) => texts.map((text) => (text === own ? undefined : `${n}${text}`))),
  );
  expect(scene.errors).toEqual([]);
});

testOn(
  'single',
  'the hits of one tick are one MGET, and two if tagged',
  async (scene) => {
    const { cache, proxy } = await cacheBehindProxy(scene);
    await Promise.all([
      cache.set(1, 'a'),
      cache.set(2, 'b'),
      cache.set(3, 'c', { tags: ['x', 'y'] }),
    ]);
    const commandsFor = async (ids) => {
      proxy.commands.length = 0;
      await Promise.all(ids.map((id) => cache.getOrLoad(id, mustNotLoad)));
      return proxy.commands.map(([name, ...keys]) => `${name} ${keys.length}`);
    };
    expect(await commandsFor([1, 2, 1, 2])).toEqual(['MGET 3']);
    expect(await commandsFor([1, 3, 3])).toEqual(['MGET 3', 'MGET 3']);
  },
  { isUnsharded: true },
);

testOn('cluster', 'getOrLoadMany loads only what nobody has or is loading', async (scene) => {
  const [cache, other] = await twoCaches(scene);
  await cache.set(1, { n: 1 });
  const slow = slowLoader();
  const theirs = other.getOrLoad(2, slow);
  await slow.started;
  const loader = vi.fn(
    () =>
      new Map([
        ['3', { n: 3 }],
        [5n, { n: 5 }],
        [9, { n: 9 }],
      ]),
  );
  const ours = cache.getOrLoadMany([3, 2, 1, 4, 3, 5], loader);
  await untilAwaited(scene, 2);
  slow.resolve({ n: 2 });
  const [values] = await Promise.all([ours, theirs]);
  expect(values.map((value) => value?.n)).toEqual([3, 2, 1, undefined, 3, 5]);
  expect(values[0]).not.toBe(values[4]);
  expect(loader.mock.calls.map(([missing]) => missing)).toEqual([[3, 4, 5]]);
  expect(await other.getOrLoadMany([4, 5], mustNotLoad)).toEqual([undefined, { n: 5 }]);
  expect(await other.getOrLoadMany([], mustNotLoad)).toEqual([]);
  expect(await other.get(9)).toBeUndefined();
});

testOn(
  'single',
  'an entry that no longer decodes is a reported miss, and is replaced',
  async (scene) => {
    const old = await cacheOn(scene);
    const schema = z.object({ n: z.string().transform(async (text) => Number(text)) });
    const cache = await cacheOn(scene, { schema });
    await Promise.all([old.set('shape', { m: 1 }), old.set('cut', { n: '1' })]);
    await scene.send(['APPEND', entryKey(scene, 'cut'), '}']);
    await scene.send(['SET', entryKey(scene, 'junk'), 'junk']);
    await scene.send(['SET', entryKey(scene, 'stamps'), '1|5|0|[oops\n[1]']);
    const keys = ['shape', 'cut', 'junk', 'stamps'];
    const readAll = (loader) =>
      Promise.all([...keys, ...keys].map((key) => cache.getOrLoad(key, loader)));
    expect(await readAll(() => ({ n: '2' }))).toEqual(Array(8).fill({ n: 2 }));
    expect(await readAll(mustNotLoad)).toEqual(Array(8).fill({ n: 2 }));
    expect(scene.errors.map(({ code, key }) => [code, key]).sort()).toEqual(
      keys.map((key) => ['BAD_ENTRY', entryKey(scene, key)]).sort(),
    );
  },
);

testOn('single', 'TTLs are spread below ttlMs, and a call can set its own', async (scene) => {
  const [cache, exact] = [await cacheOn(scene), await cacheOn(scene, { jitter: 0 })];
  const ids = Array.from({ length: 100 }, (_, id) => id);
  const ttlMs = 1e9;
  await cache.getOrLoadMany(ids, () => new Map(ids.map((id) => [id, id])), { ttlMs });
  await exact.set('exact', 1, { ttlMs });
  const shareOf = async (id) => (await scene.send(['PTTL', entryKey(scene, id)])) / ttlMs;
  const shares = await Promise.all(ids.map(shareOf));
  expect(Math.min(...shares)).toSatisfy((least) => least > 0.899 && least < 0.93);
  expect(Math.max(...shares)).toSatisfy((most) => most > 0.97 && most <= 1);
  expect(await shareOf('exact')).toBeCloseTo(1, 3);
  await cache.set('brief', 1, { ttlMs: 20 });
  await until(async () => (await cache.get('brief')) === undefined);
});

testOn('single', 'operations are traced, without their values', async (scene) => {
  const cache = await cacheOn(scene, { name: scene.prefix });
  const seen = [];
  const { asyncEnd } = tracingChannel('x-redis:cache');
  const record = (context) => context.name === scene.prefix && seen.push(context);
  asyncEnd.subscribe(record);
  scene.defer(() => asyncEnd.unsubscribe(record));
  await cache.set('a', 'secret');
  expect(await cache.getOrLoad('a', mustNotLoad)).toBe('secret');
  expect(seen.map(({ operation }) => operation)).toEqual(['set', 'getOrLoad']);
  expect(JSON.stringify(seen)).not.toContain('secret');
});

testOn('single', 'what JSON would change comes back as it went in', async (scene) => {
  const cache = await cacheOn(scene);
  const shared = { n: 1 };
  const members = [-0, NaN, Infinity, undefined, new Array(2), '\ud83d', null, Object.create(null)];
  for (const [id, member] of members.entries()) {
    const value = await cache.getOrLoad(id, () => ({ list: [member], member }));
    expect(value).toStrictEqual({ list: [member], member });
    expect(Object.getPrototypeOf(value.member ?? 0)).toBe(Object.getPrototypeOf(member ?? 0));
  }
  const [first, second] = await cache.getOrLoad('twice', () => [shared, shared]);
  expect(first).toBe(second);
  await expect(cache.set('refused', { [Symbol('a')]: 1 })).rejects.toMatchObject({
    argument: 'value',
  });
});
