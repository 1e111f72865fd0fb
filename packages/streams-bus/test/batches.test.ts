import { setImmediate as turn } from 'node:timers/promises';
import { aborted, deferred, seededRandom, testEverywhere, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import {
  byLetter,
  codesOf,
  collect,
  collectBatches,
  consumerProcess,
  FETCH,
  fail,
  groupOf,
  lettersOf,
  never,
  range,
  SCHEDULER_KEYS,
  strand,
  streamOf,
  topicBehindProxy,
  topicOn,
  untilPending,
  untilRounds,
} from './support';

const attemptsOf = ({ seen }) => seen.map(({ payload, attempt }) => `${payload}#${attempt}`);
const untilDone = (topic, subscription) =>
  until(() => subscription.seen.length > 0).then(() => untilPending(topic, 0));

testOn('single', 'a batch has many messages of one key, in order, up to maxSize', async (scene) => {
  const topic = await topicOn(scene);
  await topic.publishMany(range(1200), { key: 'hot' });
  const subscription = await collectBatches(topic, { maxSize: 500, concurrency: 4 });
  await until(() => subscription.seen.length >= 1200);
  expect(subscription.batches.flat()).toEqual(range(1200));
  expect(subscription.batches.map(({ length }) => length)).toEqual([500, 500, 200]);
  expect(new Set(subscription.seen.map(({ attempt }) => attempt))).toEqual(new Set([1]));
  await subscription.close();
  expect((await scene.keys()).join()).not.toMatch(SCHEDULER_KEYS);
});

testOn('single', 'a batch waits until it is full, or for maxWaitMs', async (scene) => {
  const [topic, other] = [await topicOn(scene), (await topicBehindProxy(scene)).bus.topic('other')];
  const patient = await collectBatches(topic, { maxSize: 3, maxWaitMs: 600_000, ordered: false });
  for (const n of range(4)) await topic.publish(n);
  await untilPending(topic, 1);
  await patient.close();
  expect(patient.batches).toEqual([[0, 1, 2]]);

  const hasty = await collectBatches(other, { maxWaitMs: 100 });
  const sentAt = performance.now();
  await other.publish('alone');
  await until(() => hasty.seen.length > 0);
  expect(performance.now() - sentAt).toBeGreaterThanOrEqual(100);
});

testOn(
  'single',
  'a named failure is retried, and the rest of its key follows at no cost',
  async (scene) => {
    const topic = await topicOn(scene);
    await topic.publishMany(['a1', 'b1', 'a2', 'a3', 'b2'], byLetter);
    const subscription = await collectBatches(topic, { backoffMs: 20 }, (messages, context) => {
      const bad = messages.find(({ payload, attempt }) => payload === 'a2' && attempt === 1);
      if (bad) context.fail(bad, new Error('once'));
    });
    await untilDone(topic, subscription);
    expect(attemptsOf(subscription).join()).toBe('a1#1,b1#1,a2#1,a3#1,b2#1,a2#2,a3#1');
    expect(scene.errors).toMatchObject([{ code: 'HANDLER_FAILED', cause: { message: 'once' } }]);
  },
);

for (const ordered of [true, false]) {
  testOn(
    'single',
    `a throw is narrowed down to one message (ordered: ${ordered})`,
    async (scene) => {
      const topic = await topicOn(scene);
      await topic.publishMany(range(64), (n) => ({ key: n % 2 }));
      await scene.send(['XADD', streamOf(scene), '*', 'key', 0, 'payload', '{']);
      await topic.publish(64, { key: 0 });
      const done = [];
      const subscription = await collectBatches(topic, { maxAttempts: 1, ordered }, (messages) => {
        if (messages.some(({ payload }) => payload === 21)) throw new Error('bad');
        done.push(...messages.map(({ payload }) => payload));
      });
      await until(() => done.length >= 64);
      await untilPending(topic, 0);
      const expected = range(65).filter((n) => n !== 21);
      for (const key of range(2))
        expect(done.filter((n) => n % 2 === key)).toEqual(expected.filter((n) => n % 2 === key));
      expect((await lettersOf(topic)).map(({ rawPayload }) => rawPayload).sort()).toEqual([
        '21',
        '{',
      ]);
      expect(subscription.batches.length).toBeLessThan(20);
      expect(codesOf(scene)).toContain('BATCH_FAILED');
    },
  );
}

testEverywhere(
  'keys keep their order through failures, while consumers come and go',
  async (scene) => {
    const topic = await topicOn(scene, { partitions: 3 });
    const below = seededRandom('batches');
    const [done, running, overlaps] = [range(7).map(() => []), new Set(), []];
    async function handle(messages, context) {
      const keys = new Set(messages.map(({ key }) => key));
      overlaps.push(...[...keys].filter((key) => running.has(key)));
      for (const key of keys) running.add(key);
      await turn();
      for (const key of keys) running.delete(key);
      if (below(5) === 0) throw new Error('all');
      for (const message of messages) {
        if (!keys.has(message.key)) continue;
        if (below(30) > 0) done[message.key].push(message.payload);
        else if (keys.delete(message.key)) context.fail(message, 'one');
      }
    }
    let count = 0;
    const publish = (length) =>
      topic.publishMany(
        range(length).map(() => count++),
        (n) => ({ key: n % 7 }),
      );
    const options = {
      maxSize: 16,
      maxWaitMs: 2,
      concurrency: 3,
      backoffMs: 0,
      maxAttempts: Infinity,
      leaseMs: 3000,
    };
    await publish(210);
    const first = await collectBatches(topic, options, handle);
    const second = await collectBatches(topic, options, handle);
    await until(() => publish(21).then(() => second.seen.length > 0));
    await Promise.all([publish(210), first.close()]);
    await until(() => done.flat().length >= count);
    expect(done).toEqual(range(7).map((key) => range(count / 7).map((n) => n * 7 + key)));
    expect(overlaps).toEqual([]);
  },
);

testOn(
  'single',
  'after a crash in a batch, its keys go on one message at a time',
  async (scene) => {
    const topic = await topicOn(scene);
    await topic.publishMany(['a1', 'a2', 'a3'], byLetter);
    const worker = await consumerProcess(scene, { maxSize: 10, leaseMs: 600, hang: true });
    await until(() => worker.events.length > 0);
    expect((await topic.group('billing').consumers())[0].pending).toBe(3);
    await worker.kill();
    const events = [];
    await collect(topic, { ordered: true, leaseMs: 900 }, async ({ payload }) => {
      events.push(payload);
      await topic.stats();
      events.push('end');
    });
    await untilPending(topic, 0);
    expect(events.join()).toBe('a1,end,a2,end,a3,end');
  },
);

testOn(
  'single',
  'a message that kills the process is dead-lettered without its batch',
  async (scene) => {
    const topic = await topicOn(scene);
    await topic.publishMany(['a', 'poison', 'b'], { key: 'k' });
    await topic.publish('c');
    const options = { maxSize: 10, maxAttempts: 2, leaseMs: 400 };
    const isDone = async () =>
      (await groupOf(topic))?.pending === 0 && (await groupOf(topic)).deadLetters > 0;
    while (!(await isDone())) {
      const worker = await consumerProcess(scene, options).catch(() => undefined);
      let hasDied = !worker;
      void worker?.exited.then(() => (hasDied = true));
      await until(async () => hasDied || isDone());
    }
    expect((await lettersOf(topic)).map(({ payload }) => payload)).toEqual(['poison']);
  },
);

testOn('single', 'a batch whose fetch is lost comes again, in order', async (scene) => {
  const { topic, proxy } = await topicBehindProxy(scene);
  await topic.publishMany(range(10), { key: 'k' });
  const dropped = proxy.dropReply(FETCH);
  const subscription = await collectBatches(topic, { leaseMs: 1500 });
  await dropped;
  await untilDone(topic, subscription);
  expect(attemptsOf(subscription)).toEqual(range(10).map((n) => `${n}#1`));
});

testOn(
  'single',
  'a timed-out batch blocks its keys until it settles, and is then narrowed',
  async (scene) => {
    const topic = await topicOn(scene);
    const finish = deferred();
    await topic.publishMany(['a1', 'a2'], byLetter);
    const subscription = await collectBatches(
      topic,
      { handlerTimeoutMs: 50 },
      (messages) => messages.length > 1 && finish.promise,
    );
    await until(() => subscription.seen.length > 0);
    await topic.publish('b1', { key: 'b' });
    await until(() => subscription.batches.length === 2);
    finish.resolve();
    await untilPending(topic, 0);
    expect(subscription.batches).toEqual([['a1', 'a2'], ['b1'], ['a1'], ['a2']]);
  },
);

testOn('single', 'close hands a running batch back at no cost', async (scene) => {
  const topic = await topicOn(scene);
  await topic.publishMany(['a1', 'a2', 'b1'], byLetter);
  const first = await collectBatches(topic, {}, (_, { signal }) => aborted(signal));
  await until(() => first.seen.length > 0);
  await first.close({ drainMs: 0 });
  const heir = await collectBatches(topic, {}, never);
  await until(() => heir.seen.length >= 3);
  expect([first.batches.length, attemptsOf(heir).sort().join()]).toEqual([1, 'a1#1,a2#1,b1#1']);
});

testOn('single', 'a batch can reply to its requests', async (scene) => {
  const topic = await topicOn(scene);
  await collectBatches(topic, { maxAttempts: 1 }, (messages, context) => {
    expect(() => context.fail({ id: 'other' }, 'no')).toThrow('a message of this batch');
    for (const message of messages)
      if (message.payload > 0) context.reply(message, -message.payload);
    return messages.some(({ payload }) => payload === 3) ? fail() : 'ignored';
  });
  const asked = range(5).map((n) =>
    topic
      .group('billing')
      .request(n, { key: 'k' })
      .catch(({ code }) => code),
  );
  expect(await Promise.all(asked)).toEqual([undefined, -1, -2, 'REQUEST_FAILED', -4]);
});

testOn('single', 'a wrong batch option is refused', async (scene) => {
  const topic = await topicOn(scene);
  for (const options of [
    { maxSize: 0 },
    { maxSize: 10_001 },
    { maxWaitMs: -1 },
    { concurrency: 0 },
  ]) {
    const [argument] = Object.keys(options);
    await expect(collectBatches(topic, options)).rejects.toMatchObject({
      code: 'INVALID_ARGUMENT',
      argument,
    });
  }
});

testOn('single', 'messages of one key that come one by one fill one batch', async (scene) => {
  const topic = await topicOn(scene);
  const subscription = await collectBatches(topic, { maxSize: 10, maxWaitMs: 600_000 });
  for (const n of range(10)) {
    await topic.publish(n, { key: 'k' });
    await until(async () => (await groupOf(topic)).read === n + 1);
  }
  await untilPending(topic, 0);
  expect(subscription.batches).toEqual([range(10)]);
});

testOn('single', 'a filling batch has no gap after a lost reply', async (scene) => {
  const { topic, proxy } = await topicBehindProxy(scene);
  const other = await topicOn(scene);
  const subscription = await collectBatches(topic, { maxSize: 3, maxWaitMs: 600_000 });
  await other.publish(0, { key: 'k' });
  await untilRounds(proxy, 2);
  const dropped = proxy.dropReply(/"open"/, { refuse: true });
  await other.publish(1, { key: 'k' });
  await dropped;
  await other.publish(2, { key: 'k' });
  proxy.resume();
  await until(() => subscription.seen.length >= 3);
  expect(subscription.batches).toEqual([[0, 1, 2]]);
});

for (const recovery of [false, { minIdleMs: 600_000 }]) {
  testOn(
    'single',
    `an ordered batch takes over a dead consumer's messages with recovery ${JSON.stringify(recovery)}`,
    async (scene) => {
      const topic = await topicOn(scene);
      await strand(scene, topic, ['a']);
      const { batches } = await collectBatches(topic, { recovery });
      await until(() => batches.length > 0);
      expect(batches).toEqual([['a']]);
    },
  );
}
