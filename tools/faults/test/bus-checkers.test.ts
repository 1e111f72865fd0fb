import { expect, test } from 'vitest';
import { History } from '../src/history';
import { WORKLOADS } from '../src/workloads';

/** A history of calls that succeeded one after another, each given as an operation, input and value. */
function historyOf(workload, steps) {
  const calls = steps.map(([op, input, value], n) => {
    return {
      op: `${workload}.${op}`,
      input,
      value,
      worker: 'w',
      outcome: 'ok',
      start: n,
      end: n,
      awakeMs: 0,
    };
  });
  return Object.assign(Object.create(History.prototype), {
    calls,
    wasLossy: () => false,
    wasClockBehind: () => false,
  });
}

const delayed = (addedAt = 5) => ({ payload: { name: 'a', notBefore: 5 }, addedAt });
const tick = (dueAt, addedAt = dueAt) => ({ dueAt, addedAt });
const of = (...numbers) => numbers.map((n) => ({ key: 'k', n }));
const operate = (kind, from) => ['operate', { kind, from }];

test.for([
  ['bus-delays', 'entered the stream twice', [['stream', [delayed(), delayed()]]]],
  ['bus-delays', 'came early', [['stream', [delayed(4)]]]],
  ['bus-delays', 'lost', [['publish', 'a']]],
  [
    'bus-delays',
    'lost',
    [
      ['publish', 'a'],
      ['cancel', 'a', false],
    ],
  ],
  [
    'bus-delays',
    'cancelled message was delivered',
    [
      ['publish', 'a'],
      ['cancel', 'a', true],
      ['stream', [delayed()]],
    ],
  ],
  ['bus-schedules', 'fired twice', [['stream', [tick(100), tick(100)]]]],
  ['bus-schedules', 'skipped', [['stream', [tick(100), tick(300)]]]],
  ['bus-schedules', 'came early', [['stream', [tick(100, 99)]]]],
  ['bus-requests', "another request's result", [['request', 'a', { name: 'b' }]]],
  ['bus-requests', 'two results', [1, 2].map((run) => ['request', 'a', { name: 'a', run }])],
  ['bus-requests', 'entered the stream twice', [['stream', [{ payload: 'a' }, { payload: 'a' }]]]],
  ['bus-batches', 'disorder', [['handled', of(2, 1)]]],
  ['bus-batches', 'dead-lettered with its batch', [['dead', of(52, 53)]]],
  [
    'bus-batches',
    'lost',
    [
      ['publish', of(1, 2)],
      ['handled', of(1)],
    ],
  ],
  ['bus-groups', 'started in a pause', [operate('pause'), ['begin', 1], operate('resume')]],
  ['bus-groups', 'disorder', [['begin', 3], operate('seek', 1), ['begin', 2]]],
  [
    'bus-groups',
    'did not move',
    [['begin', 2], operate('seek', 1), ['begin', 3], operate('seek', 3)],
  ],
])('the checker of %s catches: %s', ([workload, kind, steps]) => {
  expect([...WORKLOADS[workload].check(historyOf(workload, steps))]).toContainEqual(
    expect.stringContaining(kind),
  );
});
