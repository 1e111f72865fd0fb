import { sceneWithClock, testOn } from '@x/testkit/vitest';
import { expect, test } from 'vitest';
import { feedBehindProxy, feedOn, idsOf, keyOf } from './support';

/** The user follows `friend`, and `star`, who is merged in. Gives the cursor of the only post. */
async function followBoth(feed) {
  await feed.follow('u', 'friend');
  for (const user of ['u', 'v']) await feed.follow(user, 'star');
  return (await feed.publish('star', { id: 'first' })).cursor;
}

for (const isPoll of [false, true]) {
  testOn(
    ['single', 'cluster'],
    `no post is missed that arrives during ${isPoll ? 'a poll' : 'the first page'}`,
    async (scene) => {
      const feed = await feedOn(scene, { fanOutLimit: 1 });
      const { feed: slow, proxy } = await feedBehindProxy(scene);
      const cursor = await followBoth(feed);
      const inboxRead = () =>
        proxy.holdReply((command) => command.includes(keyOf(scene, 'u', 'inbox')));
      const held = inboxRead();
      const reading = slow.timeline('u', { before: isPoll ? cursor : undefined, limit: 2 });
      await held;
      await feed.publish('friend', { id: 'a' });
      await feed.publish('star', { id: 'b' });
      const heldAgain = inboxRead();
      proxy.resume();
      await Promise.race([heldAgain, reading]);
      await feed.publish('friend', { id: 'c' });
      for (const id of ['d', 'e', 'f']) await feed.publish('star', { id });
      proxy.resume();
      const page = await reading;
      expect([idsOf(page), page.hasMore]).toEqual([['b', 'a'], !isPoll]);
      const next = await feed.timeline('u', { before: page.items[0].cursor });
      expect(idsOf(next)).toEqual(['f', 'e', 'd', 'c']);
    },
  );
}

test('no post is missed that arrives during a slow read', async (context) => {
  const { scene, clock } = await sceneWithClock(context);
  const feed = await feedOn(scene, { fanOutLimit: 1 });
  const { feed: slow, proxy } = await feedBehindProxy(scene);
  const before = await followBoth(feed);
  const held = proxy.holdReply((command) => command.includes(keyOf(scene, 'u', 'inbox')));
  const reading = slow.timeline('u', { before });
  await held;
  await feed.publish('friend', { id: 'a' });
  clock.jump(5000);
  await feed.publish('star', { id: 'b' });
  proxy.resume();
  expect(idsOf(await reading)).toEqual(['b', 'a']);
});

test('no post is missed on a server whose clock is behind', async (context) => {
  const { scene, clock } = await sceneWithClock(context);
  const feed = await feedOn(scene, { fanOutLimit: 1 });
  await followBoth(feed);
  clock.jump(900);
  await feed.publish('star', { id: 'a' });
  clock.jump(-900);
  const [{ id, cursor }] = (await feed.timeline('u')).items;
  await feed.publish('friend', { id: 'b' });
  expect([id, ...idsOf(await feed.timeline('u', { before: cursor }))]).toEqual(['a', 'b']);
});
