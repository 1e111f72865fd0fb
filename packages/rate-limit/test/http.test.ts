import { once } from 'node:events';
import { testOn, until } from '@x/testkit/vitest';
import express from 'express';
import { expect, test } from 'vitest';
import { addressKey, rateLimitHeaders, rateLimitMiddleware } from '../src';
import { limiterOn } from './support';

/** Serves the middlewares on Express, and gives a function that makes a request. */
async function serve(scene, ...middlewares) {
  const app = express()
    .set('trust proxy', 1)
    .use(...middlewares)
    .get('/', (_, response) => response.send('served'))
    .use((error, _request, response, _next) => response.status(500).send(error.message));
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  scene.defer(() => server.close().closeAllConnections());
  return async (query = '', sent = {}) => {
    const response = await fetch(`http://127.0.0.1:${server.address().port}/?${query}`, {
      headers: sent,
    });
    const headers = Object.fromEntries(response.headers);
    return { status: response.status, body: await response.text(), ...headers };
  };
}

testOn('single', 'Express answers 429 with the headers, and skips the route', async (scene) => {
  const limiter = await limiterOn(scene, { limit: 1 });
  const get = await serve(scene, rateLimitMiddleware(limiter, { key: (request) => request.ip }));
  const first = await get();
  expect(first).toMatchObject({
    body: 'served',
    ratelimit: '"1-in-3600s";a=0;w=3600;r=0;t=3600',
    'ratelimit-policy': '"1-in-3600s";q=1;w=3600',
  });
  expect(first).not.toHaveProperty('retry-after');
  expect(await get()).toMatchObject({
    status: 429,
    body: 'Too many requests',
    'retry-after': expect.stringMatching(/^3[56]\d\d$/),
  });
});

testOn('single', 'a request brings its cost and limits, and limiters stack', async (scene) => {
  const [byPlan, byAddress] = [await limiterOn(scene), await limiterOn(scene, { name: 'address' })];
  const get = await serve(
    scene,
    rateLimitMiddleware(byAddress, { key: ({ ip }) => ip }),
    rateLimitMiddleware(byPlan, {
      key: async ({ query }) => query.user,
      cost: () => 2,
      limits: async ({ query }) => (query.user === 'pro' ? { limit: 10 } : undefined),
    }),
  );
  expect((await get('user=pro')).ratelimit).toMatch(/^"3-in-3600s";a=2;.*, "10-in-3600s";a=8;/);
  expect((await get('user=free')).ratelimit).toMatch(/, "3-in-3600s-2";a=1;/);
  expect((await get('user=free')).status).toBe(429);
});

testOn('single', 'a missing key or a failure never reaches the route', async (scene) => {
  const limiter = await limiterOn(scene);
  const key = ({ query }) => (query.fail ? Promise.reject() : query.user);
  const get = await serve(scene, rateLimitMiddleware(limiter, { key }));
  for (const query of ['', 'user=a&user=b', 'fail=1']) expect((await get(query)).status).toBe(500);
  expect(() => rateLimitMiddleware(limiter, { key: 'ip' })).toThrow('key must be a function');
  expect(() => rateLimitMiddleware(limiter, { keyGenerator: key })).toThrow('nearest is "key"');
});

test('headers round up to whole seconds', () => {
  const result = { limit: 5, windowMs: 500, remaining: 1, resetMs: 1, retryAfterMs: 1001 };
  expect(rateLimitHeaders({ ...result, allowed: false, degraded: false })).toEqual({
    RateLimit: '"5-in-0.5s";a=1;w=1;r=1;t=1',
    'RateLimit-Policy': '"5-in-0.5s";q=5;w=1',
    'Retry-After': '2',
  });
});

for (const [how, options] of [
  ['by default', undefined],
  ['as its key', { key: ({ ip }) => ip }],
]) {
  testOn('single', `a client's address is counted without its port, ${how}`, async (scene) => {
    const get = await serve(scene, rateLimitMiddleware(await limiterOn(scene), options));
    for (const addressOf of [(n) => `192.0.2.1:5000${n}`, (n) => `[2001:db8:0:${n}::${n}]:80`]) {
      const statuses = [];
      for (let n = 0; n < 5; n++)
        statuses.push((await get('', { 'X-Forwarded-For': addressOf(n) })).status);
      expect(statuses).toEqual([200, 200, 200, 429, 429]);
    }
  });
}

test.for([
  ['192.0.2.1', '192.0.2.1'],
  ['::ffff:192.0.2.1', '192.0.2.1'],
  ['[::FFFF:c000:201]:50000', '192.0.2.1'],
  ['64:ff9b::192.0.2.1', '192.0.2.1'],
  ['64:ff9b::c000:202', '192.0.2.2'],
  ['2001:DB8:1:2ff:3:4:5:6', '2001:db8:1:200::/56'],
  ['2001:db8::1:50000', '2001:db8:0:0::/56'],
  ['fe80::1%eth0', 'fe80:0:0:0::/56'],
  ['::', '0:0:0:0::/56'],
  ['unknown', 'unknown'],
])('the key of %s is %s', ([address, key]) => expect(addressKey(address)).toBe(key));

testOn('single', 'a request that a timeout has answered is left alone', async (scene) => {
  const [limiter, passedOn] = [await limiterOn(scene), []];
  const key = ({ res, query }) => {
    res.status(503).send('late');
    return query.fail ? Promise.reject(new Error('no')) : 'a';
  };
  const middleware = rateLimitMiddleware(limiter, { key });
  const get = await serve(scene, (request, response) =>
    middleware(request, response, (error) => passedOn.push(error)),
  );
  for (const query of ['fail=1', '']) expect((await get(query)).status).toBe(503);
  await until(async () => (await limiter.peek('a')).remaining === 2);
  expect(passedOn).toEqual([]);
});

testOn('single', 'limiters with the same rule have different policy names', async (scene) => {
  const limiters = [await limiterOn(scene), await limiterOn(scene, { name: 'other' })];
  const get = await serve(scene, ...limiters.map((limiter) => rateLimitMiddleware(limiter)));
  const policies = '"3-in-3600s";q=3;w=3600, "3-in-3600s-2";q=3;w=3600';
  expect((await get())['ratelimit-policy']).toBe(policies);
  const results = await Promise.all(limiters.map((limiter) => limiter.take('a')));
  expect(rateLimitHeaders(results)['RateLimit-Policy']).toBe(policies);
});
