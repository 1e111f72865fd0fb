import { deferred, testEverywhere, testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { z } from 'zod';
import { createBus } from '../src';
import {
  busOn,
  codesOf,
  collect,
  fail,
  listOf,
  never,
  range,
  topicBehindProxy,
  topicOn,
  untilPending,
} from './support';

const billingOn = async (scene, options) => (await topicOn(scene, options)).group('billing');
const isCollect = (command) => command[0] === 'EVALSHA' && command[3]?.includes(':reply:');

testEverywhere(
  "a request gets its own group's result, and other groups get the message",
  async (scene) => {
    const options = { partitions: 3, schema: z.number() };
    const topic = await topicOn(scene, options);
    const audit = await collect(topic, { group: 'audit' }, () => 'not this');
    await collect(topic, { ordered: true }, ({ payload, requestId, headers }) => ({
      payload,
      requestId,
      headers,
    }));
    const billing = await billingOn(scene, options);
    const optionsOf = (n) => ({
      key: n % 7,
      requestId: n % 2 ? `r ${n}` : undefined,
      headers: { n: `é${n}` },
    });
    expect(await Promise.all(range(100).map((n) => billing.request(n, optionsOf(n))))).toEqual(
      range(100).map((n) => ({
        payload: n,
        requestId: optionsOf(n).requestId,
        headers: { n: `é${n}` },
      })),
    );
    await audit.count(100);
    expect(scene.errors).toEqual([]);
  },
);

testOn(
  'single',
  'any result comes back, and a notice saves asking for a small one',
  async (scene) => {
    const results = [undefined, null, false, '', ' a b\n/"用户" ', 'x'.repeat(100_000)];
    await collect(await topicOn(scene), {}, ({ payload }) => results[payload]);
    const { topic, proxy } = await topicBehindProxy(scene);
    const billing = topic.group('billing');
    for (const [n, result] of results.entries()) expect(await billing.request(n)).toEqual(result);
    await until(async () => {
      proxy.commands.length = 0;
      expect(await billing.request(4)).toBe(results[4]);
      return proxy.count(isCollect) === 0;
    }, 10_000);
  },
);

testOn(
  'single',
  'a repeat gets the first result, also after the caller has died',
  async (scene) => {
    const finish = deferred();
    const topic = await topicOn(scene);
    const subscription = await collect(topic, {}, () => finish.promise);
    const caller = await scene.worker(new URL('./workers/consumer.ts', import.meta.url));
    const options = { key: 'a', requestId: 'r' };
    void caller.call('request', scene.address, scene.prefix, 'first', options);
    await subscription.count(1);
    await caller.kill();
    const waiting = (await billingOn(scene)).request('first', options);
    finish.resolve('insufficient funds');
    expect(await waiting).toBe('insufficient funds');
    await subscription.close();
    expect(await (await billingOn(scene)).request('first', options)).toBe('insufficient funds');
    expect((await topic.stats()).length).toBe(1);
  },
);

testOn('single', 'the first result is final, though the handler runs again', async (scene) => {
  const topic = await topicOn(scene);
  let runs = 0;
  const subscription = await collect(topic, { leaseMs: 1500 }, () => ++runs);
  const billing = topic.group('billing');
  expect(await billing.request('a', { requestId: 1 })).toBe(1);
  await billing.seek('beginning');
  await subscription.count(2);
  await untilPending(topic, 0);
  expect(await billing.request('a', { requestId: 1 })).toBe(1);
});

testOn(
  'single',
  'lost replies to the request and to its acknowledgement run the handler once',
  async (scene) => {
    const [server, caller] = await Promise.all(range(2).map(() => topicBehindProxy(scene)));
    const subscription = await collect(server.topic, {}, () => 'done');
    const dropped = [caller.proxy.dropReply('"ask"'), server.proxy.dropReply('result "done"')];
    expect(await caller.topic.group('billing').request('ask')).toBe('done');
    await Promise.all(dropped);
    await untilPending(server.topic, 0);
    expect([subscription.seen.length, (await server.topic.stats()).length]).toEqual([1, 1]);
  },
);

testOn('single', 'a caller that is cut off when the reply comes still gets it', async (scene) => {
  const { topic, proxy } = await topicBehindProxy(scene, {}, { commandTimeoutMs: 2000 });
  const [server, finish] = [await topicOn(scene), deferred()];
  await collect(server, {}, () => finish.promise);
  const asking = topic.group('billing').request('ask');
  await until(() => proxy.count(isCollect) > 0);
  proxy.refuse();
  finish.resolve(7);
  await untilPending(server, 0);
  await expect(topic.stats()).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  proxy.resume();
  expect(await asking).toBe(7);
});

testOn(
  'single',
  'a result that cannot be encoded fails the request, and the handler ran once',
  async (scene) => {
    const topic = await topicOn(scene, { maxValueBytes: 100 });
    const subscription = await collect(topic, { backoffMs: 0 }, ({ payload }) =>
      payload === 'large' ? 'x'.repeat(100) : new Map(),
    );
    for (const [payload, text] of [
      ['map', 'Map'],
      ['map', 'Map'],
      ['large', 'limit is 100'],
    ]) {
      await expect(
        topic.group('billing').request(payload, { requestId: payload }),
      ).rejects.toMatchObject({ code: 'REQUEST_FAILED', message: expect.stringContaining(text) });
    }
    await topic.publish('plain');
    await subscription.count(3);
    await untilPending(topic, 0);
    expect(subscription.attempts()).toEqual(['map#1', 'large#1', 'plain#1']);
    await until(() => scene.errors.length === 2);
    expect(codesOf(scene)).toEqual(['REQUEST_FAILED', 'REQUEST_FAILED']);
  },
);

testOn('single', 'a dead letter rejects its request, until a replay succeeds', async (scene) => {
  const topic = await topicOn(scene);
  let handle = () => fail('no stock');
  const subscription = await collect(topic, { maxAttempts: 2, backoffMs: 0 }, () => handle());
  const ask = (requestId) => topic.group('billing').request('a', { requestId });
  const error = await ask(1).catch((thrown) => thrown);
  expect(error).toMatchObject({
    code: 'REQUEST_FAILED',
    id: subscription.seen[0].id,
    message: expect.stringContaining('no stock'),
  });
  handle = () => 'sold';
  await topic.deadLetters('billing').replay(error.id);
  expect(await until(() => ask(1))).toBe('sold');

  handle = never;
  const stuck = ask(2).catch((thrown) => thrown);
  await subscription.count(4);
  const [{ id }] = await listOf(topic.group('billing').pending());
  await topic.group('billing').deadLetter(id);
  expect(await stuck).toMatchObject({ code: 'REQUEST_FAILED', id });
});

testOn(
  'single',
  'a timeout, a signal and close each end the wait, and not the request',
  async (scene) => {
    const topic = await topicOn(scene);
    await (await collect(topic)).close();
    const bus = await busOn(scene);
    const billing = bus.topic('orders').group('billing');
    const controller = new AbortController();
    const outcomes = Promise.allSettled([
      billing.request(0, { requestId: 0, timeoutMs: 1 }),
      billing.request(1, { requestId: 1, signal: controller.signal }),
      billing.request(2, { requestId: 2 }),
    ]);
    await until(async () => (await topic.stats()).length === 3);
    await expect(billing.request(0, { requestId: 0, timeoutMs: 5 })).rejects.toMatchObject({
      code: 'OUTCOME_UNKNOWN',
    });
    controller.abort({ code: 'MINE' });
    await bus.close();
    expect((await outcomes).map(({ reason }) => reason.code)).toEqual([
      'OUTCOME_UNKNOWN',
      'MINE',
      'CLOSED',
    ]);
    await collect(topic, {}, ({ payload }) => payload);
    for (const requestId of range(3))
      expect(await topic.group('billing').request(requestId, { requestId })).toBe(requestId);
  },
);

testOn(
  'single',
  'a request that could get no reply is refused, and adds nothing',
  async (scene) => {
    const topic = await topicOn(scene);
    const billing = topic.group('billing');
    await expect(billing.request(1)).rejects.toMatchObject({
      code: 'GROUP_NOT_FOUND',
      group: 'billing',
    });
    expect(await scene.keys()).toEqual([]);
    await collect(topic, {}, () => 'ok');
    await billing.request(1, { requestId: 'answered' });
    await topic.publish(1, { requestId: 'published' });
    await expect(billing.request(1, { requestId: 'published' })).rejects.toMatchObject({
      code: 'REQUEST_FAILED',
    });
    expect(await billing.request(1, { requestId: 'answered' })).toBe('ok');
    expect((await topic.stats()).length).toBe(2);
  },
);

testOn('single', 'a result is forgotten with its requestId', async (scene) => {
  const topic = await topicOn(scene, { dedupeMs: 50 });
  let runs = 0;
  await collect(topic, {}, () => ++runs);
  await until(
    async () => (await topic.group('billing').request('a', { requestId: 1 })) === 2,
    5000,
  );
  const [reply] = (await scene.keys()).filter((key) => key.includes(':reply:'));
  expect(await scene.send(['PTTL', reply])).toBeGreaterThan(0);
});

testOnOwn(
  'sentinel',
  'with durability, a result that a failover could undo is not given',
  async (scene, deployment) => {
    const finish = deferred();
    const subscription = await collect(await topicOn(scene), {}, ({ payload }) =>
      payload === 'late' ? finish.promise : 'safe',
    );
    const bus = await busOn(scene, { durability: { replicas: 1, timeoutMs: 2000 } });
    const billing = bus.topic('orders').group('billing');
    const late = billing.request('late').catch(({ code }) => code);
    await subscription.count(1);
    expect(await billing.request('early')).toBe('safe');
    await deployment.stopReplication();
    finish.resolve('unsafe');
    expect(await late).toBe('NOT_DURABLE');
  },
);

const ACL_WITHOUT_PUBSUB =
  '+@connection +@keyspace +eval +evalsha +time +wait -@dangerous +info +client|info +cluster|slots +@string +@hash +@sortedset +@stream';

testOnOwn(
  'single',
  'under an ACL without pub/sub, consumers and requests poll',
  async (scene, { primary }) => {
    await primary.send(
      'ACL',
      'SETUSER',
      'bus',
      'on',
      '>pw',
      'resetchannels',
      `~${scene.prefix}streams-bus:*`,
      ...ACL_WITHOUT_PUBSUB.split(' '),
    );
    const client = await scene.connect({ node: { username: 'bus', password: 'pw' } });
    const topic = scene
      .use(createBus(client, scene.options))
      .topic('orders', { retention: { acked: true } });
    const options = { ordered: true, maxAttempts: 1, leaseMs: 1500 };
    const subscription = await collect(topic, options, ({ payload }) =>
      payload === 'bad' ? fail() : 'ok',
    );
    const [, bad] = await topic.publishMany(['good', 'bad'], { key: 'k', requestId: 'r' });
    await topic.publish('delayed', { delayMs: 5 });
    await subscription.count(3);
    await until(() => topic.deadLetters('billing').replay(bad.id));
    await topic.group('billing').seek('now');
    expect(await topic.group('billing').request('good')).toBe('ok');
    await until(() => scene.errors.some(({ message }) => message.includes('Allow the channel')));
  },
  { client: 'redis6' },
);

testOn('single', "a repeat with another payload does not get the first's result", async (scene) => {
  const [topic, finish] = [await topicOn(scene), deferred()];
  const subscription = await collect(topic, {}, ({ payload }) =>
    finish.promise.then(() => payload),
  );
  const ask = async (user) => (await billingOn(scene)).request({ user }, { requestId: 1 });
  const alice = ask('alice');
  await subscription.count(1);
  const mismatch = { code: 'REQUEST_MISMATCH', id: subscription.seen[0].id };
  await expect(ask('bob')).rejects.toMatchObject(mismatch);
  finish.resolve();
  expect(await alice).toEqual({ user: 'alice' });
  await expect(ask('bob')).rejects.toMatchObject(mismatch);
  expect([await ask('alice'), (await topic.stats()).length]).toEqual([{ user: 'alice' }, 1]);
});

testOn('single', 'a poll asks about 100 requests, however many wait', async (scene) => {
  const server = await topicOn(scene);
  await (await collect(server)).close();
  const { topic, proxy } = await topicBehindProxy(scene);
  const billing = topic.group('billing');
  const results = Promise.all(range(3000).map((n) => billing.request(n, { timeoutMs: 120_000 })));
  await until(async () => (await server.stats()).length === 3000);
  // Once its channel is live, a bus asks about all that it has sent so far.
  const sweep = 30;
  const startedAt = performance.now();
  proxy.commands.length = 0;
  await until(() => proxy.count(isCollect) > sweep || performance.now() - startedAt > 3000);
  // No gap between polls is under 125 ms.
  expect(proxy.count(isCollect)).toBeLessThan(sweep + (performance.now() - startedAt) / 125);
  await collect(server, {}, ({ payload }) => payload);
  expect(await results).toEqual(range(3000));
});

testOn('single', 'many requests get their replies with no notices', async (scene) => {
  await collect(await topicOn(scene), {}, ({ payload }) => payload);
  const { topic, proxy } = await topicBehindProxy(scene);
  proxy.answerWithError(([name]) => (/^subscribe$/i.test(name) ? 'NOPERM no channels' : undefined));
  const billing = topic.group('billing');
  expect(await Promise.all(range(3000).map((n) => billing.request(n)))).toEqual(range(3000));
});

testOn('single', 'a bus that is dropped after a request leaves no channel', async (scene) => {
  await collect(await topicOn(scene), {}, () => 'ok');
  const worker = await scene.worker(new URL('./workers/dropped.ts', import.meta.url), [
    '--expose-gc',
  ]);
  await worker.call('request', scene.address, scene.prefix);
  const channels = async () =>
    (await scene.send(['PUBSUB', 'CHANNELS', `${scene.prefix}*replies*`])).length;
  await until(async () => (await channels()) === 1);
  await until(async () => (await worker.call('drop')) && (await channels()) === 0);
});

testOn('single', 'a repeat may have its fields in another order', async (scene) => {
  const topic = await topicOn(scene);
  await collect(topic, {}, () => 'done');
  const ask = (payload) => topic.group('billing').request(payload, { requestId: 1 });
  await ask({ a: [1, { x: 1, y: 2 }], b: null });
  expect(await ask({ b: null, a: [1, { y: 2, x: 1 }] })).toBe('done');
  await expect(ask({ a: [{ x: 1, y: 2 }, 1], b: null })).rejects.toMatchObject({
    code: 'REQUEST_MISMATCH',
  });
});
