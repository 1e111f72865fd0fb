import { testEverywhere, testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import {
  busOn,
  collect,
  fail,
  lettersOf,
  range,
  streamOf,
  topicBehindProxy,
  topicOn,
} from './support';

testEverywhere('a publish whose reply is lost keeps its id', async (scene) => {
  const { topic, proxy } = await topicBehindProxy(scene);
  const subscription = await collect(await topicOn(scene));
  const [{ id }] = await Promise.all([topic.publish('plain'), proxy.dropReply('plain')]);
  const [once] = await Promise.all([
    topic.publish('once', { requestId: 1 }),
    proxy.dropReply('once'),
  ]);
  await subscription.count(3);
  expect(once.duplicate).toBe(false);
  expect(subscription.seen.map((message) => message.id)).toEqual([id, id, once.id]);
  expect((await topic.stats()).length).toBe(3);
});

testOn('cluster', 'a repeated requestId adds nothing, from any process', async (scene) => {
  const [topic, other] = await Promise.all(range(2).map(() => topicOn(scene, { partitions: 8 })));
  const send = (on) => Promise.all(range(20).map((n) => on.publish(n, { requestId: n % 10 })));
  const [first, again] = [await send(topic), await send(other)];
  expect(first.map(({ duplicate }) => duplicate)).toEqual(range(20).map((n) => n >= 10));
  expect(again).toEqual(first.map(({ id }) => ({ id, duplicate: true })));

  for (const options of [{ requestId: 'batch' }, (n) => ({ requestId: `batch:${n}`, key: n })]) {
    const batch = await topic.publishMany(range(5), options);
    const repeat = await other.publishMany(range(5), options);
    expect(repeat).toEqual(batch.map(({ id }) => ({ id, duplicate: true })));
  }
  expect((await topic.stats()).length).toBe(20);
});

testOn('single', 'one requestId under two keys is two messages', async (scene) => {
  const [topic, other] = await Promise.all([topicOn(scene), topicOn(scene)]);
  const send = (on) =>
    Promise.all([
      ...['a', 'b', undefined, '0', 'key:a'].map((key) => on.publish(1, { key, requestId: 'r' })),
      ...['a', 'b'].map((key) => on.publishMany([1, 2], { key, requestId: 'r' })),
    ]).then((results) => results.flat());
  const first = await send(topic);
  expect(first.map(({ duplicate }) => duplicate)).toEqual(Array(9).fill(false));
  expect(await send(other)).toEqual(first.map(({ id }) => ({ id, duplicate: true })));
  expect((await topic.stats()).length).toBe(9);
});

testOn('single', 'a record with no key is read, and never written', async (scene) => {
  const topic = await topicOn(scene);
  const recordOf = (requestId) => `${streamOf(scene)}:request:${requestId}`;
  const id = '0-0123456789abcdef0123-k';
  await scene.send(['SET', recordOf('old'), id, 'PX', 60_000]);
  for (const key of ['a', 'b', undefined]) {
    expect(await topic.publish(1, { key, requestId: 'old' })).toEqual({ id, duplicate: true });
  }
  expect(await scene.send(['PTTL', recordOf('old')])).toBeLessThanOrEqual(60_000);
  await scene.send(['DEL', recordOf('old')]);
  expect((await topic.publish(1, { key: 'a', requestId: 'old' })).duplicate).toBe(false);

  expect((await scene.keys()).filter((key) => key.includes(':request:'))).toEqual([
    `${recordOf('old')}:key:a`,
  ]);

  // With a "k" in its id, it stands beside a record for one key, and matches no other.
  await scene.send(['SET', recordOf('keyed'), '0-k0123-1', 'PX', 60_000]);
  expect((await topic.publish(1, { key: 'b', requestId: 'keyed' })).duplicate).toBe(false);
});

testOn('single', "another key's use of a requestId does not prolong it", async (scene) => {
  const [brief, topic] = await Promise.all([topicOn(scene, { dedupeMs: 100 }), topicOn(scene)]);
  await brief.publish(1, { key: 'a', requestId: 'r' });
  await topic.publish(1, { key: 'b', requestId: 'r' });
  await until(async () => !(await brief.publish(1, { key: 'a', requestId: 'r' })).duplicate);
  expect((await topic.stats()).length).toBe(3);
});

testOn(
  'single',
  'a requestId is forgotten after dedupeMs, however often it comes',
  async (scene) => {
    const topic = await topicOn(scene, { dedupeMs: 150 });
    await topic.publish(1, { requestId: 'a' });
    await until(async () => !(await topic.publish(1, { requestId: 'a' })).duplicate);
    expect((await topic.stats()).length).toBe(2);
  },
);

testOn('single', 'the publishes of one tick share commands, in call order', async (scene) => {
  const { topic, proxy } = await topicBehindProxy(scene);
  await topic.publish('loads the script');
  proxy.commands.length = 0;
  const published = await Promise.all(range(100).map((n) => topic.publish(n)));
  const entries = await scene.send(['XRANGE', streamOf(scene), '-', '+']);
  expect(entries.slice(1).map(([, fields]) => fields[1])).toEqual(published.map(({ id }) => id));
  // The first may go alone, and the others 32 at a time.
  expect(proxy.commands.length).toBeLessThanOrEqual(5);
});

testOn('cluster', 'keys choose partitions as documented, in different slots', async (scene) => {
  const topic = await topicOn(scene, { partitions: 16 });
  const vectors = { 123456789: 6, 'order:1001': 11, 'Zoë {7}': 12, 用户: 13 };
  const slots = new Set();
  for (const [key, partition] of Object.entries(vectors)) {
    await topic.publish(1, { key });
    const stream = streamOf(scene, partition);
    expect(await scene.send(['XLEN', stream])).toBe(1);
    slots.add(await scene.send(['CLUSTER', 'KEYSLOT', stream], stream));
  }
  expect(slots.size).toBe(4);
});

testOn(
  'single',
  'a publishMany that fails half way says so, and can be repeated',
  async (scene) => {
    const topic = await topicOn(scene, { partitions: 2 });
    const send = () => topic.publishMany(range(10), (requestId) => ({ requestId }));
    await scene.send(['SET', streamOf(scene, 1), 'text']);
    await expect(send()).rejects.toMatchObject({
      code: 'OUTCOME_UNKNOWN',
      cause: { code: 'CORRUPT_DATA' },
    });
    await scene.send(['DEL', streamOf(scene, 1)]);
    await send();
    expect((await topic.stats()).length).toBe(10);
  },
);

testOnOwn(
  'single',
  'a server at maxmemory refuses publishes whole, and consumers empty it',
  async (scene, { primary }) => {
    const topic = await topicOn(scene, { retention: { acked: true } });
    await (await collect(topic)).close();
    await topic.publishMany(['good', 'bad']);
    await primary.send('CONFIG', 'SET', 'maxmemory', 1);
    await expect(topic.publish('more', { requestId: 'a' })).rejects.toMatchObject({
      code: 'UNAVAILABLE',
    });
    expect((await scene.keys()).join()).not.toContain(':request:');

    const options = { maxAttempts: 2, backoffMs: 0, leaseMs: 900 };
    const subscription = await collect(
      topic,
      options,
      ({ payload }) => payload === 'bad' && fail(),
    );
    await until(async () => (await topic.stats()).length === 0);
    expect(subscription.attempts()).toEqual(['good#1', 'bad#1', 'bad#2']);
    // Some versions refuse SUBSCRIBE there, and the consumer then polls.
    const errors = scene.errors.filter(({ message }) => !message.startsWith('Cannot subscribe'));
    expect(errors.map(({ code }) => code)).toEqual(['HANDLER_FAILED', 'DEAD_LETTERED']);
  },
);

testOnOwn(
  'single',
  'with durability, only a confirmed publish or replay succeeds',
  async (scene, deployment) => {
    const topic = (await busOn(scene, { durability: { replicas: 1 } })).topic('orders');
    const hasty = (await busOn(scene, { durability: { replicas: 1, timeoutMs: 30 } })).topic(
      'orders',
    );
    const { id } = await topic.publish(1, { requestId: 'a' });
    expect(await deployment.shards[0].replicas[0].send('XLEN', streamOf(scene))).toBe(1);
    await collect(topic, { maxAttempts: 1 }, () => fail());
    await until(async () => (await lettersOf(topic)).length === 1);

    await deployment.stopReplication();
    const notDurable = { code: 'NOT_DURABLE' };
    await expect(topic.publishMany([])).resolves.toEqual([]);
    await expect(hasty.publish(1, { requestId: 'a' })).rejects.toMatchObject(notDurable);
    await expect(hasty.publish(2)).rejects.toMatchObject(notDurable);
    await expect(hasty.deadLetters('billing').replay(id)).rejects.toMatchObject(notDurable);
  },
  { replicas: 1 },
);

testOn(
  'single',
  'publishes from successive ticks of one turn keep their order, with publishMany behind them',
  async (scene) => {
    for (const count of [5, 40]) {
      const topic = (await busOn(scene)).topic(`t${count}`, { partitions: 2 });
      const subscription = await collect(topic, { ordered: true });
      const calls = [];
      for (const n of range(count)) {
        calls.push(topic.publish(n, { key: 'k' }));
        await new Promise(process.nextTick);
      }
      await Promise.all([...calls, topic.publishMany([count], { key: 'k' })]);
      await subscription.count(count + 1);
      expect(subscription.seen.map(({ payload }) => payload)).toEqual(range(count + 1));
    }
  },
  { alone: true },
);
