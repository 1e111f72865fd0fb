import { detached, type KeyedWakeups, type Wakeup } from '@x/redis-core';
import { lockError } from '../errors';
import type { AcquireResult, LockSpec, Ticket } from '../spec';
import { GRANT_TIME_KEPT_MS, type KeepGrantTime } from './grant-time';
import type { Owners } from './owners';
import { RETAKE_MS, type Retakes } from './retakes';
import type { LockScripts } from './scripts';

export const NO_RETAKE: readonly string[] = ['0'];
const RETAKE: readonly string[] = ['1'];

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
  /** Only for a queued mutex, whose `args` are then {@link NO_RETAKE} or {@link RETAKE}. */
  readonly retakes?: Retakes | undefined;
  /** Only for a mutex whose last key is its token counter. */
  readonly keepGrantTime?: KeepGrantTime | undefined;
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
  return { name, id, permits, capacity, mode, mayHandOff, location, newTicket };
}

function newTicket(this: ServerLockSpec, ttlMs: number): Ticket {
  return new ServerTicket(this, this.location.owners.next(this.permits), ttlMs);
}

export class ServerTicket implements Ticket {
  readonly ttlMs: number;
  readonly #spec: ServerLockSpec;
  readonly #owner: string;
  #hasAsked = false;
  /** Whether it asked right after this process's last release, and so the next probably will. */
  #isPrompt = false;
  #retakeUntil = 0;
  /** Until when Redis can tell the time of the grant. */
  #grantKnownUntil = Infinity;
  #grantTimer: NodeJS.Timeout | undefined;

  constructor(spec: ServerLockSpec, owner: string, ttlMs: number) {
    this.#spec = spec;
    this.#owner = owner;
    this.ttlMs = ttlMs;
  }

  acquire(wakeup: Wakeup | undefined): Promise<AcquireResult> {
    const { scripts, keys, args, wakeups, retakes } = this.#spec.location;
    if (wakeup) wakeups?.add(this.#owner, wakeup);
    const retake = wakeup && !this.#hasAsked ? retakes?.take(this.#spec.id) : undefined;
    this.#hasAsked = true;
    this.#isPrompt ||= retake !== undefined;
    const request = [this.#owner, String(this.ttlMs), wakeup ? '1' : '0'];
    return scripts
      .acquire(keys, request.concat(retake?.until ? RETAKE : args))
      .then(({ reply }) => {
        if (reply[0] === 'granted') {
          if (this.#isPrompt) this.#retakeUntil = retake?.until || performance.now() + RETAKE_MS;
          if (this.#spec.location.keepGrantTime) this.#noteGrant();
          return { granted: true, token: reply[1] };
        }
        if (reply[0] === 'otherTotal') throw permitsMismatch(this.#spec, reply[1]);
        if (wakeup) wakeups?.listen();
        return { granted: false, retryInMs: reply[1] };
      });
  }

  stopWaiting(wakeup: Wakeup): void {
    this.#spec.location.wakeups?.delete(this.#owner, wakeup);
  }

  async renew(ms: number): Promise<boolean> {
    const { scripts, keys } = this.#spec.location;
    const { reply } = await scripts.renew(keys.slice(0, 1), [this.#owner, String(ms)]);
    if (reply[0] === 'renewed') this.#keepGrantTime(ms);
    return reply[0] === 'renewed';
  }

  release(keepMs: number): Promise<boolean> {
    const { scripts, releaseKeys, args, retakes } = this.#spec.location;
    clearTimeout(this.#grantTimer);
    const mayRetake = this.#isPrompt && keepMs === 0 && performance.now() < this.#retakeUntil;
    const request = [this.#owner, String(keepMs)].concat(mayRetake ? RETAKE : args);
    return scripts.release(releaseKeys, request).then(({ reply, resent }) => {
      if (reply[0] === 'releasedToWaiters') {
        retakes?.offer(this.#spec.id, mayRetake ? this.#retakeUntil : 0, () => this.release(0));
      }
      // A resend finds the lock gone because the first attempt freed it.
      return reply[0] !== 'notHeld' || resent;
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
