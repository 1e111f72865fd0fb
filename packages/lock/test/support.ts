import { until } from '@x/testkit/vitest';
import { createLocks } from '../src';

export const LOCK_WORKER = new URL('./workers/locker.ts', import.meta.url);

/** An instance on a client of its own. To Redis it is as good as another process. */
export async function locksOn(scene, options = {}) {
  return scene.use(createLocks(await scene.connect(), { ...scene.options, ...options }));
}

export async function locksBehindProxy(scene, options = {}) {
  const { client, proxy } = await scene.connectThroughProxy();
  return { proxy, locks: scene.use(createLocks(client, { ...scene.options, ...options })) };
}

export async function lockWorker(scene, options = {}) {
  const worker = await scene.worker(LOCK_WORKER);
  await worker.call('open', scene.address, { prefix: scene.prefix, ...options });
  return worker;
}

export function keyOf(scene, name, family = '') {
  return `${scene.prefix}lock:${family}{${name}}`;
}

export function untilQueued(scene, key, count) {
  return until(async () => (await scene.send(['ZCOUNT', `${key}:queue`, 1, '+inf'])) === count);
}

/** Token counters expire by themselves. Anything else is a leftover. */
export async function leftovers(scene) {
  return (await scene.keys()).filter((key) => !/:(token|calls)$/.test(key));
}

export async function serverTime(scene, key) {
  const [seconds, micros] = await scene.send(['EVAL', "return redis.call('TIME')", 1, key], key);
  return seconds * 1000 + micros / 1000;
}

export function blockEventLoop(ms) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}
