import { once } from 'node:events';
import { testOn } from '@x/testkit/vitest';
import express from 'express';
import { expect, test } from 'vitest';
import { rateLimitHeaders, rateLimitMiddleware } from '../src';
import { limiterOn } from './support';

/** Serves the middlewares on Express, and gives a function that makes a request. */
async function serve(scene, ...middlewares) {
  const app = express()
    .use(...middlewares)
    .get('/', (_, response) => response.send('served'))
    .use((error, _request, response, _next) => response.status(500).send(error.message));
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  scene.defer(() => server.close().closeAllConnections());
  return async (query = '') => {
    const response = await fetch(`http://127.0.0.1:${server.address().port}/?${query}`);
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
  expect((await get('user=free')).ratelimit).toMatch(/, "3-in-3600s";a=1;/);
  expect((await get('user=free')).status).toBe(429);
});

testOn('single', 'a missing key or a failure never reaches the route', async (scene) => {
  const limiter = await limiterOn(scene);
  const key = ({ query }) => (query.fail ? Promise.reject() : query.user);
  const get = await serve(scene, rateLimitMiddleware(limiter, { key }));
  for (const query of ['', 'user=a&user=b', 'fail=1']) expect((await get(query)).status).toBe(500);
  expect(() => rateLimitMiddleware(limiter, {})).toThrow('key must be a function');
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
