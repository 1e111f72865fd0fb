import { setTimeout as sleep } from 'node:timers/promises';
import { aborted, testEverywhere, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { leftovers, locksBehindProxy, locksOn } from './support';

/** Work that lasts until its signal aborts. It lists its terms. */
function leading() {
  const terms = [];
  const work = (term) => terms.push(term) && sleep(600_000, undefined, { signal: term.signal });
  return Object.assign(work, { terms });
}

testEverywhere('one process leads, and another takes over when it stops', async (scene) => {
  const [locks, other, work] = [await locksOn(scene), await locksOn(scene), leading()];
  const first = locks.elect('poller', work);
  await until(() => first.isLeader);
  const second = other.elect('poller', work);
  await until(async () => (await locks.inspect('poller')).waiting === 1);
  expect([second.isLeader, work.terms.length]).toEqual([false, 1]);
  const stopped = first.stop();
  expect([work.terms[0].signal.aborted, first.isLeader]).toEqual([true, false]);
  await stopped;
  await until(() => second.isLeader);
  expect(work.terms[1].token).toBeGreaterThan(work.terms[0].token);
  await other.fenced('cursor', { lock: 'poller' }).set(work.terms[1], '1');
  expect(scene.errors).toEqual([]);
});

testOn('single', 'close aborts the leader at once, and ends those who stand', async (scene) => {
  const [locks, work] = [await locksOn(scene), leading()];
  const elections = [locks.elect('poller', work), locks.elect('poller', work)];
  await until(() => elections.some(({ isLeader }) => isLeader));
  const closed = locks.close({ drainMs: Infinity });
  expect(work.terms.map(({ signal }) => signal.reason.code)).toEqual(['CLOSED']);
  await Promise.all([closed, ...elections.map((each) => each.stop({ drainMs: Infinity }))]);
  expect([await leftovers(scene), work.terms.length, scene.errors]).toEqual([[], 1, []]);
});

testOn(
  'single',
  'it stands again after an error and after a return, with a pause',
  async (scene) => {
    const [locks, startedAt] = [await locksOn(scene), []];
    locks.elect('poller', ({ signal }) => {
      if (startedAt.push(performance.now()) === 1) throw new Error('bug');
      return startedAt.length > 2 && aborted(signal);
    });
    await until(() => startedAt.length === 3);
    expect(startedAt[2] - startedAt[0]).toBeGreaterThan(140);
    expect(scene.errors).toMatchObject([{ message: 'bug' }]);
  },
);

testOn('single', 'it stands again after a loss and an outage', async (scene) => {
  const { locks, proxy } = await locksBehindProxy(scene, { commandTimeoutMs: 1000 });
  const work = leading();
  const election = locks.elect('poller', work, { leaseMs: 1500 });
  await until(() => election.isLeader);
  proxy.refuse();
  await aborted(work.terms[0].signal);
  expect([election.isLeader, work.terms[0].signal.reason.code]).toEqual([false, 'LOCK_LOST']);
  const before = scene.errors.length;
  await until(() => scene.errors.length > before + 2);
  proxy.resume();
  await until(() => election.isLeader && work.terms.length > 1);
});
