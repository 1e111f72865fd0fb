import { aborted, deferred, testEverywhere, testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createSnapshotStore } from '../../snapshot/src';
import { createRepository } from '../src';
import { ANY, eventsOf, keyOf, range, storeBehindProxy, storeOn } from './support';

async function ordersOn(scene, options = {}, storeOptions = {}) {
  const store = await storeOn(scene, storeOptions);
  const client = await scene.connect();
  const snapshots = scene.use(createSnapshotStore(client, { ...scene.options, name: 'order' }));
  const folded = [];
  const evolve = (state, { data, version }) => {
    folded.push(version);
    return [...state, data];
  };
  const settings = { initial: () => [], evolve, snapshots, snapshotEvery: 3, ...options };
  return { store, snapshots, folded, orders: scene.use(createRepository(store, settings)) };
}

const add =
  (...values) =>
  () =>
    eventsOf(...values);

testEverywhere(
  'execute gives what a fresh load gives, and a repeat the first answer',
  async (scene) => {
    const { orders } = await ordersOn(scene, { evolve: (state, event) => [...state, event] });
    const options = { requestId: 'r', metadata: { by: 'call', at: 1 } };
    const decide = () => [{ type: 'Placed', data: new Date(0), metadata: { by: 'event' } }];
    await orders.execute('a', add(1));
    const first = await orders.execute('a', decide, options);
    expect(first).toMatchObject({
      version: 2,
      duplicate: false,
      events: [{ metadata: { by: 'event', at: 1 } }],
    });
    expect(await orders.load('a')).toStrictEqual({ state: first.state, version: 2 });
    await orders.execute('a', add(3, 4));
    expect(await orders.execute('a', expect.unreachable, options)).toStrictEqual({
      ...first,
      duplicate: true,
      cursor: expect.any(String),
    });
  },
);

testOn('single', 'no events means no write, and a refusal passes through', async (scene) => {
  const { orders } = await ordersOn(scene);
  const nothing = {
    state: [],
    version: 0,
    events: [],
    duplicate: false,
    cursor: expect.any(String),
  };
  expect(await orders.execute('a', add())).toEqual(nothing);
  await expect(orders.execute('a', () => Promise.reject('sold out'))).rejects.toBe('sold out');
  await expect(orders.execute('a', () => undefined)).rejects.toThrow(/an array of events/);
  expect(await scene.keys()).toEqual([]);
});

testOn('single', 'a conflict decides again, up to maxAttempts', async (scene) => {
  const { orders, store } = await ordersOn(scene, { maxAttempts: 3 });
  const overtakenUntil =
    (last) =>
    async (_, { version }) => {
      if (version < last) await store.append('a', eventsOf('rival'), ANY);
      return eventsOf(version);
    };
  expect((await orders.execute('a', overtakenUntil(2))).state).toEqual(['rival', 'rival', 2]);
  await expect(orders.execute('a', overtakenUntil(99))).rejects.toMatchObject({
    code: 'VERSION_CONFLICT',
    actual: 6,
  });
});

testOn('single', 'twins of one request append once, and agree', async (scene) => {
  const { orders } = await ordersOn(scene);
  const twins = await Promise.all(
    range(1, 5).map((n) => orders.execute('a', add(n), { requestId: 'r' })),
  );
  expect(twins.filter(({ duplicate }) => !duplicate)).toHaveLength(1);
  expect(twins.map(({ state }) => state)).toEqual(Array(5).fill((await orders.load('a')).state));
});

testOn('single', 'a load folds only what follows the snapshot', async (scene) => {
  const { orders, folded, snapshots } = await ordersOn(scene);
  for (const n of range(1, 7)) await orders.execute('a', add(n));
  folded.length = 0;
  expect(await orders.load('a')).toEqual({ state: range(1, 7), version: 7 });
  expect([folded, await snapshots.version('a')]).toEqual([[7], 6]);
});

/** What a failover does to the events that its replica never got. */
async function rollBack(scene, store, version, ...rewritten) {
  await scene.send(['LTRIM', keyOf(scene, 'events:a'), 0, version - 1]);
  if (rewritten.length > 0) await store.append('a', eventsOf(...rewritten), ANY);
}

testOn('single', 'a snapshot of events that were rolled back is replaced', async (scene) => {
  const { orders, store, snapshots } = await ordersOn(scene);
  await orders.execute('a', add(1, 2, 3, 4));
  await rollBack(scene, store, 3, 'other');
  expect((await orders.load('a')).state).toEqual([1, 2, 3, 'other']);
  await rollBack(scene, store, 3);
  expect((await orders.load('a')).state).toEqual([1, 2, 3]);
  expect(await snapshots.version('a')).toBe(3);
});

testOn('single', 'a decision on an event that was rolled back is made again', async (scene) => {
  const { orders, store } = await ordersOn(scene);
  await orders.execute('a', add(1, 2));
  const { state } = await orders.execute('a', async (seen) => {
    if (seen[1] === 2) await rollBack(scene, store, 1, 'other');
    return eventsOf(`after ${seen[1]}`);
  });
  expect(state).toEqual([1, 'other', 'after other']);
});

testOn('single', 'a snapshot store that throws or hangs costs only time', async (scene) => {
  const snapshots = {
    load: () => JSON.parse(''),
    save: () => deferred().promise,
    delete: () => Promise.reject('down'),
  };
  const { orders } = await ordersOn(scene, { snapshots }, { commandTimeoutMs: 2000 });
  expect((await orders.execute('a', add(1, 2, 3))).state).toEqual([1, 2, 3]);
  expect(scene.errors).toMatchObject([{ name: 'SyntaxError' }, { code: 'UNAVAILABLE' }]);
  await expect(orders.erase('a')).rejects.toMatchObject({ code: 'OUTCOME_UNKNOWN', cause: 'down' });
});

testOn('single', 'erase removes the snapshot, even one that is being saved', async (scene) => {
  const { orders, snapshots } = await ordersOn(scene);
  await orders.execute('a', add(1, 2, 3));
  expect([await snapshots.version('a'), await orders.erase('a')]).toEqual([3, true]);
  expect(await snapshots.load('a')).toBeUndefined();
  await expect(orders.load('a')).rejects.toMatchObject({ code: 'AGGREGATE_ERASED' });
  const save = (id, snapshot) => orders.erase(id).then(() => snapshots.save(id, snapshot));
  const racing = await ordersOn(scene, { snapshots: { ...snapshots, save } });
  await racing.orders.execute('b', add(1, 2, 3));
  expect(await snapshots.load('b')).toBeUndefined();
});

testOn(
  'single',
  'a failure after the append does not look as if nothing happened',
  async (scene) => {
    const { orders, store } = await ordersOn(scene, { evolve: () => undefined });
    await expect(orders.execute('a', add(1))).rejects.toMatchObject({
      code: 'OUTCOME_UNKNOWN',
      cause: { argument: "evolve's result" },
    });
    expect(await store.version('a')).toBe(1);
  },
);

testOn('single', 'an abort or a close stops a command before its append', async (scene) => {
  const { orders, store } = await ordersOn(scene);
  const controller = new AbortController();
  const stoppedBy =
    (stop) =>
    async (_, { signal }) => {
      stop();
      await aborted(signal);
      return eventsOf(1);
    };
  const abort = stoppedBy(() => controller.abort('enough'));
  await expect(orders.execute('a', abort, { signal: controller.signal })).rejects.toBe('enough');
  const close = stoppedBy(() => store.close({ drainMs: 0 }));
  await expect(orders.execute('a', close)).rejects.toMatchObject({ code: 'CLOSED' });
  expect(await scene.keys()).toEqual([]);
});

testOn(
  'single',
  'a load at a version uses only an earlier snapshot, and saves none',
  async (scene) => {
    const { orders, store, folded, snapshots } = await ordersOn(scene);
    await orders.execute('a', add(1, 2, 3, 4));
    await store.append('a', eventsOf(5, 6, 7, 8), ANY);
    folded.length = 0;
    for (const version of [0, 2, 7]) {
      expect(await orders.load('a', { version })).toEqual({ state: range(1, version), version });
    }
    expect([folded, await snapshots.version('a')]).toEqual([[1, 2, 5, 6, 7], 4]);
    expect(await orders.load('a', { version: 99 })).toMatchObject({ version: 8 });
    expect(await orders.load('a')).toMatchObject({ version: 8 });
  },
);

testOn('single', 'a refusal is remembered under its requestId, and exported', async (scene) => {
  const { orders, store } = await ordersOn(scene);
  const withdraw = (state) => (state.length > 1 ? eventsOf('withdrawn') : []);
  for (const version of [0, 1]) {
    const request = { requestId: `w${version}` };
    expect(await orders.execute('a', withdraw, request)).toMatchObject({ duplicate: false });
    await orders.execute('a', add('deposit'));
  }
  const copy = await storeOn(scene, { name: 'copy' });
  await copy.import(store.export());
  for (const each of [
    orders,
    createRepository(copy, { initial: () => [], evolve: (s, e) => [...s, e.data] }),
  ]) {
    for (const version of [0, 1]) {
      const state = Array(version).fill('deposit');
      const repeat = await each.execute('a', withdraw, { requestId: `w${version}` });
      expect(repeat).toMatchObject({ state, version, events: [], duplicate: true });
    }
  }
});

testOn('single', 'a refusal whose reply is lost is no duplicate', async (scene) => {
  const { store, proxy } = await storeBehindProxy(scene);
  const orders = createRepository(store, { initial: () => 0, evolve: (n) => n + 1 });
  await orders.execute('a', add(1));
  let dropped;
  const refuse = () => {
    dropped = proxy.dropReply('=r');
    return [];
  };
  expect(await orders.execute('a', refuse, { requestId: 'r' })).toMatchObject({
    version: 1,
    duplicate: false,
  });
  await dropped;
});
