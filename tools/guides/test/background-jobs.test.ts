import { expect, test } from 'vitest';
import { follow } from './follow';

const { folder, server } = await follow('background-jobs');

test("one tenant's backlog and another's 429 hold up no other, as the guide shows", async () => {
  for (let run = 0; run < 2; run++)
    expect(await folder.run('node main.js', server.url)).toBe(folder.printed('node main.js'));
});
