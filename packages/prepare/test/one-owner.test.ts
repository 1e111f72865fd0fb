import { testEverywhere, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { z } from 'zod';
import { keyOf, namesOn } from './support';

testEverywhere('of many callers with an equal value, one wins', async (scene) => {
  const instances = await Promise.all([namesOn(scene), namesOn(scene)]);
  const asks = Array.from({ length: 20 }, (_, n) => instances[n % 2].prepare('{zoë}:1', 'same'));
  expect((await Promise.all(asks)).filter(Boolean)).toHaveLength(1);
  expect(await instances[0].get('{zoë}:1')).toBe('same');
});

testOn('single', 'a requestId wins again, until the key has another value', async (scene) => {
  const names = await namesOn(scene);
  const again = (value) => names.prepare('a', value, { requestId: 7 });
  await names.prepare('a', 'mine', { requestId: '7', ttlMs: 60_000 });
  expect([await again('mine'), await names.get('a')]).toEqual([true, 'mine']);
  expect(await scene.send(['PTTL', keyOf(scene, 'a')])).toBeGreaterThan(0);
  expect(await names.prepare('a', 'mine', { requestId: 8 })).toBe(false);
  await names.reprepare('a', 'mine', 'mine');
  expect([await again('mine'), await scene.send(['PTTL', keyOf(scene, 'a')])]).toEqual([true, -1]);
  await names.reprepare('a', 'mine', 'theirs');
  expect(await again('mine')).toBe(false);
});

testOn('single', 'a key with ttlMs frees itself', async (scene) => {
  const names = await namesOn(scene);
  await names.prepare('a', 0, { ttlMs: 20.5 });
  await until(() => names.prepare('a', false));
  expect(await names.get('a')).toBe(false);
});

testEverywhere('values are compared whatever the order of their fields', async (scene) => {
  const names = await namesOn(scene);
  const [value, reordered] = [
    { a: 1, b: { c: [1, 2], d: new Date(0) } },
    { b: { d: new Date(0), c: [1, 2] }, a: 1 },
  ];
  expect([await names.reprepare('a', value, 1), await names.rollback('a', 1)]).toEqual([
    false,
    false,
  ]);
  await names.prepare('a', value);
  expect(await names.reprepare('a', { ...value, a: '1' }, 2)).toBe(false);
  expect(await names.reprepare('a', reordered, reordered, { ttlMs: 60_000 })).toBe(true);
  expect(await names.rollback('a', { a: 1 })).toBe(false);
  expect(await names.rollback('a', value)).toBe(true);
  expect(await scene.keys()).toEqual([]);
});

testOn('single', 'of racing replacements, one wins', async (scene) => {
  const names = await namesOn(scene);
  await names.prepare('a', 'start');
  const won = await Promise.all([0, 1, 2, 3].map((n) => names.reprepare('a', 'start', n)));
  expect(won.filter(Boolean)).toHaveLength(1);
  expect(await names.get('a')).toBe(won.indexOf(true));
});

testEverywhere('a move takes the expiry along, and racing moves leave one key', async (scene) => {
  const names = await namesOn(scene);
  await Promise.all([names.prepare('a', 1, { ttlMs: 600_000 }), names.prepare('taken', 1)]);
  const refused = [names.move('a', 'b', 2), names.move('a', 'taken', 1), names.move('x', 'b', 1)];
  expect(await Promise.all(refused)).toEqual([false, false, false]);
  expect(await names.move('a', 'a', 1)).toBe(true);
  const targets = ['b', 'c', 'd'];
  const moved = await Promise.all(targets.map((to) => names.move('a', to, 1)));
  const winners = targets.filter((_, n) => moved[n]).map((to) => keyOf(scene, to));
  expect(await scene.keys()).toEqual([winners[0], keyOf(scene, 'taken')]);
  expect(winners).toHaveLength(1);
  expect(await scene.send(['PTTL', winners[0]])).toBeGreaterThan(500_000);
});

testOn('single', 'bad input and foreign keys are refused by name', async (scene) => {
  const names = await namesOn(scene);
  const checked = await namesOn(scene, { schema: z.string() });
  const calls = [
    ['key', names.prepare('', 1)],
    ['value', names.prepare('a', undefined)],
    ['value', names.prepare('a', new Map())],
    ['value', checked.prepare('a', 1)],
    ['ttlMs', names.prepare('a', 1, { ttlMs: 0 })],
    ['options', names.prepare('a', 1, 5000)],
    ['requestId', names.prepare('a', 1, { requestId: '' })],
    ['next', names.reprepare('a', 1)],
    ['to', names.move('a', null, 1)],
    ['work', names.withPrepared('a', 1)],
  ];
  expect(await Promise.allSettled(calls.map(([, call]) => call))).toMatchObject(
    calls.map(([argument]) => ({ reason: { code: 'INVALID_ARGUMENT', argument } })),
  );
  expect(await scene.keys()).toEqual([]);
  await scene.send(['HSET', keyOf(scene, 'hash'), 'their', 'field']);
  await scene.send(['SET', keyOf(scene, 'text'), 'theirs']);
  for (const key of ['hash', 'text']) {
    const corrupt = { code: 'CORRUPT_DATA', key: keyOf(scene, key) };
    await expect(names.prepare(key, 1)).rejects.toMatchObject(corrupt);
    await expect(names.rollback(key, 1)).rejects.toMatchObject(corrupt);
  }
});

// Format 1, as released. Add a fixture for a new format, and never change this one.
const FORMAT_1 = ['value', '{"id":7}', 'request', 'request:r1', 'revision', 'c0ffee'];

testOn('cluster', 'keys in format 1 keep their meaning', async (scene) => {
  await scene.send(['HSET', `${scene.prefix}prepare:a%3Ab:%7Bc%7D:d`, ...FORMAT_1]);
  const names = await namesOn(scene, { name: 'a:b' });
  expect(await names.get('{c}:d')).toEqual({ id: 7 });
  expect(await names.prepare('{c}:d', { id: 7 }, { requestId: 'r1' })).toBe(true);
  expect(await names.rollback('{c}:d', { id: 7 })).toBe(true);
});
