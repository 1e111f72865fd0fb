import { AsyncLocalStorage } from 'node:async_hooks';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { createLocks } from '@x/redis-lock';
import { createBus } from '@x/redis-streams-bus';
import { deferred, Server, testOn, until } from '@x/testkit/vitest';
import { createClient } from 'redis';
import { beforeAll, expect, test } from 'vitest';
import { follow } from './follow';

const { folder, server } = await follow('nestjs-and-fastify');

/** By default on a connection of its own, which ends with the response. */
async function ask(url, method = 'GET', agent: Agent | false = false) {
  const [response] = await once(request(url, { method, agent }).end(), 'response');
  const { connection } = response.headers;
  return { status: response.statusCode, connection, body: await text(response) };
}

const statusOf = async (url, method?) => (await ask(url, method)).status;

async function serve(command, redisUrl, { onTestFinished }) {
  const service = folder.start(command, redisUrl);
  onTestFinished(() => service.kill());
  const url = await until(() => /Listening on (.*)\n/.exec(service.output)?.[1]).catch(() =>
    expect.fail(service.output),
  );
  return { service, url, ready: () => until(async () => (await statusOf(`${url}/ready`)) === 200) };
}

/** Sends an order, which stays in flight until `release`, because the test has its lock. */
async function holdOrder(url, id, redisUrl, { onTestFinished }, agent?) {
  const client = await createClient({ url: redisUrl }).connect();
  const locks = createLocks(client);
  onTestFinished(() => locks.close({ drainMs: 0 }).finally(() => client.destroy()));
  const lock = await locks.acquire(`order:${id}`);
  const answer = ask(`${url}/orders/${id}`, 'PUT', agent);
  await until(async () => (await locks.inspect(`order:${id}`)).waiting > 0);
  return { answer, release: () => lock.release() };
}

async function stoppedServer({ onTestFinished }) {
  const redis = await Server.start();
  onTestFinished(() => redis.stop());
  await redis.kill();
  return redis;
}

// This fails on a type error in the NestJS service.
beforeAll(() => folder.run('npx --no -- tsc', server.url), 180_000);

const FRAMEWORKS = [
  { name: 'Fastify', file: 'fastify.js', right: 'onClose', wrong: 'preClose' },
  {
    name: 'NestJS',
    file: 'dist/nest.js',
    right: 'onApplicationShutdown',
    wrong: 'onModuleDestroy',
  },
];

for (const { name, file, right, wrong } of FRAMEWORKS) {
  test.concurrent(`${name} starts without Redis, and shuts down gracefully`, async (context) => {
    const redis = await stoppedServer(context);
    const { service, url, ready } = await serve(`node ${file}`, redis.url, context);
    expect(service.output).toContain(folder.printed(`node ${file}`).replace('3000\n', ''));
    expect(await statusOf(`${url}/ready`)).toBe(503);
    expect(await statusOf(`${url}/products/1`)).toBe(200);
    // This takes as long as the first `subscribe` does to fail, so that one is retried.
    expect(await statusOf(`${url}/orders/1`, 'PUT')).toBe(500);

    await redis.restart();
    await ready();
    expect(await statusOf(`${url}/orders/1`, 'PUT')).toBe(200);
    await until(() => service.output.includes('Shipping order 1'));

    const balancer = new Agent({ keepAlive: true });
    context.onTestFinished(() => balancer.destroy());
    const order = await holdOrder(url, 2, redis.url, context, balancer);
    service.signal('TERM');
    await until(() => statusOf(`${url}/ready`).then((status) => status !== 200, Boolean));
    await order.release();
    expect(await order.answer).toMatchObject({ status: 200, connection: 'close' });
    await service.status;
  });

  test.concurrent(`${name} gives a request a 500 if it stops in ${wrong}`, async (context) => {
    const copy = file.replace('.js', '-wrong.js');
    folder.vary(file, copy, right, wrong);
    const { service, url, ready } = await serve(`node ${copy}`, server.url, context);
    await ready();
    const order = await holdOrder(url, wrong, server.url, context);
    service.signal('TERM');
    expect(await order.answer).toMatchObject({ status: 500 });
    // A wait for the lock that ran out would be a 500 too. NestJS logs the cause, and Fastify sends it.
    const { body } = await order.answer;
    await until(() => /closed/i.test(body + service.output));
    await order.release();
  });
}

test.concurrent('a reload gets the same shop, which can stop while Redis is down', async (context) => {
  const redis = await stoppedServer(context);
  folder.write(
    'reload.js',
    `const [first, second] = [await import('./shared-shop.js?1'), await import('./shared-shop.js?2')];
    await first.shop.product(1);
    await first.shop.stop();
    console.log('Modules:', new Set([first, second]).size, 'Shops:', new Set([first.shop, second.shop]).size);`,
  );
  expect(await folder.run('node reload.js', redis.url)).toContain('Modules: 2 Shops: 1');
});

testOn(
  'single',
  'a handler does not have the async context of whoever subscribed',
  async (scene) => {
    const topic = scene.use(createBus(await scene.connect(), scene.options)).topic('orders');
    const [user, seen] = [new AsyncLocalStorage(), deferred()];
    scene.defer(() => user.disable());
    await user.run('subscriber', () => topic.subscribe('all', () => seen.resolve(user.getStore())));
    await user.run('publisher', () => topic.publish('order'));
    expect(await seen.promise).toBeUndefined();
  },
);
