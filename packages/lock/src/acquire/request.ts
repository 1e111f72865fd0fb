import { promiseOf, validUntil, Wakeup } from '@x/redis-core';
import { lockError } from '../errors';
import type { LockHandle } from '../handle/handle';
import type { LockSettings } from '../settings';
import type { AcquireResult, LockSpec, Ticket } from '../spec';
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

/** One question to Redis. */
export interface Ask {
  readonly ticket: Ticket;
  readonly sentAt: number;
  readonly answer: Promise<AcquireResult>;
}

export function newTicket(spec: LockSpec, { leaseMs, minHoldMs }: LockSettings): Ticket {
  return spec.newTicket(Math.max(leaseMs, minHoldMs));
}

export function newRequest(waiter: Waiter<LockHandle>, ticket?: Ticket): LockRequest {
  const { spec, settings } = waiter;
  ticket ??= newTicket(spec, settings);
  const wakeup = new Wakeup({ keepsProcessAlive: true });
  return { spec, settings, ticket, wakeup, waiter, needsRelease: false };
}

/** False for a grant that has used up half its lease on the way. It is asked for again, once. */
export function isPrompt(sentAt: number, { leaseMs }: LockSettings): boolean {
  return performance.now() < sentAt + leaseMs / 2;
}

/**
 * Asks Redis until it grants the lock, starting with `first` if that is on its way. Gives nothing once
 * the request has no waiter left.
 *
 * A release only keeps the lock free for the next waiter, who then asks. A grant that needed no answer
 * would either hold everyone up for a lease if the waiter is frozen, or be too short for its work.
 */
export async function askUntilGranted(
  request: LockRequest,
  first: Ask | undefined,
): Promise<Grant | undefined> {
  const { spec, settings, ticket, wakeup } = request;
  let wasLate = false;
  try {
    for (let ask = first; request.waiter; ask = undefined) {
      wakeup.reset();
      const willWait = request.waiter.settings.waitMs > 0;
      const sentAt = ask?.sentAt ?? performance.now();
      const result = await (ask?.answer ??
        promiseOf<AcquireResult>((receiver) => ticket.acquire(willWait, receiver)));
      request.needsRelease ||= willWait || result.granted;
      if (!result.granted) {
        if (willWait) ticket.listen?.(wakeup);
        request.waiter?.onRefused();
        await wakeup.sleep(Math.min(result.retryInMs, POLL_MS));
        continue;
      }
      const isUseful = wasLate
        ? performance.now() < validUntil(sentAt, settings.leaseMs)
        : isPrompt(sentAt, settings);
      if (isUseful) return { token: result.token, sentAt };
      if (wasLate) throw grantedTooLate(spec, settings);
      wasLate = true;
    }
    return undefined;
  } finally {
    ticket.stopListening?.(wakeup);
  }
}

function grantedTooLate({ name }: LockSpec, { leaseMs }: LockSettings): Error {
  return lockError(
    'LOCK_LOST',
    `The lease of lock "${name}" ended before Redis's answer arrived. Raise leaseMs from ${leaseMs}.`,
    { lock: name },
  );
}
