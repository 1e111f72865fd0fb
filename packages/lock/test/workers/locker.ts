import { executionAsyncId } from 'node:async_hooks';
import { connect, disconnect, sendCommand, serve } from '@x/testkit/worker';
import { createLocks } from '../../src';

let client;
let locks;
let held;

serve({
  async open(address, options) {
    client = await connect(address);
    locks = createLocks(client, { onError: () => undefined, ...options });
  },
  async acquire(name, options) {
    held = await locks.acquire(name, options);
    return held.token;
  },
  async takePermits(name, total, permits) {
    held = await locks.semaphore(name, { permits: total }).acquire({ permits });
  },
  release: () => held.release(),
  setFenced: (name, value) => locks.fenced(name, { lock: held.name }).set(held, value),
  withLock: (name, options) => locks.withLock(name, () => undefined, options),
  /** Promises get ids only once async hooks are on. */
  async areHooksOn() {
    await null;
    const first = executionAsyncId();
    await null;
    return executionAsyncId() !== first;
  },
  /** Gives each value that it wrote, with its token. */
  async increment(key, tasks, times) {
    const written = [];
    const once = async ({ token }) => {
      const value = Number(await sendCommand(client, key, ['GET', key])) + 1;
      await sendCommand(client, key, ['SET', key, String(value)]);
      written.push({ value, token });
    };
    const task = async () => {
      for (let n = 0; n < times; n++) await locks.withLock('counter', once, { waitMs: Infinity });
    };
    await Promise.all(Array.from({ length: tasks }, task));
    return written;
  },
  disconnect: () => disconnect(client),
});
