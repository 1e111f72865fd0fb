import { testEverywhere, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { locksBehindProxy, locksOn } from './support';

// These pin our side of the format. `npm run test:interop` proves it against Redisson itself.
const redisson = { redisson: true };

testEverywhere(
  "a lock in Redisson's shape excludes us, and its message wakes us",
  async (scene) => {
    const { locks, proxy } = await locksBehindProxy(scene, redisson);
    const name = `${scene.prefix}order:7`;
    await scene.send(['HSET', name, 'uuid:1', 2]);
    await scene.send(['PEXPIRE', name, 600_000]);
    expect(await locks.inspect(name)).toMatchObject({ owner: 'uuid:1', waiting: 0 });
    const next = locks.acquire(name);
    await until(() => proxy.count(`redisson_lock__channel:{${name}}`) > 0);
    expect(await scene.keys()).toEqual([name]);
    await scene.send(['DEL', name]);
    await scene.send(['PUBLISH', `redisson_lock__channel:{${name}}`, 0]);
    expect((await next).token).toBeGreaterThan(0);
    expect(await scene.send(['HVALS', name])).toEqual(['1']);
  },
);

testOn(
  'single',
  "every release frees the key and publishes on Redisson's channel",
  async (scene) => {
    const [locks, listener] = await Promise.all([
      locksOn(scene, redisson),
      scene.connect({ version: 6 }),
    ]);
    const name = `${scene.prefix}{tagged}:7`;
    const messages = [];
    await listener.subscribe(`redisson_lock__channel:${name}`, (message) => messages.push(message));
    await Promise.all([1, 2, 3].map(() => locks.withLock(name, () => undefined)));
    await until(() => messages.length >= 3);
    expect(messages).toEqual(['0', '0', '0']);
  },
);

testOn('single', 'a name whose counter would be in another slot is refused', async (scene) => {
  const locks = await locksOn(scene, redisson);
  for (const name of ['a}b', 'a{b', '{}b']) {
    await expect(locks.acquire(name)).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' });
  }
});
