import { Lease, type LeaseHolder, type LeaseLoss } from '@x/redis-core';
import { type LockLost, lockError } from '../errors';
import type { Gate, Ticket } from '../gates/gate';
import type { Terms } from '../terms';
import type { Claim, Grant } from './claim';
import { Handle, type Hold } from './handle';
import type { Line } from './line';
import type { Site } from './site';
import type { Waiter } from './waiter';

/** Then other processes get a turn. token.lua reserves a token for each pass. */
const MAX_PASSES = 16;
/** Nobody starts work on a lock that Redis has not vouched for within this time. */
const FRESH_MS = 50;

const LOSSES: Record<LeaseLoss, string> = {
  expired: 'its lease ran out. Raise leaseMs if the work, a pause or an outage can last that long',
  revoked: 'Redis no longer has it as ours, after a forceRelease, an eviction or a failover',
};

/** One grant from Redis, which several callers in this process may use one after another. */
export class Holding implements Hold, LeaseHolder {
  readonly #site: Site;
  readonly #line: Line;
  readonly #gate: Gate;
  readonly #terms: Terms;
  readonly #ticket: Ticket;
  readonly #lease: Lease;
  /** Counted from the reply, when the server has surely started the lock. 0 without `minHoldMs`. */
  #keepUntil: number;
  #ttlMs: number;
  #nextToken: number | undefined;
  #passesLeft: number;
  #handle: Handle | undefined;
  #loss: LockLost | undefined;

  constructor(site: Site, line: Line, { gate, terms, ticket, ttlMs }: Claim, grant: Grant) {
    this.#site = site;
    this.#line = line;
    this.#gate = gate;
    this.#terms = terms;
    this.#ticket = ticket;
    this.#ttlMs = ttlMs;
    this.#keepUntil = terms.minHoldMs && performance.now() + terms.minHoldMs;
    this.#nextToken = grant.token;
    this.#passesLeft = gate.mayPassOn && terms.renew && terms.minHoldMs === 0 ? MAX_PASSES : 0;
    this.#lease = new Lease(site.watchdog, this, terms, grant.sentAt);
    site.lifecycle.enter();
    if (gate.capacity === 1) line.holding = this;
  }

  giveTo(waiter: Waiter): void {
    const token = this.#nextToken && this.#nextToken++;
    this.#handle = new Handle(waiter, token, this);
    waiter.grant(this.#handle);
  }

  loss(): LockLost | undefined {
    this.#lease.isHeld();
    return this.#loss;
  }

  async extend(ms: number): Promise<void> {
    // The next caller did not ask for the longer lease.
    this.#passesLeft = 0;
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

  async release(isUnused: boolean): Promise<boolean> {
    const keepUntil = isUnused ? 0 : this.#keepUntil;
    if (this.loss()) {
      // A renewal whose reply never came may be keeping it alive.
      void this.#site.lifecycle.track(this.#site.leave(this.#ticket, this.#ttlMs, keepUntil));
      return false;
    }
    if (this.#passOn()) return true;
    this.#lease.end();
    const wasFreed = await this.#site.leave(this.#ticket, this.#ttlMs, keepUntil);
    // The work ended within the lease. A release that was held up past it finds the lock gone.
    const wasHeld = wasFreed || performance.now() >= this.#lease.expiresAt;
    if (wasHeld) this.#finish();
    else this.onLost('revoked');
    return wasHeld;
  }

  /** `close` has stopped waiting. A lock with no callback to finish is left to run out. */
  interrupt(reason: Error): void {
    if (!this.#handle?.hasCallback) this.#lease.stopRenewing();
    this.#handle?.abort(reason);
  }

  get site(): Site {
    return this.#site;
  }

  renew(ms: number): Promise<boolean> {
    return this.#ticket.renew(ms);
  }

  onLost(loss: LeaseLoss): void {
    const { name } = this.#gate;
    this.#loss = lockError('LOCK_LOST', `Lock "${name}" was lost: ${LOSSES[loss]}.`, {
      lock: name,
    });
    this.#handle?.abort(this.#loss);
    this.#finish();
  }

  #passOn(): boolean {
    if (this.#passesLeft === 0 || performance.now() - this.#lease.confirmedAt > FRESH_MS)
      return false;
    const next = this.#line.takeNextLike(this.#gate, this.#terms);
    if (!next) return false;
    this.#passesLeft--;
    this.giveTo(next);
    return true;
  }

  #finish(): void {
    this.#line.holding = undefined;
    this.#line.vacate(this.#gate);
    this.#site.lifecycle.leave();
  }
}
