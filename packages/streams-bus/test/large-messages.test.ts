import { testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import {
  collect,
  FAST_RECOVERY,
  FETCH,
  fail,
  groupOf,
  never,
  range,
  strand,
  streamOf,
  topicBehindProxy,
  topicOn,
  untilPending,
  untilRounds,
} from './support';

const MIB = 2 ** 20;
const large = (n) => `${n} ${'x'.repeat(MIB)}`;
const numbersOf = ({ seen }) => seen.map(({ payload }) => Number.parseInt(payload, 10));

/** One call can carry 12 MiB, so a call that asks for 16 messages times out. */
async function topicOnNarrowLink(scene, options = {}) {
  const narrow = await topicBehindProxy(scene, options, { commandTimeoutMs: 2400 });
  narrow.proxy.throttle(5 * MIB);
  return narrow.topic;
}

async function expectAll(scene, topic, options = {}, count = 16) {
  const subscription = await collect(topic, options);
  await until(() => subscription.seen.length >= count || scene.errors.length > 0);
  // Thrown, so that a deadline which passed in a stall of the machine is recognised as one.
  if (scene.errors.length > 0) throw scene.errors[0];
  expect(numbersOf(subscription).sort((a, b) => a - b)).toEqual(range(count));
  return subscription;
}

for (const [topology, partitions, ordered] of [
  ['single', 1, false],
  ['single', 16, true],
  ['cluster', 16, false],
]) {
  testOn(
    topology,
    `large messages of another program cross a narrow link (${partitions} partitions, ordered: ${ordered})`,
    async (scene) => {
      for (const n of range(24)) {
        await scene.send([
          'XADD',
          streamOf(scene, n % partitions),
          '*',
          'payload',
          `"${large(n)}"`,
        ]);
      }
      const topic = await topicOnNarrowLink(scene, { partitions });
      await expectAll(scene, topic, { ordered, concurrency: 24 }, 24);
    },
  );
}

// The proxy passes one chunk in each turn of this event loop, which other tests would slow down.
testOn(
  'single',
  'large messages behind small ones cross a narrow link',
  async (scene) => {
    await (await topicOn(scene)).publishMany(range(132).map((n) => (n < 100 ? `${n}` : large(n))));
    await expectAll(scene, await topicOnNarrowLink(scene), { concurrency: 64 }, 132);
  },
  { alone: true },
);

testOn('single', "a dead consumer's large messages cross a narrow link", async (scene) => {
  await strand(scene, await topicOn(scene), range(16).map(large));
  await expectAll(scene, await topicOnNarrowLink(scene), { ...FAST_RECOVERY, leaseMs: 30_000 });
});

testOn('single', 'large dead letters are listed over a narrow link', async (scene) => {
  const topic = await topicOn(scene);
  await topic.publishMany(range(16).map(large));
  await collect(topic, { maxAttempts: 1 }, () => fail());
  await until(async () => (await groupOf(topic)).deadLetters === 16);
  const numbers = [];
  for await (const { payload } of (await topicOnNarrowLink(scene)).deadLetters('billing').list()) {
    numbers.push(Number.parseInt(payload, 10));
  }
  expect(numbers).toEqual(range(16));
});

testOn('single', 'a large publishMany crosses a narrow link', async (scene) => {
  const topic = await topicOnNarrowLink(scene, { partitions: 16 });
  expect(await topic.publishMany(range(16).map(large))).toHaveLength(16);
  expect((await topic.stats()).length).toBe(16);
});

testOn('single', 'a message that needs longer than one timeout is delivered', async (scene) => {
  await (await topicOn(scene)).publish(`0 ${'x'.repeat(15 * MIB)}`);
  await expectAll(scene, await topicOnNarrowLink(scene), {}, 1);
});

testOn('single', 'busy handlers have few large messages buffered', async (scene) => {
  const { topic, proxy } = await topicBehindProxy(scene);
  await (await topicOn(scene)).publishMany(range(32).map((n) => (n < 16 ? n : large(n))));
  await (await collect(topic, { leaseMs: 900 }, never)).count(16);
  await untilRounds(proxy, 3);
  expect((await groupOf(topic)).pending).toBeLessThanOrEqual(16 + 4);
});

testOn('single', 'one script reads few of the large messages behind a key', async (scene) => {
  const { topic, proxy } = await topicBehindProxy(scene);
  const other = await topicOn(scene);
  await other.publishMany(range(12).map(large), { key: 'a' });
  const held = proxy.holdReply(FETCH);
  await collect(topic, { ordered: true }, never);
  await held;
  expect((await groupOf(other)).pending).toBeLessThanOrEqual(2);
  proxy.resume();
  await untilPending(other, 12);
});

testOn('single', 'a long publishMany is checked whole, and sent as it was given', async (scene) => {
  const topic = await topicOn(scene, { partitions: 2 });
  const payloads = range(12_000).map((n) => ({ n }));
  const byParity = ({ n }) => ({ key: n % 2 === 0 ? 'a' : 'd' });
  await expect(topic.publishMany([...payloads, 1n])).rejects.toMatchObject({
    argument: 'payloads[12000]',
  });
  const publishing = topic.publishMany(payloads, byParity);
  payloads.at(-1).n = 'changed';
  const published = await publishing;
  for (const partition of range(2)) {
    const entries = await scene.send(['XRANGE', streamOf(scene, partition), '-', '+']);
    const first = JSON.parse(entries[0][1][3]).n;
    expect(entries.map(([, [, id, , payload]]) => id + payload).join()).toBe(
      range(6000)
        .map((at) => `${published[2 * at + first].id}{"n":${2 * at + first}}`)
        .join(),
    );
  }
});
