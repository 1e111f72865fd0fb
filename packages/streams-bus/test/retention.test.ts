import { deferred, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createBus } from '../src';
import { collect, fail, groupOf, listOf, range, streamOf, topicOn, untilPending } from './support';

const ACKED = { retention: { acked: true } };

/** A fresh publisher trims at once, and its `close` waits for that. */
async function lengthAfterTrim(scene, options) {
  const bus = createBus(await scene.connect(), scene.options);
  await bus.topic('orders', options).publish('last', { requestId: 'last' });
  await bus.close();
  return scene.send(['XLEN', streamOf(scene)]);
}

testOn('cluster', 'retention removes only what every group has acknowledged', async (scene) => {
  const topic = await topicOn(scene);
  await topic.publishMany(range(250));
  expect(await lengthAfterTrim(scene, ACKED)).toBe(251);

  const stream = streamOf(scene);
  await scene.send(['XGROUP', 'CREATE', stream, 'idle', 0], stream);
  const finish = deferred();
  const billing = await collect(topic, {}, ({ payload }) => payload === 130 && finish.promise);
  await billing.count(251);
  await untilPending(topic, 1);
  expect(await lengthAfterTrim(scene, ACKED)).toBe(251);

  await (await collect(topic, { group: 'idle' })).count(251);
  await untilPending(topic, 0, 'idle');
  expect(await lengthAfterTrim(scene, {})).toBe(251);
  expect(await lengthAfterTrim(scene, ACKED)).toBe(1);
  finish.resolve();
  await untilPending(topic, 0);
  expect(await lengthAfterTrim(scene, ACKED)).toBe(0);
});

testOn('single', 'a subscription trims too, and keeps messages for keepMs', async (scene) => {
  const topic = await topicOn(scene, { retention: { acked: true, keepMs: 3_600_000 } });
  for (const ageMs of [7_200_000, 1_800_000]) {
    await scene.send(['XADD', streamOf(scene), `${Date.now() - ageMs}-0`, 'payload', ageMs]);
  }
  await collect(topic, { leaseMs: 900 });
  await until(async () => (await topic.stats()).length < 2);
  const left = await scene.send(['XRANGE', streamOf(scene), '-', '+']);
  expect(left.map(([, fields]) => fields[1])).toEqual(['1800000']);
});

testOn('single', 'a message in a long back-off keeps no other from retention', async (scene) => {
  const topic = await topicOn(scene, ACKED);
  await topic.publishMany(range(10_001), (n) => (n % 5000 === 0 ? { key: n, track: true } : {}));
  await collect(topic, { backoffMs: 21_600_000 }, ({ key }) => key && key !== '10000' && fail());
  await until(async () => (await topic.stats()).length === 2);
  expect(await groupOf(topic)).toMatchObject({ retrying: 2, done: 9999, waiting: 0 });
  for (const { id } of await listOf(topic.group('billing').pending()))
    await topic.group('billing').cancel(id);
  await until(async () => (await topic.stats()).length === 0);
});
