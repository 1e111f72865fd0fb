import { aborted, deferred, testEverywhere, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import {
  byLetter,
  collect,
  collectBatches,
  consumerProcess,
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
} from './support';

const untilState = (group, id, state) =>
  until(async () => {
    const message = await group.message(id);
    return message?.state === state && message;
  });
const emptyGroup = async (topic, group = 'billing') => {
  await (await collect(topic, { group })).close();
  return topic.group(group);
};

testEverywhere(
  'a tracked message shows each state, and its result outlasts its entry',
  async (scene) => {
    const topic = await topicOn(scene, { partitions: 2, retention: { acked: true } });
    const group = await emptyGroup(topic);
    const { id } = await topic.publish('a', { key: 'k', requestId: 'r', track: true });
    expect(await group.message(id)).toMatchObject({ state: 'waiting', attempts: 0, payload: 'a' });

    const [failing, finish] = [deferred(), deferred()];
    await collect(topic, { backoffMs: 600_000 }, ({ attempt }, { progress }) => {
      for (const percent of range(51)) progress({ percent });
      return attempt === 1 ? failing.promise.then(() => fail('busy')) : finish.promise;
    });
    await until(async () => (await group.message(id)).progress?.percent === 50);
    expect(await group.message(id)).toMatchObject({
      state: 'running',
      attempts: 1,
      consumer: expect.any(String),
    });
    failing.resolve();
    const retrying = await untilState(group, id, 'retrying');
    expect(retrying).toMatchObject({ attempts: 1, error: 'busy' });
    expect(retrying.retryAt).toBeGreaterThan(Date.now() + 500_000);

    const due = `${streamOf(scene, Number(id[0]))}:group:billing:due`;
    await scene.send(['ZADD', due, 0, ...(await scene.send(['ZRANGE', due, 0, 0]))]);
    finish.resolve({ rows: 3 });
    await until(async () => (await topic.stats()).length === 0);
    expect(await group.message(id)).toMatchObject({
      state: 'done',
      attempts: 2,
      key: 'k',
      requestId: 'r',
      progress: { percent: 50 },
      result: { rows: 3 },
    });
    const status = (await scene.keys()).find((key) => key.includes(':status:'));
    expect(await scene.send(['PTTL', status])).toBeGreaterThan(3_500_000);
    await until(async () => !(await scene.keys()).join().includes(':marks'));
  },
);

testOn(
  'single',
  'a tracked message is added once, and found at once, also after a replay',
  async (scene) => {
    const { topic, proxy } = await topicBehindProxy(scene);
    const other = await topicOn(scene);
    const group = await emptyGroup(topic);
    await other.publishMany(range(5000));
    const dropped = proxy.dropReply('needle');
    const [{ id }] = await Promise.all([topic.publish('needle', { track: true }), dropped]);
    expect((await topic.stats()).length).toBe(5001);
    const before = proxy.count(id);
    expect((await group.message(id)).state).toBe('waiting');
    expect(proxy.count(id) - before).toBeLessThan(8);

    const subscription = await collect(
      other,
      { maxAttempts: 1 },
      ({ payload }) => payload === 'needle' && fail('bad'),
    );
    expect(await untilState(group, id, 'dead')).toMatchObject({ attempts: 1, error: 'bad' });
    await subscription.close();
    await topic.deadLetters('billing').replay(id);
    expect((await group.message(id)).state).toBe('waiting');
    await collect(other, {}, () => 'mended');
    expect((await untilState(group, id, 'done')).result).toBe('mended');
  },
);

testOn(
  ['single', 'cluster'],
  'find and stats know every state, with no tracking',
  async (scene) => {
    const topic = await topicOn(scene, { partitions: 2 });
    const group = topic.group('billing');
    const states = ['done', 'dead', 'retrying', 'running', 'waiting', 'cancelled', 'delayed'];
    const published = await topic.publishMany(states, (state) => ({
      key: ['waiting', 'cancelled'].includes(state) ? 'running' : state,
      requestId: `r-${state}`,
      delayMs: state === 'delayed' ? 600_000 : 0,
    }));
    const options = { backoffMs: 600_000, retry: ({ message }) => message !== 'dead' };
    await collect(
      topic,
      options,
      ({ payload }) => payload !== 'done' && (payload === 'running' ? never() : fail(payload)),
    );
    expect(await group.cancel(published[5].id)).toBe(true);
    for (const [index, state] of states.entries()) {
      const { id } = published[index];
      expect(await untilState(group, id, state)).toMatchObject({ id, payload: state });
      expect(await listOf(group.find({ state }))).toMatchObject([{ id, state }]);
      expect(await listOf(group.find({ requestId: `r-${state}` }))).toMatchObject([{ id, state }]);
    }
    expect(await group.stats()).toMatchObject(
      Object.fromEntries(states.map((state) => [state, 1])),
    );
    expect((await listOf(group.find({ key: 'running' }))).map(({ state }) => state)).toEqual(
      states.slice(3, 6),
    );
    expect(await listOf(group.find())).toHaveLength(7);

    await topic.deadLetters('billing').remove(published[1].id);
    await topic.cancel(published[6].id);
    expect([await group.message(published[1].id), await group.message('unknown')]).toEqual([
      undefined,
      undefined,
    ]);
    expect((await group.message(published[6].id)).state).toBe('cancelled');
    await expect(listOf(group.find({ state: 'any' }))).rejects.toMatchObject({ argument: 'state' });
    await expect(listOf(group.find({ after: 'x' }))).rejects.toMatchObject({ argument: 'after' });
  },
);

testOn('single', 'find pages to its end, and goes on from a cursor', async (scene) => {
  const topic = await topicOn(scene, { partitions: 2 });
  const group = await emptyGroup(topic);
  await topic.publishMany(range(1800), (n) => (n < 600 ? { at: 4102444800000 } : {}));
  const all = await listOf(group.find());
  expect(all.map(({ payload }) => payload).sort((a, b) => a - b)).toEqual(range(1800));
  for (const at of [250, 700, 1000, 1799]) {
    expect(await listOf(group.find({ after: all[at].cursor }))).toEqual(all.slice(at + 1));
  }
  expect(await listOf(group.find({ state: 'waiting' }))).toHaveLength(1200);
});

testEverywhere(
  'a cancelled message never starts, wherever it waits, and only in its group',
  async (scene) => {
    const topic = await topicOn(scene);
    const group = await emptyGroup(topic);
    const payloads = ['a-retrying', 'a-parked', 'a-kept', 'unread', 'delayed'];
    const early = await topic.publishMany(payloads.slice(0, 3), byLetter);
    const first = await collect(topic, { backoffMs: 600_000 }, () => fail());
    await until(async () => (await groupOf(topic)).retrying === 1);
    await first.close();
    const unread = await topic.publish('unread', { track: true });
    const delayed = await topic.publish('delayed', { delayMs: 1000 });
    expect((await group.stats()).waiting).toBe(3);
    for (const { id } of [delayed, early[1], early[0], unread]) {
      expect([await group.cancel(id), await group.cancel(id)]).toEqual([true, true]);
      expect((await group.message(id)).state).toBe('cancelled');
    }
    expect(await group.stats()).toMatchObject({ waiting: 1, retrying: 0, cancelled: 4 });

    const [billing, audit] = [await collect(topic), await collect(topic, { group: 'audit' })];
    await audit.count(5);
    await topic.publish('last');
    await billing.count(2);
    await untilPending(topic, 0);
    expect(billing.payloads()).toEqual(['a-kept', 'last']);
    expect([await group.cancel(early[2].id), await group.cancel('unknown')]).toEqual([
      false,
      false,
    ]);
  },
);

testOn(
  ['single', 'cluster'],
  'a cancel aborts a running handler, whose key waits until it ends',
  async (scene) => {
    const [topic, group] = [await topicOn(scene), (await topicOn(scene)).group('billing')];
    const [{ id }] = await topic.publishMany(['a1', 'a2'], { key: 'a', track: true });
    const [reason, finish] = [deferred(), deferred()];
    const subscription = await collect(
      topic,
      {},
      ({ payload }, { signal }) =>
        payload === 'a1' &&
        aborted(signal)
          .then(reason.resolve)
          .then(() => finish.promise),
    );
    await subscription.count(1);
    expect(await group.cancel(id)).toBe(true);
    expect(await reason.promise).toMatchObject({ code: 'CANCELLED', id });
    expect(await group.stats()).toMatchObject({ running: 1, waiting: 1 });
    finish.resolve();
    await untilPending(topic, 0);
    expect(subscription.attempts()).toEqual(['a1#1', 'a2#1']);
    expect(await group.message(id)).toMatchObject({ state: 'cancelled', attempts: 1 });
    expect(await group.stats()).toMatchObject({ done: 1, cancelled: 1, dead: 0 });
    expect(scene.errors).toEqual([]);
  },
);

testOn('single', "a dead consumer's cancelled message is not recovered", async (scene) => {
  const { topic, proxy } = await topicBehindProxy(scene);
  const [{ id }] = await topic.publishMany(['a1', 'a2'], byLetter);
  const worker = await consumerProcess(scene, { leaseMs: 600, hang: true });
  await until(() => worker.events.length > 0);
  await worker.kill();
  const dropped = proxy.dropReply(' 3600000 ');
  expect((await Promise.all([topic.group('billing').cancel(id), dropped]))[0]).toBe(true);
  const heir = await collect(topic);
  await untilPending(topic, 0);
  expect(heir.payloads()).toEqual(['a2']);
  expect((await groupOf(topic)).cancelled).toBe(1);
  expect((await scene.keys()).join()).not.toMatch(SCHEDULER_KEYS);
});

testOn(
  'single',
  'a cancel costs the rest of its batch no attempt, and fails a request',
  async (scene) => {
    const topic = await topicOn(scene);
    const subscription = await collectBatches(
      topic,
      { maxSize: 3, maxWaitMs: 600_000 },
      (messages, { signal }) =>
        messages.some(({ payload }) => payload === 'ask') && aborted(signal),
    );
    const group = topic.group('billing');
    const asked = group.request('ask').catch((error) => error);
    await topic.publishMany(['a', 'b']);
    await until(() => subscription.seen.length === 3);
    await group.cancel(subscription.seen.find(({ payload }) => payload === 'ask').id);
    expect(await asked).toMatchObject({
      code: 'REQUEST_FAILED',
      message: expect.stringContaining('cancelled'),
    });
    await topic.publish('c');
    await until(() => subscription.seen.length === 6);
    expect(
      subscription.seen
        .slice(3)
        .map(({ payload, attempt }) => payload + attempt)
        .sort(),
    ).toEqual(['a1', 'b1', 'c1']);
  },
);

testEverywhere(
  'debounced publishes run once with the last payload, and once more after a start',
  async (scene) => {
    const topic = await topicOn(scene, { partitions: 2 });
    const [later, soon] = [600_000, 1].map((ms) => ({
      debounce: { id: 'doc:7', ms },
      track: true,
    }));
    const finish = deferred();
    const subscription = await collect(topic, {}, () => finish.promise);
    const first = await topic.publish('v1', later);
    await topic.publishMany(['v2', 'v3'], later);
    const last = await topic.publish('v4', soon);
    await subscription.count(1);
    const group = topic.group('billing');
    expect(last.duplicate).toBe(false);
    expect(await group.message(first.id)).toBeUndefined();
    expect([await topic.cancel(first.id), await group.cancel(first.id)]).toEqual([false, false]);

    await topic.publish('v5', later);
    const next = await topic.publish('v6', soon);
    await untilState(group, next.id, 'waiting');
    finish.resolve();
    await untilState(group, next.id, 'done');
    expect(subscription.seen).toMatchObject([
      { id: last.id, payload: 'v4', key: 'doc:7' },
      { id: next.id, payload: 'v6' },
    ]);
    expect(await topic.delayed()).toEqual([]);
  },
);

testOn(
  'single',
  'a debounced publish whose reply is lost does not undo a later one',
  async (scene) => {
    const { topic, proxy } = await topicBehindProxy(scene);
    const other = await topicOn(scene);
    const options = { debounce: { id: 7, ms: 600_000 } };
    await other.publish('v1', options);
    const dropped = proxy.dropReply('"v2"', { refuse: true });
    const publishing = topic.publish('v2', options);
    await dropped;
    const { id } = await other.publish('v3', options);
    proxy.resume();
    await publishing;
    expect(await topic.delayed()).toMatchObject([{ id, payload: 'v3' }]);
  },
);

testOn('single', 'a cancel does not reach the next publish of its debounce', async (scene) => {
  const topic = await topicOn(scene);
  const group = await emptyGroup(topic);
  const { id } = await topic.publish('v1', { debounce: { id: 7, ms: 600_000 } });
  await group.cancel(id);
  await topic.publish('v2', { debounce: { id: 7, ms: 1 } });
  const subscription = await collect(topic);
  await subscription.count(1);
  expect(subscription.payloads()).toEqual(['v2']);
});

testOn('single', 'a tracked message that comes again no longer shows as done', async (scene) => {
  const topic = await topicOn(scene);
  const group = await emptyGroup(topic);
  const { id } = await topic.publish('a', { track: true });
  const first = await collect(topic, {}, () => 'result');
  await untilState(group, id, 'done');
  await first.close();

  await group.seek('beginning');
  expect(await group.message(id)).toMatchObject({ state: 'waiting', result: undefined });
  await collect(topic, { maxAttempts: 1 }, () => fail('gone'));
  await until(async () => (await groupOf(topic)).dead === 1);
  expect(await group.message(id)).toMatchObject({ state: 'dead', result: undefined });
});

testOn('single', 'a late acknowledgement does not undo a cancel', async (scene) => {
  const topic = await topicOn(scene);
  const gate = deferred();
  const subscription = await collect(topic, {}, () => gate.promise);
  const { id } = await topic.publish('a', { key: 'k', track: true });
  await subscription.count(1);
  const group = topic.group('billing');
  expect(await group.cancel(id)).toBe(true);
  // This ends the message, as the first copy of a resent acknowledgement would.
  await group.deadLetter(id);
  gate.resolve('result');
  await subscription.close();
  expect(await group.message(id)).toMatchObject({ state: 'cancelled', result: undefined });
});
