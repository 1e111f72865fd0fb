import { setTimeout as sleep, setImmediate as turn } from 'node:timers/promises';
import { aborted, deferred, testEverywhere, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { z } from 'zod';
import {
  byLetter,
  codesOf,
  collect,
  consumerProcess,
  FAST_RECOVERY,
  fail,
  groupOf,
  lettersOf,
  never,
  range,
  SCHEDULER_KEYS,
  streamOf,
  topicBehindProxy,
  topicOn,
  untilPending,
  untilRounds,
} from './support';

const ORDERED = { backoffMs: 0 };

testEverywhere(
  'each key keeps its order through retries, while consumers come and go',
  async (scene) => {
    const topic = await topicOn(scene, { partitions: 4 });
    const done = range(10).map(() => []);
    const [running, overlaps] = [new Set(), []];
    let mostAtOnce = 0;
    const handle = async ({ key, payload, attempt }) => {
      if (running.has(key)) overlaps.push(key);
      mostAtOnce = Math.max(mostAtOnce, running.add(key).size);
      await turn();
      running.delete(key);
      if (payload % 7 === 0 && attempt === 1) throw new Error('once');
      done[key].push(payload);
    };
    let count = 0;
    const publish = (length) =>
      topic.publishMany(
        range(length).map(() => count++),
        (n) => ({ key: n % 10 }),
      );
    const options = { ...ORDERED, leaseMs: 1500 };

    await publish(150);
    const first = await collect(topic, options, handle);
    const second = await collect(topic, options, handle);
    await until(() => publish(10).then(() => second.seen.length > 0));
    await Promise.all([publish(150), first.close()]);
    await until(() => done.flat().length >= count);

    expect(done).toEqual(range(10).map((key) => range(count / 10).map((n) => n * 10 + key)));
    expect(overlaps).toEqual([]);
    expect(mostAtOnce).toBeGreaterThan(1);
    await second.close();
    expect((await scene.keys()).join()).not.toMatch(SCHEDULER_KEYS);
  },
);

testOn('single', 'consumers share the keys of one partition', async (scene) => {
  const topic = await topicOn(scene);
  const all = await Promise.all(range(4).map(() => collect(topic, { concurrency: 2 }, never)));
  await topic.publishMany(range(16), (n) => ({ key: n % 8 }));
  await Promise.all(all.map((each) => each.count(2)));
  expect(all.flatMap((each) => each.payloads()).sort()).toEqual(range(8));
});

testOn('single', 'a killed process holds up only the keys that it was running', async (scene) => {
  const topic = await topicOn(scene);
  await topic.publishMany(['a1', 'b1', 'a2', 'b2', 'c1'], byLetter);
  const worker = await consumerProcess(scene, { concurrency: 1, hang: true });
  await until(() => worker.events.length > 0);
  await worker.kill();
  const heir = await collect(topic);
  await untilPending(topic, 2);
  expect(heir.payloads().sort()).toEqual(['b1', 'b2', 'c1']);
});

testOn(
  'single',
  'after a crash each key goes on from the message that was running',
  async (scene) => {
    const topic = await topicOn(scene);
    await topic.publishMany(['a1', 'a2', 'b1', 'a3', 'b2'], byLetter);
    const worker = await consumerProcess(scene, { ...ORDERED, leaseMs: 600, hang: true });
    await until(() => worker.events.length >= 2);
    await worker.kill();
    await topic.publish('a4', { key: 'a' });
    const heir = await collect(topic, { ...ORDERED, ordered: true, recovery: false, leaseMs: 900 });
    await heir.count(6);
    const of = (key) =>
      heir
        .attempts()
        .filter((each) => each[0] === key)
        .join();
    expect([of('a'), of('b')]).toEqual(['a1#2,a2#1,a3#1,a4#1', 'b1#2,b2#1']);
  },
);

testOn(
  'single',
  'a consumer that is cut off is aborted before another takes over',
  async (scene) => {
    const [{ topic, proxy }, other] = await Promise.all([topicBehindProxy(scene), topicOn(scene)]);
    const [events, late, finish] = [[], deferred(), deferred()];
    await other.publishMany(['a1', 'b1', 'a2'], byLetter);
    const deposed = await collect(
      topic,
      { ...ORDERED, ...FAST_RECOVERY, leaseMs: 1000 },
      ({ key }, context) => {
        if (key === 'a') void aborted(context.signal).then(({ code }) => events.push(code));
        return late.promise;
      },
    );
    await deposed.count(2);
    proxy.silence();
    const heir = await collect(other, { ...ORDERED, leaseMs: 2000 }, ({ payload }) => {
      events.push(payload);
      return finish.promise;
    });
    await heir.count(1);

    // Its failure of a1 and its acknowledgement of b1 come late, and must not end the heir's turns.
    proxy.resume();
    late.resolve();
    await deposed.close();
    expect((await groupOf(other)).pending).toBe(3);
    finish.resolve();
    await untilPending(other, 0);
    expect(events.slice(0, 2)).toEqual(['LEASE_LOST', 'a1']);
    expect(heir.attempts().sort()).toEqual(['a1#2', 'a2#1', 'b1#2']);
  },
);

testOn(
  'single',
  'a timed-out handler blocks its key until it settles, and no other',
  async (scene) => {
    const { topic, proxy } = await topicBehindProxy(scene);
    const finish = deferred();
    await topic.publishMany(['a1', 'a2', 'b1'], byLetter);
    const options = {
      ...ORDERED,
      concurrency: 1,
      handlerTimeoutMs: 20,
      maxAttempts: 1,
      leaseMs: 900,
    };
    const subscription = await collect(
      topic,
      options,
      ({ payload }) => payload === 'a1' && finish.promise,
    );
    await subscription.count(2);
    await untilRounds(proxy, 1);
    expect(subscription.payloads()).toEqual(['a1', 'b1']);
    finish.resolve();
    await untilPending(topic, 0);
    expect(subscription.payloads()).toEqual(['a1', 'b1', 'a2']);
    expect(scene.errors).toMatchObject([
      { code: 'DEAD_LETTERED', cause: { code: 'HANDLER_TIMEOUT' } },
    ]);
  },
);

testOn(
  'single',
  'a key that fails for ever holds up only itself, however long its line',
  async (scene) => {
    const topic = await topicOn(scene);
    await topic.publishMany(range(1500), { key: 'stuck' });
    await Promise.all([topic.publish('keyed', { key: 'other' }), topic.publishMany(['x', 'y'])]);
    const options = { ...ORDERED, maxAttempts: Infinity, backoffMs: 10 };
    const subscription = await collect(topic, options, ({ key }) =>
      key === 'stuck' ? fail() : never(),
    );
    await until(() => new Set(subscription.payloads()).size >= 4 && subscription.seen.length > 15);
    expect(new Set(subscription.payloads())).toEqual(new Set([0, 'keyed', 'x', 'y']));
  },
);

testOn('single', 'a long backlog behind one key holds up no other key', async (scene) => {
  const topic = await topicOn(scene);
  await topic.publishMany(range(2500), { key: 'hot' });
  await topic.publish('cold', { key: 'cold' });
  const subscription = await collect(topic, ORDERED, () => sleep(100));
  await until(() => subscription.payloads().includes('cold'), 10_000);
  expect(subscription.payloads().indexOf('cold')).toBeLessThan(1000);
});

testOn('single', 'a busy partition does not starve the others', async (scene) => {
  const topic = await topicOn(scene, { partitions: 4 });
  await topic.publishMany(range(400), (n) => ({ key: n % 40 }));
  const subscription = await collect(topic, { ...ORDERED, concurrency: 1 }, () => turn());
  await subscription.count(100);
  expect(new Set(subscription.seen.slice(0, 100).map(({ id }) => id[0])).size).toBe(4);
});

testOn(
  'single',
  'with no limit on attempts, a message that fails the schema blocks its key',
  async (scene) => {
    const [newer, older] = await Promise.all([
      topicOn(scene, { schema: z.string() }),
      topicOn(scene, { schema: z.string().length(2) }),
    ]);
    await newer.publishMany(['a1 new', 'a2'], byLetter);
    for (const fields of [
      ['payload', '{'],
      ['payload', '"b0 new"', 'headers', '[]'],
    ]) {
      await scene.send(['XADD', streamOf(scene), '*', 'key', 'b', ...fields]);
    }
    await newer.publish('b1', { key: 'b' });
    const options = { ...ORDERED, maxAttempts: Infinity, backoffMs: 10, retry: () => false };
    const before = await collect(older, options);
    await until(() => before.seen.length > 0 && scene.errors.length > 2);
    await before.close();
    expect(before.payloads()).toEqual(['b1']);
    expect(scene.errors.find(({ code }) => code === 'HANDLER_FAILED').message).toContain('schema');

    const after = await collect(newer, options);
    await after.count(2);
    expect(after.payloads()).toEqual(['a1 new', 'a2']);
    expect((await lettersOf(newer)).map(({ key }) => key)).toEqual(['b', 'b']);
  },
);

for (const command of ['XDEL', 'XACK']) {
  testOn('single', `an ${command} by hand unblocks a key`, async (scene) => {
    const topic = await topicOn(scene);
    await topic.publishMany(['a1', 'a2'], byLetter);
    const options = { ...ORDERED, maxAttempts: Infinity, backoffMs: 30 };
    const subscription = await collect(topic, options, ({ payload }) => payload === 'a1' && fail());
    await subscription.count(2);
    const [[id]] = await scene.send(['XRANGE', streamOf(scene), '-', '+']);
    await scene.send([command, streamOf(scene), ...(command === 'XACK' ? ['billing'] : []), id]);
    await until(() => subscription.payloads().includes('a2'));
    expect(codesOf(scene).includes('ENTRY_DELETED')).toBe(command === 'XDEL');
  });
}

testOn(
  'single',
  'a settlement that arrives late does not requeue a running message',
  async (scene) => {
    const { topic, proxy } = await topicBehindProxy(scene);
    await topic.publish('a1', { key: 'a' });
    const subscription = await collect(topic, { ...ORDERED, concurrency: 1 }, ({ attempt }) =>
      attempt === 1
        ? untilRounds(proxy, 1)
            .then(() => sleep(50))
            .then(fail)
        : never(),
    );
    await subscription.count(2);
    const stale = proxy.commands.findLast((command) => command.includes('retry'));
    // It may be the last step or an earlier one. Either way it must fetch nothing.
    const [status, , rows = []] = await scene.send(stale, streamOf(scene));
    expect([status, rows]).toEqual([expect.stringMatching(/OK|LATE/), []]);
    await untilRounds(proxy, 1);
    await until(async () => (await scene.send(stale, streamOf(scene)))[0] === 'LATE');
    const [row] = await scene.send(['XPENDING', streamOf(scene), 'billing', '-', '+', 1]);
    expect(row[3]).toBe(2);
  },
);

testOn('single', 'consumers must agree on `ordered`, until the group is at rest', async (scene) => {
  const topic = await topicOn(scene, { partitions: 2 });
  const first = await collect(topic, ORDERED);
  await expect(collect(topic, { ordered: false })).rejects.toMatchObject({
    code: 'ORDER_MISMATCH',
    group: 'billing',
  });
  await first.close();
  await collect(topic, { ordered: false });
  await expect(collect(topic, ORDERED)).rejects.toMatchObject({ code: 'ORDER_MISMATCH' });
});
