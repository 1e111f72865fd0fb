import { testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import {
  collect,
  FAST_RECOVERY,
  fail,
  groupOf,
  never,
  range,
  topicOn,
  untilPending,
} from './support';

testOn(['single', 'cluster'], 'a paused group that started at now knows its lag', async (scene) => {
  const topic = await topicOn(scene);
  await topic.publishMany(range(10));
  const subscription = await collect(topic, { from: 'now' });
  await topic.group('billing').pause();
  let lag = 0;
  for (const count of [1, 15, 5000]) {
    await topic.publishMany(range(count));
    lag += count;
    expect(await groupOf(topic)).toMatchObject({ lag, waiting: lag, read: 0 });
  }
  await topic.group('billing').resume();
  await subscription.count(lag);
  await untilPending(topic, 0);
  expect(await groupOf(topic)).toMatchObject({ lag: 0, read: lag, done: lag });
});

testOn('single', 'a backlog counts as it is read, and behind its key', async (scene) => {
  const topic = await topicOn(scene);
  await (await collect(topic)).close();
  await topic.publishMany(range(4000));
  expect((await groupOf(topic)).lag).toBe(4000);
  await (await collect(topic, { concurrency: 10 }, never)).count(10);
  expect(await groupOf(topic)).toMatchObject({ lag: 3990, running: 10 });

  await topic.publishMany(range(4000), { key: 'k' });
  await collect(topic, { group: 'keyed' }, ({ key }) => key && never());
  await untilPending(topic, 4000, 'keyed');
  expect(await groupOf(topic, 'keyed')).toMatchObject({ lag: 3999, running: 1, done: 4000 });
});

testOn('single', "another group's replays are no lag", async (scene) => {
  const topic = await topicOn(scene);
  await (await collect(topic, { group: 'away' })).close();
  await topic.publishMany(range(3));
  const subscription = await collect(topic, { maxAttempts: 1 }, () => fail());
  await until(async () => (await groupOf(topic)).dead === 3);
  await subscription.close();
  await topic.deadLetters('billing').replayAll();
  expect((await topic.stats()).groups).toMatchObject([{ lag: 3 }, { lag: 3, dead: 0 }]);
});

testOnOwn(
  'single',
  'the lag outlasts a restart',
  async (scene, { primary }) => {
    const topic = await topicOn(scene);
    const subscription = await collect(topic, FAST_RECOVERY);
    await topic.publishMany(range(5));
    await subscription.count(5);
    await primary.send('BGREWRITEAOF');
    await until(async () =>
      /aof_rewrite_in_progress:0\s+aof_rewrite_scheduled:0/.test(
        await primary.send('INFO', 'persistence'),
      ),
    );
    await topic.publishMany(range(100));
    await subscription.count(105);
    await untilPending(topic, 0);
    await subscription.close();
    await topic.publishMany(range(1000));
    await primary.restart();
    expect(await until(() => groupOf(topic))).toMatchObject({ lag: 1000, read: 105 });
  },
  { config: ['appendonly yes', 'appendfsync always'] },
);
