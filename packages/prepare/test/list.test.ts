import { testEverywhere, testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { namesBehindProxy, namesOn } from './support';

async function sorted(listing) {
  const all = new Map();
  for await (const each of listing) all.set(each.key, each);
  return [...all.keys()].sort().map((key) => all.get(key));
}

testEverywhere('a listing has every key of its name, and no other', async (scene) => {
  const [names, other] = await Promise.all(
    ['us*r', 'user'].map((name) => namesOn(scene, { name })),
  );
  const keys = Array.from({ length: 100 }, (_, n) => `n${n}`).sort();
  await Promise.all([other.prepare('theirs', 0), ...keys.map((key) => names.prepare(key, key))]);
  const odd = '[Zoë]* {%7B}:';
  await names.prepare(odd, { id: 1 }, { ttlMs: 600_000, requestId: 7 });
  const found = { key: odd, value: { id: 1 }, ttlMs: expect.closeTo(600_000, -5), requestId: '7' };
  expect(await sorted(names.list())).toEqual([found, ...keys.map((key) => ({ key, value: key }))]);
  expect(await sorted(names.list({ prefix: '[Zoë]* {' }))).toEqual([found]);
});

testOn('single', 'a listing that is cut off fails, and does not look whole', async (scene) => {
  const { names, proxy } = await namesBehindProxy(scene);
  await names.prepare('zoë', 1);
  const dropped = proxy.dropReply(/^SCAN /i);
  await expect(sorted(names.list())).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  await dropped;
  await names.close();
  await expect(sorted(names.list())).rejects.toMatchObject({ code: 'CLOSED' });
});
