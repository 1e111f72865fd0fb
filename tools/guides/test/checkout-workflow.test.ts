import { expect, test } from 'vitest';
import { follow } from './follow';

const { folder, server } = await follow('checkout-workflow');

test('a checkout that was killed goes on, and holds its stock once', async () => {
  const crash = folder.start('node crash.js', server.url);
  expect(await crash.status).not.toBe(0);
  expect(crash.output).toContain(folder.printed('node crash.js'));
  expect(await folder.run('node resume.js', server.url)).toBe(folder.printed('node resume.js'));
});

test.for(['unconfirmed', 'stuck'])('%s.js prints what the guide shows', async (name) => {
  const command = `node ${name}.js`;
  expect(await folder.run(command, server.url)).toBe(folder.printed(command));
});
