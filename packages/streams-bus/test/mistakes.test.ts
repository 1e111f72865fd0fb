import { AsyncLocalStorage } from 'node:async_hooks';
import { createLockContext } from '@x/redis-core';
import { deferred, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { busOn, codesOf, collect, fail, never, range, topicOn, untilPending } from './support';

testOn('single', 'an unknown option is reported once, and the call goes on', async (scene) => {
  const bus = await busOn(scene, { durabilty: { replicas: 1 } });
  for (const round of range(2)) {
    const topic = bus.topic('orders', { partition: 4, retention: { acked: true, keep: 1 } });
    bus.aggregate('shop', 'order', { events: {}, state: { dedupe: 1 } });
    await topic.publish(round, { requestID: 1 });
    await topic.publishMany([round], { header: {} });
    await topic.publishMany([round], () => ({ keys: 1 }));
    const subscription = await collect(topic, { orderd: true, recovery: { minIdle: 1 } });
    await subscription.count(3);
    await subscription.close({ drain: 1 });
  }
  expect(new Set(codesOf(scene))).toEqual(new Set(['UNKNOWN_OPTION']));
  expect(scene.errors.map(({ option, nearest }) => `${option} ${nearest}`)).toEqual([
    'durabilty durability',
    'partition partitions',
    'keep keepMs',
    'events event',
    'dedupe dedupeMs',
    'requestID requestId',
    'header headers',
    'keys key',
    'orderd ordered',
    'minIdle minIdleMs',
    'drain drainMs',
  ]);
});

testOn('single', 'an unknown option in `retention` suspends trimming', async (scene) => {
  const topic = await topicOn(scene);
  await topic.publishMany(range(5));
  await (await collect(topic)).count(5);
  await untilPending(topic, 0);
  const bus = await busOn(scene);
  await bus.topic('orders', { retention: { acked: true, maxAgeMs: 86_400_000 } }).publish(5);
  await bus.close();
  expect((await topic.stats()).length).toBe(6);
  expect(scene.errors).toMatchObject([
    { code: 'UNKNOWN_OPTION', option: 'maxAgeMs', nearest: 'keepMs' },
  ]);
});

testOn('single', 'an async function that must be synchronous is reported once', async (scene) => {
  const topic = await topicOn(scene);
  await topic.publishMany([1, 2], async (key) => ({ key }));
  await topic.publishMany([3], () => fail());
  const options = { retry: () => fail(), backoffMs: () => fail() };
  const subscription = await collect(topic, options, ({ attempt }) => attempt === 1 && fail());
  await subscription.count(6);
  expect(scene.errors.filter(({ code }) => code !== 'HANDLER_FAILED')).toMatchObject(
    ['options', 'retry', 'backoffMs'].map((argument) => ({
      argument,
      message: expect.stringContaining('synchronous'),
    })),
  );
});

testOn('single', 'a copy of the context has its signal', async (scene) => {
  const topic = await topicOn(scene);
  await topic.publish('a');
  const copy = deferred();
  await collect(topic, { handlerTimeoutMs: 10 }, (_, context) => {
    copy.resolve({ ...context });
    return never();
  });
  const { signal, ...rest } = await copy.promise;
  expect([signal instanceof AbortSignal, rest]).toEqual([true, {}]);
  await until(() => signal.aborted);
});

testOn('single', 'a close that its own handler awaits is named as the cause', async (scene) => {
  for (const group of ['subscription', 'bus']) {
    const bus = await busOn(scene);
    const topic = bus.topic(group);
    const closed = deferred();
    const subscription = await collect(topic, {}, () =>
      (group === 'bus' ? bus : subscription).close({ drainMs: 20 }).then(closed.resolve),
    );
    await topic.publish('a');
    await closed.promise;
    expect(scene.errors.splice(0)).toMatchObject([
      { code: 'DRAIN_TIMEOUT', message: expect.stringContaining('awaits close()') },
    ]);
  }
});

testOn('single', 'a handler that closes without waiting is acknowledged', async (scene) => {
  const topic = await topicOn(scene);
  const subscription = await collect(topic, {}, () => void subscription.close());
  await topic.publish('a');
  await subscription.count(1);
  await subscription.close();
  await untilPending(topic, 0);
  expect(scene.errors).toEqual([]);
});

testOn('single', 'a second close with an earlier deadline ends the first', async (scene) => {
  for (const order of [
    'subscription subscription',
    'subscription bus',
    'bus subscription',
    'bus bus',
  ]) {
    const bus = await busOn(scene);
    const topic = bus.topic(order);
    await topic.publish('a');
    const subscription = await collect(topic, {}, never);
    await subscription.count(1);
    const [first, second] = order.split(' ').map((name) => ({ bus, subscription })[name]);
    await Promise.all([first.close({ drainMs: Infinity }), second.close({ drainMs: 0 })]);
  }
  expect(scene.errors).toEqual([]);
});

testOn('single', "a subscription has its starter's context, but not its locks", async (scene) => {
  const [locks, tenant] = [createLockContext(), new AsyncLocalStorage()];
  const seen = {};
  const note = (where) => {
    seen[where] = [locks.getStore(), tenant.getStore()];
  };
  const topic = (await busOn(scene, { onError: () => note('onError') })).topic('orders');
  await topic.publish('a');
  const handle = (_, { signal }) => {
    note('handler');
    signal.addEventListener('abort', () => note('abort'));
    return never();
  };
  const options = { handlerTimeoutMs: 10, retry: () => note('retry') };
  await tenant.run('acme', () => locks.run('held', () => collect(topic, options, handle)));
  await until(() => seen.onError);
  const outside = [undefined, 'acme'];
  expect(seen).toEqual({ handler: outside, abort: outside, retry: outside, onError: outside });
});
