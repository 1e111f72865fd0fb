import { testOn, until } from '@x/testkit/vitest';
import { expect, test } from 'vitest';
import { RetryLater, withoutSecrets } from '../src';
import {
  collect,
  fail,
  listOf,
  never,
  range,
  serverTime,
  topicBehindProxy,
  topicOn,
  untilServerTime,
} from './support';

async function emptyGroup(topic) {
  await (await collect(topic)).close();
  return topic.group('billing');
}

testOn(
  'cluster',
  'stats name a message that fails, and not one that was put off',
  async (scene) => {
    const topic = await topicOn(scene, { partitions: 2 });
    const handlers = {
      later: () => Promise.reject(new RetryLater(600_000)),
      hung: never,
      bad: () => Promise.reject(new Error('no', { cause: new Error('why') })),
    };
    const consumer = await collect(topic, { backoffMs: 600_000 }, ({ key }) => handlers[key]());
    scene.defer(() => consumer.close({ drainMs: 0 }));
    const group = topic.group('billing');
    await topic.publish(1, { key: 'later' });
    await until(async () => (await group.stats()).retrying === 1);
    expect(await group.stats()).toMatchObject({ failure: undefined, longestRunningMs: undefined });
    await topic.publish(2, { key: 'hung' });
    const { id } = await topic.publish(3, { key: 'bad' });
    const failure = await until(async () => (await group.stats()).failure);
    expect(failure).toMatchObject({ id, key: 'bad', attempts: 1, error: 'no\nCaused by: why' });
    await until(async () => (await group.stats()).longestRunningMs > 100);
  },
);

testOn('single', 'stats say that a delayed message is overdue', async (scene) => {
  const { bus, topic: leaving } = await topicBehindProxy(scene);
  const topic = await topicOn(scene);
  await leaving.publish(1, { delayMs: 600_000 });
  await bus.close();
  expect((await topic.stats()).overdueMs).toBe(0);
  const meta = `${scene.prefix}streams-bus:{orders:0}:meta`;
  await scene.send(['HSET', meta, 'nextDue', `${(await serverTime(scene)) - 60_000}`]);
  expect((await topic.stats()).overdueMs).toBeGreaterThanOrEqual(60_000);
});

testOn('single', 'countSkipped counts what waits, whether read or not', async (scene) => {
  const topic = await topicOn(scene);
  await topic.publishMany(range(2500), { key: 'blocked' });
  const consumer = await collect(topic, { backoffMs: 600_000 }, () => fail());
  const group = topic.group('billing');
  await until(async () => (await group.stats()).pending === 2500);
  await consumer.close();
  await topic.publishMany(range(2100));
  const time = (await serverTime(scene)) + 1;
  await untilServerTime(scene, time);
  await topic.publish(1);
  const counts = await Promise.all(['beginning', time, 'now'].map((to) => group.countSkipped(to)));
  expect(counts).toEqual([0, 4600, 4601]);
});

testOn('single', 'a long search can be stopped, continued and spared', async (scene) => {
  const { topic, proxy } = await topicBehindProxy(scene);
  const group = await emptyGroup(topic);
  await topic.publishMany(range(3000));
  const { id } = await topic.publish('last', { key: 'k', requestId: 'r' });
  const stop = new AbortController();
  const onProgress = (cursor) => stop.abort(cursor);
  const after = await listOf(group.find({ anyId: 'k', onProgress, signal: stop.signal })).catch(
    (reason) => reason,
  );
  for (const anyId of [id, 'k', 'r'])
    expect(await listOf(group.find({ anyId, after }))).toMatchObject([{ id }]);
  const [{ publishedAt }] = await listOf(group.find({ key: 'k' }));
  const before = proxy.count('EVALSHA');
  expect(await group.message(id, { publishedAt })).toMatchObject({ payload: 'last' });
  expect(proxy.count('EVALSHA') - before).toBeLessThan(3);
  expect(await group.message(id, { publishedAt: 1 })).toMatchObject({ payload: 'last' });
});

testOn('single', 'progress counts toward the bytes of a page of find', async (scene) => {
  const topic = await topicOn(scene);
  await topic.publishMany(range(40));
  const consumer = await collect(topic, { concurrency: 40 }, (_, { progress }) => {
    progress('x'.repeat(60_000));
    return never();
  });
  scene.defer(() => consumer.close({ drainMs: 0 }));
  const group = topic.group('billing');
  await until(async () => (await listOf(group.find())).every(({ progress }) => progress));
  for (const state of [undefined, 'running']) {
    const sizes = [0];
    for await (const _ of group.find({ state, onProgress: () => sizes.push(0) }))
      sizes[sizes.length - 1]++;
    expect(sizes.filter(Boolean)).toEqual([18, 18, 4]);
  }
});

test('a port is not taken for a password', () => {
  for (const text of [
    'https://shop.example.com:8443?u=bob@x.org',
    'https://shop.example.com?at=10:30&u=bob@x.org',
    'http://[::1]:8443#u=bob@x.org',
    '{"url":"https://shop.example.com:8443","to":"bob@x.org"}',
  ])
    expect(withoutSecrets(text)).toBe(text);
  for (const password of ['8443', '84?43', 'pa#s=s', 'p@ss'])
    expect(withoutSecrets(`redis://app:${password}@db`)).toBe('redis://app:***@db');
});
