import { testEverywhere, testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import {
  busOn,
  collect,
  entriesOf,
  range,
  serverTime,
  streamOf,
  topicBehindProxy,
  topicOn,
  untilServerTime,
} from './support';

const HOUR_MS = 3_600_000;
const isPromotion = (command) => /:delayed .*:ticks /.test(command.join(' '));

/** Publishes from a bus that then closes, and so cannot be what promotes. */
async function leave(scene, payloads, options) {
  const bus = await busOn(scene);
  const published = await bus.topic('orders').publishMany(payloads, options);
  await bus.close();
  return published;
}

testEverywhere('a delayed message keeps its id and fields, and is never early', async (scene) => {
  const topic = await topicOn(scene, { partitions: 3 });
  const subscription = await collect(topic);
  const before = await serverTime(scene);
  const options = { key: 'Zoë {7}', headers: { h: '用户' }, requestId: 'r: 1', delayMs: 150 };
  const { id } = await topic.publish({ text: 'é ' }, options);
  await topic.publish('at', { at: new Date(before + 100) });
  await topic.publish('far', { delayMs: HOUR_MS });
  await subscription.count(2);
  const [delayed, timed] = [true, false].map((is) =>
    subscription.seen.find((each) => (each.id === id) === is),
  );
  const { delayMs, ...fields } = options;
  expect(delayed).toMatchObject({ ...fields, payload: { text: 'é ' }, attempt: 1 });
  expect(delayed.dueAt).toBeGreaterThanOrEqual(before + delayMs);
  expect(timed).toMatchObject({ payload: 'at', dueAt: before + 100 });
  for (const { publishedAt, dueAt } of subscription.seen)
    expect(publishedAt).toBeGreaterThanOrEqual(dueAt);
  expect(await topic.stats()).toMatchObject({ length: 2, delayed: 1 });
  expect(scene.errors).toEqual([]);
});

testOn(
  'single',
  'consumers promote what a departed publisher left, once and in order',
  async (scene) => {
    const at = (await serverTime(scene)) + 500;
    await leave(scene, range(1500), { key: 'k', at });
    for (const group of ['a', 'b', 'c']) await collect(await topicOn(scene), { group });
    const topic = await topicOn(scene);
    await until(async () => (await topic.stats()).delayed === 0);
    expect((await entriesOf(scene)).map(({ payload }) => Number(payload))).toEqual(range(1500));
    expect((await scene.keys()).join()).not.toMatch(/:delayed(:bodies)?(,|$)/);
  },
);

testOn(
  'single',
  'a publish comes after what is due, though no process has promoted that',
  async (scene) => {
    const topic = await topicOn(scene);
    // From the second round on, the publisher knows of a delayed message and sends those keys along.
    await leave(scene, ['far'], { delayMs: HOUR_MS });
    for (const round of range(2)) {
      await leave(scene, [`due${round}`], { key: 'k', delayMs: 100 });
      await untilServerTime(scene, (await serverTime(scene)) + 101);
      await topic.publish(`plain${round}`, { key: 'k' });
    }
    expect((await entriesOf(scene)).map(({ payload }) => JSON.parse(payload)).join()).toBe(
      'due0,plain0,due1,plain1',
    );
  },
);

testOn(['single', 'cluster'], 'a request comes after what is due too', async (scene) => {
  const topic = await topicOn(scene);
  await (await collect(topic)).close();
  await leave(scene, ['due'], { key: 'k', delayMs: 100 });
  await untilServerTime(scene, (await serverTime(scene)) + 101);
  const reply = topic.group('billing').request('asked', { key: 'k' });
  await until(async () => (await topic.stats()).length > 0);
  const subscription = await collect(topic, { ordered: true }, () => 'answered');
  expect(await reply).toBe('answered');
  expect(subscription.payloads()).toEqual(['due', 'asked']);
});

testOn(
  'single',
  'a delayed publish that is resent after its message has left adds nothing',
  async (scene) => {
    const { topic, proxy } = await topicBehindProxy(scene);
    const subscription = await collect(await topicOn(scene), { leaseMs: 300 });
    const dropped = proxy.dropReply(':delayed:stored:', { refuse: true });
    const publishing = topic.publish('once', { delayMs: 1 });
    await Promise.all([dropped, subscription.count(1)]);
    proxy.resume();
    const { id } = await publishing;
    expect(await topic.stats()).toMatchObject({ length: 1, delayed: 0 });
    expect(subscription.seen[0].id).toBe(id);
  },
);

testOn('single', 'a promotion whose reply is lost adds nothing twice', async (scene) => {
  const { topic, proxy } = await topicBehindProxy(scene);
  const dropped = proxy.dropReply(isPromotion);
  await topic.publishMany(range(3), (n) => ({ delayMs: 20 + 100 * n }));
  await dropped;
  await until(async () => (await topic.stats()).delayed === 0);
  expect((await entriesOf(scene)).map(({ payload }) => payload)).toEqual(['0', '1', '2']);
});

testOnOwn(
  'sentinel',
  'with durability, delays and cancellations survive a failover',
  async (scene, deployment) => {
    const topic = (await busOn(scene, { durability: { replicas: 1, timeoutMs: 2000 } })).topic(
      'orders',
    );
    const [kept, cancelled] = await topic.publishMany(['kept', 'cancelled'], { delayMs: HOUR_MS });
    await topic.publish('soon', { delayMs: 1500 });
    expect(await topic.cancel(cancelled.id)).toBe(true);
    await deployment.stopReplication();
    const unconfirmed = [topic.publish('lost', { delayMs: HOUR_MS }), topic.cancel(kept.id)];
    expect((await Promise.allSettled(unconfirmed)).map(({ reason }) => reason?.code)).toEqual([
      'NOT_DURABLE',
      'NOT_DURABLE',
    ]);
    await deployment.failover();
    await (await until(() => collect(topic))).count(1);
    expect(await topic.stats()).toMatchObject({ length: 1, delayed: 1 });
  },
);

testOnOwn(
  'single',
  'a server at maxmemory refuses a delay, and still promotes and cancels',
  async (scene, { primary }) => {
    const [{ id }] = await leave(scene, ['far'], { delayMs: HOUR_MS });
    const topic = await topicOn(scene);
    await (await collect(topic)).close();
    await leave(scene, ['due'], { delayMs: 300 });
    await primary.send('CONFIG', 'SET', 'maxmemory', '1');
    await untilServerTime(scene, (await serverTime(scene)) + 301);
    for (const options of [{ delayMs: 5 }, {}]) {
      await expect(topic.publish('no', options)).rejects.toMatchObject({ code: 'UNAVAILABLE' });
    }
    expect(await topic.cancel(id)).toBe(true);
    await (await collect(topic)).count(1);
    expect(await topic.stats()).toMatchObject({ length: 1, delayed: 0 });
  },
);

testOnOwn(
  'single',
  'a publish that ran does not say UNAVAILABLE when its resend meets a due message',
  async (scene, { primary }) => {
    const { topic, proxy } = await topicBehindProxy(scene);
    await leave(scene, ['delayed'], { delayMs: HOUR_MS });
    await (await topicOn(scene)).publish('loads the script');
    const dropped = proxy.dropReply('"plain"', { refuse: true });
    const outcome = topic.publish('plain').catch((error) => error);
    await dropped;
    await scene.send(['HSET', `${streamOf(scene)}:meta`, 'nextDue', 1]);
    await primary.send('CONFIG', 'SET', 'maxmemory', '1');
    proxy.resume();
    expect(await outcome).toMatchObject({ code: 'OUTCOME_UNKNOWN' });
    expect((await entriesOf(scene)).at(-1).payload).toBe('"plain"');
  },
);

testOn(
  'single',
  'a requestId is remembered until its message is due, and dedupeMs longer',
  async (scene) => {
    const topic = await topicOn(scene, { dedupeMs: 5000 });
    const { id } = await topic.publish(1, { requestId: 'r', key: 'k', delayMs: HOUR_MS });
    for (const delayMs of [0, 5]) {
      expect(await topic.publish(2, { requestId: 'r', key: 'k', delayMs })).toEqual({
        id,
        duplicate: true,
      });
    }
    expect(await scene.send(['PTTL', `${streamOf(scene)}:request:r:key:k`])).toBeGreaterThan(
      HOUR_MS,
    );
    expect(await topic.stats()).toMatchObject({ length: 0, delayed: 1 });
  },
);

testOn(
  ['single', 'cluster'],
  'cancel tells whether the message will never be delivered',
  async (scene) => {
    const { topic, proxy } = await topicBehindProxy(scene, { partitions: 4 });
    const subscription = await collect(topic);
    const { id } = await topic.publish('by id', { delayMs: HOUR_MS });
    await topic.publish('by request', { key: 7, requestId: 1, delayMs: HOUR_MS });
    await topic.publish('keyless', { requestId: 2, delayMs: HOUR_MS });
    const late = await topic.publish('late', { delayMs: 1 });
    const plain = await topic.publish('plain');
    await subscription.count(2);

    const dropped = proxy.dropReply(':delayed:cancelled:');
    for (const name of [id, id, { key: '7', requestId: '1' }, { requestId: 2 }]) {
      expect(await topic.cancel(name)).toBe(true);
    }
    await dropped;
    for (const name of [late.id, plain.id, 'unknown', '9-k', { key: 8, requestId: 1 }]) {
      expect(await topic.cancel(name)).toBe(false);
    }
    expect(await topic.stats()).toMatchObject({ length: 2, delayed: 0 });
  },
);

testOn(
  'single',
  'each message that races its cancel is either cancelled or delivered',
  async (scene) => {
    const topic = await topicOn(scene);
    const published = await topic.publishMany(range(200), (n) => ({ delayMs: 1 + (n % 20) }));
    const delivered = [];
    for (const { id } of published) if (!(await topic.cancel(id))) delivered.push(id);
    expect((await topic.stats()).delayed).toBe(0);
    expect((await entriesOf(scene)).map(({ id }) => id).sort()).toEqual(delivered.sort());
  },
);

testOn('single', 'a script promotes about 1 MiB, and marks large messages', async (scene) => {
  const { topic, proxy } = await topicBehindProxy(scene);
  const at = (await serverTime(scene)) + 1000;
  await topic.publishMany(Array(6).fill('x'.repeat(600_000)), { at });
  await until(async () => (await topic.stats()).length === 6);
  expect(proxy.count(isPromotion)).toBeGreaterThanOrEqual(3);
  expect(await scene.send(['HEXISTS', `${streamOf(scene)}:meta`, 'lastLarge'])).toBe(1);
});

testOn('single', 'a wrong delay or name is refused before any write', async (scene) => {
  const topic = await topicOn(scene);
  for (const [argument, call] of [
    ['delayMs', () => topic.publish(1, { delayMs: -1 })],
    ['delayMs', () => topic.publish(1, { delayMs: '5' })],
    ['at', () => topic.publish(1, { at: new Date(Number.NaN) })],
    ['at', () => topic.publish(1, { at: 5, delayMs: 5 })],
    ['id', () => topic.cancel(undefined)],
    ['requestId', () => topic.cancel({ key: 'k' })],
  ]) {
    await expect(call()).rejects.toMatchObject({ code: 'INVALID_ARGUMENT', argument });
  }
  await expect(topic.cancel({ keys: 1, requestId: 1 })).rejects.toMatchObject({
    code: 'UNKNOWN_OPTION',
  });
  expect(await scene.keys()).toEqual([]);
});

testOn('cluster', 'the delayed messages that are due first are listed', async (scene) => {
  const topic = await topicOn(scene, { partitions: 4 });
  const publish = (n, options) => topic.publish({ n: `用 ${n}` }, { at: 4e12 + n, ...options });
  const [, second, first] = await Promise.all([
    publish(3, { key: 3 }),
    publish(2, { key: 'Zoë 7', requestId: 'é 1', headers: { trace: '用' } }),
    publish(1),
  ]);
  expect(await topic.delayed({ limit: 2 })).toEqual([
    { id: first.id, key: undefined, payload: { n: '用 1' }, dueAt: 4e12 + 1 },
    { id: second.id, key: 'Zoë 7', payload: { n: '用 2' }, dueAt: 4e12 + 2 },
  ]);
});
