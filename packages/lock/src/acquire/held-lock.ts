import { Lease, type LeaseHolder, type LeaseLoss } from '@x/redis-core';
import type { LockContext } from '../context';
import { type LockLost, lockError } from '../errors';
import { type LockCall, LockHandle, type SharedLease } from '../handle/handle';
import { releaseOrRetry } from '../release';
import type { LockSettings } from '../settings';
import type { LockSpec, Ticket } from '../spec';
import type { Waiter } from '../waiter';
import type { Grant, LockRequest } from './request';

/** After this many, other processes get a turn. token.lua reserves a token for each. */
const MAX_HAND_OFFS = 32;
/** A lock is handed off only if Redis has confirmed it within this time. */
const FRESH_MS = 50;

const LOSSES: Record<LeaseLoss, string> = {
  expired: 'its lease ran out. Raise leaseMs if the work, a pause or an outage can last that long',
  revoked: 'Redis no longer has it as ours, after a forceRelease, an eviction or a failover',
};

/** What a held lock needs of the queue that it came from. */
export interface Queue {
  readonly hasWaiters: boolean;
  takeNextLike(spec: LockSpec, settings: LockSettings): Waiter<LockHandle> | undefined;
  returnPermits(spec: LockSpec): void;
}

/** A lock that Redis has granted. Several callers in this process may use it, one after another. */
export class HeldLock implements SharedLease, LeaseHolder {
  readonly context: LockContext;
  readonly spec: LockSpec;
  readonly #queue: Queue;
  readonly #settings: LockSettings;
  readonly #ticket: Ticket;
  readonly #lease: Lease;
  /** Counted from the reply, when the server has surely started the lock. 0 without `minHoldMs`. */
  #keepUntil: number;
  #ttlMs: number;
  #nextToken: number | undefined;
  #handOffsLeft: number;
  #handle: LockHandle | undefined;
  #loss: LockLost | undefined;
  /** A fixed lease may be left to run out on purpose. Only a release shows that it was still in use. */
  #unreportedLoss: LockLost | undefined;
  #onEnded: ((loss: LockLost | undefined) => void) | undefined;

  constructor(
    context: LockContext,
    queue: Queue,
    { spec, settings, ticket }: Pick<LockRequest, 'spec' | 'settings' | 'ticket'>,
    grant: Grant,
  ) {
    this.context = context;
    this.#queue = queue;
    this.spec = spec;
    this.#settings = settings;
    this.#ticket = ticket;
    this.#ttlMs = ticket.ttlMs;
    this.#keepUntil = settings.minHoldMs && performance.now() + settings.minHoldMs;
    this.#nextToken = grant.token;
    const mayHandOff = spec.mayHandOff && settings.renew && settings.minHoldMs === 0;
    this.#handOffsLeft = mayHandOff ? MAX_HAND_OFFS : 0;
    this.#lease = new Lease(context.watchdog, this, settings, grant.sentAt);
    context.lifecycle.enter();
  }

  newHandle(call: LockCall): LockHandle {
    const token = this.#nextToken && this.#nextToken++;
    this.#handle = new LockHandle(call, token, this);
    return this.#handle;
  }

  loss(): LockLost | undefined {
    this.#lease.isHeld();
    return this.#loss;
  }

  async extend(ms: number): Promise<void> {
    // The next caller did not ask for the longer lease.
    this.#handOffsLeft = 0;
    this.#ttlMs = Math.max(this.#ttlMs, ms);
    await this.#lease.extend(ms);
  }

  keepFor(ms: number): void {
    this.#keepUntil = Math.max(this.#keepUntil, performance.now() + ms);
  }

  /** Asks Redis whether the lock is still ours, without making it last longer. */
  verify(): void {
    // A failure is for the renewals to report.
    this.#lease.extend(1).catch(() => undefined);
  }

  release(isUnused: boolean, answer: (wasHeld: boolean) => void): void {
    const { context } = this;
    const release = {
      ticket: this.#ticket,
      ttlMs: this.#ttlMs,
      keepUntil: isUnused ? 0 : this.#keepUntil,
    };
    if (this.loss()) {
      if (this.#unreportedLoss) context.report(this.#unreportedLoss);
      // A renewal whose reply never came may be keeping it alive.
      context.lifecycle.enter();
      releaseOrRetry(context, release, () => context.lifecycle.leave());
      answer(false);
    } else if (this.#handOff()) {
      answer(true);
    } else {
      this.#lease.end();
      releaseOrRetry(context, release, (wasFreed) => {
        // The work ended within the lease. A release that was held up past it finds the lock gone.
        const wasHeld = wasFreed || performance.now() >= this.#lease.expiresAt;
        if (wasHeld) this.#end();
        else this.onLost('revoked');
        answer(wasHeld);
      });
    }
  }

  untilEnded(): Promise<LockLost | undefined> {
    if (this.#loss) return Promise.resolve(this.#loss);
    return new Promise((resolve) => {
      this.#onEnded = resolve;
    });
  }

  /** `close` has stopped waiting. A lock with no callback to finish is left to run out. */
  interrupt(reason: Error): void {
    if (!this.#handle?.hasCallback) this.#lease.stopRenewing();
    this.#handle?.abort(reason);
  }

  renew(ms: number): Promise<boolean> {
    return this.#ticket.renew(ms);
  }

  onLost(loss: LeaseLoss): void {
    const { name } = this.spec;
    this.#loss = lockError('LOCK_LOST', `Lock "${name}" was lost: ${LOSSES[loss]}.`, {
      lock: name,
    });
    this.#handle?.abort(this.#loss);
    const mayBeIntended = loss === 'expired' && !this.#settings.renew && !this.#handle?.hasCallback;
    if (mayBeIntended) this.#unreportedLoss = this.#loss;
    else this.context.report(this.#loss);
    this.#end();
  }

  #handOff(): boolean {
    const isFresh =
      this.#queue.hasWaiters && performance.now() - this.#lease.confirmedAt <= FRESH_MS;
    if (!isFresh || this.#handOffsLeft === 0) return false;
    const next = this.#queue.takeNextLike(this.spec, this.#settings);
    if (!next) return false;
    this.#handOffsLeft--;
    this.#onEnded?.(undefined);
    next.grant(this.newHandle(next));
    return true;
  }

  #end(): void {
    this.#onEnded?.(this.#loss);
    this.#queue.returnPermits(this.spec);
    this.context.lifecycle.leave();
  }
}
