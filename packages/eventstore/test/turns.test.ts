import { deferred, testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createRepository } from '../src';
import { eventsOf, range, storeBehindProxy, storeOn } from './support';

const countersOn = (store) => createRepository(store, { initial: () => 0, evolve: (n) => n + 1 });
const addOne = () => eventsOf(1);

testOn('single', 'fifty calls on one aggregate decide fifty times, in order', async (scene) => {
  const store = await storeOn(scene);
  const repositories = [countersOn(store), countersOn(store)];
  const decided = [];
  const execute = (n) => repositories[n % 2].execute('a', async () => eventsOf(decided.push(n)));
  const results = await Promise.all(range(1, 50).map(execute));
  expect([decided, results.map(({ state }) => state)]).toEqual([range(1, 50), range(1, 50)]);
});

testOn('single', 'decisions that call execute on each other do not deadlock', async (scene) => {
  const counters = countersOn(await storeOn(scene));
  const nesting = (id) => async () => eventsOf((await counters.execute(id, () => [])).version);
  const results = await Promise.all(
    [
      ['a', 'b'],
      ['b', 'a'],
      ['c', 'c'],
    ].map(([id, other]) => counters.execute(id, nesting(other))),
  );
  expect(results.map(({ version }) => version)).toEqual([1, 1, 1]);
});

testOn('single', 'a hung decision does not hang the others', async (scene) => {
  const counters = countersOn(await storeOn(scene));
  const hung = deferred();
  const first = counters.execute('a', () => hung.promise);
  await Promise.all(range(1, 30).map(() => counters.execute('a', addOne)));
  hung.resolve(eventsOf(1));
  expect((await first).version).toBe(31);
});

testOn('single', 'a call that fails or is aborted passes its turn on', async (scene) => {
  const counters = countersOn(await storeOn(scene));
  const [gate, controller] = [deferred(), new AbortController()];
  const first = counters.execute('a', () => gate.promise.then(() => Promise.reject('refused')));
  const second = counters.execute('a', expect.unreachable, { signal: controller.signal });
  const third = counters.execute('a', addOne);
  controller.abort('enough');
  await expect(second).rejects.toBe('enough');
  gate.resolve();
  await expect(first).rejects.toBe('refused');
  expect((await third).version).toBe(1);
});

testOn('single', 'in an outage the calls fail together, not in turn', async (scene) => {
  const { store, proxy } = await storeBehindProxy(scene, { commandTimeoutMs: 2000 });
  const counters = countersOn(store);
  proxy.silence();
  // One after another, even a second apart, they would outlast the test.
  const calls = await Promise.allSettled(range(1, 100).map(() => counters.execute('a', addOne)));
  expect(calls.map(({ reason }) => reason.code)).toEqual(Array(100).fill('UNAVAILABLE'));
});
