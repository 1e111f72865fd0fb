import { setTimeout as sleep } from 'node:timers/promises';
import { testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createSnapshotStore } from '../../snapshot/src';
import { createRepository } from '../src';
import { ANY, eventsOf, keyOf, range, storeBehindProxy, storeOn } from './support';

async function snapshotsOn(scene) {
  return scene.use(createSnapshotStore(await scene.connect(), { ...scene.options, name: 'order' }));
}

const SUM = { initial: () => 0, evolve: (sum, { data }) => sum + data };
const tens = (count) => eventsOf(...Array(count).fill(10));

testOn('single', 'a snapshot serves only the code that built it', async (scene) => {
  const [store, snapshots] = [await storeOn(scene), await snapshotsOn(scene)];
  await store.append('a', [...tens(99), { type: 'Rare', data: 10 }], ANY);
  const load = async (options, on = store) =>
    (await createRepository(on, { ...SUM, snapshots, ...options }).load('a')).state;
  let calls = 0;
  const rated = (rates) => ({
    evolve: (sum, { type, data }) => ++calls && sum + data * (rates[type] ?? 1),
  });
  expect(await load({})).toBe(1000);
  expect(
    await load({ evolve: (sum, { data, version }) => sum + data + (version === 50 ? 200 : 0) }),
  ).toBe(1200);
  expect(await load({})).toBe(1000);
  const upcast = (event) => ({ ...event, data: event.version > 1 ? 12 : 10 });
  expect(await load({}, await storeOn(scene, { upcast }))).toBe(1198);
  // These have one text, and differ in what they close over.
  expect([await load(rated({})), await load(rated({ Rare: 21 }))]).toEqual([1000, 1200]);
  calls = 0;
  expect([await load(rated({ Rare: 21 })), calls, scene.errors]).toEqual([1200, 2, []]);
});

testOn('single', 'a snapshot that names no code is built again', async (scene) => {
  const [store, snapshots] = [await storeOn(scene), await snapshotsOn(scene)];
  const sums = createRepository(store, { ...SUM, snapshots });
  const { events } = await sums.execute('a', () => tens(2));
  await snapshots.save('a', { version: 2, state: 7, eventId: events[1].id });
  expect((await sums.load('a')).state).toBe(20);
});

class Account {
  #cents = 0;
  get cents() {
    return this.#cents;
  }
  set cents(cents) {
    this.#cents = cents;
  }
  toJSON() {
    return { amount: this.#cents };
  }
}

function deposit(account, { data }) {
  account.cents += data;
  return account;
}

testOn('single', 'a state that would come back changed is never used', async (scene) => {
  const [store, ours, saved] = [await storeOn(scene), await snapshotsOn(scene), new Map()];
  const json = {
    load: async (id) => (saved.has(id) ? JSON.parse(saved.get(id)) : undefined),
    save: async (id, snapshot) => saved.set(id, JSON.stringify(snapshot)),
    delete: async (id) => saved.delete(id),
  };
  await store.append('a', tens(100), ANY);
  for (const snapshots of [ours, json]) {
    const accounts = createRepository(store, {
      initial: () => new Account(),
      evolve: deposit,
      snapshots,
    });
    for (const _ of [1, 2]) expect((await accounts.load('a')).state.cents).toBe(1000);
  }
  expect(await ours.version('a')).toBeUndefined();
  expect(scene.errors).toMatchObject(
    Array(3).fill({ code: 'INVALID_ARGUMENT', argument: 'state' }),
  );
});

testOn('single', 'a decision or a handler that changes its state harms nothing', async (scene) => {
  const [store, snapshots] = [await storeOn(scene), await snapshotsOn(scene)];
  const spend = (account) => {
    account.cents = 0;
    return eventsOf(-10);
  };
  const repositories = [() => ({ cents: 0 }), () => new Account()].map((initial) =>
    createRepository(store, { initial, evolve: deposit, snapshots, snapshotEvery: 1 }),
  );
  for (const [id, accounts] of repositories.entries()) {
    await store.append(id, eventsOf(500), ANY);
    expect((await accounts.execute(id, spend)).state.cents).toBe(490);
    expect((await accounts.load(id)).state.cents).toBe(490);
  }
  const seen = [];
  await repositories[0].subscribe(
    'states',
    (_, { state }) => seen.push(state.cents) && spend(state),
  );
  await until(() => seen.length === 4);
  expect(seen).toEqual([500, 490, 500, 490]);
});

for (const hasSnapshots of [true, false]) {
  testOn(
    'single',
    `twenty calls share one slow replay, snapshots ${hasSnapshots}`,
    async (scene) => {
      const { store, proxy } = await storeBehindProxy(scene);
      await store.append('a', tens(300), ANY);
      let replays = 0;
      const evolve = ({ sum }, { data, version }) => {
        if (version === 2) replays++;
        return { sum: sum + data };
      };
      const snapshots = hasSnapshots ? await snapshotsOn(scene) : undefined;
      const sums = createRepository(store, { initial: () => ({ sum: 0 }), evolve, snapshots });
      const held = proxy.holdReply(keyOf(scene, 'events:a'));
      const results = Promise.all(range(1, 20).map(() => sums.execute('a', () => tens(1))));
      await held;
      // Longer than a decision may keep the others waiting.
      await sleep(1200);
      proxy.resume();
      const expected = range(301, 320).map((version) => ({
        version,
        state: { sum: version * 10 },
      }));
      expect([await results, replays]).toMatchObject([expected, 1]);
    },
  );
}

testOn(
  'single',
  'a repeat from just before the snapshot starts at the one before',
  async (scene) => {
    const [store, snapshots, folded] = [await storeOn(scene), await snapshotsOn(scene), []];
    const evolve = (sum, { data, version }) => folded.push(version) && sum + data;
    const sums = createRepository(store, { initial: () => 0, evolve, snapshots });
    await sums.execute('a', () => tens(500));
    await sums.execute('a', () => tens(99), { requestId: 'r' });
    await sums.execute('a', () => tens(1));
    folded.length = 0;
    const repeat = await sums.execute('a', expect.unreachable, { requestId: 'r' });
    expect([repeat.state, await snapshots.version('a'), folded]).toEqual([
      5990,
      600,
      range(501, 599),
    ]);
  },
);

const CARTS = {
  'a getter': () => ({
    items: [],
    get count() {
      return this.items.length;
    },
  }),
  'a field that is not enumerable': () => Object.defineProperty({}, 'items', { value: [] }),
};

for (const [what, cart] of Object.entries(CARTS)) {
  testOn('single', `a state with ${what} is neither copied nor saved`, async (scene) => {
    const carts = createRepository(await storeOn(scene), {
      initial: () => ({ carts: new Map([['a', [cart()]]]) }),
      evolve(state, { data }) {
        state.carts.get('a')[0].items.push(data);
        return state;
      },
      snapshots: await snapshotsOn(scene),
      snapshotEvery: 2,
    });
    const countOf = (state) => {
      const [{ items, count = items.length }] = state.carts.get('a');
      return count;
    };
    const addUpToThree = (state) => (countOf(state) < 3 ? tens(1) : []);
    await Promise.all(range(1, 8).map(() => carts.execute('a', addUpToThree)));
    const { state, version } = await carts.load('a');
    expect([countOf(state), version]).toEqual([3, 3]);
    expect(new Set(scene.errors.splice(0).map(({ code }) => code))).toEqual(
      new Set(['INVALID_ARGUMENT']),
    );
  });
}
