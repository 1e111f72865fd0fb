import { runInNewContext } from 'node:vm';
import { testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createRepository } from '../src';
import { ANY, all, eventsOf, storeOn } from './support';

const COUNTING = { initial: () => 0, evolve: (n) => n + 1 };

testOn('single', 'an unknown option is reported once, and the call goes on', async (scene) => {
  const store = await storeOn(scene, { durabilty: { replicas: 1 } });
  for (const _ of [1, 2]) {
    await store.append('a', eventsOf(1), { ...ANY, requestID: 'r' });
    await all(store.read('a', { revers: true }));
    await all(store.readAll({ partitions: 0 }));
    await all(store.ids({ prefx: 'a' }));
    const subscription = await store.subscribe('list', () => undefined, { lease: 5 });
    await subscription.close({ drain: 5 });
    const counters = createRepository(store, { ...COUNTING, snapshotEvry: 1 });
    await counters.execute('a', () => [], { meta: {} });
  }
  await storeOn(scene, { durability: { replicas: 1, timeout: 5 } });
  const nearest =
    'durability requestId reverse partition prefix leaseMs drainMs snapshotEvery metadata timeoutMs';
  expect(scene.errors).toMatchObject(
    nearest.split(' ').map((name) => ({ code: 'UNKNOWN_OPTION', nearest: name })),
  );
});

testOn('single', 'an async function where none may be is reported once', async (scene) => {
  const store = await storeOn(scene);
  await store.append('a', eventsOf(1), ANY);
  const failing = runInNewContext('async () => { throw new Error("Nobody awaits this") }');
  const upcasting = await storeOn(scene, { upcast: failing });
  const parsing = await storeOn(scene, { codec: { stringify: JSON.stringify, parse: failing } });
  const refused = { code: 'INVALID_ARGUMENT' };
  for (const _ of [1, 2]) {
    const evolving = createRepository(store, { ...COUNTING, evolve: failing });
    await expect(evolving.load('a')).rejects.toMatchObject(refused);
    await createRepository(store, { initial: failing, evolve: () => 1 }).load('a');
    await expect(all(upcasting.read('a'))).rejects.toMatchObject(refused);
    await expect(all(parsing.read('a'))).rejects.toMatchObject({ code: 'CORRUPT_DATA' });
  }
  expect(scene.errors).toMatchObject(
    ['evolve', 'initial', 'upcast', 'codec.parse'].map((argument) => ({ ...refused, argument })),
  );
});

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
