import { createEventStore } from '@x/redis-eventstore';
import { Postgres, testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { run } from './support';

testOn('single', 'it archives a store, and then reads it with the database', async (scene) => {
  const postgres = await Postgres.start();
  scene.defer(() => postgres.stop());
  const store = createEventStore(await scene.connect(), { ...scene.options, name: 'order' });
  await scene.use(store).append(7, [{ type: 'Placed' }, { type: 'Paid' }], { expectedVersion: 0 });
  const database = ['--database', postgres.url];
  const said = async (...args) => {
    const { stdout, stderr } = await run(scene, args);
    return stdout + stderr;
  };
  const archive = (age, ...rest) => said('archive', 'order', '--older-than', age, ...rest);
  expect(await archive('90', ...database)).toMatch(/such as 90d/);
  expect(await archive('1d', ...database)).toMatch(/Archived 0 events/);
  expect(await archive('0s', ...database)).toMatch(/Archived 2 events/);
  expect(await said('stores')).toMatch(/order +1/);
  expect(await said('events', 'order', '7')).toMatch(/--database/);
  expect(await said('events', 'order', '7', ...database)).toMatch(/Placed.*\n.*Paid/);
  await postgres.kill();
  const refusal = await said(
    'export',
    'order',
    '--database',
    postgres.url.replace('@', ':hunter2@'),
  );
  expect([/archive is unavailable/.test(refusal), refusal.includes('hunter2')]).toEqual([
    true,
    false,
  ]);
});
