import { setTimeout as sleep, setImmediate as turn } from 'node:timers/promises';
import { deferred, testEverywhere, testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { RetryLater } from '../src';
import {
  byLetter,
  collect,
  collectBatches,
  consumerProcess,
  FETCH,
  fail,
  groupOf,
  listOf,
  never,
  range,
  SCHEDULER_KEYS,
  streamOf,
  topicBehindProxy,
  topicOn,
  untilPending,
  untilRounds,
} from './support';

const untilDone = (topic, count) => until(async () => (await groupOf(topic)).done === count);

for (const options of [{}, { ordered: false }, { perKey: { concurrency: 4 } }]) {
  testOn(
    'single',
    `a key gets its turn behind another's backlog (${JSON.stringify(options)})`,
    async (scene) => {
      const topic = await topicOn(scene);
      await topic.publishMany(range(3000), { key: 'import' });
      await topic.publish('other', { key: 'other' });
      const gate = deferred();
      const subscription = await collect(topic, { ...options, concurrency: 1 }, () => gate.promise);
      await untilPending(topic, 3001);
      gate.resolve();
      await subscription.count(3);
      expect(subscription.payloads().slice(0, 3)).toContain('other');
    },
  );
}

testOn('single', 'keys take turns, and so do messages with no key', async (scene) => {
  const topic = await topicOn(scene);
  const payloads = ['a1', 'a2', 'a3', 'a4', 'b1', 'b2', 'b3', '-1', '-2', 'c1'];
  await topic.publishMany(payloads, (each) => (each[0] === '-' ? {} : byLetter(each)));
  const subscription = await collect(topic, { concurrency: 1 }, () => sleep(5));
  await untilDone(topic, 10);
  expect(subscription.payloads().join()).toBe('a1,b1,-1,c1,a2,b2,-2,a3,b3,a4');
});

testOn('single', 'retries with no back-off starve no new message', async (scene) => {
  const topic = await topicOn(scene);
  await topic.publishMany(range(20));
  const options = { concurrency: 2, backoffMs: 0, maxAttempts: Infinity };
  const subscription = await collect(topic, options, ({ payload }) => payload !== 'new' && fail());
  await subscription.count(60);
  await topic.publish('new');
  await untilDone(topic, 1);
});

testOn('single', 'a busy consumer leaves the next job to an idle one', async (scene) => {
  const topic = await topicOn(scene);
  // Quick jobs make it fetch ahead.
  await topic.publishMany([...range(200), 'long', 'short']);
  const busy = await collect(
    topic,
    { concurrency: 1 },
    ({ payload }) => payload === 'long' && never(),
  );
  await busy.count(201);
  const idle = await collect(topic, { concurrency: 1 });
  await idle.count(1);
  expect(idle.attempts()).toEqual(['short#1']);
});

testEverywhere(
  'a priority goes first, also within its key, and equals keep their order',
  async (scene) => {
    const topic = await topicOn(scene);
    const priorities = { a0: -1, a3: 2, a4: 2, b2: 1, '-2': 3, '-0': -2 };
    await topic.publishMany(['a0', '-0', 'a1', 'a2', 'b1', 'a3', 'a4', 'b2', '-2'], (each) => ({
      key: each[0] === '-' ? undefined : each[0],
      priority: priorities[each],
    }));
    // The limit keeps the consumer from fetching ahead, past a key that is busy.
    const subscription = await collect(topic, { perGroup: { concurrency: 1 } });
    await untilDone(topic, 9);
    const order = subscription.payloads();
    expect([order.slice(0, 4), order.slice(7)].join(' ')).toBe('-2,a3,a4,b2 a0,-0');
    expect(order.filter((each) => each[0] === 'a').join()).toBe('a3,a4,a1,a2,a0');
    expect((await scene.keys()).join()).not.toMatch(SCHEDULER_KEYS);
  },
);

testOn(
  'single',
  'a priority is found behind an unread backlog, and lasts through a delay and a retry',
  async (scene) => {
    const topic = await topicOn(scene);
    await topic.publishMany(range(1500));
    await topic.publish('urgent', { priority: 1, at: 1 });
    await until(async () => (await topic.stats()).delayed === 0);
    const subscription = await collect(
      topic,
      { concurrency: 1, backoffMs: 1 },
      ({ payload, attempt }) =>
        payload === 'urgent' && attempt === 1 ? sleep(5).then(fail) : sleep(5),
    );
    await subscription.count(4);
    expect(subscription.attempts()[0]).toBe('urgent#1');
    expect(subscription.attempts().slice(0, 4)).toContain('urgent#2');
  },
);

testEverywhere(
  'concurrency is limited for each key and for the group, over all consumers',
  async (scene) => {
    const [running, most] = [new Map(), new Map()];
    async function handle({ key = 'none' }) {
      for (const name of [key, 'all']) {
        running.set(name, (running.get(name) ?? 0) + 1);
        most.set(name, Math.max(most.get(name) ?? 0, running.get(name)));
      }
      await sleep(10);
      for (const name of [key, 'all']) running.set(name, running.get(name) - 1);
    }
    const topic = await topicOn(scene);
    const options = { concurrency: 3, perKey: { concurrency: 2 }, perGroup: { concurrency: 5 } };
    await Promise.all(range(3).map(() => collect(topic, options, handle)));
    await topic.publishMany(range(20), { key: 'a' });
    await untilDone(topic, 20);
    await topic.publishMany(range(90), (n) => ({ key: ['a', 'b', undefined][n % 3] }));
    await untilDone(topic, 110);
    expect([most.get('a'), most.get('all')]).toEqual([2, 5]);
    expect(most.get('b')).toBeLessThanOrEqual(2);
  },
);

for (const limits of ['perKey', 'perGroup']) {
  testOn(
    'single',
    `${limits} counts a dead consumer's messages until its lease ends`,
    async (scene) => {
      const { topic, proxy } = await topicBehindProxy(scene);
      const options = { ordered: false, [limits]: { concurrency: 2 } };
      await topic.publishMany(range(4), { key: 'k' });
      const worker = await consumerProcess(scene, { ...options, hang: true });
      await until(() => worker.events.length === 2);
      await worker.kill();
      const heir = await collect(topic, { ...options, leaseMs: 900 }, never);
      await untilRounds(proxy, 2);
      expect(heir.seen).toEqual([]);
      const [{ name }] = await topic.group('billing').consumers();
      await scene.send(['ZADD', `${streamOf(scene)}:group:billing:leases`, 0, name]);
      await heir.count(2);
      await untilRounds(proxy, 2);
      expect(heir.attempts()).toEqual(['0#2', '1#2']);
    },
  );

  testOn('single', `${limits} keeps its count through lost replies`, async (scene) => {
    const { topic, proxy } = await topicBehindProxy(scene);
    await topic.publishMany(range(6), { key: 'k' });
    const drops = [proxy.dropReply(FETCH), proxy.dropReply(/"keyedAcks":\["/)];
    const options = { ordered: false, [limits]: { concurrency: 2 }, leaseMs: 1500 };
    const subscription = await collect(topic, options, ({ payload }) => payload > 0 && never());
    await Promise.all([...drops, subscription.count(3)]);
    await untilRounds(proxy, 2);
    expect(subscription.attempts()).toEqual(['0#1', '1#1', '2#1']);
  });

  testOn(
    ['single', 'cluster'],
    `a ${limits} rate holds in every window, over all consumers`,
    async (scene) => {
      const topic = await topicOn(scene);
      const options = { ordered: false, [limits]: { rate: { limit: 3, windowMs: 300 } } };
      const starts = [];
      await Promise.all(
        range(2).map(() => collect(topic, options, () => void starts.push(performance.now()))),
      );
      const sentAt = performance.now();
      await topic.publishMany(range(10), { key: 'k' });
      await untilDone(topic, 10);
      // A stall of the machine can make a start late, but never early.
      for (const [n, at] of starts.entries())
        expect(at - sentAt).toBeGreaterThanOrEqual(Math.floor(n / 3) * 300);
      await until(async () => !/:lanes|:limited/.test((await scene.keys()).join()));
    },
  );
}

testOn(
  'single',
  'a key at its rate holds no handler, and is counted while it is empty',
  async (scene) => {
    const { topic, proxy } = await topicBehindProxy(scene);
    const options = {
      concurrency: 1,
      perKey: { rate: { limit: 2, windowMs: 600_000 } },
      leaseMs: 900,
    };
    const subscription = await collect(topic, options);
    await topic.publishMany(['a1', 'a2'], byLetter);
    await untilDone(topic, 2);
    await topic.publishMany(['a3', 'b1'], byLetter);
    await untilDone(topic, 3);
    await untilRounds(proxy, 2);
    expect(subscription.payloads()).toEqual(['a1', 'a2', 'b1']);
    const keys = await listOf(topic.group('billing').keys());
    expect(keys).toMatchObject([{ key: 'a', waiting: 1, running: 0 }]);
    expect(keys[0].limitedUntil).toBeGreaterThan(Date.now() + 500_000);
  },
);

testOn('single', 'a handler that has timed out keeps its place in the group', async (scene) => {
  const { topic, proxy } = await topicBehindProxy(scene);
  await topic.publishMany(['a', 'b']);
  const finish = deferred();
  const options = {
    perGroup: { concurrency: 1 },
    handlerTimeoutMs: 10,
    maxAttempts: 1,
    leaseMs: 900,
  };
  const subscription = await collect(topic, options, () => finish.promise);
  await untilRounds(proxy, 3);
  expect(subscription.payloads()).toEqual(['a']);
  finish.resolve();
  await subscription.count(2);
});

for (const wholeKey of [false, true]) {
  testOn('single', `RetryLater uses no attempt (wholeKey: ${wholeKey})`, async (scene) => {
    const topic = await topicOn(scene);
    await topic.publishMany(['a1', 'a2', 'b1'], byLetter);
    let thrownAt;
    const options = { concurrency: 1, ordered: false, maxAttempts: 1 };
    const subscription = await collect(topic, options, async ({ payload }) => {
      await sleep(5);
      if (thrownAt && payload === 'a1') expect(performance.now() - thrownAt).toBeGreaterThan(998);
      if (thrownAt) return;
      thrownAt = performance.now();
      throw new RetryLater(1000, { wholeKey });
    });
    await untilDone(topic, 3);
    const ofA = subscription.attempts().filter((each) => each[0] === 'a');
    expect(ofA.join()).toBe(wholeKey ? 'a1#1,a1#1,a2#1' : 'a1#1,a2#1,a1#1');
    expect(subscription.payloads().slice(0, 3)).toContain('b1');
    expect(scene.errors).toEqual([]);
  });
}

testOn('single', 'RetryLater from a batch puts off all of it, in one call', async (scene) => {
  const topic = await topicOn(scene);
  await topic.publishMany(['a1', 'a2', 'b1'], byLetter);
  const subscription = await collectBatches(topic, {}, () =>
    Promise.reject(new RetryLater(600_000)),
  );
  await until(async () => (await groupOf(topic)).retrying === 2);
  expect(subscription.batches).toEqual([['a1', 'a2', 'b1']]);
});

testOn('single', 'backoffMs gets the error', async (scene) => {
  const topic = await topicOn(scene);
  await topic.publish(1);
  const asked = deferred();
  const backoffMs = (attempt, error) => {
    asked.resolve([attempt, error.message]);
    return 600_000;
  };
  await collect(topic, { backoffMs }, () => fail('busy'));
  expect(await asked.promise).toEqual([1, 'busy']);
});

testOn('single', 'wrong limits and priorities are refused', async (scene) => {
  const topic = await topicOn(scene, { partitions: 2 });
  for (const [argument, options] of [
    ['perGroup', { perGroup: { concurrency: 1 } }],
    ['perKey', { perKey: 2 }],
    ['perKey.concurrency', { perKey: { concurrency: 0 } }],
    ['perKey.concurrency', { perKey: { concurrency: 2 }, ordered: true }],
    ['perKey.rate.windowMs', { perKey: { rate: { limit: 1 } } }],
  ]) {
    await expect(collect(topic, options)).rejects.toMatchObject({
      code: 'INVALID_ARGUMENT',
      argument,
    });
  }
  for (const [argument, options] of [
    ['priority', { priority: 0.5 }],
    ['priority', { priority: 1001 }],
    ['track', { track: 1 }],
    ['debounce', { debounce: { id: 1, ms: 1 }, delayMs: 1 }],
    ['debounce.ms', { debounce: { id: 1 } }],
  ]) {
    await expect(topic.publish(1, options)).rejects.toMatchObject({
      code: 'INVALID_ARGUMENT',
      argument,
    });
  }
  expect(() => new RetryLater(Number.NaN)).toThrow('delayMs');
  expect(await scene.keys()).toEqual([]);
});

testOn('single', 'a publish wakes one idle consumer of a group, and not all', async (scene) => {
  const { topic, proxy } = await topicBehindProxy(scene);
  const all = await Promise.all(range(20).map(() => collect(topic)));
  const idle = () => scene.send(['HGET', `${streamOf(scene)}:meta`, 'idle:billing']);
  await until(async () => (await idle()).split(' ').length === 21);
  await untilRounds(proxy, 20);
  const steps = () => proxy.count(/"isSync":false/);
  const before = steps();
  for (const n of range(10)) {
    await topic.publish(n);
    await until(() => all.flatMap(({ seen }) => seen).length > n);
    await turn();
  }
  // Each takes a step to fetch it and one to acknowledge it. Without a wake-up, a sync would find it.
  expect(steps() - before).toBeLessThan(50);
  expect(all.filter(({ seen }) => seen.length > 0).length).toBeGreaterThan(5);
});

testOnOwn(
  'single',
  'an idle consumer looks at no other group or consumer',
  async (scene, { primary }) => {
    const { topic, proxy } = await topicBehindProxy(scene, { retention: { acked: true } });
    await topic.publish('x'.repeat(70_000));
    await Promise.all(range(20).map((group) => collect(topic, { group, leaseMs: 900 })));
    await until(async () => (await topic.stats()).length === 0);
    await primary.send('CONFIG', 'RESETSTAT');
    const startedAt = performance.now();
    await untilRounds(proxy, 60);
    const info = await primary.send('INFO', 'commandstats');
    // Only retention does, about once a second for all of them.
    const looks = Number(/cmdstat_xinfo\S*calls=(\d+)/.exec(info)?.[1] ?? 0);
    expect(looks).toBeLessThanOrEqual(1 + (performance.now() - startedAt) / 500);
  },
);

testOn('single', 'a key gets its turn behind a backlog for one quick handler', async (scene) => {
  const topic = await topicOn(scene);
  await topic.publishMany(range(15_000), { key: 'import' });
  await topic.publish('other', { key: 'other' });
  const subscription = await collect(topic, { ordered: false, concurrency: 1 }, () => {
    for (const end = performance.now() + 0.3; performance.now() < end; );
  });
  await subscription.count(300);
  expect(subscription.payloads().slice(0, 300)).toContain('other');
});
