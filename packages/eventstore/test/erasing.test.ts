import { setImmediate as nextTurn } from 'node:timers/promises';
import { deferred, testEverywhere, testOn, testOnOwn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createSnapshotStore } from '../../snapshot/src';
import { createRepository } from '../src';
import {
  ANY,
  all,
  caughtUp,
  dataOf,
  eventsOf,
  keyOf,
  range,
  storeBehindProxy,
  storeOn,
} from './support';

const onErase = () => undefined;
const COUNTING = { initial: () => 0, evolve: (n) => n + 1, snapshotEvery: 1 };

testEverywhere('an event that is erased at once still reaches the outbox', async (scene) => {
  const [store, other] = await Promise.all([1, 2].map(() => storeOn(scene, { partitions: 4 })));
  const seen = [];
  await other.subscribe('outbox', async ({ data }) => seen.push(await nextTurn(data)), { onErase });
  for (const n of range(1, 50)) {
    await store.append(n, eventsOf(n), ANY);
    expect(await store.erase(n)).toBe(true);
  }
  expect([seen, scene.errors]).toEqual([range(1, 50), []]);
});

testOn(
  'single',
  'erase names what blocks it, removes nothing, and can be forced',
  async (scene) => {
    const store = await storeOn(scene);
    await store.append('old', eventsOf(1), ANY);
    await caughtUp(await store.subscribe('slow', () => undefined, { onErase }));
    await store.subscription('slow').pause();
    await store.append('a', eventsOf(2), ANY);
    // What counts is the aggregate's last event, and not the log's.
    expect(await store.erase('old', { waitMs: 0 })).toBe(true);
    const blocked = { code: 'ERASE_BLOCKED', aggregateId: 'a', behind: ['slow'] };
    await expect(store.erase('a', { waitMs: 50 })).rejects.toMatchObject({
      ...blocked,
      withoutOnErase: [],
    });
    const deaf = await store.subscribe('deaf', () => undefined);
    await caughtUp(deaf);
    await deaf.close();
    await expect(store.erase('a')).rejects.toMatchObject({ ...blocked, withoutOnErase: ['deaf'] });
    await store.subscription('deaf').delete();
    await expect(store.erase('a', { waitMs: 0 })).rejects.toMatchObject({ withoutOnErase: [] });
    expect(await dataOf(store.read('a'))).toEqual([2]);
    expect(await store.erase('a', { force: true })).toBe(true);
  },
);

testOn('single', 'an event that is appended while erase waits is waited for too', async (scene) => {
  const [{ store, proxy }, other] = await Promise.all([storeBehindProxy(scene), storeOn(scene)]);
  await other.append('a', eventsOf(1), ANY);
  const handler = ({ data }) => data === 2 && deferred().promise;
  await caughtUp(await other.subscribe('list', handler, { onErase }));
  const held = proxy.holdReply(keyOf(scene, 'checkpoint:list'));
  const erased = store.erase('a', { waitMs: 100 });
  await held;
  await other.append('a', eventsOf(2), ANY);
  proxy.resume();
  await expect(erased).rejects.toMatchObject({ behind: ['list'] });
});

testEverywhere("a store's erase removes the snapshot, in any process", async (scene) => {
  const [store, other] = await Promise.all([storeOn(scene), storeOn(scene)]);
  const options = { ...scene.options, name: 'order' };
  const snapshots = scene.use(createSnapshotStore(await scene.connect(), options));
  const counters = scene.use(createRepository(store, { ...COUNTING, snapshots }));
  for (const [id, eraser] of Object.entries({ '{a}': store, '{b}': other })) {
    await counters.execute(id, () => eventsOf(1));
    expect(await snapshots.version(id)).toBe(1);
    await eraser.erase(id);
    expect(await snapshots.version(id)).toBeUndefined();
  }
});

testOn('single', 'a snapshot that is out of reach blocks the erasure', async (scene) => {
  const [store, other] = await Promise.all([storeOn(scene), storeOn(scene)]);
  const saved = new Map();
  const snapshots = {
    load: async (id) => saved.get(id),
    save: async (id, each) => saved.set(id, each),
    delete: async (id) => saved.delete(id),
  };
  const counters = scene.use(createRepository(store, { ...COUNTING, snapshots }));
  await counters.execute('a', () => eventsOf(1));
  await expect(other.erase('a')).rejects.toMatchObject({ code: 'ERASE_BLOCKED' });
  expect([await store.erase('a'), saved.size]).toEqual([true, 0]);
});

testOnOwn(
  'single',
  'a first erase works on a server at maxmemory, beside a subscription',
  async (scene, { primary }) => {
    const store = await storeOn(scene);
    await store.append('a', eventsOf(1), ANY);
    await store.subscribe('list', () => undefined, { onErase });
    await primary.send('CONFIG', 'SET', 'maxmemory', 1);
    expect(await store.erase('a')).toBe(true);
  },
);

testOn('single', 'with no subscription, a stream of appends holds no erasure up', async (scene) => {
  const store = await storeOn(scene);
  await store.append('a', eventsOf(0), ANY);
  const write = async () => {
    for (const n of range(1, 500)) await store.append('a', eventsOf(n), ANY);
  };
  const writers = range(1, 4).map(() => write().catch(({ code }) => code));
  expect(await store.erase('a')).toBe(true);
  expect(await Promise.all(writers)).toEqual(Array(4).fill('AGGREGATE_ERASED'));
});

/** Saves what c81cbc2 did: a snapshot with the bare id of its event, and no note in the event store. */
async function saveUnnoted(scene, name, store, id) {
  const snapshots = scene.use(
    createSnapshotStore(await scene.connect(), { ...scene.options, name }),
  );
  await store.append(id, eventsOf(1, 2), ANY);
  const [event] = await all(store.read(id));
  await snapshots.save(id, { version: 1, state: 1, eventId: event.id });
  return snapshots;
}

testOn(
  ['single', 'cluster'],
  "erase removes a snapshot that no repository has noted, and no other store's",
  async (scene) => {
    const [store, users] = await Promise.all([storeOn(scene), storeOn(scene, { name: 'user' })]);
    for (const [id, force] of Object.entries({ 'a:{1}': false, b: true })) {
      const ours = await saveUnnoted(scene, 'states:{x}', store, id);
      const theirs = await saveUnnoted(scene, 'user', users, id);
      expect(await store.erase(id, { force })).toBe(true);
      expect([await ours.version(id), await theirs.version(id)]).toEqual([undefined, 1]);
    }
  },
);

testOn(
  'single',
  "an unnoted snapshot that may be the store's blocks the erasure",
  async (scene) => {
    const [store, lost] = await Promise.all([storeOn(scene), storeOn(scene, { name: 'lost' })]);
    const snapshots = await saveUnnoted(scene, 'order', lost, 'a');
    await store.append('a', eventsOf(1), ANY);
    await expect(store.erase('a')).rejects.toMatchObject({ code: 'ERASE_BLOCKED' });
    expect([await store.version('a'), await snapshots.version('a')]).toEqual([1, 1]);
    await scene.use(createRepository(store, { ...COUNTING, snapshots })).erase('a');
    expect(await snapshots.version('a')).toBeUndefined();
  },
);
