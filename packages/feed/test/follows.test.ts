import { testEverywhere, testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { feedBehindProxy, feedOn, keyOf, timelineOf } from './support';

async function all(iterable) {
  const ids = [];
  for await (const id of iterable) ids.push(id);
  return ids;
}

testEverywhere('lists are counted, and resume after any of their ids', async (scene) => {
  const feed = await feedOn(scene);
  const ids = ['7', 'a:b', 'a%', 'a;', '{Zoë}', '-'];
  await Promise.all(
    ids.flatMap((id) => [feed.follow('u', id), feed.follow('v', id), feed.follow(id, 'u')]),
  );
  await Promise.all([feed.follow('u', 'only-u'), feed.follow('v', 'only-v')]);
  const counts = [feed.followerCount('u'), feed.followingCount('u'), feed.followerCount('nobody')];
  expect(await Promise.all(counts)).toEqual([6, 7, 0]);
  for (const [list, expected] of [
    [(options) => feed.followers('u', options), ids],
    [(options) => feed.following('u', options), [...ids, 'only-u']],
    [(options) => feed.commonFollowing('u', 'v', options), ids],
  ]) {
    const whole = await all(list({ after: null }));
    expect(whole.toSorted()).toEqual(expected.toSorted());
    for (const [n, after] of whole.entries())
      expect(await all(list({ after }))).toEqual(whole.slice(n + 1));
  }
  expect(await all(feed.followers('u'))).toHaveLength(6);
  expect(scene.errors).toEqual([]);
});

testOn('cluster', 'common follows of long lists are found page by page', async (scene) => {
  const feed = await feedOn(scene);
  const multiples = (of, length) => Array.from({ length }, (_, n) => String(n * of));
  for (const [user, ids] of [
    ['u', multiples(2, 3000)],
    ['v', multiples(3, 2000)],
  ])
    await scene.send(['ZADD', keyOf(scene, user, 'following'), ...ids.flatMap((id) => [0, id])]);
  expect(await all(feed.commonFollowing('u', 'v'))).toEqual(multiples(6, 1000).sort());
  expect(await all(feed.commonFollowing('u', 'nobody'))).toEqual([]);
});

/** Twelve quiet authors post at the times 1 to 24, and then a loud one fills the inbox. */
async function crowdOut(feed) {
  await Promise.all([...Array(12).keys(), 'loud'].map((author) => feed.follow('u', author)));
  const post = (author, time) => feed.publish(author, { id: time, time });
  await Promise.all(Array.from({ length: 24 }, (_, n) => post((n * 5) % 12, n + 1)));
  await Promise.all(Array.from({ length: 5 }, (_, n) => post('loud', 100 + n)));
}

testEverywhere('unfollowing an author who filled the inbox refills it', async (scene) => {
  const feed = await feedOn(scene, { maxLength: 5 });
  await crowdOut(feed);
  await feed.retract((22 * 5) % 12, 23);
  expect(await feed.unfollow('u', 'loud')).toBe(true);
  expect(await timelineOf(feed, 'u')).toEqual(['24', '22', '21', '20', '19']);
  expect([await feed.unreadCount('u'), scene.errors]).toEqual([5, []]);
});

testOn('single', 'a repeated unfollow finishes the refill, past a foreign key', async (scene) => {
  const feed = await feedOn(scene, { maxLength: 5 });
  await crowdOut(feed);
  // What a process leaves that dies after its first step.
  await scene.send(['ZREM', keyOf(scene, 'u', 'following'), 'loud']);
  await scene.send(['DEL', keyOf(scene, 'u', 'inbox')]);
  await scene.send(['SET', keyOf(scene, (23 * 5) % 12, 'posts'), 'theirs']);
  expect(await feed.unfollow('u', 'loud')).toBe(false);
  expect(await timelineOf(feed, 'u')).toEqual(['23', '22', '21', '20', '19']);
  expect(scene.errors).toMatchObject([{ code: 'CORRUPT_DATA' }]);
});

testOn('single', 'a refill leaves no post that was retracted meanwhile', async (scene) => {
  const other = await feedOn(scene, { maxLength: 5 });
  const { feed, proxy } = await feedBehindProxy(scene, { maxLength: 5 });
  await crowdOut(other);
  const author = (23 * 5) % 12;
  const held = proxy.holdReply(keyOf(scene, author, 'posts'));
  const unfollowed = feed.unfollow('u', 'loud');
  await held;
  await other.retract(author, 24);
  proxy.resume();
  await unfollowed;
  expect([await other.unreadCount('u'), await timelineOf(other, 'u')]).toEqual([
    5,
    ['23', '22', '21', '20', '19'],
  ]);
});
