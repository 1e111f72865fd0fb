import { tracingChannel } from 'node:diagnostics_channel';
import { testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { locksOn } from './support';

/** The operations on this scene's lock that have ended. The lock's name is the scene's prefix. */
function record(scene) {
  const ended = [];
  const { asyncEnd } = tracingChannel('x-redis:lock');
  const listener = (call) => call.name === scene.prefix && ended.push(call);
  asyncEnd.subscribe(listener);
  scene.defer(() => asyncEnd.unsubscribe(listener));
  return ended;
}

const summaryOf = (calls) => calls.map(({ operation, outcome }) => `${operation} ${outcome}`);
const codesOf = (errors) => errors.map(({ code }) => code);

testOn('single', 'a trace says who won, and for how long the lock was held', async (scene) => {
  const [locks, ended] = [await locksOn(scene), record(scene)];
  const before = performance.now();
  const lock = await locks.acquire(scene.prefix);
  const heldFrom = performance.now();
  await locks.tryAcquire(scene.prefix);
  const heldUntil = performance.now();
  await lock.release();
  await until(() => ended.length === 3);
  expect(summaryOf(ended)).toEqual(['acquire acquired', 'tryAcquire busy', 'hold released']);
  expect(ended[2].heldMs).toBeGreaterThanOrEqual(heldUntil - heldFrom);
  expect(ended[2].heldMs).toBeLessThan(performance.now() - before);
});

testOn(
  'single',
  'each holder in a hand-off has a hold, and a nested call has none',
  async (scene) => {
    const [locks, ended] = [await locksOn(scene), record(scene)];
    const nest = () => locks.withLock(scene.prefix, (lock) => lock.withLock(() => 1));
    await Promise.all([nest(), nest(), nest()]);
    await until(() => ended.length >= 6);
    expect(summaryOf(ended).sort()).toEqual([
      ...Array(3).fill('hold released'),
      ...Array(3).fill('withLock acquired'),
    ]);
  },
);

testOn('single', 'a loss reaches the trace and onError once, before any release', async (scene) => {
  const [locks, ended] = [await locksOn(scene), record(scene)];
  const lock = await locks.acquire(scene.prefix);
  await locks.forceRelease(scene.prefix);
  await lock.extend(1000).catch(() => undefined);
  await until(() => ended.at(-1).operation === 'hold');
  expect(ended.at(-1)).toMatchObject({ outcome: 'lost', error: { code: 'LOCK_LOST' } });
  expect(codesOf(scene.errors)).toEqual(['LOCK_LOST']);
  await lock[Symbol.asyncDispose]();
  expect(codesOf(scene.errors)).toEqual(['LOCK_LOST']);
});

testOn(
  'single',
  'a fixed lease that runs out is reported only if it is released',
  async (scene) => {
    const locks = await locksOn(scene);
    const lock = await locks.acquire('a', { renew: false, leaseMs: 500 });
    await until(() => lock.signal.aborted);
    expect(scene.errors).toEqual([]);
    expect(await lock.release()).toBe(false);
    expect(codesOf(scene.errors)).toEqual(['LOCK_LOST']);
  },
);
