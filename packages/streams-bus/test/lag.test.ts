import { testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { collect, FAST_RECOVERY, groupOf, range, streamOf, topicOn, untilPending } from './support';

const isRedis6 = async (scene) =>
  (await scene.sendToPrimaries(['INFO', 'server']))[0].includes('redis_version:6');

testOn('single', "the lag is right when Redis's count of reads is too low", async (scene) => {
  const topic = await topicOn(scene);
  await topic.publishMany(range(10));
  const subscription = await collect(topic);
  await subscription.count(10);
  await subscription.close();
  const hasCount = !(await isRedis6(scene));
  // This is the state in which Redis 7.0 comes back from a failover or a restart.
  if (hasCount)
    await scene.send(
      ['XGROUP', 'SETID', streamOf(scene), 'billing', '$', 'ENTRIESREAD', 3],
      streamOf(scene),
    );
  const read = hasCount ? 10 : undefined;
  expect(await groupOf(topic)).toMatchObject({ lag: 0, read });
  let lag = 0;
  for (const count of [1, 15, 495]) {
    await topic.publishMany(range(count));
    lag += count;
    expect(await groupOf(topic)).toMatchObject({ lag, read });
  }
});

testOnOwn(
  'single',
  'a lag that is too long to count outlasts a restart',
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
    const expected = (await until(() => isRedis6(scene).then((is) => [is])))[0]
      ? { lag: undefined }
      : { lag: 1000, read: 105 };
    expect(await until(() => groupOf(topic))).toMatchObject(expected);
  },
  { config: ['appendonly yes', 'appendfsync always'] },
);
