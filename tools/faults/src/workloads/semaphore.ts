import { createLocks } from '@x/redis-lock';
import { type Held, takeTurn } from '../holds';
import type { Context, Hold, Workload } from '../workload';

const PERMITS = 3;

/** A counter that is read first and raised afterwards, and expires under its holders. */
async function naiveAcquire({ send }: Context, permits: number): Promise<Held> {
  while (Number(await send('GET', 'naive:permits')) + permits > PERMITS);
  await send('SET', 'naive:permits', permits, 'PX', 20);
  return { assertHeld: () => undefined, release: () => send('DEL', 'naive:permits') };
}

export const semaphore: Workload = {
  operations: ['semaphore.acquire', 'semaphore.hold'],
  permanentKeys: /^$/,

  async start(context) {
    const locks = createLocks(context.client, { ...context.durable, leaseMs: 600, waitMs: 500 });
    const pool = locks.semaphore('pool', { permits: PERMITS });
    function turn(): Promise<void> {
      const permits = 1 + context.below(2);
      return takeTurn(context, 'semaphore', { permits }, () =>
        context.isNaive ? naiveAcquire(context, permits) : pool.acquire({ permits }),
      );
    }
    return { loops: [turn, turn], close: () => locks.close() };
  },

  *check(history) {
    const changes = history
      .ok<Hold & { permits: number }>('semaphore.hold')
      .flatMap(({ input: { from, to, permits } }) => [
        { at: from, by: permits },
        { at: to, by: -permits },
      ]);
    let [used, most] = [0, 0];
    for (const { by } of changes.sort((a, b) => a.at - b.at || a.by - b.by)) {
      used += by;
      most = Math.max(most, used);
      if (by > 0 && used > PERMITS) yield `more permits held than there are: ${used}`;
    }
    if (most < PERMITS) yield 'too little succeeded: the permits were never all in use';
  },
};
