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
    movingMs: () => 0,
  });
}

const delayed = (addedAt = 5) => ({ payload: { name: 'a', notBefore: 5 }, addedAt });
const tick = (dueAt, addedAt = dueAt) => ({ dueAt, addedAt });
const of = (...numbers) => numbers.map((n) => ({ key: 'k', n }));
const operate = (kind, from) => ['operate', { kind, from }];
const runs = (count, keyOf, gapMs) =>
  Array.from({ length: count }, (_, n) => [
    'run',
    { key: keyOf(n), sentAt: 0, from: n * gapMs, to: n * gapMs + 1 },
  ]);
const begins = (...order) => order.map((n) => ['begin', { round: 'r', n }]);
const edit = (version) => ({ doc: 'd', version });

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
  ['bus-limits', '3 at once under perKey', runs(3, () => 'k', 0)],
  ['bus-limits', '4 at once under perGroup', runs(4, String, 0)],
  ['bus-limits', '6 in one window under perKey', runs(6, () => 'k', 10)],
  ['bus-limits', '13 in one window under perGroup', runs(13, String, 10)],
  ['bus-turns', 'a priority', begins(0, 'urgent', 'other')],
  ['bus-turns', 'no turn', begins('urgent', ...Array(12).keys(), 'other')],
  ['bus-jobs', 'last debounced payload lost', [['debounce', edit(3), { id: 'id' }]]],
  ['bus-jobs', 'two payloads', [1, 2].map((n) => ['saved', { ...edit(n), id: 'id' }])],
  [
    'bus-jobs',
    'a replaced payload',
    [
      ['debounce', edit(1), { id: 'id' }],
      ['debounce', edit(2), { id: 'next' }],
      ['saved', { ...edit(1), id: 'id' }],
    ],
  ],
  ['bus-jobs', 'never ran', [['cancel', 'a', false]]],
  [
    'bus-jobs',
    'went on',
    [
      ['cancel', 'a', true],
      ['ran', { name: 'a', to: 2000 }],
    ],
  ],
])('the checker of %s catches: %s', ([workload, kind, steps]) => {
  expect([...WORKLOADS[workload].check(historyOf(workload, steps))]).toContainEqual(
    expect.stringContaining(kind),
  );
});
