import { expect, test } from 'vitest';
import { run } from '../src/run';
import { PACKAGES } from '../src/workloads';

const plan = { packages: PACKAGES, seed: 1, seconds: 0 };

// The single server gets every common fault, so the others get only their own.
test.for([
  ['single', () => true],
  ['sentinel', ({ only }) => only],
  ['cluster', ({ only }) => only],
])('no guarantee breaks under faults (%s)', { timeout: 180_000 }, async ([topology, faults]) => {
  const { rows, folder } = await run({ ...plan, topology, faults });
  expect(
    rows.flatMap(({ violations }) => violations),
    `history in ${folder}`,
  ).toEqual([]);
});

test('each checker catches a naive implementation', { timeout: 180_000 }, async () => {
  const faults = ({ name }) => /silent|full|dropped/.test(name);
  let uncaught = [
    'two valid holders',
    'an accepted stale write',
    'more permits held',
    'two leaders',
    'a snapshot that went back',
    'a duplicate',
    'an acknowledged event lost',
    'disorder in a subscription',
    'a wait that ended early',
    'an event lost or changed in an import',
    'a request id lost in an import',
    'doubled in an archive',
    'doubled in a projection',
    'published with no commit',
    'neither handled nor dead-lettered',
    'disorder within a key',
    'a value served after its delete',
    'two owners',
    'two results for the key',
    'a started run that never ended',
    'a recorded step that ran again',
    'an undo that never ran',
    'an item repeated',
    'more than the limit in a window',
    'a script that ran twice',
    'a hang past the deadline',
    'a leaked connection',
    'a leaked timer',
    'a leaked key',
  ];
  // Races are likely and not certain, so a run that misses one is followed by another.
  for (let seed = 1; uncaught.length > 0 && seed <= 5; seed++) {
    const { rows } = await run({ ...plan, topology: 'single', seed, faults, isNaive: true });
    const violations = rows.flatMap((row) => row.violations);
    uncaught = uncaught.filter((kind) => !violations.some((each) => each.startsWith(kind)));
  }
  expect(uncaught).toEqual([]);
});
