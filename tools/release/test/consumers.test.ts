import { createEventStore } from '@x/redis-eventstore';
import { createLocks } from '@x/redis-lock';
import { createBus } from '@x/redis-streams-bus';
import { aborted, deferred, disconnect, testOn, until } from '@x/testkit/vitest';
import { describe, expect } from 'vitest';

// The bus and the event store each have a consumer loop of their own. This is what both promise.

const CONSUMERS = {
  bus(client, options) {
    const bus = createBus(client, options);
    const topic = bus.topic('numbers');
    return {
      close: bus.close,
      write: (value) => topic.publish(value, { key: 'one' }),
      subscribe: (handler, leaseMs = 30_000) =>
        topic.subscribe('list', ({ payload }, context) => handler(payload, context), {
          ordered: true,
          backoffMs: 10,
          leaseMs,
        }),
    };
  },
  'event store'(client, options) {
    const store = createEventStore(client, { ...options, name: 'numbers', partitions: 1 });
    return {
      close: store.close,
      write: (data) => store.append('one', [{ type: 'Noted', data }], { expectedVersion: 'any' }),
      subscribe: (handler, leaseMs = 30_000) =>
        store.subscribe('list', ({ data }, context) => handler(data, context), { leaseMs }),
    };
  },
};

describe.each(Object.entries(CONSUMERS))("the %s's consumer", (_, create) => {
  async function open(scene, client?) {
    return scene.use(create(client ?? (await scene.connect()), scene.options));
  }

  async function openWithThree(scene, client?) {
    const subject = await open(scene, client);
    for (const value of [1, 2, 3]) await subject.write(value);
    return subject;
  }

  /** What is left for the next process to handle. */
  async function remainder(scene) {
    const seen = [];
    await (await open(scene)).subscribe((value) => void seen.push(value));
    await until(() => seen.includes(3));
    return seen;
  }

  /** A handler that stays in the second value until its signal aborts, and then returns. */
  function stuckAtTwo() {
    const [started, reason] = [deferred(), deferred()];
    async function handler(value, context) {
      if (value !== 2) return;
      const { signal } = { ...context };
      started.resolve();
      reason.resolve(await aborted(signal));
    }
    return { handler, started: started.promise, reason: reason.promise };
  }

  const codesOf = (scene) => scene.errors.map(({ code }) => code);

  for (const closed of ['subscription', 'owner']) {
    testOn('single', `repeats work that closing its ${closed} aborted`, async (scene) => {
      const [owner, stuck] = [await openWithThree(scene), stuckAtTwo()];
      const subscription = await owner.subscribe(stuck.handler);
      await stuck.started;
      await { subscription, owner }[closed].close({ drainMs: 50 });
      expect(await stuck.reason).toMatchObject({ code: 'CLOSED' });
      expect(await remainder(scene)).toEqual([2, 3]);
      expect(codesOf(scene)).toEqual(['DRAIN_TIMEOUT']);
    });

    testOn('single', `needs no client once closing its ${closed} has timed out`, async (scene) => {
      const client = await scene.connect();
      const [owner, stuck] = [await openWithThree(scene, client), stuckAtTwo()];
      const subscription = await owner.subscribe(stuck.handler, 600_000);
      await stuck.started;
      await { subscription, owner }[closed].close({ drainMs: 50 });
      await disconnect(client);
      expect(await remainder(scene)).toEqual([2, 3]);
      expect(codesOf(scene)).toEqual(['DRAIN_TIMEOUT']);
    });
  }

  testOn('single', 'reports no failure of a handler that throws its abort', async (scene) => {
    const stuck = stuckAtTwo();
    const subscription = await (await openWithThree(scene)).subscribe(async (value, context) => {
      await stuck.handler(value, context);
      context.signal.throwIfAborted();
    });
    await stuck.started;
    await subscription.close({ drainMs: 0 });
    expect([await remainder(scene), scene.errors]).toEqual([[2, 3], []]);
  });

  testOn('single', 'repeats work whose lease timed out', async (scene) => {
    const { client, proxy } = await scene.connectThroughProxy();
    const [subject, stuck] = [await openWithThree(scene, client), stuckAtTwo()];
    const subscription = await subject.subscribe(stuck.handler, 1500);
    await stuck.started;
    proxy.refuse();
    expect(await stuck.reason).toMatchObject({ code: 'LEASE_LOST' });
    void subscription.close({ drainMs: 0 });
    proxy.resume();
    expect((await remainder(scene)).slice(-2)).toEqual([2, 3]);
  });

  testOn('single', 'tries again whatever a handler throws', async (scene) => {
    const unprintable = {
      toString() {
        throw new Error('No text');
      },
    };
    const [throws, seen] = [[undefined, 'text', unprintable], []];
    await (await openWithThree(scene)).subscribe((value) => {
      seen.push(value);
      if (seen.length % 2 === 1) throw throws[value - 1];
    });
    await until(() => seen.length === 6);
    expect(seen).toEqual([1, 1, 2, 2, 3, 3]);
    expect(codesOf(scene)).toEqual(Array(3).fill('HANDLER_FAILED'));
  });

  testOn('single', 'lets a handler that closes it without await finish', async (scene) => {
    const [subscribed, closed] = [deferred(), deferred()];
    const handler = async (value) => {
      if (value === 2) void (await subscribed.promise).close().then(closed.resolve);
    };
    subscribed.resolve(await (await openWithThree(scene)).subscribe(handler));
    await closed.promise;
    expect([await remainder(scene), scene.errors]).toEqual([[3], []]);
  });

  testOn('single', 'names the cause when a handler awaits its own close', async (scene) => {
    const [subscribed, closed] = [deferred(), deferred()];
    const handler = async () =>
      closed.resolve(await (await subscribed.promise).close({ drainMs: 50 }));
    subscribed.resolve(await (await openWithThree(scene)).subscribe(handler));
    await closed.promise;
    expect(scene.errors).toMatchObject([
      { code: 'DRAIN_TIMEOUT', message: expect.stringContaining('awaits close()') },
    ]);
  });

  testOn('single', 'keeps the earlier deadline of two closes', async (scene) => {
    const stuck = stuckAtTwo();
    const subscription = await (await openWithThree(scene)).subscribe(stuck.handler);
    await stuck.started;
    await Promise.all([600_000, 10].map((drainMs) => subscription.close({ drainMs })));
    expect(await stuck.reason).toMatchObject({ code: 'CLOSED' });
    expect(scene.errors).toMatchObject([{ code: 'DRAIN_TIMEOUT', drainMs: 10 }]);
  });

  testOn(['single', 'cluster'], 'gets round a socket that has gone silent', async (scene) => {
    const { client, proxy } = await scene.connectThroughProxy();
    const [reader, writer] = [await open(scene, client), await open(scene)];
    const seen = new Set();
    await reader.subscribe((value) => void seen.add(value));
    await writer.write(1);
    await until(() => seen.has(1));
    proxy.silenceExisting();
    for (const value of [2, 3]) await writer.write(value);
    await until(() => seen.has(3));
    expect([...seen]).toEqual([1, 2, 3]);
  });

  testOn('single', 'does not inherit the lock that it was started in', async (scene) => {
    const locks = scene.use(createLocks(await scene.connect(), scene.options));
    const [subject, outcome] = [await openWithThree(scene), deferred()];
    const handler = () =>
      locks.withLock('a', () => 'let in', { waitMs: 0 }).then(outcome.resolve, outcome.resolve);
    await locks.withLock('a', async () => {
      await subject.subscribe(handler);
      expect(await outcome.promise).toMatchObject({ code: 'LOCK_TIMEOUT' });
    });
  });
});
