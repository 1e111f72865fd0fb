import { beginSlotMove, deferred, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { byLetter, collect, fail, streamOf, topicOn, untilPending } from './support';

testOnOwn('cluster', 'no script fails halfway in a migrating slot', async (scene, cluster) => {
  const topic = await topicOn(scene);
  const [group, finish] = [`${streamOf(scene)}:group:billing`, deferred()];
  const options = { leaseMs: 1500, backoffMs: 60_000, retry: ({ message }) => message !== 'dead' };
  const subscription = await collect(topic, options, ({ payload }) =>
    payload[0] === 'a' ? finish.promise : fail(payload),
  );
  await topic.publishMany(['dead', 'retried', 'a1', 'a2'], byLetter);
  await until(() => scene.errors.length === 2);
  const move = await beginSlotMove(cluster, streamOf(scene));
  finish.resolve();
  // The consumer waits for the slot, and keeps its lease meanwhile.
  const endOfLease = async () =>
    (await scene.send(['ZRANGE', `${group}:leases`, 0, 0, 'WITHSCORES']))[1];
  const before = await endOfLease();
  await until(async () => (await endOfLease()) > before);
  await move.finish();
  await untilPending(topic, 1);
  expect(subscription.attempts().filter((each) => each[0] === 'a')).toEqual(['a1#1', 'a2#1']);

  // A failed script is sent again, so only the servers know. They count NOSCRIPT as a failure too.
  const info = (await scene.sendToPrimaries(['INFO', 'all'])).join();
  const sum = (pattern) => [...info.matchAll(pattern)].reduce((total, [, n]) => total + +n, 0);
  expect(sum(/cmdstat_eval.*failed_calls=(\d+)/g) - sum(/NOSCRIPT:count=(\d+)/g)).toBe(0);
});

testOnOwn(
  'cluster',
  "a process's first publish does not wait for a migrating slot",
  async (scene, cluster) => {
    await (await topicOn(scene)).publish('before');
    await beginSlotMove(cluster, streamOf(scene));
    const topic = await topicOn(scene);
    await topic.publish('during');
    expect(await scene.send(['XLEN', streamOf(scene)], streamOf(scene))).toBe(2);
  },
);
