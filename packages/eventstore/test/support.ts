import { until } from '@x/testkit/vitest';
import { createEventStore } from '../src';

function storeWith(scene, client, options) {
  const settings = { ...scene.options, name: 'order', partitions: 1, ...options };
  return scene.use(createEventStore(client, settings));
}

export async function storeOn(scene, options = {}) {
  return storeWith(scene, await scene.connect(), options);
}

export async function storeBehindProxy(scene, options = {}) {
  const { client, proxy } = await scene.connectThroughProxy();
  return { proxy, store: storeWith(scene, client, { commandTimeoutMs: 30_000, ...options }) };
}

export async function storeWorker(scene, options = {}) {
  const worker = await scene.worker(new URL('./workers/store.ts', import.meta.url));
  await worker.call('open', scene.address, { prefix: scene.prefix, partitions: 1, ...options });
  return worker;
}

export function keyOf(scene, rest, partition = 0) {
  return `${scene.prefix}eventstore:{order:${partition}}:${rest}`;
}

export const ANY = { expectedVersion: 'any' };

export function eventsOf(...values) {
  return values.map((data) => ({ type: 'Noted', data }));
}

export function range(first, last) {
  return Array.from({ length: last - first + 1 }, (_, n) => first + n);
}

export async function all(iterable, pick = (item) => item) {
  const items = [];
  for await (const item of iterable) items.push(pick(item));
  return items;
}

export const dataOf = (iterable) => all(iterable, ({ data }) => data);

export const caughtUp = (subscription) => until(async () => (await subscription.lag()) === 0);

export const codeOf = (promise) =>
  promise.then(
    () => 'resolved',
    (error) => error.code ?? error,
  );

/** Waits until the first partition has a failure on record, and gives it. */
export const failureOf = (handle) =>
  until(async () => (await handle.status()).partitions[0].failure);
