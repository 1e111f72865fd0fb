import { AsyncLocalStorage } from 'node:async_hooks';
import { runInNewContext } from 'node:vm';
import { testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createRepository } from '../src';
import { ANY, all, eventsOf, storeOn } from './support';

const COUNTING = { initial: () => 0, evolve: (n) => n + 1 };

testOn('single', "another realm's Date and an own __proto__ are stored like any", async (scene) => {
  const store = await storeOn(scene);
  const odd = JSON.parse('{"__proto__":{"isAdmin":true}}');
  const data = { odd, at: runInNewContext('new Date(0)') };
  await createRepository(store, COUNTING).execute('a', () => eventsOf(data), { metadata: odd });
  const [event] = await all(store.read('a'));
  expect(event.data.at).toBe(new Date(0).toISOString());
  for (const value of [event.data.odd, event.metadata]) {
    expect([Object.entries(value), value.isAdmin]).toEqual([Object.entries(odd), undefined]);
  }
});

testOn(
  'single',
  'a promise from a function that must be synchronous fails the call',
  async (scene) => {
    const store = await storeOn(scene);
    await store.append('a', eventsOf(1), ANY);
    const failing = runInNewContext('() => Promise.reject(new Error("Nobody awaits this"))');
    const upcasting = await storeOn(scene, { upcast: failing });
    const parsing = await storeOn(scene, { codec: { stringify: JSON.stringify, parse: failing } });
    const refused = (argument) => ({ code: 'INVALID_ARGUMENT', argument });
    for (const name of ['initial', 'evolve']) {
      const repository = createRepository(store, { ...COUNTING, [name]: failing });
      await expect(repository.load('a')).rejects.toMatchObject(refused(name));
    }
    await expect(all(upcasting.read('a'))).rejects.toMatchObject(refused('upcast'));
    await expect(all(parsing.read('a'))).rejects.toMatchObject({ cause: refused('codec.parse') });
  },
);

testOn(
  'single',
  "a handler runs in an empty context, and a decision in its caller's",
  async (scene) => {
    const [tenants, seen] = [new AsyncLocalStorage(), []];
    const note = (where) => void seen.push(`${where} ${tenants.getStore()}`);
    const store = await storeOn(scene);
    const counters = scene.use(createRepository(store, COUNTING));
    await tenants.run('subscriber', async () => {
      await store.subscribe('one', () => note('one'), { onErase: () => note('erase') });
      await store.subscribeBatch('batch', () => note('batch'));
      await counters.subscribe('state', () => note('state'));
    });
    await tenants.run('writer', () => counters.execute('a', () => note('decide') ?? eventsOf(1)));
    await until(() => seen.length === 4);
    await tenants.run('writer', () => store.erase('a', { force: true }));
    await until(() => seen.length === 5);
    expect(seen.sort()).toEqual([
      'batch undefined',
      'decide writer',
      'erase undefined',
      'one undefined',
      'state undefined',
    ]);
  },
);
