import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { createEventStore } from '@x/redis-eventstore';
import { createLocks } from '@x/redis-lock';
import { createBus } from '@x/redis-streams-bus';
import { createWorkflows } from '@x/redis-workflow';
import { until } from '@x/testkit/vitest';
import { expect } from 'vitest';
// The page is bundled by the build, so these tests run what was built.
import { createConsole } from '../dist/index.js';

export const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));

/** Markup and terminal escapes, which must only ever be shown. */
export const HOSTILE = '<img src=x onerror=alert(1)>\x1b[2J\x9b\u202e';
export const TOPIC = 'orders:{eu}/%3A#?';

export function consoleOn(scene, client, options = {}) {
  const patient = { commandTimeoutMs: 20_000, authorize: () => true };
  return scene.use(createConsole(client, { ...scene.options, ...patient, ...options }));
}

/** Asks as the page does. */
export function askerOf(handler) {
  return async (query, init = {}) => {
    const response = await handler.fetch(
      new Request(`http://shop.test/admin?${new URLSearchParams(query)}`, {
        method: query.write ? 'POST' : 'GET',
        headers: { 'X-Redis-Console': '1' },
        ...init,
      }),
    );
    return { status: response.status, body: await response.json() };
  };
}

export async function listen(scene, listener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const stop = () => server.close().closeAllConnections();
  scene.defer(stop);
  return { origin: `http://127.0.0.1:${server.address().port}`, stop };
}

/** A shop with three dead letters, a projection that is stuck on order 1002, and a held lock. */
export async function troubledShop(scene) {
  const client = await scene.connect();
  const options = { prefix: scene.prefix, commandTimeoutMs: 20_000, onError: () => undefined };
  const shop = {
    isMended: false,
    billed: [],
    projected: [],
    orders: scene.use(createBus(client, options)).topic(TOPIC, { partitions: 3 }),
    store: scene.use(createEventStore(client, { ...options, name: 'shop:order', partitions: 4 })),
    locks: scene.use(createLocks(client, options)),
  };
  function bill({ payload }) {
    if (!shop.isMended) throw new Error(`No answer from postgres://app:hunter2@db ${HOSTILE}`);
    shop.billed.push(payload.n);
  }
  await shop.orders.subscribe('billing', bill, { maxAttempts: 1 });
  const payloads = [1, 2, 3].map((n) => ({ n, note: HOSTILE, password: 'hunter2', card: '4242' }));
  shop.ids = (await shop.orders.publishMany(payloads, ({ n }) => ({ key: n }))).map(({ id }) => id);
  await shop.orders.publish({ remind: 'zoë' }, { delayMs: 3_600_000 });
  await shop.orders.schedule('leap-day', { cron: '0 0 29 2 *', payload: { job: 'report' } });

  const append = (id, type, data) =>
    shop.store.append(id, [{ type, data }], { expectedVersion: 'any', requestId: type });
  await append(1001, 'Placed', { cents: 950 });
  await append(1001, 'Paid', { note: HOSTILE });
  await append(1002, 'Broken', { cents: -1 });
  await append(1002, 'Paid', {});
  await shop.store.subscribe('order-list', ({ aggregateId, type }) => {
    if (type === 'Broken') throw new Error('cents must not be negative');
    shop.projected.push(`${type} ${aggregateId}`);
  });
  await shop.locks.acquire('nightly {report}');

  await until(async () => (await shop.orders.stats()).groups[0].deadLetters === 3);
  await until(async () => {
    const { lag, partitions } = await shop.store.subscription('order-list').status();
    return lag === 2 && partitions.some(({ failure }) => failure);
  });
  return shop;
}

export const range = (length) => Array.from({ length }, (_, n) => n);
export const never = () => new Promise(() => undefined);
export const fail = (message, cause) => Promise.reject(new Error(message, { cause }));

/** The packages as a service has them. Handlers that hang are not waited for at the end. */
export async function serviceOn(scene, client) {
  const on = client ?? (await scene.connect());
  const options = { prefix: scene.prefix, commandTimeoutMs: 20_000, onError: () => undefined };
  function use(part) {
    scene.defer(() => part.close({ drainMs: 0 }));
    return part;
  }
  return {
    bus: use(createBus(on, options)),
    workflows: use(createWorkflows(on, options)),
    locks: use(createLocks(on, options)),
    store: (name) => use(createEventStore(on, { ...options, name, partitions: 1 })),
  };
}

/** Gives the topic a group with no consumer. */
export async function idleGroup(topic, name = 'billing') {
  await (await topic.subscribe(name, expect.unreachable)).close();
  return topic.group(name);
}

/** Runs the command against the scene's servers. */
export function run(scene, args, input = '') {
  const target = ['--url', `redis://127.0.0.1:${scene.address.ports[0]}`, '--prefix', scene.prefix];
  return new Promise((resolve) => {
    const child = execFile(process.execPath, [CLI, ...target, ...args], (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
    child.stdin.on('error', () => undefined).end(input);
  });
}
