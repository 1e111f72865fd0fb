import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deferred, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import {
  codesOf,
  collect,
  consumerProcess,
  consumersOf,
  FAST_RECOVERY,
  FETCH,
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

testOn(
  'single',
  'a message that kills its process is dead-lettered, and its neighbours are not',
  async (scene) => {
    const folder = mkdtempSync(join(tmpdir(), 'x-redis-'));
    scene.defer(() => rmSync(folder, { recursive: true }));
    const options = { ...FAST_RECOVERY, maxAttempts: 2, log: join(folder, 'log') };
    const topic = await topicOn(scene);
    const first = await consumerProcess(scene, { ...options, hang: true });
    await topic.publishMany(['before', 'poison', 'after']);
    await first.exited;
    await (await consumerProcess(scene, options)).exited;

    const { log, ...own } = options;
    const survivor = await collect(topic, own);
    await untilPending(topic, 0);
    expect(readFileSync(log, 'utf8')).toBe('before#1\npoison#1\nbefore#2\npoison#2\n');
    expect(survivor.attempts()).toEqual(['after#2']);
    expect(await lettersOf(topic)).toMatchObject([{ payload: 'poison', attempts: 2 }]);
    await until(async () => (await consumersOf(scene)).length === 1);
    expect((await scene.keys()).join()).not.toMatch(SCHEDULER_KEYS);
  },
);

testOn('single', 'recovered messages run one at a time, batch after batch', async (scene) => {
  const topic = await topicOn(scene);
  await strand(scene, topic, range(7));
  let running = 0;
  const overlaps = [];
  // A first crash proves nothing about a message, even at one attempt.
  const options = { maxAttempts: 1, recovery: { minIdleMs: 1, intervalMs: 20, batchSize: 2 } };
  const subscription = await collect(topic, options, async () => {
    overlaps.push(++running);
    await scene.send(['EXISTS', scene.prefix]);
    running--;
  });
  await untilPending(topic, 0);
  expect(subscription.attempts().sort()).toEqual(range(7).map((n) => `${n}#2`));
  expect(overlaps).toEqual(Array(7).fill(1));
  expect(await consumersOf(scene)).not.toContain('ghost');
});

testOn(
  'single',
  "a recovered message's last attempt runs beside no recovered message of another subscription",
  async (scene) => {
    const { topic, proxy } = await topicBehindProxy(scene);
    const groups = ['slow', 'quick', 'last', 'late'];
    for (const group of groups) await (await collect(topic, { group })).close();
    await topic.publish('a');
    for (const group of groups) await strand(scene, topic, [], group);
    const recover = (group, maxAttempts, handler) =>
      collect(topic, { recovery: FAST_RECOVERY.recovery, group, maxAttempts }, handler);
    const [slowEnd, lastEnd] = [deferred(), deferred()];
    scene.defer(() => [slowEnd, lastEnd].map(({ resolve }) => resolve()));

    await (await recover('slow', 3, () => slowEnd.promise)).count(1);
    const last = await recover('last', 2, () => lastEnd.promise);
    // Attempts that cannot end in a dead letter do not wait for each other.
    await (await recover('quick', 3, undefined)).count(1);
    await untilRounds(proxy, 3);
    expect(last.seen).toEqual([]);

    slowEnd.resolve();
    await last.count(1);
    const late = await recover('late', 3, undefined);
    await untilRounds(proxy, 4);
    expect(late.seen).toEqual([]);
    lastEnd.resolve();
    await late.count(1);
    expect([last.attempts(), late.attempts()]).toEqual([['a#2'], ['a#2']]);
  },
);

testOn('single', 'a live consumer keeps what it runs, past its lease', async (scene) => {
  const [topic, other] = await Promise.all([topicOn(scene), topicBehindProxy(scene)]);
  const finish = deferred();
  await topic.publishMany(['slow']);
  const slow = await collect(
    topic,
    { ...FAST_RECOVERY, leaseMs: 1200, concurrency: 1 },
    () => finish.promise,
  );
  await untilPending(topic, 1);
  const rival = await collect(other.topic, FAST_RECOVERY);
  await untilRounds(other.proxy, 8);
  finish.resolve();
  await untilPending(topic, 0);
  expect([slow.attempts(), rival.attempts()]).toEqual([['slow#1'], []]);
});

for (const recovery of [false, { minIdleMs: 60_000, intervalMs: 10 }]) {
  testOn(
    'single',
    `recovery ${JSON.stringify(recovery)} leaves an entry, and so its owner`,
    async (scene) => {
      const { topic, proxy } = await topicBehindProxy(scene);
      const [id] = await strand(scene, topic, ['a']);
      const stream = streamOf(scene);
      const idleMs = recovery ? 0 : 3_600_000;
      await scene.send(['XCLAIM', stream, 'billing', 'ghost', 0, id, 'IDLE', idleMs]);
      await scene.send(['XGROUP', 'CREATECONSUMER', stream, 'billing', 'idle'], stream);
      const subscription = await collect(topic, { recovery, leaseMs: 600 });
      await untilRounds(proxy, 2);
      expect(subscription.seen).toEqual([]);
      expect((await groupOf(topic)).pending).toBe(1);
      expect((await consumersOf(scene)).filter((name) => !name.includes('-'))).toEqual(['ghost']);
    },
  );
}

testOn('single', 'a pending entry that someone deleted is reported and skipped', async (scene) => {
  const topic = await topicOn(scene);
  const [entry] = await strand(scene, topic, ['deleted', 'kept']);
  await scene.send(['XDEL', streamOf(scene), entry]);
  const subscription = await collect(topic, FAST_RECOVERY);
  await untilPending(topic, 0);
  expect(subscription.payloads()).toEqual(['kept']);
  expect(scene.errors).toContainEqual(expect.objectContaining({ code: 'ENTRY_DELETED', entry }));
});

testOn(
  ['single', 'sentinel'],
  'what a lost reply carried is delivered, with no recovery and no attempt lost',
  async (scene) => {
    const { topic, proxy } = await topicBehindProxy(scene);
    await topic.publishMany(['a', 'b']);
    const dropped = proxy.dropReply(FETCH);
    const subscription = await collect(topic, { recovery: false, leaseMs: 1500 });
    await Promise.all([dropped, subscription.count(2)]);
    expect(subscription.attempts()).toEqual(['a#1', 'b#1']);
    expect(codesOf(scene)).not.toContain('HANDLER_FAILED');
  },
);

testOn(
  'single',
  'messages run side by side after one crash, and alone after two',
  async (scene) => {
    const topic = await topicOn(scene);
    await strand(scene, topic, range(8));
    const second = await consumerProcess(scene, { ...FAST_RECOVERY, hang: true });
    await until(() => second.events.length === 8, 10_000);
    await second.kill();

    let running = 0;
    const overlaps = [];
    const third = await collect(topic, FAST_RECOVERY, async () => {
      overlaps.push(++running);
      await scene.send(['EXISTS', scene.prefix]);
      running--;
    });
    await untilPending(topic, 0);
    expect(third.attempts().sort()).toEqual(range(8).map((n) => `${n}#3`));
    expect(overlaps).toEqual(Array(8).fill(1));
  },
);

testOn('single', 'an earlier failure does not count as a crash', async (scene) => {
  const topic = await topicOn(scene);
  const ids = await strand(scene, topic, range(4));
  await scene.send(['XCLAIM', streamOf(scene), 'billing', 'ghost', 0, ...ids, 'RETRYCOUNT', 3]);
  const heir = await collect(topic, FAST_RECOVERY, never);
  await until(() => heir.seen.length === 4, 10_000);
});

testOn('single', "survivors share a dead consumer's messages", async (scene) => {
  const topic = await topicOn(scene);
  await strand(scene, topic, range(12));
  const options = { recovery: FAST_RECOVERY.recovery, concurrency: 4 };
  const first = await collect(topic, options, never);
  await first.count(1);
  const second = await collect(topic, options, never);
  await until(() => first.seen.length === 4 && second.seen.length === 4, 10_000);
});

testOn('single', 'searches that take longer than their interval starve nothing', async (scene) => {
  const { topic, proxy } = await topicBehindProxy(scene);
  const other = await topicOn(scene);
  const subscription = await collect(topic, { recovery: { intervalMs: 1 } });
  proxy.throttle(100_000);
  await other.publish('a');
  await subscription.count(1);
  await until(async () => (await groupOf(other)).pending === 0, 5000);
});
