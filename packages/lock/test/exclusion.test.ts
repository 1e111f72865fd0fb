import { tracingChannel } from 'node:diagnostics_channel';
import { CLIENTS, disconnect, testEverywhere, testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createLocks } from '../src';
import { keyOf, leftovers, locksBehindProxy, locksOn, lockWorker } from './support';

testEverywhere(
  'processes never overlap, and tokens rise in the order of holding',
  async (scene) => {
    const workers = await Promise.all([lockWorker(scene), lockWorker(scene), lockWorker(scene)]);
    const key = `${scene.prefix}count`;
    const runs = await Promise.all(workers.map((worker) => worker.call('increment', key, 8, 12)));
    const written = runs.flat().sort((a, b) => a.token - b.token);
    expect(written.map(({ value }) => value)).toEqual(Array.from({ length: 288 }, (_, n) => n + 1));
    expect(new Set(written.map(({ token }) => token)).size).toBe(288);
    expect(await leftovers(scene)).toEqual([key]);
  },
);

testEverywhere("withLock gives the callback's result or its error, and releases", async (scene) => {
  const locks = await locksOn(scene);
  expect(await locks.withLock('a', () => 7)).toBe(7);
  const own = new Error('mine');
  await expect(locks.withLock('a', () => Promise.reject(own))).rejects.toBe(own);
  expect(await leftovers(scene)).toEqual([]);
});

testEverywhere(
  'a held lock is a hash with one owner and a TTL, which rivals respect',
  async (scene) => {
    const [locks, rival] = await Promise.all([locksOn(scene), locksOn(scene)]);
    {
      await using lock = await locks.acquire('order:7');
      const { owner, remainingMs } = await rival.inspect('order:7');
      expect(await scene.send(['HGETALL', keyOf(scene, 'order:7')])).toEqual([owner, 'for 30000']);
      expect(remainingMs).toBeGreaterThan(0);
      expect(lock.name).toBe('order:7');
      expect(await rival.tryAcquire('order:7')).toBeUndefined();
      expect(await locks.tryAcquire('order:7')).toBeUndefined();
    }
    expect(await rival.inspect('order:7')).toBeUndefined();
  },
);

testEverywhere('only the owner releases or renews', async (scene) => {
  const [locks, rival] = await Promise.all([locksOn(scene), locksOn(scene)]);
  const [first, second] = [await locks.acquire('a'), await locks.acquire('b')];
  expect(await Promise.all(['a', 'b', 'c'].map((name) => rival.forceRelease(name)))).toEqual([
    true,
    true,
    false,
  ]);
  const next = await rival.acquire(['a', 'b']);
  expect(await first.release()).toBe(false);
  await expect(second.extend(600_000)).rejects.toMatchObject({ code: 'LOCK_LOST' });
  expect((await rival.inspect('b')).remainingMs).toBeLessThanOrEqual(30_000);
  expect([await next.release(), await next.release()]).toEqual([true, false]);
});

testEverywhere('forceRelease spares a holder who came after it looked', async (scene) => {
  const [locks, operator] = await Promise.all([locksOn(scene), locksBehindProxy(scene)]);
  const first = await locks.acquire('a');
  const looked = operator.proxy.holdReply(keyOf(scene, 'a'));
  const forced = operator.locks.forceRelease('a');
  await looked;
  await first.release();
  const second = await locks.acquire('a');
  operator.proxy.resume();
  expect([await forced, await second.release()]).toEqual([false, true]);
});

testEverywhere('any text is a name of its own, and a number means its text', async (scene) => {
  const locks = await locksOn(scene);
  const names = ['{', '}', '{}', '%7B', 'a}:queue', 'a', 'a:queue', '店 😀', "'); return 1 --", 7];
  for (const name of names) expect(await locks.tryAcquire(name)).toBeDefined();
  expect([await locks.tryAcquire('7'), await locks.tryAcquire(7n)]).toEqual([undefined, undefined]);
});

testOn(
  'single',
  'the acquires of a tick share commands, 24 to each, and the releases one',
  async (scene) => {
    const { locks, proxy } = await locksBehindProxy(scene);
    // Two names at once, so that it has also found out that the server is unsharded.
    await Promise.all(['warm', 'up'].map((name) => locks.withLock(name, () => undefined)));
    proxy.commands.length = 0;
    const held = await Promise.all(Array.from({ length: 64 }, (_, n) => locks.acquire(n)));
    await Promise.all(held.map((lock) => lock.release()));
    expect(proxy.commands.map(([name]) => name)).toEqual(Array(3 + 1).fill('EVALSHA'));
    // Calls have a connection of their own, beside the user's.
    expect(proxy.connectionCount).toBe(2);
  },
  { isUnsharded: true },
);

testOn('sentinel', 'with durability they share one wait for the replicas', async (scene) => {
  const { locks, proxy } = await locksBehindProxy(scene, { durability: { replicas: 1 } });
  await Promise.all(['warm', 'up'].map((name) => locks.withLock(name, () => undefined)));
  proxy.commands.length = 0;
  await Promise.all(Array.from({ length: 64 }, (_, n) => locks.acquire(n)));
  expect(proxy.commands.filter(([name]) => name === 'WAIT')).toHaveLength(1);
});

testOn('single', 'an acquisition is traced, with no payload', async (scene) => {
  const locks = await locksOn(scene);
  const seen = [];
  const listener = { asyncEnd: (context) => seen.push(context) };
  tracingChannel('x-redis:lock').subscribe(listener);
  scene.defer(() => tracingChannel('x-redis:lock').unsubscribe(listener));
  await locks.withLock(scene.prefix, () => 'secret');
  expect(seen).toContainEqual({ operation: 'withLock', name: scene.prefix, outcome: 'acquired' });
});

testOn(
  'single',
  'of the calls for one free lock in one command, only the first gets it',
  async (scene) => {
    const locks = await locksOn(scene);
    const results = await Promise.all(['a', 'b', 'a', 'b'].map((name) => locks.tryAcquire(name)));
    expect(results.map(Boolean)).toEqual([true, true, false, false]);
  },
);

testOn('single', 'a burst of acquires does not overtake an earlier release', async (scene) => {
  const { locks } = await locksBehindProxy(scene);
  await Promise.all(['warm', 'up'].map((name) => locks.withLock(name, () => undefined)));
  void (await locks.acquire(0)).release();
  const held = await Promise.all(Array.from({ length: 150 }, (_, n) => locks.tryAcquire(n)));
  expect(held.filter(Boolean)).toHaveLength(150);
});

for (const client of CLIENTS) {
  testOn(
    'single',
    'a burst of releases is sent though the client closes at once',
    async (scene) => {
      const user = await scene.connect();
      const locks = scene.use(createLocks(user, scene.options));
      const held = await Promise.all(Array.from({ length: 30 }, (_, n) => locks.acquire(n)));
      const releases = held.map((lock) => lock.release());
      void disconnect(user);
      await Promise.all(releases);
      const other = scene.use(createLocks(await scene.connect(), scene.options));
      const holders = await Promise.all(held.map(({ name }) => other.inspect(name)));
      expect([holders.filter(Boolean), scene.errors]).toEqual([[], []]);
    },
    { client },
  );
}
