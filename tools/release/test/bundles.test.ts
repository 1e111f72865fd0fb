import { expect, test } from 'vitest';
import { PUBLISHED, read } from '../src/workspace';

test.for([
  [
    'durability',
    'WAITAOF',
    ['activity', 'eventstore', 'idgen', 'lock', 'lua', 'prepare', 'streams-bus'],
  ],
  ['the subscriber', 'The subscription is silent', ['cache', 'eventstore', 'lock', 'streams-bus']],
  ['devalue', 'DevalueError', ['cache', 'snapshot']],
  ['the watchdog', 'stopRenewing', ['cache', 'eventstore', 'idgen', 'lock', 'streams-bus']],
])('only the packages that use %s bundle it', ([, mark, users]) => {
  const bundling = PUBLISHED.filter((folder) =>
    read('packages', folder, 'dist/index.cjs').includes(mark),
  );
  // The console has whatever the packages below it have.
  expect(bundling.filter((folder) => folder !== 'console')).toEqual(users);
});
