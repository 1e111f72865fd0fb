import { setTimeout as sleep } from 'node:timers/promises';
import { createLocks } from '@x/redis-lock';
import { type Held, hold } from '../holds';
import { type Context, consecutiveHolds, type Hold, type Workload } from '../workload';

interface HeldLock extends Held {
  readonly token: number;
  write(): Promise<unknown>;
}

interface Subject {
  acquire(name: string): Promise<HeldLock>;
  close(): Promise<unknown>;
}

function ours({ client, durable }: Context): Subject {
  const locks = createLocks(client, { ...durable, leaseMs: 600, waitMs: 500 });
  return {
    async acquire(name) {
      const lock = await locks.acquire(name);
      return {
        token: lock.token,
        assertHeld: () => lock.assertHeld(),
        write: () => locks.fenced('value', { lock: name }).set(lock, 'x'),
        release: () => lock.release(),
      };
    },
    close: () => locks.close(),
  };
}

/** SET NX with a lease that nothing renews or checks. */
function naive({ send }: Context): Subject {
  return {
    async acquire(name) {
      while (!(await send('SET', `naive:lock:${name}`, 1, 'NX', 'PX', 20))) await sleep(5);
      return {
        token: await send<number>('INCR', `naive:token:${name}`),
        assertHeld: () => undefined,
        write: () => send('SET', `naive:value:${name}`, 'x'),
        release: () => send('DEL', `naive:lock:${name}`),
      };
    },
    close: async () => undefined,
  };
}

export const lock: Workload = {
  operations: ['lock.acquire', 'lock.hold', 'lock.write'],
  permanentKeys: /^xr:lock:.*:fenced:/,

  async start(context) {
    const { record, below } = context;
    const subject = (context.isNaive ? naive : ours)(context);
    async function turn(): Promise<void> {
      const name = `lock${below(2)}`;
      const held = (
        await record.call(
          'lock.acquire',
          name,
          () => subject.acquire(name),
          ({ token }) => token,
        )
      )?.value;
      if (!held) return;
      const { token } = held;
      await hold(context, 'lock.hold', held, { name, token });
      // It writes even if it has lost the lock, as a process that was paused would.
      await record.call('lock.write', { name, token }, () => held.write());
      await record.call('lock.release', name, () => held.release());
    }
    return { loops: [turn, turn], close: subject.close };
  },

  *check(history) {
    const holds = history.ok<Hold & { token: number }>('lock.hold').map(({ input }) => input);
    for (const [first, next] of consecutiveHolds(holds)) {
      if (next.from < first.to)
        yield `two valid holders of ${next.name}: ${first.token} and ${next.token}`;
      if (next.token <= first.token)
        yield `a token that does not rise: ${first.token}, then ${next.token}`;
    }
    const writes = history.ok<{ name: string; token: number }>('lock.write');
    for (const { input, start } of writes) {
      const newer = writes.find(
        (other) =>
          other.end < start && other.input.name === input.name && other.input.token > input.token,
      );
      if (newer) yield `an accepted stale write: ${input.token} after ${newer.input.token}`;
    }
  },
};
