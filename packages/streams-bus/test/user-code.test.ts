import { AsyncLocalStorage } from 'node:async_hooks';
import { deferred, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { busOn, collect, fail, never, topicOn, untilPending } from './support';

testOn(
  'single',
  'a promise from a retry policy is reported, and costs no message',
  async (scene) => {
    const topic = await topicOn(scene);
    await topic.publish(1);
    const options = { retry: () => fail(), backoffMs: () => fail() };
    const subscription = await collect(topic, options, ({ attempt }) => attempt === 1 && fail());
    await subscription.count(2);
    expect(scene.errors.filter(({ code }) => code !== 'HANDLER_FAILED')).toMatchObject(
      ['retry', 'backoffMs'].map((argument) => ({
        argument,
        message: expect.stringContaining('synchronous'),
      })),
    );
  },
);

testOn('single', 'a copy of the context has its signal', async (scene) => {
  const topic = await topicOn(scene);
  await topic.publish('a');
  const copy = deferred();
  await collect(topic, { handlerTimeoutMs: 10 }, (_, context) => {
    copy.resolve({ ...context });
    return never();
  });
  const { signal, ...rest } = await copy.promise;
  expect([signal instanceof AbortSignal, rest]).toEqual([true, { progress: expect.any(Function) }]);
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

testOn(
  'single',
  'a subscription sees the context of neither subscriber nor publisher',
  async (scene) => {
    const [tenants, seen] = [new AsyncLocalStorage(), {}];
    const note = (where) => {
      seen[where] = tenants.getStore() ?? 'nobody';
    };
    const topic = (await busOn(scene, { onError: () => note('onError') })).topic('orders');
    const handle = ({ payload }, { signal }) => {
      note(payload);
      signal.addEventListener('abort', () => note('abort'));
      return never();
    };
    const options = { handlerTimeoutMs: 10, retry: () => note('retry') };
    await tenants.run('publisher', () => topic.publish('before'));
    await tenants.run('subscriber', async () => {
      await collect(topic, options, handle);
      await topic.subscribeBatch('batches', () => note('batch'));
    });
    await tenants.run('publisher', async () => {
      await topic.publish('after');
      await topic.publish('delayed', { delayMs: 20 });
    });
    await until(() => Object.keys(seen).length === 7);
    expect(new Set(Object.values(seen))).toEqual(new Set(['nobody']));
  },
);
