import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createFeed, scroll } from '../src';
import { feedBehindProxy, feedOn, idsOf, keyOf, timelineOf } from './support';

const times = (count, call) => Promise.all(Array.from({ length: count }, (_, n) => call(n)));

for (const isMerged of [false, true]) {
  testOn(
    'single',
    `a post to 5,001 that another overtakes is still news, merged ${isMerged}`,
    async (scene) => {
      const [{ feed: slow, proxy }, feed] = await Promise.all([
        feedBehindProxy(scene),
        feedOn(scene, isMerged ? { fanOutLimit: 0 } : {}),
      ]);
      await times(5000, (n) => slow.follow(n, 'star'));
      for (const author of ['star', 'friend']) await feed.follow('u', author);
      const stalled = proxy.holdReply(keyOf(scene, 0, 'inbox'));
      const published = slow.publish('star', { id: 'slow' });
      await stalled;
      await feed.publish('friend', { id: 'quick' });
      const [{ cursor }] = (await feed.timeline('u')).items;
      await feed.markRead('u', cursor);
      proxy.resume();
      const { time } = await published;
      const { items } = await feed.timeline('u', { before: cursor });
      expect([items, await feed.unreadCount('u')]).toMatchObject([[{ id: 'slow', time }], 1]);
      await feed.markRead('u', items[0].cursor);
      await slow.publish('star', { id: 'slow' });
      expect([await feed.unreadCount('u'), await timelineOf(feed, 'u')]).toEqual([
        0,
        ['slow', 'quick'],
      ]);
    },
    { alone: true },
  );
}

testOn(['single', 'cluster'], "retracting 800 posts brings back a friend's 3", async (scene) => {
  const feed = await feedOn(scene, { commandTimeoutMs: 30_000 });
  for (const user of ['u', 'v'])
    for (const author of ['friend', 'spam']) await feed.follow(user, author);
  for (const id of [1, 2, 3]) await feed.publish('friend', { id });
  await times(800, (id) => feed.publish('spam', { id }));
  await times(800, (id) => feed.retract('spam', id));
  expect([idsOf(await feed.timeline('u')), await feed.unreadCount('v')]).toEqual([
    ['3', '2', '1'],
    3,
  ]);
  expect([
    await scene.send(['HEXISTS', keyOf(scene, 'u', 'read'), 'gapBelow']),
    scene.errors,
  ]).toEqual([0, []]);
});

testOnOwn(
  'cluster',
  "a failover of a follower's shard loses no merge note",
  async (scene, cluster) => {
    const feed = await feedOn(scene, { fanOutLimit: 0, commandTimeoutMs: 30_000 });
    const shardOf = (user) => cluster.shardOf(keyOf(scene, user, 'merged'));
    const others = [
      await shardOf('star'),
      await cluster.shardOf(`${scene.prefix}feed:home:journal`),
    ];
    let user = 0;
    while (others.includes(await shardOf(user))) user++;
    await feed.follow(user, 'star');
    await cluster.stopReplication(await shardOf(user));
    await expect(feed.publish('star', { id: 1 })).rejects.toMatchObject({
      code: 'OUTCOME_UNKNOWN',
    });
    await cluster.failover(await shardOf(user));
    await until(() => feed.publish('star', { id: 2 }));
    expect(await timelineOf(feed, user)).toEqual(['2', '1']);
  },
  { replicas: 1 },
);

testOnOwn(
  'sentinel',
  'a write that changes nothing still waits for the replica',
  async (scene, sentinel) => {
    const feed = await feedOn(scene);
    await feed.follow('u', 'a');
    const { cursor } = await feed.publish('a', { id: 1 });
    await feed.markRead('u', cursor);
    const feeds = await times(4, () => feedOn(scene));
    await Promise.all(feeds.map((each) => each.follow('u', 'a')));
    await sentinel.shards[0].replicas[0].freeze();
    const outcomes = await Promise.allSettled([
      feeds[0].follow('u', 'a'),
      feeds[1].unfollow('u', 'b'),
      feeds[2].markRead('u', cursor),
      feeds[3].retract('a', 2),
    ]);
    expect(outcomes).toMatchObject(Array(4).fill({ reason: { code: 'NOT_DURABLE' } }));
  },
);

testOn(
  'single',
  'after the clock steps back, posts stay in order and fan-outs resume',
  async (scene) => {
    const feed = await feedOn(scene, { resumeAfterMs: 50 });
    for (const author of ['a', 'b', 'c']) await feed.follow('u', author);
    // What was stored while the clock was ten minutes ahead.
    const ahead = Date.now() + 600_000;
    await scene.send(['ZADD', keyOf(scene, 'a', 'posts'), `${ahead}.5`, 'a:old']);
    await scene.send(['ZADD', `${scene.prefix}feed:home:journal`, ahead, 'x publish a:old']);
    await feed.retract('c', 'none');
    await until(async () => (await timelineOf(feed, 'u')).length === 1);
    await feed.publish('a', { id: 'next' });
    await feed.publish('b', { id: 'last' });
    expect([idsOf(await feed.posts('a')), await timelineOf(feed, 'u')]).toEqual([
      ['next', 'old'],
      ['last', 'next', 'old'],
    ]);
  },
);

testOn(
  'single',
  'a feed that is made for one publish finishes what was abandoned',
  async (scene) => {
    const feed = await feedOn(scene, { resumeAfterMs: 600_000 });
    await feed.follow('u', 'a');
    await scene.send(['ZADD', keyOf(scene, 'a', 'posts'), 1, 'a:1']);
    await scene.send(['ZADD', `${scene.prefix}feed:home:journal`, 1, 'x publish a:1']);
    await feed.publish('b', { id: 2 });
    await until(async () => (await timelineOf(feed, 'u')).length === 1);
  },
);

testOn(
  'single',
  'a dropped feed is freed, and so is what a scroll made',
  async (scene) => {
    setFlagsFromString('--expose-gc');
    const [client, collect] = [await scene.connect(), runInNewContext('gc')];
    const refs = await times(20, async (id) => {
      const onError = () => undefined;
      await createFeed(client, { prefix: scene.prefix, name: 'home', onError }).publish('a', {
        id,
      });
      return new WeakRef(onError);
    });
    // The client's shared connections may keep the one that used them last.
    await until(() => collect() ?? refs.filter((ref) => ref.deref()).length <= 2);

    const heapAfter = async (first) => {
      for (let n = first; n < first + 5000; n += 100)
        await times(100, (k) =>
          scroll(client, `${scene.prefix}set`, { commandTimeoutMs: 30_000 + n + k }),
        );
      collect();
      return process.memoryUsage().heapUsed;
    };
    const before = await heapAfter(0);
    expect(((await heapAfter(5000)) - before) / 5000).toBeLessThan(60);
  },
  { alone: true },
);
