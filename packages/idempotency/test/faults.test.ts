import { testEverywhere, testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { keyOf, never, paymentsOn, paymentsWith, slowWork } from './support';

async function payerAtWork(scene) {
  const worker = await scene.worker(new URL('./workers/payer.ts', import.meta.url));
  await worker.call(
    'start',
    scene.address,
    { prefix: scene.prefix, name: 'payments', leaseMs: 1500 },
    'k',
  );
  return worker;
}

testOn('single', 'a crash frees the key within the lease', async (scene) => {
  await (await payerAtWork(scene)).kill();
  expect(await scene.send(['PTTL', keyOf(scene, 'k')])).toBeLessThanOrEqual(1500);
  expect(await (await paymentsOn(scene)).run('k', () => 'again', { waitMs: 60_000 })).toEqual({
    value: 'again',
    duplicate: false,
  });
});

testEverywhere('an owner that has lost its lease cannot overwrite the result', async (scene) => {
  const [worker, payments] = [await payerAtWork(scene), await paymentsOn(scene)];
  await worker.freeze();
  await payments.run('k', () => 'second', { waitMs: 60_000 });
  worker.thaw();
  expect(await worker.call('finish', 'first')).toEqual({ code: 'LEASE_LOST', result: 'first' });
  expect((await payments.run('k', never)).value).toBe('second');
});

testEverywhere('with every first reply lost, the work is done once', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const payments = paymentsWith(scene, client, { commandTimeoutMs: 30_000 });
  await payments.run('warm', () => undefined);
  const drops = [proxy.dropReply(keyOf(scene, 'k'))];
  const work = () => drops.push(proxy.dropReply(keyOf(scene, 'k')));
  expect(await payments.run('k', work)).toEqual({ value: 2, duplicate: false });
  await Promise.all(drops);
  expect(await payments.run('k', never)).toEqual({ value: 2, duplicate: true });
});

testOn('single', 'a result is stored once Redis is back', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const [payments, work] = [paymentsWith(scene, client, { commandTimeoutMs: 1500 }), slowWork()];
  await until(() => payments.run('warm', () => 1));
  const first = payments.run('k', work);
  await work.started;
  proxy.refuse();
  work.resolve('paid');
  expect(await first).toEqual({ value: 'paid', duplicate: false });
  await expect(payments.run('new', never)).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  proxy.resume();
  const repeat = await (await paymentsOn(scene)).run('k', never, { waitMs: 25_000 });
  expect(repeat).toEqual({ value: 'paid', duplicate: true });
});

testOnOwn(
  'sentinel',
  'no work starts on a key that the replica lacks, and results outlive a failover',
  async (scene, deployment) => {
    const payments = await paymentsOn(scene);
    await payments.run('before', () => 'paid');
    await deployment.stopReplication();
    await expect(payments.run('k', never)).rejects.toMatchObject({
      code: expect.stringMatching(/NOT_DURABLE|UNAVAILABLE/),
    });
    await deployment.failover();
    const patient = await paymentsOn(scene, { commandTimeoutMs: 30_000 });
    expect(await patient.run('before', never)).toEqual({ value: 'paid', duplicate: true });
  },
  { replicas: 1 },
);

// Format 1. Add a record for a new format, and never change this one.
testOn('single', 'a record in format 1 keeps its meaning', async (scene) => {
  const fingerprint = 'QyWM_3g_5wNtikMDP4MK38YOwDc4JHNUisdCuIgpJ3c';
  const key = keyOf(scene, 'k');
  await scene.send([
    'HSET',
    key,
    'owner',
    'o',
    'fingerprint',
    fingerprint,
    'result',
    '=[{"id":1},7]',
  ]);
  await scene.send(['PEXPIRE', key, 600_000]);
  const repeat = await (await paymentsOn(scene)).run('k', never, { fingerprint: { b: 2, a: 1 } });
  expect(repeat).toEqual({ value: { id: 7 }, duplicate: true });
});
