import { sceneWithClock, until } from '@x/testkit/vitest';
import { expect, test } from 'vitest';
import {
  collect,
  consumerProcess,
  entriesOf,
  FAST_RECOVERY,
  fail,
  range,
  serverTime,
  streamOf,
  topicBehindProxy,
  topicOn,
  untilPending,
} from './support';

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

test.for([false, true])(
  "a dead consumer's message passes on after the clock steps back (ordered: %s)",
  async (ordered, context) => {
    const { scene, clock } = await sceneWithClock(context);
    const options = { ...FAST_RECOVERY, leaseMs: 2000, ordered };
    const [topic, worker] = [
      await topicOn(scene),
      await consumerProcess(scene, { ...options, hang: true }),
    ];
    await topic.publish('a', { key: 'k' });
    await untilPending(topic, 1);
    await worker.freeze();
    clock.jump(-HOUR_MS);
    const survivor = await collect(topic, options);
    await survivor.count(1);
    expect(survivor.payloads()).toEqual(['a']);
  },
);

test('a retry, and the key behind it, go on after the clock steps back', async (context) => {
  const { scene, clock } = await sceneWithClock(context);
  const topic = await topicOn(scene);
  const options = { ...FAST_RECOVERY, ordered: true, backoffMs: 1500 };
  const seen = await collect(topic, options, ({ payload, attempt }) =>
    payload === 'a' && attempt === 1 ? fail() : undefined,
  );
  await topic.publishMany(['a', 'b'], { key: 'k' });
  await until(() => scene.send(['EXISTS', `${streamOf(scene)}:group:billing:due`]));
  clock.jump(-HOUR_MS);
  await seen.count(3);
  expect(seen.attempts()).toEqual(['a#1', 'a#2', 'b#1']);
});

test('a tick that was planned before the clock stepped back is not early', async (context) => {
  const { scene, clock } = await sceneWithClock(context);
  const { topic, proxy } = await topicBehindProxy(scene);
  let firings = 0;
  proxy.answerWithError((command) => {
    // Only fire.lua is given a schedule's timing and ends with the times of its ticks.
    const isFiring = /everyMs/.test(command.join()) && /^\d{13}/.test(command.at(-1));
    if (isFiring && firings++ === 0) clock.jump(-HOUR_MS);
    return undefined;
  });
  await topic.schedule('s', { everyMs: 50, payload: 1 });
  await until(async () => (await topic.stats()).length > 0);
  const [{ addedAt, dueAt }] = await entriesOf(scene);
  expect(addedAt).toBeGreaterThanOrEqual(Number(dueAt));
});

test('ticks are not missed when a page of schedules takes long to work out', async (context) => {
  const { scene, clock } = await sceneWithClock(context);
  const { topic, proxy } = await topicBehindProxy(scene);
  const midnight = (Math.floor(Date.now() / DAY_MS) + 2) * DAY_MS;
  clock.jump(midnight - HOUR_MS - (await serverTime(scene)));
  const nightly = { everyMs: DAY_MS, missed: 'none', payload: 1 };
  await Promise.all(range(500).map((n) => topic.schedule(n, nightly)));
  const stream = streamOf(scene);
  await until(async () => (await scene.send(['HGET', `${stream}:meta`, 'nextTick'])) >= midnight);
  proxy.answerWithError((command) => {
    if (command.length > 1000) clock.jump(8000);
    return undefined;
  });
  clock.jump(midnight - (await serverTime(scene)));
  await until(async () => (await scene.send(['HGET', `${stream}:meta`, 'nextTick'])) > midnight);
  expect((await topic.stats()).length).toBe(500);
});
