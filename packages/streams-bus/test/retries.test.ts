import { inspect } from 'node:util';
import { aborted, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { z } from 'zod';
import { defaultBackoffMs } from '../src/consumer/settings';
import {
  codesOf,
  collect,
  fail,
  groupOf,
  lettersOf,
  never,
  range,
  streamOf,
  topicBehindProxy,
  topicOn,
  untilPending,
} from './support';

const untilDead = (topic, count) => until(async () => (await groupOf(topic)).deadLetters === count);

testOn(
  ['single', 'cluster'],
  'a failing message is retried, dead-lettered, and replayed to its group alone',
  async (scene) => {
    const topic = await topicOn(scene, { partitions: 3 });
    const audit = await collect(topic, { group: 'audit' });
    const times = [];
    let isBroken = true;
    const options = { maxAttempts: 3, backoffMs: (attempt) => attempt * 40 };
    const billing = await collect(topic, options, () => {
      times.push(Date.now());
      if (isBroken) throw new Error('card declined');
    });
    const { id } = await topic.publish('a', { key: 'k', headers: { h: '1' } });
    await untilDead(topic, 1);
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(40);
    expect(times[2] - times[1]).toBeGreaterThanOrEqual(80);
    const { attempt, ...message } = billing.seen[0];
    expect(await lettersOf(topic)).toEqual([
      {
        ...message,
        rawPayload: '"a"',
        attempts: 3,
        error: 'card declined',
        stack: expect.stringContaining('Error: card declined'),
        failedAt: expect.any(Number),
      },
    ]);
    expect((await groupOf(topic)).pending).toBe(0);

    isBroken = false;
    const letters = topic.deadLetters('billing');
    expect(await topic.deadLetters('audit').replay(id)).toBe(false);
    expect([await letters.replay(id), await letters.replay(id)]).toEqual([true, false]);
    await topic.publish('b', { key: 'k' });
    await Promise.all([billing.count(5), audit.count(2)]);
    expect(billing.attempts()).toEqual(['a#1', 'a#2', 'a#3', 'a#1', 'b#1']);
    expect(billing.seen[3]).toEqual(billing.seen[0]);
    expect(audit.payloads()).toEqual(['a', 'b']);
    expect(codesOf(scene)).toEqual(['HANDLER_FAILED', 'HANDLER_FAILED', 'DEAD_LETTERED']);
    expect((await scene.keys()).join()).not.toMatch(/dead|due/);
  },
);

testOn(
  'single',
  'messages that wait for a retry hold up nothing, and outlive their consumer',
  async (scene) => {
    const topic = await topicOn(scene);
    await topic.publishMany([...range(200), 'good']);
    const first = await collect(topic, { concurrency: 4, backoffMs: 60_000 }, () => fail());
    await first.count(201);
    await first.close();
    expect(first.seen.every(({ attempt }) => attempt === 1)).toBe(true);

    const due = `${streamOf(scene)}:group:billing:due`;
    const ids = await scene.send(['ZRANGE', due, 0, -1]);
    await scene.send(['ZADD', due, ...ids.flatMap((id) => [0, id])]);
    const second = await collect(topic);
    await untilPending(topic, 0);
    expect(second.seen.map(({ attempt }) => attempt)).toEqual(Array(201).fill(2));
    expect([1, 2, 3, 7, 2000].map(defaultBackoffMs)).toEqual([1000, 2000, 4000, 60_000, 60_000]);
  },
);

testOn('single', '`retry` can refuse, and a broken policy costs no message', async (scene) => {
  const topic = await topicOn(scene);
  const retry = (error) => error.details.isPassing;
  const backoffMs = () => Number.NaN;
  await topic.publishMany([{ details: { isPassing: false } }, null]);
  const subscription = await collect(topic, { retry, backoffMs }, ({ payload }) =>
    Promise.reject(payload),
  );
  await until(() => codesOf(scene).includes('HANDLER_FAILED'));
  await subscription.close();
  expect(await lettersOf(topic)).toMatchObject([
    { attempts: 1, error: 'an object with no message' },
  ]);
  expect((await groupOf(topic)).pending).toBe(1);
  expect(codesOf(scene)).toContain('INVALID_ARGUMENT');
});

testOn('single', 'a handler that times out is aborted, and gives up its place', async (scene) => {
  const topic = await topicOn(scene);
  await topic.publish('a');
  const reasons = [];
  const options = { concurrency: 1, handlerTimeoutMs: 20, maxAttempts: 2, backoffMs: 0 };
  await collect(topic, options, (_, { signal }) =>
    aborted(signal)
      .then(({ code }) => reasons.push(code))
      .then(never),
  );
  await untilDead(topic, 1);
  expect(reasons).toEqual(['HANDLER_TIMEOUT', 'HANDLER_TIMEOUT']);
  expect((await lettersOf(topic))[0].error).toContain('20 ms');
});

testOn(
  'single',
  'what cannot be decoded is dead-lettered without reaching the handler',
  async (scene) => {
    const schema = z
      .number()
      .refine(async (n) => n > 0)
      .transform(String);
    const topic = await topicOn(scene, { schema });
    const broken = [
      ['payload', '{'],
      ['payload', '-1'],
      ['other', '1'],
      ['payload', '1', 'headers', '[]'],
    ];
    for (const fields of broken)
      await scene.send(['XADD', streamOf(scene), '*', 'id', 'same', ...fields]);
    await topic.publish(5);
    const subscription = await collect(topic, { concurrency: 1 });
    await Promise.all([untilDead(topic, 4), subscription.count(1)]);
    expect(subscription.payloads()).toEqual(['5']);
    const letters = await lettersOf(topic);
    expect(letters).toMatchObject([
      {
        id: 'same',
        rawPayload: '{',
        payload: undefined,
        attempts: 0,
        error: expect.stringContaining('JSON'),
      },
      { rawPayload: '-1', error: expect.stringContaining('schema') },
      { rawPayload: undefined, error: expect.stringContaining('"payload"') },
      { payload: '1', headers: {}, error: expect.stringContaining('"headers"') },
    ]);
    for (const { id } of letters) expect(await topic.deadLetters('billing').remove(id)).toBe(true);
    expect(await lettersOf(topic)).toEqual([]);
  },
);

testOn(
  'single',
  'a list has an end, though each letter that it replays fails again',
  async (scene) => {
    const topic = await topicOn(scene);
    await collect(topic, { maxAttempts: 1 }, () => fail());
    await topic.publishMany(range(130));
    await untilDead(topic, 130);
    const letters = topic.deadLetters('billing');
    const replayed = [];
    for await (const { id, payload } of letters.list()) {
      if (replayed.push(payload) > 130) break;
      await letters.replay(id);
    }
    expect(replayed).toEqual(range(130));
  },
);

testOn('single', 'a disposition whose reply is lost counts once', async (scene) => {
  const { topic, proxy } = await topicBehindProxy(scene);
  await topic.publish('a');
  const faults = [/ retry \S+ 1 /, / retry \S+ 2 /, ' dead '].map((disposition) =>
    proxy.dropReply(disposition),
  );
  const subscription = await collect(topic, { maxAttempts: 3, backoffMs: 10, leaseMs: 1500 }, () =>
    fail(),
  );
  await Promise.all(faults);
  await until(() => codesOf(scene).includes('DEAD_LETTERED'));
  expect(subscription.attempts()).toEqual(['a#1', 'a#2', 'a#3']);
  expect(await lettersOf(topic)).toMatchObject([{ attempts: 3 }]);
});

testOn(
  'single',
  'a message stays pending while its dead letter cannot be written',
  async (scene) => {
    const topic = await topicOn(scene);
    const dead = `${streamOf(scene)}:group:billing:dead`;
    await topic.publish('a');
    await collect(topic, { maxAttempts: 1 }, () => scene.send(['SET', dead, 'text']).then(fail));
    await until(() => codesOf(scene).includes('CORRUPT_DATA'));
    expect((await scene.send(['XPENDING', streamOf(scene), 'billing']))[0]).toBe(1);
    await scene.send(['DEL', dead]);
    await untilDead(topic, 1);
  },
);

testOn('single', 'whatever a handler throws fails its attempt alone', async (scene) => {
  const topic = await topicOn(scene);
  const refuse = () => {
    throw new Error('It cannot be looked at');
  };
  const thrown = [
    undefined,
    Symbol('odd'),
    Object.create(null),
    Object.defineProperty(new Error(), 'message', { get: refuse }),
    { [inspect.custom]: refuse },
  ];
  await topic.publishMany(range(thrown.length));
  await collect(topic, { maxAttempts: 2, backoffMs: 0 }, ({ payload }) => {
    throw thrown[payload];
  });
  await until(async () => (await groupOf(topic)).deadLetters === thrown.length, 5000);
  expect((await lettersOf(topic)).map(({ attempts }) => attempts)).toEqual(thrown.map(() => 2));
});
