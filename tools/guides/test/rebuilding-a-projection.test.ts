import { Postgres } from '@x/testkit';
import { expect, onTestFinished, test } from 'vitest';
import { follow } from './follow';

const { folder, server } = await follow('rebuilding-a-projection');

test('the view goes from one whole table to the next, as the guide shows', async () => {
  const postgres = await Postgres.start();
  onTestFinished(() => postgres.stop());
  folder.vary('main.js', 'main.js', 'process.env.DATABASE_URL', `'${postgres.url}'`);
  expect(await folder.run('node main.js', server.url)).toBe(folder.printed('node main.js'));
});
