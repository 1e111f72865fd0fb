import { aborted, deferred, testEverywhere, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { keyOf, leftovers, locksBehindProxy, locksOn, lockWorker, untilQueued } from './support';

testEverywhere(
  'close refuses waiters and new calls, and lets running work finish',
  async (scene) => {
    const [{ locks, proxy }, rival] = await Promise.all([locksBehindProxy(scene), locksOn(scene)]);
    const connections = proxy.connectionCount;
    const [started, finish] = [deferred(), deferred()];
    const work = locks.withLock('a', async (lock) => {
      started.resolve();
      await finish.promise;
      await lock.withLock(() => locks.fenced('v', { lock: 'a' }).set(lock, 'done'));
    });
    const theirs = await rival.acquire('b');
    const waiters = [locks.acquire('a'), locks.acquire('b')];
    await started.promise;
    await until(() => proxy.count(/^subscribe/i) > 0);
    const closed = locks.close();
    const refused = await Promise.allSettled([
      ...waiters,
      locks.tryAcquire('c'),
      locks.inspect('a'),
    ]);
    expect(refused.map(({ reason }) => reason?.code)).toEqual(Array(4).fill('CLOSED'));
    finish.resolve();
    await Promise.all([work, closed, locks.close(), theirs.release()]);
    expect(await leftovers(scene)).toEqual([`${keyOf(scene, 'a')}:fenced:v`]);
    await until(
      () => proxy.connectionCount <= connections + (scene.topology === 'cluster' ? 2 : 0),
    );
  },
);

testOn(
  'single',
  'past the deadline a callback keeps its lock, and a bare one runs out',
  async (scene) => {
    const [locks, rival] = await Promise.all([locksOn(scene, { leaseMs: 2000 }), locksOn(scene)]);
    const [started, finish] = [deferred(), deferred()];
    const work = locks.withLock('a', ({ signal }) => {
      started.resolve(signal);
      return finish.promise;
    });
    const signal = await started.promise;
    await locks.acquire('bare');
    await locks.close({ drainMs: 10 });
    expect(await aborted(signal)).toMatchObject({ code: 'CLOSED' });
    await rival.acquire('bare');
    expect(await rival.tryAcquire('a')).toBeUndefined();
    finish.resolve('done');
    expect(await work).toBe('done');
  },
);

testEverywhere('a held lock and a subscription do not keep the process alive', async (scene) => {
  const [worker, rival] = await Promise.all([lockWorker(scene), locksOn(scene)]);
  const lock = await rival.acquire('a');
  const acquired = worker.call('acquire', 'a');
  await untilQueued(scene, keyOf(scene, 'a'), 1);
  await Promise.all([lock.release(), acquired]);
  await worker.call('disconnect');
  expect(await worker.finish()).toBe(0);
});

testOn('single', 'a call that would not wait starts no work after close', async (scene) => {
  const { locks, proxy } = await locksBehindProxy(scene, { commandTimeoutMs: 30_000 });
  const granted = proxy.holdReply(keyOf(scene, 'a'));
  const answer = locks.withLock('a', () => 'ran', { waitMs: 0 }).catch(({ code }) => code);
  await granted;
  await locks.close({ drainMs: 0 });
  proxy.resume();
  expect(await answer).toBe('CLOSED');
  await until(async () => (await leftovers(scene)).length === 0);
});
