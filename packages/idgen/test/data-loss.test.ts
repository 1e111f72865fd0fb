import { deferred, testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { idsOn, keyOf } from './support';

testOn('single', 'a running generator repairs a counter that went back', async (scene) => {
  const ids = await idsOn(scene, 'counter');
  await ids.take(10);
  await scene.send(['SET', keyOf(scene), 3]);
  expect(await ids.next()).toBe(11);
  await scene.send(['DEL', keyOf(scene)]);
  expect(await ids.next()).toBe(12);
  expect(scene.errors).toMatchObject([
    { code: 'COUNTER_REPAIRED', found: 3, seen: 10 },
    { code: 'COUNTER_REPAIRED', found: undefined, seen: 11 },
  ]);
});

testOn(
  'cluster',
  'a floor function is asked only when the key is missing or behind',
  async (scene) => {
    const asked = [];
    const ids = await idsOn(scene, 'counter', { floor: async (tag) => asked.push(tag) * 100 });
    expect([await ids.next('a'), await ids.next('a')]).toEqual([101, 102]);
    await scene.send(['SET', keyOf(scene, 'a'), 50]);
    expect([await ids.next('a'), asked]).toEqual([201, ['a', 'a']]);
    expect(await (await idsOn(scene, 'batch', { floor: 5000 })).next('b')).toBe(5001);
    const hung = await idsOn(scene, 'counter', {
      floor: () => deferred().promise,
      commandTimeoutMs: 1000,
    });
    await expect(hung.next('c')).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  },
);

testOn(
  'single',
  "floor: 'clock' survives losing the data and the process together",
  async (scene) => {
    const options = { floor: 'clock', step: 300_000 };
    const [before, after] = await Promise.all([
      idsOn(scene, 'batch', options),
      idsOn(scene, 'counter', { floor: 'clock' }),
    ]);
    const highest = (await before.next()) + options.step - 1;
    await scene.send(['DEL', keyOf(scene)]);
    expect(await after.next()).toBeGreaterThan(highest);
    await scene.send(['SET', keyOf(scene), highest + 60e6]);
    expect([await after.next(), scene.errors]).toMatchObject([
      highest + 60e6 + 1,
      [{ code: 'CLOCK_BEHIND' }],
    ]);
  },
);

testOnOwn('sentinel', 'after a failover to a stale replica', async (scene, sentinel) => {
  const durability = { replicas: 1, timeoutMs: 300 };
  const patient = { step: 10, commandTimeoutMs: 30_000 };
  const [plain, durable, snowflake] = await Promise.all([
    idsOn(scene, 'batch', patient),
    idsOn(scene, 'batch', { ...patient, durability }),
    idsOn(scene, 'snowflake', { durability }),
  ]);
  const confirmed = await until(() => durable.take('durable', 10));
  await sentinel.stopReplication();
  const lost = [...(await plain.take('running', 10)), ...(await plain.take('restarted', 10))];
  await expect(durable.next('durable')).rejects.toMatchObject({ code: 'NOT_DURABLE' });
  await expect(snowflake.next()).rejects.toMatchObject({ code: 'NOT_DURABLE' });
  await sentinel.failover();
  const fresh = await idsOn(scene, 'counter');
  expect(await fresh.next('durable')).toBeGreaterThan(confirmed[9]);
  expect(await plain.next('running')).toBe(11);
  // With neither durability nor a floor, a new process has nothing to go by.
  expect(lost).toContain(await fresh.next('restarted'));
});

testOnOwn('sentinel', 'a renewal that no replica has does not count', async (scene, sentinel) => {
  const durability = { replicas: 1, timeoutMs: 300 };
  const snowflake = await idsOn(scene, 'snowflake', { durability, leaseMs: 1500 });
  await until(() => snowflake.next());
  await sentinel.stopReplication();
  await until(() => snowflake.tryNext() === undefined);
  await expect(snowflake.next()).rejects.toMatchObject({ code: 'NOT_DURABLE' });
});
