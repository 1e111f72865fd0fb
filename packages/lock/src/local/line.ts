import { isXRedisError } from '../errors';
import type { Gate } from '../gates/gate';
import { holdAlike, type Terms } from '../terms';
import { Claim } from './claim';
import { Fifo } from './fifo';
import { Holding } from './holding';
import type { Site } from './site';
import type { Waiter } from './waiter';

/** Readers all fit, so without this each waiting reader would be a place in Redis's queue. */
const MAX_CLAIMS = 128;
const MAY_HAVE_WRITTEN = ['NOT_DURABLE', 'OUTCOME_UNKNOWN'] as const;

/**
 * This instance's calls for one lock, in order. Redis is asked only for what could be granted beside
 * our own holders, so a mutex has one request in Redis however many calls wait here.
 */
export class Line {
  readonly #site: Site;
  readonly #onEmpty: () => void;
  readonly #claims: Claim[] = [];
  /** Made on first need: most locks never have a second caller. */
  #waiting: Fifo<Waiter> | undefined;
  /** The permits that we hold or are asking for. */
  #taken = 0;
  #verifier: NodeJS.Timeout | undefined;
  holding: Holding | undefined;

  constructor(site: Site, onEmpty: () => void) {
    this.#site = site;
    this.#onEmpty = onEmpty;
  }

  join(waiter: Waiter): void {
    waiter.onGiveUp = (): void => this.#withdraw(waiter);
    if (!this.#waiting?.first && this.#hasRoomFor(waiter)) return void this.#claim(waiter);
    this.#waiting ??= new Fifo();
    this.#waiting.add(waiter);
    waiter.startClock();
    this.#verifier ??= setInterval(
      () => this.#waiting?.first && this.holding?.verify(),
      600,
    ).unref();
  }

  /** Takes the first waiter out of the line, if what was granted to another would suit it. */
  takeNextLike(gate: Gate, terms: Terms): Waiter | undefined {
    const next = this.#waiting?.first;
    if (next?.gate.permits !== gate.permits || !holdAlike(next.terms, terms)) return undefined;
    this.#waiting?.delete(next);
    return next;
  }

  /** A claim or a holding of ours has ended. */
  vacate(gate: Gate): void {
    const pauseMs = this.#waiting?.first && gate.courtesyMs?.();
    if (pauseMs) setTimeout(() => this.#giveBack(gate.permits), pauseMs);
    else this.#giveBack(gate.permits);
  }

  failAll(error: unknown): void {
    const waiting = this.#waiting;
    // Or each one that leaves would let the next go to Redis.
    this.#waiting = undefined;
    for (let waiter = waiting?.first; waiter; waiter = waiting?.first) {
      waiting?.delete(waiter);
      waiter.fail(error);
    }
    for (const claim of this.#claims) claim.waiter?.fail(error);
  }

  #hasRoomFor({ gate }: Waiter): boolean {
    return this.#taken + gate.permits <= gate.capacity && this.#claims.length < MAX_CLAIMS;
  }

  #giveBack(permits: number): void {
    this.#taken -= permits;
    this.#advance();
    if (this.#taken > 0) return;
    clearInterval(this.#verifier);
    this.#onEmpty();
  }

  #advance(): void {
    const waiting = this.#waiting;
    for (let next = waiting?.first; next && this.#hasRoomFor(next); next = waiting?.first) {
      waiting?.delete(next);
      void this.#claim(next);
    }
  }

  #withdraw(waiter: Waiter): void {
    this.#waiting?.delete(waiter);
    const claim = this.#claims.find((each) => each.waiter === waiter);
    if (claim) {
      claim.waiter = this.takeNextLike(claim.gate, claim.terms);
      if (!claim.waiter) claim.wake();
    }
    this.#advance();
  }

  async #claim(waiter: Waiter): Promise<void> {
    const claim = new Claim(waiter);
    const { lifecycle } = this.#site;
    this.#taken += claim.gate.permits;
    this.#claims.push(claim);
    lifecycle.enter();
    try {
      const grant = await claim.pursue();
      // `close` does not know the line of a call that would not wait.
      if (!lifecycle.isOpen) claim.waiter?.fail(lifecycle.closedError());
      if (grant && claim.waiter) {
        new Holding(this.#site, this, claim, grant).giveTo(claim.waiter);
      } else {
        if (claim.hasLeftTraces) await this.#site.leave(claim.ticket, claim.ttlMs, 0);
        this.vacate(claim.gate);
      }
    } catch (error) {
      this.#fail(claim, error);
    } finally {
      this.#claims.splice(this.#claims.indexOf(claim), 1);
      this.#advance();
      lifecycle.leave();
    }
  }

  #fail(claim: Claim, error: unknown): void {
    const { waiter, ticket, ttlMs, gate } = claim;
    claim.waiter = undefined;
    if (claim.hasLeftTraces || MAY_HAVE_WRITTEN.some((code) => isXRedisError(error, code))) {
      void this.#site.sweep(ticket, ttlMs, 0);
    }
    // The others would fail the same way, one deadline after another, or be told that it is held.
    if (!isXRedisError(error, 'LOCK_LOST')) this.failAll(error);
    waiter?.fail(error);
    this.vacate(gate);
  }
}
