import { loadFixture, testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createCheckIns, createVisitors } from '../src';

// Never change a fixture: add one for a new format.
testOn('cluster', 'what c81cbc2 stored opens whole', async (scene) => {
  await loadFixture(scene, import.meta.url, 'c81cbc2');
  const options = { ...scene.options, name: 'Zoë {1}:a' };
  const client = await scene.connect();
  const checkIns = scene.use(createCheckIns(client, options));
  const at = '2024-03-10';
  expect(await checkIns.days('Zoë', { from: '2024-01-01', to: at })).toEqual([
    '2024-02-28',
    '2024-03-08',
    '2024-03-09',
    at,
  ]);
  expect(await checkIns.streak('Zoë', { at })).toBe(3);

  // Visits are kept for ten years at most, so these are moved to a day that is still to come.
  for (const key of (await scene.keys()).filter((each) => each.includes(':visitors:')))
    await scene.send(['RENAME', key, key.replace(at, '2099-03-10')]);
  const visitors = scene.use(createVisitors(client, options));
  const day = { from: '2099-03-10', to: '2099-03-10' };
  await visitors.add(1, { at: day.to });
  expect([await visitors.count(day), await visitors.count({ ...day, scope: '/home' })]).toEqual([
    3, 1,
  ]);
  expect(scene.errors).toEqual([]);
});
