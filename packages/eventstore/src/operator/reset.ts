import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { backoffMs, Lease, Watchdog } from '@x/redis-core';
import { storeError } from '../errors';
import type { Checkpoints } from '../store/checkpoints';
import type { Store } from '../store/scripts';

/** Holds every partition at its offset, 0 by default, with no owner, for as long as `clear` runs. */
export async function reset(
  store: Store,
  checkpoints: Checkpoints,
  clear: () => unknown,
  offsets: readonly number[] = [],
): Promise<void> {
  const { leaseMs, name } = checkpoints;
  const id = randomUUID();
  /** True once no former owner can be at work. */
  const pause = async (ms: number): Promise<boolean> => {
    const leftMs = await Promise.all(
      store.keys.partitions.map((keys, n) => checkpoints.reset(keys, offsets[n] ?? 0, id, ms)),
    );
    return leftMs.every((each) => each === 0);
  };

  let sentAt = performance.now();
  for (let attempt = 0; !(await pause(leaseMs)); attempt++) {
    await sleep(backoffMs(attempt, { firstMs: 5, maxMs: Math.min(leaseMs / 3, 250) }));
    sentAt = performance.now();
  }
  const holder = { renew: pause, onLost: (): void => undefined };
  const watchdog = new Watchdog(store.redis.report);
  const lease = new Lease(watchdog, holder, { leaseMs, renew: true }, sentAt);
  try {
    await clear();
    if (lease.isHeld()) return;
    const message = `Subscription "${name}" could not be kept paused while clear ran, so handlers may have run beside it. Reset it again.`;
    throw storeError('OUTCOME_UNKNOWN', message, {});
  } finally {
    lease.end();
    watchdog.rest();
    await pause(0);
  }
}
