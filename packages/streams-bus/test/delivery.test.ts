import { tracingChannel } from 'node:diagnostics_channel';
import { deferred, testEverywhere, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createBus } from '../src';
import {
  busOn,
  collect,
  FAST_RECOVERY,
  groupOf,
  never,
  range,
  streamOf,
  topicBehindProxy,
  topicOn,
  untilPending,
  untilRounds,
} from './support';

testEverywhere('every group gets every message, and its consumers share them', async (scene) => {
  const topic = await topicOn(scene, { partitions: 4 });
  const bothWork = deferred();
  const billing = await Promise.all(
    range(2).map(() => collect(topic, { concurrency: 2 }, () => bothWork.promise)),
  );
  const audit = await collect(topic, { group: 'audit' });
  const published = await topic.publishMany(range(300));
  await Promise.all(billing.map((each) => each.count(1)));
  bothWork.resolve();
  await Promise.all([
    audit.count(300),
    until(() => billing.flatMap(({ seen }) => seen).length >= 300),
  ]);
  await untilPending(topic, 0);

  const ids = published.map(({ id }) => id).sort();
  expect(new Set(ids).size).toBe(300);
  expect(audit.seen.map(({ id }) => id).sort()).toEqual(ids);
  expect(billing.flatMap(({ seen }) => seen.map(({ id }) => id)).sort()).toEqual(ids);
  expect(scene.errors).toEqual([]);
});

testOn(
  'single',
  'a message arrives whole on RESP2 and RESP3, whatever its names',
  async (scene) => {
    for (const RESP of [2, 3]) {
      const commandOptions = { typeMapping: { 36: Buffer, 37: Map } };
      const client = await scene.connect({ version: 6, RESP, keyPrefix: 'app:', commandOptions });
      const topic = scene.use(createBus(client, scene.options)).topic(`Zoë {${RESP}}:%`);
      const subscription = await collect(topic, { group: '用户:{x}' });
      const before = Date.now();
      const options = { key: 7n, headers: { trace: 'é', absent: undefined } };
      const { id, duplicate } = await topic.publish({ at: new Date(0), list: [] }, options);
      await subscription.count(1);
      const payload = { at: '1970-01-01T00:00:00.000Z', list: [] };
      const { publishedAt, ...message } = subscription.seen[0];
      expect(message).toStrictEqual({ id, payload, key: '7', headers: { trace: 'é' }, attempt: 1 });
      expect(publishedAt).toBeGreaterThanOrEqual(before);
      expect(duplicate).toBe(false);
      expect(await scene.keys()).toContain(
        `app:${scene.prefix}streams-bus:{Zoë %7B${RESP}%7D:%25:0}`,
      );
    }
  },
);

testOn('single', '`from` places a new group, and leaves an old one where it is', async (scene) => {
  const topic = await topicOn(scene);
  await scene.send(['XADD', streamOf(scene), '999-5', 'payload', '"old"']);
  await scene.send(['XADD', streamOf(scene), '1000-0', 'payload', '"dated"']);
  const groups = await Promise.all(
    ['beginning', new Date(1000), 'now'].map((from, group) => collect(topic, { group, from })),
  );
  await topic.publish('new');
  await until(() => groups.every((each) => each.payloads().includes('new')));
  expect(groups.map((each) => each.payloads().join())).toEqual([
    'old,dated,new',
    'dated,new',
    'new',
  ]);

  await groups[2].close();
  await topic.publish('meanwhile');
  const again = await collect(topic, { group: 2, from: 'now' });
  await again.count(1);
  expect(again.payloads()).toEqual(['meanwhile']);
});

testOn(
  'single',
  'it runs `concurrency` handlers, and takes nothing that it cannot start',
  async (scene) => {
    const { topic, proxy } = await topicBehindProxy(scene);
    await topic.publishMany(range(1000));
    const subscription = await collect(
      topic,
      { ...FAST_RECOVERY, leaseMs: 900, concurrency: 8 },
      never,
    );
    await subscription.count(8);
    await untilRounds(proxy, 2);
    expect(subscription.seen).toHaveLength(8);
    expect((await groupOf(topic)).pending).toBe(8);
  },
);

testOn('cluster', 'stats add up the partitions', async (scene) => {
  const topic = await topicOn(scene, { partitions: 2 });
  expect(await topic.stats()).toEqual({ length: 0, delayed: 0, overdueMs: 0, groups: [] });
  expect(await scene.keys()).toEqual([]);
  await (await collect(topic, { group: 'away' })).close();
  await scene.send(['XADD', streamOf(scene, 1), '1-0', 'payload', '0']);
  await topic.publishMany([1, 2, 3]);
  await collect(topic, { maxAttempts: 1 }, ({ payload }) =>
    payload < 3 ? never() : Promise.reject(0),
  );
  await until(async () => (await groupOf(topic)).deadLetters === 1);
  await untilPending(topic, 3);

  const { length, groups } = await topic.stats();
  expect(length).toBe(4);
  expect(groups).toMatchObject([
    {
      name: 'away',
      lag: 4,
      read: 0,
      pending: 0,
      oldestPendingAgeMs: undefined,
      consumers: 0,
    },
    { name: 'billing', lag: 0, read: 4, pending: 3, consumers: 1, deadLetters: 1 },
  ]);
  expect(groups[1].oldestPendingAgeMs).toBeGreaterThan(1e12);
});

testOn('single', 'an aggregate is three topics, each with its options', async (scene) => {
  const bus = await busOn(scene);
  const { command, event, state } = bus.aggregate('shop', 'order', { event: { partitions: 2 } });
  await Promise.all([command.publish(1), event.publishMany([1, 2]), state.publish(1)]);
  const tags = (await scene.keys()).flatMap((key) => /\{(.*)\}$/.exec(key)?.[1] ?? []);
  expect(tags).toEqual(
    ['command:0', 'event:0', 'event:1', 'state:0'].map((end) => `shop.order:${end}`),
  );
});

testOn('single', 'publishing and handling are traced, with no payload', async (scene) => {
  const contexts = [];
  const channel = tracingChannel('x-redis:streams-bus');
  const listener = { start: (context) => context.name === 'traced' && contexts.push(context) };
  channel.subscribe(listener);
  scene.defer(() => channel.unsubscribe(listener));
  const topic = (await busOn(scene)).topic('traced');
  await topic.publish('secret');
  await (await collect(topic)).count(1);
  expect(contexts.map(({ operation }) => operation)).toEqual(['publish', 'subscribe', 'handle']);
  expect(contexts[2]).toMatchObject({ group: 'billing', attempt: 1, queuedMs: expect.any(Number) });
  expect(JSON.stringify(contexts)).not.toContain('secret');
});

testOn(['single', 'cluster'], 'workers share slow jobs in many partitions', async (scene) => {
  const topic = await topicOn(scene, { partitions: 16 });
  const start = () => collect(topic, { concurrency: 1 }, ({ payload }) => payload >= 0 && never());
  const jobsOf = (worker) => worker.payloads().filter((payload) => payload >= 0).length;
  const first = await start();
  await topic.publishMany(Array(32).fill(-1));
  await first.count(32);
  await topic.publishMany(range(16));
  await until(() => jobsOf(first) === 1);
  const workers = [first, ...(await Promise.all(range(3).map(start)))];
  await until(() => workers.every((worker) => jobsOf(worker) === 1), 10_000);
  await until(async () => (await groupOf(topic)).running === 4);
});

testOn(
  ['single', 'cluster'],
  'a backlog in one partition does not make it keep messages of all',
  async (scene) => {
    const { topic, proxy } = await topicBehindProxy(scene, { partitions: 4 });
    const subscription = await collect(
      topic,
      { concurrency: 8, leaseMs: 900 },
      ({ key }) => key === undefined && never(),
    );
    await topic.publishMany(range(82), { key: 'hot' });
    await subscription.count(82);
    await topic.publishMany(range(200));
    await subscription.count(82 + 8);
    await untilRounds(proxy, 8);
    await until(async () => (await groupOf(topic)).running === 8);
  },
);
