import type { Trace, Traced } from '@x/redis-core';
import { isXRedisError } from '../errors';
import type { LockHandle } from '../handle/handle';
import type { Operation } from '../waiter';

/** One lock or several. */
interface Acquired {
  readonly handles: readonly LockHandle[];
}

/** Traces the wait as `operation`, and then the time for which each lock is held as `hold`. */
export async function traceAcquisition<Lock extends Acquired>(
  trace: Trace,
  operation: Operation,
  name: string,
  take: () => Promise<Lock | undefined>,
): Promise<Lock | undefined> {
  const lock = await trace(operation, name, (traced) => waitFor(take, traced));
  // A hold starts here and not at the grant, which may run in the context of the previous holder.
  for (const handle of lock?.handles ?? []) {
    // The holder and `onError` are told of a loss in their own ways.
    trace('hold', handle.name, (traced) => hold(handle, traced)).catch(() => undefined);
  }
  return lock;
}

async function waitFor<Lock>(
  take: () => Promise<Lock | undefined>,
  traced: Partial<Traced> = {},
): Promise<Lock | undefined> {
  try {
    const lock = await take();
    traced.outcome = lock ? 'acquired' : 'busy';
    return lock;
  } catch (error) {
    if (isXRedisError(error, 'LOCK_TIMEOUT')) traced.outcome = 'busy';
    throw error;
  }
}

async function hold(handle: LockHandle, traced: Partial<Traced> = {}): Promise<void> {
  const startedAt = performance.now();
  const loss = await handle.lease.untilEnded();
  traced.heldMs = performance.now() - startedAt;
  traced.outcome = loss ? 'lost' : 'released';
  if (loss) throw loss;
}
