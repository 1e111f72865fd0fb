import { detached, type KeyedWakeups, type Receiver, type Wakeup } from '@x/redis-core';
import { lockError } from '../errors';
import type { AcquireResult, LockSpec, Ticket } from '../spec';
import { GRANT_TIME_KEPT_MS, type KeepGrantTime } from './grant-time';
import type { Owners } from './owners';
import type { LockScripts } from './scripts';
import type { NoteCalls } from './waiting-calls';

/** Tells a waiter, by its owner id, when to ask again. */
export type OwnerWakeups = Pick<KeyedWakeups, 'add' | 'listen' | 'delete' | 'missed'>;

/** Where one lock is in Redis, and how to call its scripts. */
export interface LockLocation {
  readonly owners: Owners;
  readonly scripts: LockScripts;
  /** The lock's own key is first. */
  readonly keys: readonly string[];
  readonly releaseKeys: readonly string[];
  /** Ends the arguments of `acquire` and `release`. */
  readonly args: readonly string[];
  readonly wakeups?: OwnerWakeups;
  /** Only for a mutex whose last key is its token counter. */
  readonly keepGrantTime?: KeepGrantTime | undefined;
  /** Only for a mutex that has a queue. */
  readonly noteCalls?: NoteCalls | undefined;
}

/** A lock that is on one server. */
export interface ServerLockSpec extends LockSpec {
  readonly location: LockLocation;
}

export function serverLockSpec(
  shape: Omit<LockSpec, 'newTicket'>,
  location: LockLocation,
): ServerLockSpec {
  const { name, id, permits, capacity, mode, mayHandOff } = shape;
  return { name, id, permits, capacity, mode, mayHandOff, location, newTicket, noteCalls };
}

function newTicket(this: ServerLockSpec, ttlMs: number): Ticket {
  return new ServerTicket(this, this.location.owners.next(this.permits), ttlMs);
}

function noteCalls(this: ServerLockSpec, count: number): void {
  this.location.noteCalls?.(this.id, count);
}

export class ServerTicket implements Ticket {
  readonly ttlMs: number;
  readonly #spec: ServerLockSpec;
  readonly #owner: string;
  #isListening = false;
  readonly #missedBefore: number | undefined;
  /** Until when Redis can tell the time of the grant. */
  #grantKnownUntil = Infinity;
  #grantTimer: NodeJS.Timeout | undefined;

  constructor(spec: ServerLockSpec, owner: string, ttlMs: number) {
    this.#spec = spec;
    this.#owner = owner;
    this.ttlMs = ttlMs;
    this.#missedBefore = spec.location.wakeups?.missed;
  }

  acquire(willWait: boolean, receiver: Receiver<AcquireResult>): void {
    const { scripts, keys, args, keepGrantTime } = this.#spec.location;
    scripts.acquire(keys, [this.#owner, String(this.ttlMs), willWait ? '1' : '0', ...args], {
      resolve: ({ reply }) => {
        if (reply[0] === 'granted') {
          if (keepGrantTime) this.#noteGrant();
          receiver.resolve({ granted: true, token: reply[1] });
        } else if (reply[0] === 'held') receiver.resolve({ granted: false, retryInMs: reply[1] });
        else receiver.reject(permitsMismatch(this.#spec, reply[1]));
      },
      reject: (error) => receiver.reject(error),
    });
  }

  listen(wakeup: Wakeup): void {
    const { wakeups } = this.#spec.location;
    if (!this.#isListening && wakeups?.missed !== this.#missedBefore) wakeup.wake();
    this.#isListening = true;
    wakeups?.add(this.#owner, wakeup);
    wakeups?.listen();
  }

  stopListening(wakeup: Wakeup): void {
    this.#spec.location.wakeups?.delete(this.#owner, wakeup);
  }

  async renew(ms: number): Promise<boolean> {
    const { scripts, keys } = this.#spec.location;
    const { reply } = await scripts.renew(keys.slice(0, 1), [this.#owner, String(ms)]);
    if (reply[0] === 'renewed') this.#keepGrantTime(ms);
    return reply[0] === 'renewed';
  }

  release(keepMs: number, receiver: Receiver<boolean>): void {
    const { scripts, releaseKeys, args } = this.#spec.location;
    if (this.#grantTimer) clearTimeout(this.#grantTimer);
    // Where one has had to wait, others probably do now.
    const script = keepMs === 0 && !this.#isListening ? scripts.free : scripts.release;
    script(releaseKeys, [this.#owner, String(keepMs), ...args], {
      // A resend finds the lock gone because the first attempt freed it.
      resolve: ({ reply, resent }) => receiver.resolve(reply[0] !== 'notHeld' || resent),
      reject: (error) => receiver.reject(error),
    });
  }

  #noteGrant(): void {
    this.#grantKnownUntil = performance.now() + GRANT_TIME_KEPT_MS;
    if (this.ttlMs <= GRANT_TIME_KEPT_MS) return;
    // Its first renewal would come too late, if it has any.
    const keep = (): void => this.#keepGrantTime(this.ttlMs);
    this.#grantTimer ??= detached(() => setTimeout(keep, GRANT_TIME_KEPT_MS).unref());
  }

  #keepGrantTime(forMs: number): void {
    const until = performance.now() + forMs;
    if (until <= this.#grantKnownUntil) return;
    this.#grantKnownUntil = until + GRANT_TIME_KEPT_MS;
    const { keepGrantTime, keys } = this.#spec.location;
    keepGrantTime?.(keys.at(-1) as string, forMs);
  }
}

function permitsMismatch({ name, capacity }: LockSpec, actual: number): Error {
  return lockError(
    'PERMITS_MISMATCH',
    `Semaphore "${name}" is in use with ${actual} permits, not ${capacity}. Give every user the same total, or change it while nobody holds a permit.`,
    { lock: name, expected: capacity, actual },
  );
}
