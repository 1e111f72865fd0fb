import { testOn, until } from '@x/testkit/vitest';
import { expect, vi } from 'vitest';
import { keyOf, locksOn, untilQueued } from './support';

const alone = { alone: true };
const OTHER = 'other:1:1';

/**
 * Gives a lock that was asked for right after a release and then had its fair turn, with another
 * process queued behind it. The clock stands still, so that a busy machine does not end the turn.
 */
async function promptHolder(scene) {
  const clock = vi.spyOn(performance, 'now').mockReturnValue(performance.now());
  scene.defer(() => clock.mockRestore());
  const [locks, listener, wakes] = [await locksOn(scene), await scene.connect({ version: 6 }), []];
  const [key, channel] = [keyOf(scene, 'a'), `${scene.prefix}lock:wake:other`];
  const queueOther = () => scene.send(['ZADD', `${key}:queue`, 1, OTHER, -1e15, `until:${OTHER}`]);
  await listener.subscribe(channel, (message) => wakes.push(message));
  /** How often the other process has been woken since the last count. */
  async function countWakes() {
    await scene.send(['PUBLISH', channel, 'count']);
    await until(() => wakes.includes('count'));
    return wakes.splice(0).length - 1;
  }

  await locks.withLock('a', queueOther);
  const asked = locks.acquire('a');
  await untilQueued(scene, key, 2);
  expect(await countWakes()).toBe(1);
  await scene.send(['ZREM', `${key}:queue`, OTHER, `until:${OTHER}`]);
  const lock = await asked;
  await queueOther();
  const pass = (ms) => clock.mockReturnValue(performance.now() + ms);
  return { locks, lock, key, countWakes, pass };
}

testOn(
  'single',
  'a prompt process passes the queue for 2 ms, and then waits its turn',
  async (scene) => {
    const { locks, lock, key, countWakes, pass } = await promptHolder(scene);
    await lock.release();
    const tokens = [lock.token];
    for (let n = 0; n < 3; n++)
      tokens.push(await locks.withLock('a', ({ token }) => pass(0.6) && token));
    expect(tokens).toEqual([...new Set(tokens)].sort());
    await locks.withLock('a', async () => {
      expect(await countWakes()).toBe(0);
      pass(0.6);
    });
    locks.acquire('a').catch(() => undefined);
    await untilQueued(scene, key, 2);
    expect(await countWakes()).toBe(1);
  },
  alone,
);

testOn(
  'single',
  'its release frees the lock, and wakes the waiter if it does not come back',
  async (scene) => {
    const { locks, lock, key, countWakes } = await promptHolder(scene);
    await lock.release();
    await locks.close();
    expect([await countWakes(), await scene.send(['EXISTS', key])]).toEqual([1, 0]);
  },
  alone,
);

testOn(
  'single',
  'tryAcquire never passes the queue',
  async (scene) => {
    const { locks, lock, countWakes } = await promptHolder(scene);
    await lock.release();
    expect(await locks.tryAcquire('a')).toBeUndefined();
    await locks.close();
    expect(await countWakes()).toBe(1);
  },
  alone,
);
