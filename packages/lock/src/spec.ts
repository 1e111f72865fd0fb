import type { Receiver, Wakeup } from '@x/redis-core';

/**
 * What a caller asks for: some permits of one lock. A mutex has one permit, and a writer asks for
 * all the permits of a read-write lock. The code in `acquire/` knows a lock only through this.
 */
export interface LockSpec {
  readonly name: string;
  /** Equal for the calls that wait in one queue. */
  readonly id: string;
  readonly permits: number;
  readonly capacity: number;
  /** `shared` is the read side of a read-write lock. */
  readonly mode: 'exclusive' | 'shared' | 'semaphore';
  /** Whether a holder may hand the lock to the next waiter in this process, without asking Redis. */
  readonly mayHandOff: boolean;
  newTicket(ttlMs: number): Ticket;
  /** Tells Redis how many calls wait in this instance without asking it. */
  noteCalls?(count: number): void;
  /** How long to leave the lock to other processes after a release, where no queue does that. */
  yieldMs?(): number;
}

export const MUTEX = { permits: 1, capacity: 1, mode: 'exclusive', mayHandOff: true } as const;

export type AcquireResult =
  | { readonly granted: true; readonly token: number | undefined }
  | { readonly granted: false; readonly retryInMs: number };

/** One owner's calls to Redis, from its first request to its release. */
export interface Ticket {
  /** How long Redis keeps the lock after a grant. */
  readonly ttlMs: number;
  /** Asks for the lock. With `willWait` a refusal gives it a place in Redis's queue. */
  acquire(willWait: boolean, receiver: Receiver<AcquireResult>): void;
  /** After a refusal: has `wakeup` woken when it should ask again. */
  listen?(wakeup: Wakeup): void;
  stopListening?(wakeup: Wakeup): void;
  /** Makes the lock last at least `ms`. False if it is no longer ours. */
  renew(ms: number): Promise<boolean>;
  /** Gives up the lock after `keepMs`, or the place in the queue. False if it surely was not held. */
  release(keepMs: number, receiver: Receiver<boolean>): void;
}
