import { loadFixture, testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createSnapshotStore } from '../src';

// c81cbc2 stored the same. Never change a fixture: add one for a new format.
testOn('cluster', 'what fd3c894 stored opens whole', async (scene) => {
  await loadFixture(scene, import.meta.url, 'fd3c894');
  const options = { ...scene.options, name: 'Zoë {1}:a' };
  const store = scene.use(
    createSnapshotStore(await scene.connect(), { ...options, schemaVersion: 2 }),
  );
  expect([await store.load('{7}'), await store.load(8)]).toEqual([
    {
      version: 7,
      eventId: 'e7',
      savedAt: 1710099047768,
      state: { name: 'Zoë', at: new Date(0), big: 2n ** 64n, tags: new Set(['用户']) },
    },
    { version: 1, eventId: undefined, savedAt: 1710099047769, state: null },
  ]);
  expect(await store.save('{7}', { version: 6, state: {} })).toBe(false);
  expect(scene.errors).toEqual([]);
});
