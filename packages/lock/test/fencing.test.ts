import { testEverywhere, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { keyOf, locksBehindProxy, locksOn, lockWorker } from './support';

testEverywhere(
  'tokens keep rising after every key is lost, and no key is for ever',
  async (scene) => {
    const locks = await locksOn(scene);
    const first = await locks.withLock('a', ({ token }) => token);
    const counter = `${keyOf(scene, 'a')}:token`;
    expect(await scene.keys()).toEqual([counter]);
    expect(await scene.send(['PTTL', counter])).toBeGreaterThan(0);
    await scene.send(['DEL', counter]);
    expect(await locks.withLock('a', ({ token }) => token)).toBeGreaterThan(first + 32);
  },
);

testEverywhere('tokens keep rising while the clock is behind the counter', async (scene) => {
  const locks = await locksOn(scene);
  const ahead = (Date.now() + 3_600_000) * 1000;
  await scene.send(['SET', `${keyOf(scene, 'a')}:token`, ahead]);
  const tokens = [
    await locks.withLock('a', ({ token }) => token),
    (await locks.acquire('a')).token,
  ];
  expect(tokens).toEqual([ahead + 1, ahead + 34]);
});

testEverywhere(
  'a holder that was frozen cannot overwrite what a later one has read',
  async (scene) => {
    const [worker, locks] = await Promise.all([
      lockWorker(scene, { leaseMs: 1000 }),
      locksOn(scene),
    ]);
    const stock = locks.fenced('stock', { lock: 'sku:1' });
    expect(await stock.peek()).toBeUndefined();
    await worker.call('acquire', 'sku:1');
    await worker.call('setFenced', 'stock', '42');
    await worker.freeze();
    const lock = await locks.acquire('sku:1');
    expect(await stock.get(lock)).toBe('42');
    worker.thaw();
    await expect(worker.call('setFenced', 'stock', '0')).rejects.toMatchObject({
      code: 'STALE_TOKEN',
    });
    await stock.set(lock, '');
    expect(await stock.peek()).toBe('');
    await expect(stock.get({ name: 'sku:1', token: lock.token - 1 })).rejects.toMatchObject({
      code: 'STALE_TOKEN',
      highest: lock.token,
    });
  },
);

testOn(
  'single',
  'a resent write that a later holder overtook is unknown, not stale',
  async (scene) => {
    const [{ locks, proxy }, rival] = await Promise.all([
      locksBehindProxy(scene, { commandTimeoutMs: 30_000 }),
      locksOn(scene),
    ]);
    const dropped = proxy.dropReply('fenced', { refuse: true });
    const write = locks.fenced('stock', { lock: 'a' }).set({ name: 'a', token: 1 }, '41');
    await dropped;
    const read = () => rival.fenced('stock', { lock: 'a' }).get({ name: 'a', token: 2 });
    expect(await until(read)).toBe('41');
    proxy.resume();
    await expect(write).rejects.toMatchObject({ code: 'OUTCOME_UNKNOWN' });
  },
);
