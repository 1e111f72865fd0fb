import { loadFixture, testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createPrepareKeys } from '../src';

// c81cbc2 stored the same. Never change a fixture: add one for a new format.
testOn('cluster', 'what fd3c894 stored opens whole', async (scene) => {
  await loadFixture(scene, import.meta.url, 'fd3c894');
  const options = { ...scene.options, name: 'Zoë {1}:a' };
  const names = scene.use(createPrepareKeys(await scene.connect(), options));
  expect([await names.get('zoë'), await names.get('{b}')]).toEqual([{ user: 1 }, 'held']);
  expect(await names.prepare('zoë', { user: 1 })).toBe(false);
  expect(await names.prepare('zoë', { user: 1 }, { requestId: 'once' })).toBe(true);
  expect(await names.rollback('{b}', 'held')).toBe(true);
  expect(scene.errors).toEqual([]);
});
