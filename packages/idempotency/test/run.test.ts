import { testEverywhere, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { keyOf, never, paymentsOn, slowWork } from './support';

testEverywhere('of many callers one does the work, and all get its result', async (scene) => {
  const all = [await paymentsOn(scene), await paymentsOn(scene)];
  let charges = 0;
  const charge = () => ({ id: ++charges, at: new Date(5) });
  const results = await Promise.all(
    Array.from({ length: 20 }, (_, n) =>
      all[n % 2].run([7, 'Zoë {1}'], charge, { waitMs: 60_000 }),
    ),
  );
  expect(results.map(({ value }) => value)).toEqual(Array(20).fill({ id: 1, at: new Date(5) }));
  expect(results.filter(({ duplicate }) => !duplicate)).toHaveLength(1);
  const ttlMs = await scene.send(['PTTL', keyOf(scene, '7:Zoë %7B1%7D')]);
  expect(ttlMs).toBeGreaterThan(86_000_000);
});

testOn('single', 'the parts of a key do not run together, and 7 is "7"', async (scene) => {
  const payments = await paymentsOn(scene);
  const duplicates = [];
  for (const key of [['a:b', 'c'], ['a', 'b:c'], 'a:b:c', 7, ['7']])
    duplicates.push((await payments.run(key, () => undefined)).duplicate);
  expect(duplicates).toEqual([false, false, false, false, true]);
  for (const key of [[], ['a', undefined], ''])
    await expect(payments.run(key, never)).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' });
});

testOn('single', 'a repeat meanwhile fails, waits, or is aborted', async (scene) => {
  const [payments, other, work] = [await paymentsOn(scene), await paymentsOn(scene), slowWork()];
  const first = payments.run('k', work);
  await work.started;
  for (const waitMs of [undefined, 30])
    await expect(other.run('k', never, { waitMs })).rejects.toMatchObject({ code: 'IN_PROGRESS' });
  const signal = AbortSignal.abort('enough');
  await expect(other.run('k', never, { waitMs: Infinity, signal })).rejects.toBe('enough');
  const waiting = other.run('k', never, { waitMs: Infinity });
  work.resolve('paid');
  expect([await first, await waiting]).toEqual([
    { value: 'paid', duplicate: false },
    { value: 'paid', duplicate: true },
  ]);
});

testOn('single', 'only what a fingerprint says counts, not its order', async (scene) => {
  const payments = await paymentsOn(scene);
  await payments.run('k', () => 1, { fingerprint: { a: 1, b: [{ c: 2, d: 3 }] } });
  const same = { b: [{ d: 3, c: 2 }], a: 1, absent: undefined };
  expect((await payments.run('k', never, { fingerprint: same })).duplicate).toBe(true);
  for (const fingerprint of [{ a: 1, b: [{ c: 3, d: 2 }] }, Buffer.from('x'), undefined])
    await expect(payments.run('k', never, { fingerprint })).rejects.toMatchObject({
      code: 'REQUEST_MISMATCH',
    });
  await expect(payments.run('k', never, { fingerprint: new Map() })).rejects.toMatchObject({
    code: 'INVALID_ARGUMENT',
  });
});

testOn('single', 'work that throws frees the key, and keeps its idempotencyKey', async (scene) => {
  const [payments, keys] = [await paymentsOn(scene), []];
  const work = ({ idempotencyKey }) => keys.push(idempotencyKey) > 1 || Promise.reject('declined');
  await expect(payments.run('k', work)).rejects.toBe('declined');
  expect(await payments.run('k', work)).toEqual({ value: true, duplicate: false });
  await payments.run('other', work);
  expect([keys[1] === keys[0], keys[2] === keys[0]]).toEqual([true, false]);
});

testOn('single', 'a result that cannot be stored does not free the key', async (scene) => {
  const payments = await paymentsOn(scene, { maxValueBytes: 10 });
  const value = 'x'.repeat(11);
  expect(await payments.run('k', () => value)).toEqual({ value, duplicate: false });
  await expect(payments.run('k', never)).rejects.toMatchObject({ code: 'RESULT_NOT_STORED' });
  expect(scene.errors).toMatchObject([{ code: 'RESULT_NOT_STORED' }]);
});

testOn('single', 'the reason why a result was not stored has no secret', async (scene) => {
  const payments = await paymentsOn(scene);
  const toJSON = () => {
    throw new Error('No route to https://app:hunter2@db');
  };
  await payments.run('k', () => ({ toJSON }));
  await expect(payments.run('k', never)).rejects.toThrow('https://app:***@db');
});

testOn('single', 'the lease is renewed while the work runs', async (scene) => {
  const [payments, work] = [await paymentsOn(scene, { leaseMs: 2000 }), slowWork()];
  const first = payments.run('k', work);
  await work.started;
  await expect(payments.run('k', never, { waitMs: 2500 })).rejects.toMatchObject({
    code: 'IN_PROGRESS',
  });
  work.resolve(1);
  expect((await first).value).toBe(1);
});

testOn('single', 'close ends waiters at once, and aborts work after drainMs', async (scene) => {
  const [payments, work] = [await paymentsOn(scene), slowWork()];
  const first = payments.run('k', work);
  const { signal } = await work.started;
  const waiting = payments.run('k', never, { waitMs: Infinity }).catch(({ code }) => code);
  await payments.close({ drainMs: 0 });
  expect([await waiting, signal.reason.code]).toEqual(['CLOSED', 'CLOSED']);
  work.resolve('late');
  await first;
  await until(async () => (await (await paymentsOn(scene)).run('k', never)).value === 'late');
});

testOn('single', 'a key that holds something else is left alone', async (scene) => {
  await scene.send(['HSET', keyOf(scene, 'k'), 'mine', 1]);
  await expect((await paymentsOn(scene)).run('k', never)).rejects.toMatchObject({
    code: 'CORRUPT_DATA',
  });
});
