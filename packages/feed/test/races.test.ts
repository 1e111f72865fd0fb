import { testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { feedBehindProxy, feedOn, keyOf, timelineOf } from './support';

/** Picks the read of an author's followers, which comes just before the delivery. */
const audienceOf = (scene, author) => (command) =>
  command.includes(keyOf(scene, author, 'followers')) && command.includes('-');

/** A publish that has read its followers, and has not delivered yet. */
async function stalledPublish(scene, options = {}) {
  const [{ feed: slow, proxy }, feed] = await Promise.all([
    feedBehindProxy(scene, options),
    feedOn(scene, options),
  ]);
  for (const user of ['u', 'v']) await feed.follow(user, 'a');
  const stalled = proxy.holdReply(audienceOf(scene, 'a'));
  const published = slow.publish('a', { id: 1, time: 1000 });
  published.catch(() => undefined);
  await stalled;
  return { feed, proxy, published, slow };
}

testOn(
  ['single', 'cluster'],
  'a delivery that an unfollow overtook does not arrive',
  async (scene) => {
    const { feed, proxy, published } = await stalledPublish(scene);
    await feed.unfollow('u', 'a');
    proxy.resume();
    await published;
    expect([await timelineOf(feed, 'u'), await timelineOf(feed, 'v')]).toEqual([[], ['1']]);
  },
);

testOn(
  ['single', 'cluster'],
  'a delivery that a retraction overtook is never shown',
  async (scene) => {
    const { feed, proxy, published } = await stalledPublish(scene);
    await feed.retract('a', 1);
    // A server with one shard refuses a first delivery to both followers, so that is not the one.
    const [ofU, ofV] = ['u', 'v'].map((user) => keyOf(scene, user, 'inbox'));
    const isRefused = (command) => process.env.X_REDIS_ONE_SHARD && command.includes(ofV);
    const delivered = proxy.holdReply((command) => command.includes(ofU) && !isRefused(command));
    proxy.resume();
    await delivered;
    expect([
      await scene.send(['ZCARD', keyOf(scene, 'u', 'inbox')]),
      await timelineOf(feed, 'u'),
    ]).toEqual([1, []]);
    proxy.resume();
    await published;
    expect(await feed.unreadCount('u')).toBe(0);
  },
);

testOn('single', 'a late delivery does not undo a new time', async (scene) => {
  const { feed, proxy, published } = await stalledPublish(scene);
  await feed.retract('a', 1);
  await feed.publish('a', { id: 1, time: 2000 });
  proxy.resume();
  await published;
  expect((await feed.timeline('u')).items).toMatchObject([{ time: 2000 }]);
});

for (const fanOutLimit of [10, 1]) {
  testOn(
    'cluster',
    `resume ends a fan-out that was cut short, limit ${fanOutLimit}`,
    async (scene) => {
      const { feed } = await stalledPublish(scene, { fanOutLimit });
      expect(await timelineOf(feed, 'v')).toEqual([]);
      expect([await feed.resume(), await feed.resume(), await timelineOf(feed, 'v')]).toEqual([
        1,
        0,
        ['1'],
      ]);
    },
  );
}

testOn(
  'single',
  "a publishing instance finishes a killed one's fan-out by itself",
  async (scene) => {
    const [feed, doomed] = await Promise.all([
      feedOn(scene, { resumeAfterMs: 50 }),
      scene.worker(new URL('./workers/publisher.ts', import.meta.url)),
    ]);
    const { proxy } = await scene.connectThroughProxy();
    await feed.follow('u', 'a');
    const stalled = proxy.holdReply(audienceOf(scene, 'a'));
    void doomed.call(
      'publish',
      proxy.address,
      { prefix: scene.prefix, name: 'home', resumeAfterMs: 50 },
      'a',
      1,
    );
    await stalled;
    await doomed.kill();
    expect(await timelineOf(feed, 'u')).toEqual([]);
    await feed.publish('another', { id: 2 });
    await until(async () => (await timelineOf(feed, 'u')).length === 1);
  },
);

testOn('cluster', 'a follow that overtakes an unfollow still gets posts', async (scene) => {
  const [{ feed: slow, proxy }, feed] = await Promise.all([feedBehindProxy(scene), feedOn(scene)]);
  await feed.follow('u', 'a');
  const stalled = proxy.holdReply(keyOf(scene, 'u', 'following'));
  const unfollowed = slow.unfollow('u', 'a');
  await stalled;
  await feed.follow('u', 'a');
  proxy.resume();
  await unfollowed;
  await feed.publish('a', { id: 1 });
  expect([await feed.isFollowing('u', 'a'), await timelineOf(feed, 'u')]).toEqual([true, ['1']]);
});

testOn(
  'sentinel',
  'a publish whose replies are lost keeps its time, and arrives once',
  async (scene) => {
    const { feed, proxy } = await feedBehindProxy(scene);
    await feed.follow('u', 'a');
    const drops = [keyOf(scene, 'a', 'posts'), keyOf(scene, 'u', 'inbox')].map((key) =>
      proxy.dropReply(key),
    );
    const [post] = await Promise.all([feed.publish('a', { id: 1 }), ...drops]);
    expect((await feed.timeline('u')).items).toEqual([post]);
  },
);

testOn('single', "resume goes past an author's foreign key", async (scene) => {
  const feed = await feedOn(scene);
  await scene.send(['SET', keyOf(scene, 'theirs', 'posts'), 'theirs']);
  const corrupt = { code: 'CORRUPT_DATA', key: keyOf(scene, 'theirs', 'posts') };
  await expect(feed.publish('theirs', { id: 1 })).rejects.toMatchObject(corrupt);
  await stalledPublish(scene);
  expect([await feed.resume(), await timelineOf(feed, 'v')]).toEqual([1, ['1']]);
  expect(scene.errors).toMatchObject([corrupt]);
});

testOn(
  'single',
  'a post is noted before it is stored, and resume keeps the note',
  async (scene) => {
    const [{ feed: slow, proxy }, feed] = await Promise.all([
      feedBehindProxy(scene),
      feedOn(scene),
    ]);
    await feed.follow('u', 'a');
    const noted = proxy.holdReply(':journal');
    slow.publish('a', { id: 1 }).catch(() => undefined);
    await noted;
    expect([await feed.resume(), (await feed.posts('a')).items]).toEqual([0, []]);
    const stored = proxy.holdReply(keyOf(scene, 'a', 'posts'));
    proxy.resume();
    await stored;
    expect([await feed.resume(), await timelineOf(feed, 'u')]).toEqual([1, ['1']]);
  },
);

for (const change of ['publish', 'retract']) {
  testOn(
    'single',
    `a ${change} that outlives its note makes another before it writes`,
    async (scene) => {
      const [{ feed: slow, proxy }, feed] = await Promise.all([
        feedBehindProxy(scene, { resumeAfterMs: 400 }),
        feedOn(scene),
      ]);
      await feed.follow('u', 'a');
      if (change === 'retract') await feed.publish('a', { id: 1 });
      const noted = proxy.holdReply(':journal');
      (change === 'publish' ? slow.publish('a', { id: 1 }) : slow.retract('a', 1)).catch(
        () => undefined,
      );
      await noted;
      await until(() => feed.resume());
      // The publisher stores its change and gets no further, as if it had died.
      const stored = proxy.holdReply(audienceOf(scene, 'a'));
      proxy.resume();
      await stored;
      await feed.resume();
      expect(await feed.unreadCount('u')).toBe(change === 'publish' ? 1 : 0);
    },
  );
}

for (const [time, expected] of [
  [3000, [{ id: '1', time: 3000 }]],
  [500, [{ id: '2', time: 700 }]],
]) {
  testOn('single', `a late backfill does not undo a new time of ${time}`, async (scene) => {
    const options = { maxLength: 1 };
    const [{ feed: slow, proxy }, feed] = await Promise.all([
      feedBehindProxy(scene, options),
      feedOn(scene, options),
    ]);
    await feed.publish('a', { id: 1, time: 1000 });
    const read = proxy.holdReply(keyOf(scene, 'a', 'followers'));
    const followed = slow.follow('u', 'a');
    await read;
    await feed.retract('a', 1);
    await feed.publish('a', { id: 1, time });
    await feed.publish('a', { id: 2, time: 700 });
    proxy.resume();
    await followed;
    expect((await feed.timeline('u')).items).toMatchObject(expected);
  });
}
