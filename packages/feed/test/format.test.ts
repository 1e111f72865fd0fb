import { loadFixture, testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createFeed } from '../src';

// c81cbc2 stored the same. Never change a fixture: add one for a new format.
testOn('cluster', 'what fd3c894 stored opens whole', async (scene) => {
  await loadFixture(scene, import.meta.url, 'fd3c894');
  const options = { ...scene.options, name: 'Zoë {1}:a' };
  const feed = scene.use(createFeed(await scene.connect(), options));
  const idsOf = ({ items }) => items.map(({ author, id }) => `${author}:${id}`);
  // Zoë's posts are in the reader's inbox, and the star's are merged in.
  expect(idsOf(await feed.timeline('reader'))).toEqual(['star:4', 'Zoë:3', 'star:2', 'Zoë:1']);
  expect(idsOf(await feed.timeline('reader', { after: 'MSAzIFpvw6s6Mwou' }))).toEqual([
    'star:2',
    'Zoë:1',
  ]);
  expect(idsOf(await feed.posts('Zoë'))).toEqual(['Zoë:3', 'Zoë:1']);
  expect(await feed.unreadCount('reader')).toBe(1);
  expect([await feed.followerCount('star'), await feed.followingCount('reader')]).toEqual([2, 2]);
  expect(scene.errors).toEqual([]);
});
