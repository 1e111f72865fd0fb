import assert from 'node:assert/strict';
import { type Server, until } from '@x/testkit';
import { createClient } from 'redis';
import { type Process, range } from './scenario';

const HOLDER_AND_WAITER = [
  ['locks', 'locks'],
  ['reader', 'writer'],
  ['writer', 'reader'],
  ['semaphore', 'semaphore'],
] as const;

export async function checkLocks(a: Process, b: Process, server: Server): Promise<void> {
  // A waiter also polls, so getting the lock does not show that it was woken.
  const woken: string[] = [];
  const listener = await createClient({ url: server.url }).connect();
  try {
    await listener.pSubscribe('*:lock:wake:*', (_owner, channel) => void woken.push(channel));
    for (const [holder, waiter] of HOLDER_AND_WAITER) {
      const first = (await a.call('lock', holder, 'acquire')) as number;
      assert.equal(await b.call('lock', waiter, 'tryAcquire'), undefined, `${waiter} got in`);
      const waiting = b.call('lock', waiter, 'acquire');
      const instance = await until(() => queuedInstance(server));
      const channel = await until(
        async () => (await server.send<string[]>('PUBSUB', 'CHANNELS', `*:wake:${instance}`))[0],
      );
      woken.length = 0;
      assert.equal(await a.call('release'), true);
      assert.ok(((await waiting) as number) > first, `The token of ${waiter} did not rise`);
      await until(() => woken.includes(channel));
      assert.equal(await b.call('release'), true);
    }
  } finally {
    listener.destroy();
  }

  const counts = await Promise.all(range(40).map((turn) => (turn % 2 ? a : b).call('increment')));
  assert.deepEqual(
    counts.sort((x, y) => x - y),
    range(40, 1),
  );
}

/** The instance that waits for a lock. It throws while there is none. */
async function queuedInstance(server: Server): Promise<string> {
  const [queue] = await server.send<[string]>('KEYS', '*:queue');
  const [owner] = await server.send<[string]>('ZRANGEBYSCORE', queue, 0, '+inf');
  return owner.split(':')[0] as string;
}
