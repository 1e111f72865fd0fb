import { testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createRepository } from '../src';
import { ANY, caughtUp, eventsOf, keyOf, range, storeBehindProxy, storeOn } from './support';

/** Its `evolve` changes the state in place, as many do. */
function listsOn(scene, store, onEvolve = () => undefined) {
  const evolve = (state, event) => {
    state.push(event.data);
    onEvolve(event);
    return state;
  };
  return scene.use(createRepository(store, { initial: () => [], evolve }));
}

const noteIn =
  (seen) =>
  (_, { state }) =>
    seen.push(state.join(''));

testOn(
  ['single', 'cluster'],
  'each event costs one evolve, and one load after a restart',
  async (scene) => {
    const store = await storeOn(scene, { partitions: 4 });
    let evolved = 0;
    const lists = listsOn(scene, store, () => evolved++);
    const append = (n) => Promise.all(range(1, 5).map((id) => store.append(id, eventsOf(n), ANY)));
    for (const n of range(1, 4)) await append(n);
    const seen = range(0, 5).map(() => []);
    const handler = (event, context) => noteIn(seen[event.aggregateId])(event, context);
    const first = await lists.subscribe('states', handler);
    await caughtUp(first);
    await first.close();
    expect(evolved).toBe(20);
    for (const n of [5, 6]) await append(n);
    await caughtUp(await lists.subscribe('states', handler));
    expect(seen.slice(1)).toEqual(Array(5).fill(['1', '12', '123', '1234', '12345', '123456']));
    expect(evolved).toBe(50);
  },
);

testOn('single', 'failures, evictions and erasures leave the states right', async (scene) => {
  const store = await storeOn(scene);
  for (const n of range(1, 3))
    for (const id of ['a', 'b']) await store.append(id, eventsOf(id + n), ANY);
  const failOnce =
    (failing) =>
    ({ data }) =>
      failing.delete(data) && JSON.parse('');
  const lists = listsOn(scene, store, failOnce(new Set(['a3'])));
  for (const maxStates of [9, 1]) {
    const [seen, fail] = [[], failOnce(new Set(['b2']))];
    const handler = (event, context) => fail(event) || noteIn(seen)(event, context);
    await caughtUp(await lists.subscribe(maxStates, handler, { maxStates }));
    expect(seen).toEqual(['a1', 'b1', 'a1a2', 'b1b2', 'a1a2a3', 'b1b2b3']);
  }
  const seen = [];
  const handler = async (event, context) => {
    noteIn(seen)(event, context);
    if (event.data === 'b1') await store.erase('a', { force: true });
    if (event.data === 'b3') await store.erase('b', { force: true });
  };
  const onErase = ({ aggregateId }) => seen.push(aggregateId);
  await lists.subscribe('erasing', handler, { maxStates: 1, onErase });
  await until(() => seen.includes('b'));
  expect(seen).toEqual(['a1', 'b1', 'b1b2', 'b1b2b3', 'a', 'b']);
});

testOnOwn(
  'sentinel',
  'no state is built on an event that a failover took back',
  async (scene, sentinel) => {
    const { store, proxy } = await storeBehindProxy(scene, { durability: false });
    await store.append('a', eventsOf('k'), ANY);
    const seen = [];
    const subscription = await listsOn(scene, store).subscribe('states', noteIn(seen), {
      leaseMs: 600_000,
      onRewind: () => undefined,
    });
    await caughtUp(subscription);
    await sentinel.stopReplication();
    await store.append('a', eventsOf('L'), ANY);
    await caughtUp(subscription);
    proxy.refuse();
    await sentinel.failover();
    await (await storeOn(scene)).append('a', eventsOf('n', 'o'), { expectedVersion: 1 });
    // As if another process had handled the event that now has the lost one's version.
    await (await scene.connect({ version: 6 })).hSet(
      keyOf(scene, 'checkpoint:states'),
      'offset',
      2,
    );
    proxy.resume();
    await until(() => seen.includes('kno'));
    expect(seen).toEqual(['k', 'kL', 'k', 'kn', 'kno']);
  },
);

testOn(
  'single',
  "closing the repository or the store ends the repository's subscriptions",
  async (scene) => {
    const [store, operator] = await Promise.all([storeOn(scene), storeOn(scene)]);
    const lists = [listsOn(scene, store), listsOn(scene, store)];
    for (const [name, each] of lists.entries()) await each.subscribe(name, () => undefined);
    await lists[0].close();
    expect(await operator.subscription(0).delete()).toBe(true);
    await store.close();
    expect([await operator.subscription(1).delete(), scene.errors]).toEqual([true, []]);
  },
);

testOn('single', "a handler's change to a class state reaches no later state", async (scene) => {
  class Counter {
    #count = 0;
    add() {
      this.#count++;
      return this;
    }
    take() {
      const count = this.#count;
      this.#count = 0;
      return count;
    }
  }
  const store = await storeOn(scene);
  await store.append('a', eventsOf(1, 2, 3), ANY);
  const options = { initial: () => new Counter(), evolve: (state) => state.add() };
  const counters = scene.use(createRepository(store, options));
  const seen = [];
  await caughtUp(await counters.subscribe('states', (_, { state }) => seen.push(state.take())));
  expect(seen).toEqual([1, 2, 3]);
});
