import { expect, test } from 'vitest';
import { judge } from '../src/judge';
import { TARGETS } from '../src/targets';

const ROWS = new Map([
  ['ours', { rate: 90, wait: 5 }],
  ['slow peer', { rate: 10, wait: 100 }],
  ['fast peer', { rate: 100, wait: 20 }],
  ['dead', { rate: NaN, wait: NaN }],
]);

test.for([
  [
    { against: /peer/, atLeast: 1 },
    'MISS: ours, rate: 0.9x of fast peer, and should be at least 1x',
  ],
  [{ against: /peer/, atLeast: 0.9 }, /^met/],
  [{ figure: 'wait', against: /peer/, atMost: 0.1 }, /^MISS.*0.25x of fast peer/],
  [{ of: /dead/, atMost: 1 }, /^MISS/],
  [{ figure: 'absent', atMost: 1 }, /^MISS/],
  [{ against: /absent/, atLeast: 1 }, /^not run/],
])('a row is held against the best of its peers: %o', ([target, line]) => {
  expect(judge(ROWS, target)).toEqual([expect.stringMatching(line)]);
});

test.for(Object.keys(TARGETS))('the targets of %s name its cases', async (name) => {
  const { suite } = await import(`../src/suites/${name}/suite.ts`);
  expect(Object.keys(TARGETS[name]).filter((title) => !(title in suite))).toEqual([]);
});
