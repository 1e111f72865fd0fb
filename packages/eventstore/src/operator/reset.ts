import { setTimeout as sleep } from 'node:timers/promises';
import { backoffMs, checkFunction, Lease, Watchdog } from '@x/redis-core';
import { storeError } from '../errors';
import type { Checkpoints, Clearing } from '../store/checkpoints';
import type { Store } from '../store/scripts';
import { newHolderId } from '../store/status';

/**
 * Holds every partition at its beginning, with no owner, until `clear` has succeeded. A replay over a
 * projection that was not emptied would count its events twice. A seek gives `offsets` instead.
 */
export async function reset(
  store: Store,
  checkpoints: Checkpoints,
  clear: (() => unknown) | undefined,
  offsets?: readonly number[],
): Promise<void> {
  if (clear !== undefined) checkFunction('clear', clear);
  const { leaseMs, name } = checkpoints;
  const id = newHolderId(leaseMs);
  let clearing: Clearing = clear ? 'unfinished' : '';
  /** True once no former owner can be at work. */
  const pause = async (ms: number, movesSink = false): Promise<boolean> => {
    const leftMs = await Promise.all(
      store.keys.partitions.map((keys, n) =>
        checkpoints.reset(keys, offsets?.[n] ?? 0, id, ms, clearing, movesSink),
      ),
    );
    return leftMs.every((each) => each === 0);
  };

  let sentAt = performance.now();
  for (let attempt = 0; !(await pause(leaseMs, true)); attempt++) {
    await sleep(backoffMs(attempt, { firstMs: 5, maxMs: Math.min(leaseMs / 3, 250) }));
    sentAt = performance.now();
  }
  const holder = { renew: (ms: number) => pause(ms), onLost: (): void => undefined };
  const watchdog = new Watchdog(store.redis.report);
  const lease = new Lease(watchdog, holder, { leaseMs, renew: true }, sentAt);
  try {
    await clear?.();
    if (!lease.isHeld()) {
      const message = `Subscription "${name}" could not be kept paused while clear ran, so handlers may have run beside it. Reset it again.`;
      throw storeError('OUTCOME_UNKNOWN', message, {});
    }
    if (!offsets) clearing = 'finished';
  } finally {
    lease.end();
    watchdog.rest();
    await pause(0);
  }
}
