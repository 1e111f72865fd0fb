import { testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { ANY, codeOf, eventsOf, range, storeOn } from './support';

const ONE = { partitions: 1 };
const firstOf = async (store) => (await store.subscription('list').status()).partitions[0];

testOn(
  'cluster',
  'the event that a handler hangs on is named, and a skip frees its partition',
  async (scene) => {
    const store = await storeOn(scene, ONE);
    await store.append('a', eventsOf(1, 2, 3), ANY);
    const seen = [];
    const handler = ({ data }) => (data === 2 ? new Promise(() => undefined) : seen.push(data));
    await store.subscribe('list', handler, { leaseMs: 4000 });
    const handling = await until(async () => (await firstOf(store)).handling);
    expect(handling).toMatchObject({ aggregateId: 'a', version: 2, count: 1 });
    expect(handling.runningMs).toBeGreaterThanOrEqual(1000);
    await store.subscription('list').skip(handling.position);
    await until(async () => (await firstOf(store)).lag === 0);
    expect([seen, await store.subscription('list').status()]).toMatchObject([
      [1, 3],
      { processes: 1, partitions: [{ handling: undefined, skipped: [{ version: 2 }] }] },
    ]);
  },
);

testOn('single', 'a batch that hangs is named, and none of it can be skipped', async (scene) => {
  const store = await storeOn(scene, ONE);
  await store.append('a', eventsOf(1, 2, 3), ANY);
  const hung = await store.subscribeBatch('list', () => new Promise(() => undefined), {
    leaseMs: 4000,
  });
  scene.defer(() => hung.close({ drainMs: 0 }));
  const { position, count } = await until(async () => (await firstOf(store)).handling);
  expect([count, await codeOf(store.subscription('list').skip(position))]).toEqual([
    3,
    'SKIP_REFUSED',
  ]);
});

for (const method of ['subscribe', 'subscribeBatch'])
  testOn('single', `the event that kills the process of ${method} is named`, async (scene) => {
    const store = await storeOn(scene, ONE);
    await store.append('a', eventsOf(...range(1, 20)), ANY);
    const failure = await until(async () => {
      const worker = await scene.worker(new URL('./workers/store.ts', import.meta.url));
      await worker.call('open', scene.address, { ...ONE, prefix: scene.prefix });
      worker.call('dieOn', 7, method, { leaseMs: 600 }).catch(() => undefined);
      await worker.exited;
      await until(async () => !(await firstOf(store)).owner);
      return (await firstOf(store)).failure;
    });
    expect(failure).toMatchObject({ version: 7, error: expect.stringContaining('died') });
    await store.subscription('list').skip(failure.position);
    const seen = [];
    await store.subscribe('list', ({ data }) => seen.push(data));
    await until(() => seen.includes(20));
    expect(seen).toEqual(range(8, 20));
  });

testOn('single', 'a failure has its stack and its causes, without secrets', async (scene) => {
  const store = await storeOn(scene, ONE);
  await store.append('a', eventsOf(1), ANY);
  await store.subscribe('list', function project() {
    throw new TypeError('fetch failed', { cause: new Error('No route to https://app:hunter2@db') });
  });
  expect(await until(async () => (await firstOf(store)).failure)).toMatchObject({
    error: 'fetch failed',
    stack: expect.stringContaining('project'),
    cause: expect.stringContaining('No route to https://app:***@db'),
  });
});

for (const [what, thrown, error] of [
  ['message', new Error('No route to https://app:hunter2@db'), 'No route to https://app:***@db'],
  ['fields', { status: 401, config: { key: 'hunter2' } }, '{ status: 401 }'],
])
  testOn('single', `a secret in the ${what} of what was thrown is not stored`, async (scene) => {
    const store = await storeOn(scene, ONE);
    await store.append('a', eventsOf(1), ANY);
    await store.subscribe('list', () => Promise.reject(thrown));
    const failure = await until(async () => (await firstOf(store)).failure);
    expect(failure.error).toBe(error);
    expect(JSON.stringify(failure)).not.toContain('hunter2');
  });
