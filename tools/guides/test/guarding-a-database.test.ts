import { Server, until } from '@x/testkit';
import { expect, onTestFinished, test } from 'vitest';
import { follow } from './follow';

const { folder, server } = await follow('guarding-a-database');

test.for(['penetration', 'breakdown', 'avalanche'])(
  'under %s, the database gets the queries that the guide shows',
  async (failure) => {
    const command = `node ${failure}.js`;
    expect(await folder.run(command, server.url)).toBe(folder.printed(command));
  },
);

test('the cap holds when the server is killed, as it does when the client is closed', async () => {
  const doomed = await Server.start();
  onTestFinished(() => doomed.stop());
  folder.vary('setup.js', 'quiet-setup.js', 'console.error', '() => {}');
  folder.vary('quiet-setup.js', 'quiet-setup.js', /readTimeoutMs.*/, '');
  folder.vary('avalanche.js', 'outage.js', './setup.js', './quiet-setup.js');
  folder.vary(
    'outage.js',
    'outage.js',
    /client\.destroy\(\);(.*)$/s,
    `console.log('Connected');
    await new Promise((resolve) => client.once('error', resolve));$1client.destroy();`,
  );
  const program = folder.start('node outage.js', doomed.url);
  onTestFinished(() => program.kill());
  await until(() => program.output.includes('Connected'));
  await doomed.kill();
  expect(await program.status).toBe(0);
  expect(program.output).toContain('Redis: UNAVAILABLE\n');
  expect(program.output).toContain('Most queries at once: 10\n');
});
