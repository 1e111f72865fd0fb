import { setTimeout as sleep } from 'node:timers/promises';
import { testEverywhere, testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createRateLimiter } from '../src';
import { countAllowed, HOUR, keyOf, limiterBehindProxy, limiterOn, times } from './support';

testEverywhere('take, peek and reset', async (scene) => {
  const limiter = await limiterOn(scene);
  const usual = { limit: 3, windowMs: HOUR, retryAfterMs: 0, degraded: false, allowed: true };
  expect(await limiter.peek(7)).toEqual({ ...usual, remaining: 3, resetMs: 0 });
  expect(await scene.keys()).toEqual([]);
  expect(await limiter.take(7, { cost: 2 })).toEqual({ ...usual, remaining: 1, resetMs: HOUR });
  const refusal = await limiter.take('7', { cost: 2 });
  expect(refusal).toMatchObject({ allowed: false, remaining: 1 });
  expect(refusal.retryAfterMs / HOUR).toBeCloseTo(1, 1);
  expect(await limiter.take(7n)).toMatchObject({ allowed: true, remaining: 0 });
  expect(await limiter.peek(7)).toMatchObject({ allowed: false, remaining: 0 });
  await limiter.reset(7);
  expect(await limiter.take(7)).toMatchObject({ allowed: true, remaining: 2 });
  expect(scene.errors).toEqual([]);
});

async function shareLimits(scene) {
  const limiters = await times(3, () => limiterOn(scene, { limit: 50 }));
  const ids = ['a', 'Zoë {7}', '{', '%7B', 'a:b'];
  const results = await Promise.all(ids.map((id) => times(150, (n) => limiters[n % 3].take(id))));
  expect(results.map(countAllowed)).toEqual(ids.map(() => 50));
  expect(scene.errors).toEqual([]);
}
testEverywhere('clients share each limit, and ids share none', shareLimits);
testOnOwn('single', 'also on a server that refuses to cross slots', shareLimits, {
  isOneShard: true,
});

testEverywhere('no window has more than the limit, at any edge', async (scene) => {
  const [limit, windowMs] = [10, 200];
  const limiters = await times(2, () => limiterOn(scene, { limit, windowMs }));
  // A fixed window would start here, and let twice the limit through around its end.
  await limiters[0].take('a');
  await sleep(windowMs * 0.8);
  const allowed = [];
  await times(4, async (n) => {
    while (allowed.length < 4 * limit) {
      const start = performance.now();
      if ((await limiters[n % 2].take('a')).allowed) allowed.push([start, performance.now()]);
      else await sleep(2);
    }
  });
  const within = (from) => allowed.filter(([start, end]) => start >= from && end < from + windowMs);
  expect(Math.max(...allowed.map(([start]) => within(start).length))).toBeLessThanOrEqual(limit);
});

testEverywhere('a call after retryAfterMs is allowed', async (scene) => {
  const rules = [
    { limit: 3, windowMs: 30 },
    { limit: 5, windowMs: 110 },
  ];
  const limiter = await limiterOn(scene, { rules });
  for (let refusals = 0, n = 0; refusals < 10; n++) {
    const options = { cost: 1 + (n % 3) };
    const { allowed, retryAfterMs } = await limiter.take('a', options);
    if (allowed) continue;
    refusals++;
    await sleep(retryAfterMs);
    expect(await limiter.take('a', options)).toMatchObject({ allowed: true });
  }
});

testOn('single', 'rules are charged all or none, and the tightest is shown', async (scene) => {
  const [hourly, daily] = [
    { limit: 2, windowMs: HOUR },
    { limit: 5, windowMs: 24 * HOUR },
  ];
  const limiter = await limiterOn(scene, { rules: [daily, hourly] });
  expect(await times(4, () => limiter.take('a'))).toMatchObject([
    { allowed: true, remaining: 1, ...hourly },
    { allowed: true, remaining: 0, ...hourly },
    { allowed: false, ...hourly },
    { allowed: false, ...hourly },
  ]);
  expect(await limiter.peek('a', daily)).toMatchObject({ remaining: 3 });
});

testOn('single', "a call's own limits keep the counts of other windows", async (scene) => {
  const limiter = await limiterOn(scene);
  expect(countAllowed(await times(9, () => limiter.take('a')))).toBe(3);
  expect(countAllowed(await times(9, () => limiter.take('a', { limit: 5 })))).toBe(2);
  expect(await limiter.take('a', { windowMs: 1 })).toMatchObject({ allowed: true });
  expect(await scene.send(['PTTL', keyOf(scene, 'a')])).toBeGreaterThan(HOUR / 2);
  expect(await limiter.peek('a')).toMatchObject({ allowed: false, remaining: 0 });
  await limiter.reset('a');
  expect(await scene.keys()).toEqual([]);
});

testOn('single', "an id's memory is bounded, and expires", async (scene) => {
  const limiter = await limiterOn(scene, { limit: 1e15 - 1, windowMs: 200 });
  const bytesOf = (id) => scene.send(['STRLEN', keyOf(scene, id)]);
  for (const end = performance.now() + 600; performance.now() < end; ) {
    await times(20, () => limiter.take('busy', { cost: 1e9 }));
    expect(await bytesOf('busy')).toBeLessThanOrEqual(1 + 17 + 33 * 16);
  }
  await until(async () => (await scene.keys()).length === 0);
  await times(100, (n) => limiter.take('fickle', { windowMs: HOUR + n }));
  expect(await bytesOf('fickle')).toBe(1 + 16 * (17 + 16));
});

testOn('single', 'a flood from a refused id stays in the process', async (scene) => {
  const { limiter, proxy } = await limiterBehindProxy(scene);
  await limiter.take('a', { cost: 2 });
  await limiter.take('a', { cost: 2 });
  proxy.commands.length = 0;
  expect(countAllowed(await times(1000, (n) => limiter.take('a', { cost: 2 + (n % 2) })))).toBe(0);
  expect(proxy.count('rate-limit')).toBe(0);
  expect(await limiter.take('a', { cost: 2, limit: 4 })).toMatchObject({ allowed: true });

  await times(2, () => limiter.take('b', { cost: 2 }));
  expect(await limiter.take('b')).toMatchObject({ allowed: true });
});

testOn('single', 'a reset elsewhere is seen by peek, and only then by take', async (scene) => {
  const [limiter, other] = await times(2, () => limiterOn(scene));
  await times(4, () => limiter.take('a'));
  await other.reset('a');
  expect(await limiter.take('a')).toMatchObject({ allowed: false });
  expect(await limiter.peek('a')).toMatchObject({ allowed: true });
  expect(await limiter.take('a')).toMatchObject({ allowed: true });
});

testOn('single', 'a key that holds something else fails its call alone', async (scene) => {
  const limiter = await limiterOn(scene);
  await scene.send(['RPUSH', keyOf(scene, 'list'), 'x']);
  for (const [id, text] of Object.entries({ text: '17', empty: '', short: '\x01abc' }))
    await scene.send(['SET', keyOf(scene, id), text]);
  const ids = ['list', 'text', 'empty', 'short'];
  const corrupt = ids.map((id) => ({ reason: { code: 'CORRUPT_DATA', key: keyOf(scene, id) } }));
  expect(await Promise.allSettled([...ids, 'a'].map((id) => limiter.take(id)))).toMatchObject([
    ...corrupt,
    { value: { allowed: true, degraded: false } },
  ]);
  expect(await Promise.allSettled(ids.map((id) => limiter.reset(id)))).toMatchObject(corrupt);
  expect(await scene.send(['GET', keyOf(scene, 'text')])).toBe('17');
});

testOn('single', 'bad input is refused before any I/O', async (scene) => {
  const { limiter, proxy } = await limiterBehindProxy(scene);
  const client = await scene.connect();
  const rule = { limit: 1, windowMs: 1 };
  const create = async (options) => createRateLimiter(client, { name: 'n', ...options });
  const invalid = (argument) => ({ code: 'INVALID_ARGUMENT', argument });
  const unknown = (nearest) => ({ code: 'UNKNOWN_OPTION', nearest });
  for (const [call, error] of [
    ...[4, 0, 1.5, '1', null].map((cost) => [() => limiter.take('a', { cost }), invalid('cost')]),
    [() => limiter.take(undefined), invalid('id')],
    [() => limiter.take('a', 2), invalid('options')],
    [() => limiter.take('a', { waitMs: 1 }), { code: 'UNKNOWN_OPTION' }],
    [() => limiter.acquire('a', { wait: 1 }), unknown('waitMs')],
    [() => limiter.acquire('a', { waitMs: -1 }), invalid('waitMs')],
    [() => create({ limit: 1 }), invalid('windowMs')],
    [() => create({ ...rule, limit: 0 }), invalid('limit')],
    [() => create({ ...rule, rules: [rule] }), invalid('rules')],
    [() => create({ rules: [] }), invalid('rules')],
    [() => create({ rules: [rule, rule] }), invalid('rules')],
    [() => create({ rules: [{ limit: 1, window: 1 }] }), unknown('windowMs')],
    [() => create({ ...rule, whenUnavailable: 'open' }), invalid('whenUnavailable')],
    [() => create({ ...rule, durability: {} }), { code: 'UNKNOWN_OPTION' }],
    [() => limiter.close().then(() => limiter.take('a')), { code: 'CLOSED' }],
  ])
    await expect(call(), String(call)).rejects.toMatchObject(error);
  expect(proxy.count(/^EVAL/i)).toBe(0);
});
