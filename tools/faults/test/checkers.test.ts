import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { generalViolations } from '../src/general';
import { History, now, Recorder } from '../src/history';
import { rowsOf } from '../src/run';
import { WORKLOADS } from '../src/workloads';

const event = (request, offset) => ({ request, offset, version: offset, partition: 0, run: 'r' });
const hold = (token, from) => ['lock.hold', { name: 'a', token, from, to: from + 1 }];

async function violationsOf(check, act) {
  const folder = mkdtempSync(join(tmpdir(), 'x-redis-faults-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  await act(new Recorder(folder, 'worker'));
  return [...check(new History(folder, []))];
}

// The violations that the naive implementations seldom or never commit.
test.for([
  ['a token that does not rise', WORKLOADS.lock.check, () => [hold(2, 0), hold(2, 5)]],
  [
    'an event doubled',
    WORKLOADS.eventstore.check,
    () => [['eventstore.log', [event('a', 1), event('a', 2)]]],
  ],
  [
    'a gap in a subscription',
    WORKLOADS.eventstore.check,
    () => [['eventstore.deliver', event('a', 2)]],
  ],
  [
    'an item skipped',
    WORKLOADS.feed.check,
    () => [
      ['feed.publish', { id: 'a', time: 2 }],
      ['feed.scroll', { startedAt: now() + 60_000, seen: [{ id: 'b', time: 1 }] }],
    ],
  ],
  [
    'an item skipped: the only one',
    WORKLOADS.feed.check,
    () => [
      ['feed.publish', { id: 'the only one', time: 2 }],
      ['feed.scroll', { startedAt: now() + 60_000, seen: [], isAtEnd: true }],
    ],
  ],
  [
    'too little succeeded: most messages',
    WORKLOADS['streams-bus'].check,
    () => [
      ['streams-bus.publish', { key: 'a', n: 1 }],
      ['streams-bus.dead', [{ key: 'a', n: 1 }]],
    ],
  ],
  ['an acknowledged script lost', WORKLOADS.lua.check, () => [['lua.mark', 'key']]],
  ['too little succeeded: no read', WORKLOADS.cache.check, () => []],
  ['an unhandled rejection', generalViolations, () => [['all.unhandled', 'Error']]],
])('a history with %s is caught', async ([kind, check, notes]) => {
  const violations = await violationsOf(check, (recorder) => {
    for (const [op, input] of notes()) recorder.note(op, input);
  });
  expect(violations).toContainEqual(expect.stringContaining(kind));
});

test('an error that is not ours is unexpected, even with a code like ours', async () => {
  const error = Object.assign(new Error('read'), { code: 'ECONNRESET' });
  expect(
    await violationsOf(generalViolations, (recorder) =>
      recorder.call('lock.acquire', 'a', () => Promise.reject(error)),
    ),
  ).toEqual([expect.stringContaining('an unexpected error')]);
});

test("joining a load that the cache object's own delete overtook is caught", async () => {
  const violations = await violationsOf(WORKLOADS.cache.check, (recorder) => {
    const read = (run) => recorder.call('cache.read', { key: 'a', windowMs: 0 }, run);
    return read(async (loadedBy) => {
      await recorder.call('cache.delete', { key: 'a', version: 1 }, async () => true);
      return (await read(async () => ({ version: 0, loadedBy }))).value;
    });
  });
  expect(violations).toContainEqual(expect.stringContaining('a value served after its delete'));
});

test.for([
  [[], /^a missing final state: streams-bus/],
  [['streams-bus'], /^neither handled nor dead-lettered/],
])('a message counts as lost only if the final state is known (%j)', async ([recorded, kind]) => {
  const check = (history) => rowsOf(history, ['streams-bus'], [])[0].violations;
  const violations = await violationsOf(check, (recorder) => {
    for (let n = 1; n <= 10; n++) recorder.note('streams-bus.publish', { key: 'a', n });
    for (const name of recorded) recorder.note('all.final-state', name);
  });
  expect(violations).toEqual(Array(recorded.length ? 10 : 1).fill(expect.stringMatching(kind)));
});
