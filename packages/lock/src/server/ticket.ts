import type { KeyedWakeups, Wakeup } from '@x/redis-core';
import { lockError } from '../errors';
import type { AcquireResult, LockSpec, Ticket } from '../spec';
import type { Owners } from './owners';
import type { LockScripts } from './scripts';

/** Tells a waiter, by its owner id, when to ask again. */
export type OwnerWakeups = Pick<KeyedWakeups, 'add' | 'listen' | 'delete'>;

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
}

/** A lock that is on one server. */
export interface ServerLockSpec extends LockSpec {
  readonly location: LockLocation;
}

export function serverLockSpec(
  shape: Omit<LockSpec, 'newTicket'>,
  location: LockLocation,
): ServerLockSpec {
  const { name, id, permits, capacity, nesting, mayHandOff } = shape;
  return { name, id, permits, capacity, nesting, mayHandOff, location, newTicket };
}

function newTicket(this: ServerLockSpec, ttlMs: number): Ticket {
  return new ServerTicket(this, this.location.owners.next(this.permits), ttlMs);
}

export class ServerTicket implements Ticket {
  readonly ttlMs: number;
  readonly #spec: ServerLockSpec;
  readonly #owner: string;

  constructor(spec: ServerLockSpec, owner: string, ttlMs: number) {
    this.#spec = spec;
    this.#owner = owner;
    this.ttlMs = ttlMs;
  }

  async acquire(wakeup: Wakeup | undefined): Promise<AcquireResult> {
    const { scripts, keys, args, wakeups } = this.#spec.location;
    if (wakeup) wakeups?.add(this.#owner, wakeup);
    const willWait = wakeup ? '1' : '0';
    const { reply } = await scripts.acquire(keys, [
      this.#owner,
      String(this.ttlMs),
      willWait,
      ...args,
    ]);
    if (reply[0] === 'granted') return { granted: true, token: reply[1] };
    if (reply[0] === 'otherTotal') throw permitsMismatch(this.#spec, reply[1]);
    if (wakeup) wakeups?.listen();
    return { granted: false, retryInMs: reply[1] };
  }

  stopWaiting(wakeup: Wakeup): void {
    this.#spec.location.wakeups?.delete(this.#owner, wakeup);
  }

  async renew(ms: number): Promise<boolean> {
    const { scripts, keys } = this.#spec.location;
    const { reply } = await scripts.renew(keys.slice(0, 1), [this.#owner, String(ms)]);
    return reply[0] === 'renewed';
  }

  async release(keepMs: number): Promise<boolean> {
    const { scripts, releaseKeys, args } = this.#spec.location;
    const { reply, resent } = await scripts.release(releaseKeys, [
      this.#owner,
      String(keepMs),
      ...args,
    ]);
    // A resend finds the lock gone because the first attempt freed it.
    return reply[0] === 'released' || resent;
  }
}

function permitsMismatch({ name, capacity }: LockSpec, actual: number): Error {
  return lockError(
    'PERMITS_MISMATCH',
    `Semaphore "${name}" is in use with ${actual} permits, not ${capacity}. Give every user the same total, or change it while nobody holds a permit.`,
    { lock: name, expected: capacity, actual },
  );
}
