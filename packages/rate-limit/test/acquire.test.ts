import { testEverywhere, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { HOUR, keyOf, limiterBehindProxy, limiterOn, times } from './support';

const TIMEOUT = { code: 'RATE_LIMIT_TIMEOUT' };
const FOREVER = { waitMs: Infinity };

testEverywhere('waiters are paced, in order, whatever their cost', async (scene) => {
  const limiter = await limiterOn(scene, { limit: 4, windowMs: 80 });
  const [order, start] = [[], performance.now()];
  const costs = [3, 4, 1, 1, 4, 1, 2];
  await times(costs.length, async (n) => {
    await limiter.acquire('db', { cost: costs[n], ...FOREVER });
    order.push(n);
  });
  expect(order).toEqual([...costs.keys()]);
  expect(performance.now() - start).toBeGreaterThanOrEqual(4 * 80);
});

testOn('single', 'a burst that fits shares commands, and needs no waitMs', async (scene) => {
  const { limiter, proxy } = await limiterBehindProxy(scene, { limit: 200 });
  const outcomes = await times(210, () =>
    limiter.acquire('db', { waitMs: 0 }).then(
      () => 'ok',
      ({ code }) => code,
    ),
  );
  expect(outcomes).toEqual([...Array(200).fill('ok'), ...Array(10).fill(TIMEOUT.code)]);
  expect(proxy.count(/^EVALSHA/i)).toBeLessThan(15);
});

testOn('single', 'a turn that would come too late fails without the wait', async (scene) => {
  const limiter = await limiterOn(scene);
  await limiter.take('db', { cost: 3 });
  const waitMs = HOUR / 2;
  await expect(limiter.acquire('db', { waitMs })).rejects.toMatchObject({
    ...TIMEOUT,
    id: 'db',
    waitMs,
  });
});

testOn('single', 'a waiter that leaves is not charged, and lets the next in', async (scene) => {
  const limiter = await limiterOn(scene);
  await limiter.take('db');
  const controller = new AbortController();
  const large = limiter.acquire('db', { cost: 3, signal: controller.signal, ...FOREVER });
  const small = limiter.acquire('db', FOREVER);
  await expect(limiter.acquire('db', { waitMs: 20 })).rejects.toMatchObject(TIMEOUT);
  controller.abort('enough');
  await expect(large).rejects.toBe('enough');
  expect(await small).toMatchObject({ allowed: true, remaining: 1 });
  await expect(limiter.acquire('db', { signal: controller.signal })).rejects.toBe('enough');
});

testOn('single', 'a reset in this process wakes its waiters', async (scene) => {
  const limiter = await limiterOn(scene);
  await limiter.take('db', { cost: 3 });
  const waiting = limiter.acquire('db', FOREVER);
  await expect(limiter.acquire('db', { waitMs: 20 })).rejects.toMatchObject(TIMEOUT);
  await limiter.reset('db');
  expect(await waiting).toMatchObject({ remaining: 2 });
});

testOn('single', 'close and a corrupt key reject the waiters', async (scene) => {
  const limiter = await limiterOn(scene);
  await scene.send(['SET', keyOf(scene, 'bad'), 'x']);
  await limiter.take('db', { cost: 3 });
  const codes = [];
  for (const id of ['db', 'db', 'bad', 'bad'])
    limiter.acquire(id, FOREVER).catch(({ code }) => codes.push(code));
  await until(() => codes.length === 2);
  await limiter.close();
  await until(() => codes.length === 4);
  expect(codes).toEqual(['CORRUPT_DATA', 'CORRUPT_DATA', 'CLOSED', 'CLOSED']);
});

testOn('single', 'with Redis away, the process paces by itself', async (scene) => {
  const options = { limit: 1, windowMs: 50, commandTimeoutMs: 100 };
  const { limiter, proxy } = await limiterBehindProxy(scene, options);
  proxy.refuse();
  await limiter.peek('db');
  const start = performance.now();
  const results = await times(4, () => limiter.acquire('db'));
  expect(results).toMatchObject(Array(4).fill({ allowed: true, degraded: true }));
  expect(performance.now() - start).toBeGreaterThanOrEqual(3 * 50);
});
