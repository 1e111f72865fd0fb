import { validUntil, Wakeup } from '@x/redis-core';
import { lockError } from '../errors';
import type { LockHandle } from '../handle/handle';
import type { LockSettings } from '../settings';
import type { LockSpec, Ticket } from '../spec';
import type { Waiter } from '../waiter';

/** Asking this often keeps a place in Redis's queue (see queue.lua), and makes up for a lost wake. */
export const POLL_MS = 600;

/** One request to Redis for a lock. */
export interface LockRequest {
  readonly spec: LockSpec;
  readonly settings: LockSettings;
  readonly ticket: Ticket;
  readonly wakeup: Wakeup;
  /** Whom it is for. That can change, so that a process keeps its place when one call gives up. */
  waiter: Waiter<LockHandle> | undefined;
  /** Whether Redis may have a lock or a place in the queue for it. */
  needsRelease: boolean;
}

export interface Grant {
  readonly token: number | undefined;
  /** The lease counts from before the send: the server may have started it at any time since. */
  readonly sentAt: number;
}

export function newRequest(waiter: Waiter<LockHandle>): LockRequest {
  const { spec, settings } = waiter;
  const ticket = spec.newTicket(Math.max(settings.leaseMs, settings.minHoldMs));
  const wakeup = new Wakeup({ keepsProcessAlive: true });
  return { spec, settings, ticket, wakeup, waiter, needsRelease: false };
}

/** Asks Redis until it grants the lock. Gives nothing once the request has no waiter left. */
export async function askUntilGranted(request: LockRequest): Promise<Grant | undefined> {
  const { spec, settings, ticket, wakeup } = request;
  let wasLate = false;
  try {
    while (request.waiter) {
      wakeup.reset();
      const willWait = request.waiter.settings.waitMs > 0;
      const sentAt = performance.now();
      const result = await ticket.acquire(willWait ? wakeup : undefined);
      request.needsRelease ||= willWait || result.granted;
      if (!result.granted) {
        request.waiter?.onRefused();
        await wakeup.sleep(Math.min(result.retryInMs, POLL_MS));
        continue;
      }
      // A grant that has used up half its lease on the way is asked for again, once.
      const usefulUntil = wasLate
        ? validUntil(sentAt, settings.leaseMs)
        : sentAt + settings.leaseMs / 2;
      if (performance.now() < usefulUntil) return { token: result.token, sentAt };
      if (wasLate) throw grantedTooLate(spec, settings);
      wasLate = true;
    }
    return undefined;
  } finally {
    ticket.stopWaiting(wakeup);
  }
}

function grantedTooLate({ name }: LockSpec, { leaseMs }: LockSettings): Error {
  return lockError(
    'LOCK_LOST',
    `The lease of lock "${name}" ended before Redis's answer arrived. Raise leaseMs from ${leaseMs}.`,
    { lock: name },
  );
}
