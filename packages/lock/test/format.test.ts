import { loadFixture, testEverywhere, testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { locksOn } from './support';

// Format 1, as released. Add a fixture for a new format, and never change this one.
const FORMAT_1 = [
  ['HSET', 'lock:{a:%7Bb%7D}', 'old:1:1', '1'],
  ['PEXPIRE', 'lock:{a:%7Bb%7D}', 60_000],
  ['SET', 'lock:{b}:token', '9000000000000000'],
  ['HSET', 'lock:{b}:fenced:stock:eu', 'token', '1700000000000000', 'value', '41'],
  ['ZADD', 'lock:{c}:queue', 1, 'old:2:1', -9e12, 'until:old:2:1'],
  ['ZADD', 'lock:semaphore:{d}', -3, 'total', -2, 'used', 9e12, 'old:3:2'],
  ['ZADD', 'lock:rw:{e}', -1e9, 'total', -1, 'used', 9e12, 'old:4:1'],
];

testEverywhere('keys in format 1 keep their meaning', async (scene) => {
  for (const [name, key, ...args] of FORMAT_1)
    await scene.send([name, scene.prefix + key, ...args]);
  const locks = await locksOn(scene);
  expect(await locks.inspect('a:{b}')).toMatchObject({ owner: 'old:1:1' });
  const lock = await locks.acquire('b');
  expect(lock.token).toBe(9_000_000_000_000_001);
  expect(await locks.fenced('stock:eu', { lock: 'b' }).get(lock)).toBe('41');
  const [pool, rw] = [locks.semaphore('d', { permits: 3 }), locks.readWrite('e')];
  const granted = [
    await locks.tryAcquire('c'),
    await pool.tryAcquire({ permits: 2 }),
    await pool.tryAcquire(),
    await rw.write.tryAcquire(),
    await rw.read.tryAcquire(),
  ];
  expect(granted.map(Boolean)).toEqual([false, false, true, false, true]);
});

// Never change a fixture: add one for a new format.
for (const [commit, heldBy] of [
  ['fd3c894', undefined],
  ['c81cbc2', 'web-1:12326'],
]) {
  testOn('cluster', `what ${commit} stored opens whole`, async (scene) => {
    await loadFixture(scene, import.meta.url, commit);
    const locks = await locksOn(scene);
    const { owner, holder } = await locks.inspect('Zoë:{7}');
    expect(holder && `${holder.host}:${holder.pid}`).toBe(heldBy);
    expect(await locks.tryAcquire('Zoë:{7}')).toBeUndefined();
    expect(await locks.forceRelease('Zoë:{7}', { owner })).toBe(true);
    const lock = await locks.acquire('Zoë:{7}');
    expect(await locks.fenced('stock', { lock: 'Zoë:{7}' }).get(lock)).toBe('41');
    // The leases of these have ended.
    expect(await locks.semaphore('pool', { permits: 3 }).tryAcquire({ permits: 3 })).toBeDefined();
    expect(await locks.readWrite('page').write.tryAcquire()).toBeDefined();
    expect(scene.errors).toEqual([]);
  });
}
