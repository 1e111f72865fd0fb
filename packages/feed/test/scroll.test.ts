import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Deployment, Scene, seededRandom, testEverywhere, testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { scroll, scrollByOffset } from '../src';
import { collatingLocale } from './locale';
import { idsOf, scrollAll } from './support';

async function setOf(scene, name, scores) {
  const key = scene.prefix + name;
  await scene.send(['ZADD', key, ...Object.entries(scores).flatMap(([id, score]) => [score, id])]);
  return key;
}

testEverywhere('the cases that break the (minTime, offset) recipe', async (scene) => {
  const client = await scene.connect();
  const cases = [
    [{ a: 5, b: 5, c: 5, d: 5, z: 4 }, ['ZCARD'], 'dcbaz'],
    [{ x: 9, y: 8, z: 7 }, ['ZREM', 'y'], 'xyz'],
    [{ a: 5, b: 5, c: 5 }, ['ZREM', 'c'], 'cba'],
    [{ a: 5, b: 5, c: 5 }, ['ZADD', 5, 'd'], 'cba'],
  ];
  for (const [n, [scores, [change, ...args], expected]] of cases.entries()) {
    const key = await setOf(scene, n, scores);
    const seen = await scrollAll(async (after) => {
      if (after) await scene.send([change, key, ...args]);
      return scroll(client, key, { limit: 2, after });
    });
    expect(seen.join('')).toBe(expected);
  }
});

testOn(
  'single',
  'before gives the page next to the cursor, and an empty page echoes it',
  async (scene) => {
    const client = await scene.connect({ keyPrefix: scene.prefix });
    const key = await setOf(scene, 'set', { a: '-inf', b: -0.1 });
    const read = (options) => scroll(client, 'set', { limit: 2, ...options });
    const top = await read({ after: null, before: '' });
    expect(top).toMatchObject({ items: [{ score: -0.1 }, { score: -Infinity }], hasMore: false });
    const [{ cursor }] = top.items;
    expect(cursor).toMatch(/^[\w-]+$/);
    expect(await read({ before: cursor })).toEqual({
      items: [],
      hasMore: false,
      nextCursor: cursor,
    });
    await scene.send(['ZADD', key, 1, 'c', 2, 'd', 'inf', 'e']);
    const newer = await read({ before: cursor });
    expect([idsOf(newer), newer.hasMore]).toEqual([['d', 'c'], true]);
    expect(idsOf(await read({ before: newer.nextCursor }))).toEqual(['e']);
    expect(await scroll(client, 'none')).toEqual({
      items: [],
      hasMore: false,
      nextCursor: undefined,
    });
  },
);

const MEMBERS = [
  '',
  'a',
  'A',
  'b',
  'B',
  'a b',
  'ab',
  '_',
  'é',
  'Z',
  'z',
  '10',
  '9',
  '\uff5e',
  '😀',
  '"\\/\n',
  '\0',
];
const SCORES = [-Infinity, -1.5, 0, 5e-324, 0.1 + 0.2, 5, 5, 5, 5, 2 ** 53, 1e300, Infinity];

/** Each page must be the next items of a plain sorted array, while the set changes at random. */
async function checkAgainstModel(scene, seed) {
  const [client, below, key, model] = [
    await scene.connect(),
    seededRandom(seed),
    scene.prefix + seed,
    new Map(),
  ];
  const compare = (a, b) =>
    a.score === b.score
      ? Buffer.from(a.id).compare(Buffer.from(b.id))
      : Math.sign(a.score - b.score);
  const seen = [];
  for (let round = 0; round < 150; round++) {
    const [id, score] = [MEMBERS[below(MEMBERS.length)], SCORES[below(SCORES.length)]];
    const isAdded = below(3) > 0;
    await scene.send(
      isAdded ? ['ZADD', key, String(score).replace('Infinity', 'inf'), id] : ['ZREM', key, id],
    );
    if (isAdded) model.set(id, score);
    else model.delete(id);
    const [order, side, limit] = [
      ['asc', 'desc'][below(2)],
      ['after', 'before'][below(2)],
      1 + below(4),
    ];
    const from = seen[below(seen.length + 1)];
    const sign = order === 'asc' ? 1 : -1;
    const isBack = from && side === 'before';
    const beyond = [...model]
      .map(([id, score]) => ({ id, score }))
      .filter((item) => !from || compare(item, from) * sign * (isBack ? -1 : 1) > 0)
      .sort((a, b) => compare(a, b) * sign);
    const page = await scroll(client, key, { order, limit, [side]: from?.cursor });
    const items = isBack ? beyond.slice(-limit) : beyond.slice(0, limit);
    expect(page).toMatchObject({ items, hasMore: beyond.length > limit });
    expect(page.nextCursor).toBe(page.items.at(isBack ? 0 : -1)?.cursor ?? from?.cursor);
    seen.push(...page.items);
  }
}

testOn('single', 'pages agree with a model', async (scene) => {
  for (const seed of [1, 2]) await checkAgainstModel(scene, seed);
});

testOn(
  'single',
  'pages agree with a model in a locale that does not sort by bytes',
  async (outer) => {
    const folder = mkdtempSync(join(tmpdir(), 'x-redis-locale-'));
    outer.defer(() => rmSync(folder, { recursive: true }));
    const deployment = await Deployment.start('single', { env: collatingLocale(folder) });
    outer.defer(() => deployment.stop());
    expect(await deployment.primary.send('EVAL', "return 'a' < 'B'", 0)).toBe(1);
    await checkAgainstModel(outer.use(new Scene(deployment.address)), 3);
  },
);

testOn('cluster', 'scrollByOffset gets through a run of ties', async (scene) => {
  const [client, key] = [
    await scene.connect(),
    await setOf(scene, 'set', { a: 5, b: 5, c: 5, d: 5, e: 5, z: 4 }),
  ];
  const pages = [];
  for (
    let last = {};
    last.items?.length !== 0;
    pages.push([idsOf(last).join(''), last.minTime, last.offset])
  ) {
    last = await scrollByOffset(client, key, { max: last.minTime, offset: last.offset, limit: 2 });
  }
  expect(pages).toEqual([
    ['ed', 5, 2],
    ['cb', 5, 4],
    ['az', 4, 1],
    ['', 4, 1],
  ]);
});

testOn('single', 'bad cursors, limits and keys are refused', async (scene) => {
  const [client, key] = [await scene.connect(), await setOf(scene, 'set', { member: 1 })];
  const { nextCursor } = await scroll(client, key);
  const forged = (text) => Buffer.from(text).toString('base64url');
  for (const after of [
    'x',
    7,
    nextCursor.slice(0, -2),
    `${nextCursor}!`,
    forged('1 NaN a\n'),
    forged('1 (1 a\n'),
  ]) {
    await expect(scroll(client, key, { after })).rejects.toMatchObject({
      code: 'INVALID_CURSOR',
      argument: 'after',
    });
  }
  for (const options of [
    { limit: 1001 },
    { limit: '20' },
    { order: 'up' },
    { after: nextCursor, before: nextCursor },
  ]) {
    await expect(scroll(client, key, options)).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' });
  }
  await scene.send(['SET', `${key}2`, 'theirs']);
  expect(
    await Promise.allSettled([scroll(client, `${key}2`), scroll(client, key), scroll({}, key)]),
  ).toMatchObject([
    { reason: { code: 'CORRUPT_DATA', key: `${key}2` } },
    { value: { items: [{ id: 'member' }] } },
    { reason: { code: 'UNSUPPORTED_CLIENT' } },
  ]);
});
