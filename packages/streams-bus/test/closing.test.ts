import { setTimeout as sleep } from 'node:timers/promises';
import { aborted, deferred, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import {
  busOn,
  collect,
  consumerProcess,
  consumersOf,
  FETCH,
  groupOf,
  never,
  range,
  streamOf,
  topicBehindProxy,
  topicOn,
  untilRounds,
} from './support';

testOn(
  ['single', 'cluster'],
  'close lets handlers finish, and hands back the rest at no cost',
  async (scene) => {
    const topic = await topicOn(scene);
    const finish = deferred();
    await topic.publishMany(['running', 'buffered']);
    const leaver = await collect(topic, { concurrency: 1 }, () => finish.promise);
    await leaver.count(1);
    let isClosed = false;
    const closed = leaver.close().then(() => {
      isClosed = true;
    });
    const heir = await collect(topic, { recovery: false, leaseMs: 3000 });
    await heir.count(1);
    expect(isClosed).toBe(false);
    finish.resolve();
    await Promise.all([closed, leaver.close(), heir[Symbol.asyncDispose]()]);
    expect([leaver.attempts(), heir.attempts()]).toEqual([['running#1'], ['buffered#1']]);
    expect(await groupOf(topic)).toMatchObject({ pending: 0, consumers: 0 });
    expect(await consumersOf(scene)).toEqual([]);
    const state = await scene.send(['HKEYS', `${streamOf(scene)}:group:billing`]);
    expect(state.sort()).toEqual(state.filter((field) => !field.includes(':')));
    expect(scene.errors).toEqual([]);
  },
);

testOn(
  'single',
  'at the deadline a handler is aborted, and its message is handed back',
  async (scene) => {
    const topic = await topicOn(scene);
    await topic.publishMany(['heeds', 'ignores']);
    const reason = deferred();
    const leaver = await collect(topic, { maxAttempts: 1 }, ({ payload }, { signal }) =>
      payload === 'heeds' ? aborted(signal).then(reason.resolve) : never(),
    );
    await leaver.count(2);
    await leaver.close({ drainMs: 10 });
    expect(await reason.promise).toMatchObject({ code: 'CLOSED' });
    const heir = await collect(topic, { recovery: false });
    await heir.count(2);
    expect(heir.attempts()).toEqual(['heeds#1', 'ignores#1']);
  },
);

testOn(
  'single',
  'past the deadline an ordered handler keeps its key, but not the partition',
  async (scene) => {
    const { topic, proxy } = await topicBehindProxy(scene);
    const [finish, options] = [deferred(), { ordered: true, leaseMs: 1200 }];
    await topic.publishMany(['a1', 'a2'], { key: 'a' });
    const leaver = await collect(topic, options, (_, { signal }) =>
      aborted(signal).then(() => finish.promise),
    );
    await leaver.count(1);
    await leaver.close({ drainMs: 0 });
    const heir = await collect(topic, options);
    await topic.publish('b1', { key: 'b' });
    await heir.count(1);
    await untilRounds(proxy, 2);
    expect(heir.attempts()).toEqual(['b1#1']);
    finish.resolve();
    await heir.count(3);
    expect(heir.attempts()).toEqual(['b1#1', 'a1#1', 'a2#1']);
  },
);

testOn('single', 'close hands back what a step in flight took', async (scene) => {
  const { topic, proxy } = await topicBehindProxy(scene);
  const other = await topicOn(scene);
  await other.publish('a');
  const held = proxy.holdReply(FETCH);
  const leaver = await collect(topic);
  await held;
  const closed = leaver.close();
  proxy.resume();
  await closed;
  const heir = await collect(other, { recovery: false });
  await heir.count(1);
  expect([leaver.attempts(), heir.attempts()]).toEqual([[], ['a#1']]);
});

testOn(
  ['single', 'cluster'],
  'subscriptions share their connections, whatever their partitions',
  async (scene) => {
    const { topic, bus, proxy } = await topicBehindProxy(scene, { partitions: 8 });
    const before = proxy.connectionCount;
    const groups = await Promise.all(range(20).map((group) => collect(topic, { group })));
    await topic.publish('a');
    await Promise.all(groups.map((each) => each.count(1)));
    // One for calls and one for pub/sub, to each primary.
    expect(proxy.connectionCount - before).toBeLessThanOrEqual(2 * scene.address.ports.length);
    await bus.close();
    await until(() => proxy.connectionCount === before);
  },
  { isUnsharded: true },
);

testOn('single', "close waits for an aborted handler's `finally`", async (scene) => {
  const topic = await topicOn(scene);
  await topic.publishMany(['a', 'b'], (payload) => (payload === 'a' ? { key: 'k' } : {}));
  const cleanedUp = [];
  const subscription = await collect(topic, {}, async ({ payload }, { signal }) => {
    try {
      await aborted(signal);
    } finally {
      await sleep(payload === 'a' ? 50 : 150);
      cleanedUp.push(payload);
    }
  });
  await subscription.count(2);
  await subscription.close({ drainMs: 0 });
  expect(cleanedUp).toEqual(['a', 'b']);
});

testOn(
  'single',
  'a closed bus refuses calls, and a handler that meets it loses no attempt',
  async (scene) => {
    const bus = await busOn(scene);
    const topic = bus.topic('orders');
    const closing = deferred();
    await topic.publish('a');
    const leaver = await collect(topic, { maxAttempts: 1 }, () =>
      closing.promise.then(() => topic.publish('b')),
    );
    await leaver.count(1);
    const [inFlight, joining] = [bus.topic('other').publish(1), collect(topic, { group: 'late' })];
    const closed = bus.close();
    closing.resolve();
    const calls = [
      joining,
      topic.publish(1),
      topic.publishMany([1]),
      topic.stats(),
      collect(topic),
      topic.deadLetters('billing').remove(1),
    ];
    expect((await Promise.allSettled(calls)).map(({ reason }) => reason?.code)).toEqual(
      Array(6).fill('CLOSED'),
    );
    await Promise.all([closed, inFlight]);
    const heir = await collect(await topicOn(scene));
    await heir.count(1);
    expect(heir.attempts()).toEqual(['a#1']);
  },
);

testOn('single', 'close ends while Redis is silent', async (scene) => {
  const { topic, proxy } = await topicBehindProxy(scene, {}, { commandTimeoutMs: 600_000 });
  await topic.publish('a');
  const subscription = await collect(topic, {}, never);
  await subscription.count(1);
  proxy.silence();
  await subscription.close({ drainMs: 0 });
  expect((await groupOf(await topicOn(scene))).pending).toBe(1);
  proxy.resume();
});

testOn('single', 'a subscription keeps the process alive until it is closed', async (scene) => {
  const topic = await topicOn(scene);
  const worker = await consumerProcess(scene);
  await worker.call('unref');
  const exited = worker.finish();
  await topic.publish('first');
  await until(async () => (await groupOf(topic)).pending === 0);
  expect((await groupOf(topic)).consumers).toBe(1);
  await topic.publish('last');
  expect(await exited).toBe(0);
  expect((await groupOf(topic)).consumers).toBe(0);
});

testOn('single', 'a subscription whose client is closed lets the process end', async (scene) => {
  const worker = await consumerProcess(scene, { leaseMs: 600 });
  await worker.call('disconnect');
  expect(await worker.finish()).toBe(0);
});
