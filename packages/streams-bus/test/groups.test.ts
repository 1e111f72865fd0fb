import { deferred, testEverywhere, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import {
  busOn,
  byLetter,
  collect,
  consumerProcess,
  entriesOf,
  FETCH,
  fail,
  groupOf,
  lettersOf,
  listOf,
  never,
  range,
  SCHEDULER_KEYS,
  streamOf,
  topicBehindProxy,
  topicOn,
  untilPending,
  untilRounds,
  untilServerTime,
} from './support';

/** Syncs twice a second. */
const QUICK = { leaseMs: 1500 };
const operatorOn = async (scene, options) => (await topicOn(scene, options)).group('billing');
const codeOf = (promise) =>
  promise.then(
    () => 'ok',
    ({ code }) => code,
  );

for (const ordered of [false, true]) {
  testOn(
    ['single', 'cluster'],
    `no handler starts in a pause, which costs no attempt (ordered: ${ordered})`,
    async (scene) => {
      const options = { partitions: 2 };
      const { topic, proxy } = await topicBehindProxy(scene, options);
      const [group, finish] = [await operatorOn(scene, options), deferred()];
      await topic.publishMany(range(10), (key) => ({ key }));
      const subscription = await collect(
        topic,
        { ...QUICK, ordered, concurrency: 2, maxAttempts: 1 },
        () => finish.promise,
      );
      await subscription.count(2);
      await group.pause();
      finish.resolve();
      await topic.publishMany([10, 11]);
      const newcomer = await collect(topic, { ...QUICK, ordered });
      await untilRounds(proxy, 10);
      expect([subscription.seen.length, newcomer.seen.length]).toEqual([2, 0]);
      expect(await group.stats()).toMatchObject({ paused: true, consumers: 2 });

      await group.resume();
      await until(() => subscription.seen.length + newcomer.seen.length >= 12);
      expect([...subscription.attempts(), ...newcomer.attempts()].sort()).toEqual(
        range(12)
          .map((n) => `${n}#1`)
          .sort(),
      );
      expect(scene.errors).toEqual([]);
    },
  );
}

testOn('single', 'a handler can pause its own group', async (scene) => {
  const topic = await topicOn(scene);
  await topic.publishMany(range(3));
  const subscription = await collect(topic, { ...QUICK, concurrency: 1 }, () =>
    topic.group('billing').pause(),
  );
  await until(async () => (await groupOf(topic)).paused);
  await subscription.close();
  expect(subscription.payloads()).toEqual([0]);
});

testOn('single', 'a pause that a consumer does not confirm says so, and stays', async (scene) => {
  const { topic, proxy } = await topicBehindProxy(scene);
  await collect(topic);
  proxy.silence();
  const group = await operatorOn(scene);
  expect(await codeOf(group.pause({ timeoutMs: 50 }))).toBe('OUTCOME_UNKNOWN');
  expect((await group.stats()).paused).toBe(true);
  proxy.resume();
  await group.pause();
});

testEverywhere(
  'a seek waits for running handlers, and then each key starts again in order',
  async (scene) => {
    const topic = await topicOn(scene, { partitions: 2 });
    const [events, finish] = [[], deferred()];
    await topic.publishMany(['a1', 'a2', 'a3', 'd1', 'd2'], byLetter);
    let hasSought = false;
    await collect(
      topic,
      { ...QUICK, ordered: true, backoffMs: 600_000 },
      async ({ payload, attempt }) => {
        events.push(`${payload}#${attempt}`);
        if (payload === 'a2' && !hasSought) events.push(await finish.promise);
        if (payload === 'd1' && !hasSought) throw new Error('waits for its retry');
      },
    );
    await until(() => events.length === 3);
    const group = await operatorOn(scene, { partitions: 2 });
    expect(await codeOf(group.seek('beginning', { timeoutMs: 700 }))).toBe('GROUP_IN_USE');
    expect(events.length).toBe(3);

    const seeking = group.seek('beginning');
    const stopped = (n) =>
      scene
        .send(['HKEYS', `${streamOf(scene, n)}:group:billing`])
        .then((fields) => fields.includes('seekingUntil'));
    await until(async () => (await Promise.all(range(2).map(stopped))).every(Boolean));
    hasSought = true;
    finish.resolve('a2 ends');
    await seeking;
    await until(() => events.length >= 9);
    const of = (key) => events.filter((each) => each[0] === key).join();
    expect([of('a'), of('d')]).toEqual(['a1#1,a2#1,a2 ends,a1#1,a2#1,a3#1', 'd1#1,d1#1,d2#1']);
    await untilPending(topic, 0);
  },
);

testOn('single', 'a seek goes to a time or to now, and keeps a pause', async (scene) => {
  const topic = await topicOn(scene);
  const group = topic.group('billing');
  const subscription = await collect(topic, { ...QUICK, concurrency: 1 });
  await group.pause();
  await topic.publish('before');
  const [{ addedAt }] = await entriesOf(scene);
  await untilServerTime(scene, addedAt);
  await topic.publish('after');
  // A time in the future must not skip what is published later.
  for (const to of ['now', new Date(addedAt + 86_400_000)]) await group.seek(to);
  expect(await group.stats()).toMatchObject({ paused: true, pending: 0 });
  await topic.publish('later');
  await group.resume();
  await subscription.count(1);
  await group.seek(new Date(addedAt + 1));
  await subscription.count(3);
  expect(subscription.attempts().sort()).toEqual(['after#1', 'later#1', 'later#1']);
  await expect(group.seek('end')).rejects.toMatchObject({
    code: 'INVALID_ARGUMENT',
    argument: 'to',
  });
});

testOn('single', 'a seek whose reply is lost moves the group once', async (scene) => {
  const { topic, proxy } = await topicBehindProxy(scene);
  const other = await topicOn(scene);
  await (await collect(other)).close();
  const dropped = proxy.dropReply(' move ', { refuse: true });
  const seeking = topic.group('billing').seek('now');
  await dropped;
  await other.publish('after');
  proxy.resume();
  await seeking;
  await until(async () => (await collect(other)).count(1), 5000);
});

testOn('single', 'a seek whose caller vanishes leaves no pause behind', async (scene) => {
  const { topic, proxy } = await topicBehindProxy(scene, {}, { commandTimeoutMs: 2000 });
  const other = await topicOn(scene);
  await (await collect(other)).close();
  const dropped = proxy.dropReply(' hold ', { refuse: true });
  const seeking = codeOf(topic.group('billing').seek('now'));
  await dropped;
  await other.publish('kept');
  await (await collect(other, QUICK)).count(1);
  expect(await seeking).toBe('UNAVAILABLE');
});

testOn(
  'single',
  "a seek waits out a dead consumer's lease, and drops its messages",
  async (scene) => {
    const topic = await topicOn(scene);
    await topic.publish('a1', { key: 'a' });
    const worker = await consumerProcess(scene, { ordered: true, leaseMs: 600, hang: true });
    await until(() => worker.events.length > 0);
    await worker.kill();
    await topic.group('billing').seek('now');
    await topic.publish('a2', { key: 'a' });
    const heir = await collect(topic, { ordered: true });
    await heir.count(1);
    await until(
      async () => (await scene.send(['ZCARD', `${streamOf(scene)}:group:billing:leases`])) === 1,
    );
    expect(heir.attempts()).toEqual(['a2#1']);
  },
);

testOn(['single', 'cluster'], 'deadLetter frees a key that one message blocks', async (scene) => {
  const { topic, proxy } = await topicBehindProxy(scene, { partitions: 2 });
  const group = topic.group('billing');
  const [a1, a2, a3] = await topic.publishMany(['a1', 'a2', 'a3'], byLetter);
  const options = { ...QUICK, ordered: true, maxAttempts: Infinity, backoffMs: 600_000 };
  const subscription = await collect(
    await topicOn(scene, { partitions: 2 }),
    options,
    ({ payload }) => payload === 'a1' && fail(),
  );
  await until(() => scene.errors.length > 0);
  expect(await listOf(group.pending())).toMatchObject([
    { id: a1.id, key: 'a', attempts: 1, consumer: undefined, retryAt: expect.any(Number) },
    { id: a2.id, attempts: 0, consumer: undefined, retryAt: undefined },
    { id: a3.id },
  ]);
  const dropped = proxy.dropReply('a call to deadLetter');
  expect([await group.deadLetter(a2.id), await group.deadLetter(a1.id)]).toEqual([true, true]);
  await Promise.all([dropped, untilPending(topic, 0)]);
  expect(subscription.attempts()).toEqual(['a1#1', 'a3#1']);
  expect(await lettersOf(topic)).toMatchObject([
    { id: a2.id, attempts: 0 },
    { id: a1.id, attempts: 1 },
  ]);
  expect([await group.deadLetter(a3.id), await group.deadLetter('unknown')]).toEqual([
    false,
    false,
  ]);
  await subscription.close();
  expect((await scene.keys()).join()).not.toMatch(SCHEDULER_KEYS);
});

testOn('single', 'pending and consumers say who has what, over many pages', async (scene) => {
  const topic = await topicOn(scene);
  const group = topic.group('billing');
  const published = await topic.publishMany(range(450), { key: 'k' });
  await collect(topic, { ordered: true }, never);
  await untilPending(topic, 450);
  const consumers = await group.consumers();
  expect(consumers).toMatchObject([{ pending: 1 }]);
  const pending = await listOf(group.pending());
  expect(pending.map(({ id }) => id)).toEqual(published.map(({ id }) => id));
  expect(pending[0]).toMatchObject({ consumer: consumers[0].name, attempts: 1 });
  expect(await group.deadLetter(published[449].id)).toBe(true);
});

testOn(
  ['single', 'cluster'],
  'delete is refused while a consumer is alive, and then leaves no key',
  async (scene) => {
    const { topic, proxy } = await topicBehindProxy(scene, { partitions: 3 });
    const group = topic.group('billing');
    await topic.publishMany(['dead', 'retried', 'rest'], byLetter);
    const options = {
      ordered: true,
      backoffMs: 600_000,
      retry: ({ message }) => message !== 'dead',
    };
    const subscription = await collect(topic, options, ({ payload }) => fail(payload));
    await until(() => scene.errors.length === 2);
    expect(await codeOf(group.delete())).toBe('GROUP_IN_USE');
    expect((await group.stats()).deadLetters).toBe(1);
    await subscription.close();
    let scripts = 0;
    const dropped = proxy.dropReply((command) => command[0].startsWith('EVAL') && ++scripts > 3);
    await Promise.all([group.delete(), dropped]);
    expect(await topic.stats()).toMatchObject({ length: 3, groups: [] });
    expect((await scene.keys()).join()).not.toContain(':group:');
  },
);

testOn(
  'single',
  'a group that does not exist is an error in the calls that operate one',
  async (scene) => {
    const topic = await topicOn(scene, { partitions: 2 });
    const [group, letters] = [topic.group('nobody'), topic.deadLetters('nobody')];
    const calls = [
      group.pause(),
      group.resume(),
      group.seek('now'),
      group.deadLetter('1'),
      group.delete(),
      group.stats(),
      group.consumers(),
      listOf(group.pending()),
      listOf(group.find()),
      listOf(group.keys()),
      group.message('1'),
      group.cancel('1'),
      letters.get('1'),
      letters.replayAll(),
    ];
    expect(await Promise.all(calls.map(codeOf))).toEqual(calls.map(() => 'GROUP_NOT_FOUND'));
    expect([await listOf(letters.list()), await letters.replay('1'), await scene.keys()]).toEqual([
      [],
      false,
      [],
    ]);
  },
);

testOn(
  'single',
  "a dead letter keeps the error's stack and cause, within a bound",
  async (scene) => {
    const topic = await topicOn(scene, { partitions: 2 });
    const errors = [
      new Error('outer', { cause: new TypeError('inner', { cause: { code: 'ECONNRESET' } }) }),
      new Error('😀'.repeat(9000), { cause: `x${'😀'.repeat(9000)}` }),
      'only text',
    ];
    const published = await topic.publishMany(range(3));
    await collect(topic, { maxAttempts: 1 }, ({ payload }) => Promise.reject(errors[payload]));
    const letters = topic.deadLetters('billing');
    const [nested, long, text] = await Promise.all(
      published.map(({ id }) => until(() => letters.get(id))),
    );
    expect(nested).toMatchObject({
      payload: 0,
      error: 'outer',
      stack: errors[0].stack,
      cause: expect.stringMatching(/TypeError: inner.*ECONNRESET/s),
    });
    expect([long.stack.length, long.cause.length]).toEqual([4096, 4096]);
    expect(text).toMatchObject({ error: 'only text', stack: undefined, cause: undefined });
    expect(await letters.get('unknown')).toBeUndefined();
  },
);

testOn(
  ['single', 'cluster'],
  'replayAll replays each letter once, though they die again or a reply is lost',
  async (scene) => {
    const topic = (await busOn(scene)).topic('orders', { partitions: 2 });
    await topic.publishMany(range(250));
    const subscription = await collect(topic, { maxAttempts: 1 }, () => fail());
    const untilAllDead = (runs) =>
      until(
        async () => subscription.seen.length >= runs && (await groupOf(topic)).deadLetters === 250,
      );
    await untilAllDead(250);
    expect(await topic.deadLetters('billing').replayAll()).toBe(250);
    await untilAllDead(500);

    const behind = await topicBehindProxy(scene, { partitions: 2 });
    const dropped = behind.proxy.dropReply(/ billing \d+-\d+$/);
    await Promise.all([behind.topic.deadLetters('billing').replayAll(), dropped]);
    await untilAllDead(750);
    expect((await topic.stats()).length).toBe(750);
    expect((await entriesOf(scene)).filter(({ failure }) => failure !== undefined)).toEqual([]);
  },
);

testOn('single', 'a message that is on its way does not start after deadLetter', async (scene) => {
  const { topic, proxy } = await topicBehindProxy(scene);
  const other = await topicOn(scene);
  const { id } = await other.publish('a');
  const held = proxy.holdReply(FETCH);
  const events = [];
  await collect(topic, {}, () => void events.push('started'));
  await held;
  const lettered = other
    .group('billing')
    .deadLetter(id)
    .then((is) => events.push(is));
  await until(async () => (await groupOf(other)).dead === 1);
  await other.stats();
  proxy.resume();
  await lettered;
  await untilRounds(proxy, 1);
  expect(events.at(-1)).toBe(true);
});
