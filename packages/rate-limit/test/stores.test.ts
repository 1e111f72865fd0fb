import 'reflect-metadata';
import { once } from 'node:events';
import fastifyRateLimit from '@fastify/rate-limit';
import { Controller, Get, Module } from '@nestjs/common';
import { APP_GUARD, NestFactory } from '@nestjs/core';
import { ThrottlerGuard, ThrottlerModule } from '@nestjs/throttler';
import { testOn, until } from '@x/testkit/vitest';
import express from 'express';
import { rateLimit } from 'express-rate-limit';
import Fastify from 'fastify';
import { expect } from 'vitest';
import { rateLimitMiddleware } from '../src';
import { createExpressStore } from '../src/stores/express';
import { createFastifyStore } from '../src/stores/fastify';
import { createThrottlerStorage } from '../src/stores/nestjs';
import { HOUR, limiterOn, limiterWith } from './support';

const patient = (scene) => ({
  ...scene.options,
  answerTimeoutMs: 20_000,
  commandTimeoutMs: 20_000,
});

function getterOf(scene, server) {
  scene.defer(() => server.close().closeAllConnections());
  return async (path = '/') => {
    const response = await fetch(`http://127.0.0.1:${server.address().port}${path}`);
    return {
      status: response.status,
      text: await response.text(),
      ...Object.fromEntries(response.headers),
    };
  };
}

async function onExpress(scene, middleware) {
  const server = express()
    .use(middleware)
    .use((request, response) => response.status(request.path === '/bad' ? 401 : 200).end())
    .use((error, _request, response, _next) => response.status(500).send(error.message))
    .listen(0, '127.0.0.1');
  await once(server, 'listening');
  return getterOf(scene, server);
}

async function onNest(scene, storage, throttler) {
  class Home {
    get() {}
  }
  Get()(Home.prototype, 'get', Object.getOwnPropertyDescriptor(Home.prototype, 'get'));
  Controller()(Home);
  class App {}
  Module({
    imports: [ThrottlerModule.forRoot({ throttlers: [throttler], storage })],
    controllers: [Home],
    providers: [{ provide: APP_GUARD, useClass: ThrottlerGuard }],
  })(App);
  const app = await NestFactory.create(App, { logger: false });
  scene.defer(() => app.close());
  return getterOf(scene, await app.listen(0, '127.0.0.1'));
}

async function onFastify(scene, settings, addRoutes = () => undefined) {
  const app = Fastify();
  await app.register(fastifyRateLimit, settings);
  app.get('/', async () => '');
  addRoutes(app);
  await app.listen({ port: 0, host: '127.0.0.1' });
  return getterOf(scene, app.server);
}

const APPS = {
  'express-rate-limit': (scene, client, options, limit) =>
    onExpress(
      scene,
      rateLimit({
        limit,
        windowMs: HOUR,
        validate: { limit: false },
        store: scene.use(createExpressStore(client, options)),
      }),
    ),
  '@nestjs/throttler': (scene, client, options, limit) =>
    onNest(scene, createThrottlerStorage(client, options), { limit, ttl: HOUR }),
  '@fastify/rate-limit': (scene, client, options, max) =>
    onFastify(scene, {
      max,
      timeWindow: HOUR,
      store: scene.use(createFastifyStore(client, options)),
    }),
};

async function statusesOf(get, ...paths) {
  const statuses = [];
  for (const path of paths) statuses.push((await get(path)).status);
  return statuses;
}

for (const [name, open] of Object.entries(APPS)) {
  testOn(['single', 'cluster'], `${name} keeps one limit over two processes`, async (scene) => {
    const [one, other] = [
      await open(scene, await scene.connect(), patient(scene), 3),
      await open(scene, await scene.connect(), patient(scene), 3),
    ];
    expect(await one()).toMatchObject({ status: 200, 'x-ratelimit-remaining': '2' });
    const answers = await Promise.all([one(), other(), one(), other(), one(), other()]);
    expect(answers.filter(({ status }) => status === 200)).toHaveLength(2);
    expect(await other()).toMatchObject({
      status: 429,
      'retry-after': expect.stringMatching(/^3[56]\d\d$/),
    });
  });

  testOn(
    'single',
    `${name} keeps its limit in an outage, and takes a limit of 0`,
    async (scene) => {
      const { client, proxy } = await scene.connectThroughProxy();
      const get = await open(scene, client, scene.options, 2);
      proxy.refuse();
      expect(await statusesOf(get, '/', '/', '/')).toEqual([200, 200, 429]);
      expect(await statusesOf(await open(scene, client, scene.options, 0), '/')).toEqual([429]);
    },
  );
}

async function skipping(scene, skip) {
  const store = scene.use(createExpressStore(await scene.connect(), patient(scene)));
  const [{ decrement }, decrements] = [store, []];
  store.decrement = (key) => decrements[decrements.push(decrement(key)) - 1];
  const limiter = rateLimit({
    limit: 2,
    windowMs: HOUR,
    store,
    [skip]: true,
    keyGenerator: () => 'ann',
  });
  const get = await onExpress(scene, limiter);
  // The library takes a request back only after it has answered.
  async function getAndSettle(path) {
    const [before, answer] = [decrements.length, await get(path)];
    if (answer.status < 400 === (skip === 'skipSuccessfulRequests'))
      await until(() => decrements.length > before);
    await Promise.all(decrements);
    return answer;
  }
  return { limiter, get: getAndSettle };
}

testOn('single', 'skipSuccessfulRequests counts only failures, until resetKey', async (scene) => {
  const { get, limiter } = await skipping(scene, 'skipSuccessfulRequests');
  expect(await statusesOf(get, '/', '/', '/bad', '/', '/bad', '/')).toEqual([
    200, 200, 401, 200, 401, 429,
  ]);
  expect((await limiter.getKey('ann')).totalHits).toBe(2);
  await limiter.resetKey('ann');
  expect(await statusesOf(get, '/')).toEqual([200]);
});

testOn('single', 'skipFailedRequests refunds a failure, but not a 429', async (scene) => {
  const { get } = await skipping(scene, 'skipFailedRequests');
  expect(await statusesOf(get, '/bad', '/bad', '/', '/', '/', '/', '/')).toEqual([
    401, 401, 200, 200, 429, 429, 429,
  ]);
});

testOn('single', 'a limit that varies is refused by name', async (scene) => {
  const store = scene.use(createExpressStore(await scene.connect(), patient(scene)));
  const logger = { error() {}, warn() {} };
  const get = await onExpress(scene, rateLimit({ limit: () => 5, store, logger }));
  expect(await get()).toMatchObject({
    status: 500,
    text: expect.stringMatching(/^limit must be a number/),
  });
});

testOn('single', 'blockDuration outlasts the window, in every process', async (scene) => {
  const throttler = { limit: 1, ttl: 300, blockDuration: HOUR };
  const open = async () =>
    onNest(scene, createThrottlerStorage(await scene.connect(), patient(scene)), throttler);
  const [one, other] = [await open(), await open()];
  await until(async () => (await Promise.all([one(), one()])).some(({ status }) => status === 429));
  await until(async () => (await scene.keys()).length === 1);
  expect(await other()).toMatchObject({
    status: 429,
    'retry-after': expect.stringMatching(/^3[56]\d\d$/),
  });
});

testOn('single', 'a blockDuration ends, and requests during it are not charged', async (scene) => {
  const storage = scene.use(createThrottlerStorage(await scene.connect(), patient(scene)));
  const increment = (limit) => storage.increment('k'.repeat(5000), HOUR, limit, 500, 'default');
  await increment(1);
  expect((await increment(1)).isBlocked).toBe(true);
  const first = await until(async () => {
    const answer = await increment(1000);
    return !answer.isBlocked && answer;
  });
  expect(first.totalHits).toBe(2);
});

testOn('single', 'Fastify counts a route or a group apart, reads and refunds', async (scene) => {
  const store = scene.use(createFastifyStore(await scene.connect(), patient(scene)));
  const get = await onFastify(scene, { store, max: 1, timeWindow: HOUR }, (app) => {
    for (const [path, groupId] of [['/a'], ['/b', 'g'], ['/c', 'g']])
      app.get(path, { config: { rateLimit: { max: 1, groupId } } }, async () => '');
    const check = app.createRateLimit({ max: 5 });
    app.get('/login', { config: { rateLimit: false } }, async (request) => {
      const left = [];
      for (const how of [{}, {}, { increment: false }, { refund: true }])
        left.push((await check(request, how)).remaining);
      return left;
    });
  });
  expect(await statusesOf(get, '/', '/', '/a', '/a', '/b', '/c')).toEqual([
    200, 429, 200, 429, 200, 429,
  ]);
  expect((await get('/login')).text).toBe('[4,3,3,4]');
  for (const [name, value] of Object.entries({
    ban: 2,
    continueExceeding: true,
    exponentialBackoff: true,
  }))
    await expect(onFastify(scene, { store, [name]: value })).rejects.toMatchObject({
      argument: name,
    });
});

testOn('single', 'our middleware lets the user shape the 429', async (scene) => {
  const onRefused = (_request, response, { limit }) => response.json({ limit });
  const get = await onExpress(
    scene,
    rateLimitMiddleware(await limiterOn(scene, { limit: 1 }), { onRefused }),
  );
  await get();
  expect(await get()).toMatchObject({
    status: 429,
    text: '{"limit":1}',
    'content-type': expect.stringContaining('json'),
    'retry-after': expect.any(String),
  });
});

for (const isDown of [false, true]) {
  testOn(
    'single',
    `a refund gives back no more than was taken, Redis ${isDown ? 'down' : 'up'}`,
    async (scene) => {
      const { client, proxy } = await scene.connectThroughProxy();
      const rules = [
        { limit: 5, windowMs: HOUR },
        { limit: 6, windowMs: 2 * HOUR },
      ];
      const limiter = limiterWith(scene, client, {
        rules,
        ...(isDown && { answerTimeoutMs: 50, commandTimeoutMs: 200 }),
      });
      if (isDown) proxy.refuse();
      await limiter.take('a', { cost: 5 });
      expect((await limiter.take('a')).allowed).toBe(false);
      expect(await limiter.refund('a', { cost: 2 })).toMatchObject({
        remaining: 2,
        degraded: isDown,
      });
      expect((await limiter.take('a')).remaining).toBe(1);
      expect((await limiter.refund('a', { cost: 5 })).remaining).toBe(5);
      expect((await limiter.take('a')).remaining).toBe(4);
    },
  );
}

testOn('single', 'after resetKey, earlier refusals take no refunds', async (scene) => {
  const { get, limiter } = await skipping(scene, 'skipSuccessfulRequests');
  expect(await statusesOf(get, '/bad', '/bad', '/', '/')).toEqual([401, 401, 429, 429]);
  await limiter.resetKey('ann');
  expect(await statusesOf(get, '/', '/', '/')).toEqual([200, 200, 200]);
});

testOn('single', 'a store that is given to two different limiters is refused', async (scene) => {
  const store = scene.use(createExpressStore(await scene.connect(), patient(scene)));
  const logger = { error() {}, warn() {} };
  const [first] = [3, 1].map((limit) => rateLimit({ limit, windowMs: HOUR, store, logger }));
  const get = await onExpress(scene, first);
  expect(await get()).toMatchObject({ status: 500, text: expect.stringMatching(/^store must be/) });
});

testOn('single', 'a Nest module that is started again keeps its storage', async (scene) => {
  const storage = createThrottlerStorage(await scene.connect(), patient(scene));
  const throttler = { limit: 2, ttl: HOUR };
  await storage.onApplicationShutdown();
  const get = await onNest(scene, storage, throttler);
  expect(await statusesOf(get, '/', '/', '/')).toEqual([200, 200, 429]);
  await storage.close();
  expect(await statusesOf(get, '/')).toEqual([500]);
});
