import { Fifo, mayHaveWritten } from '@x/redis-core';
import type { LockContext } from '../context';
import { isXRedisError } from '../errors';
import type { LockHandle } from '../handle/handle';
import { releaseInBackground, releaseOrRetry } from '../release';
import { canShareGrant, type LockSettings } from '../settings';
import type { LockSpec } from '../spec';
import type { Waiter } from '../waiter';
import { HeldLock } from './held-lock';
import { type Ask, askUntilGranted, type LockRequest, newRequest, POLL_MS } from './request';

/** Readers all fit, so without this each waiting reader would be a place in Redis's queue. */
const MAX_REQUESTS = 128;

/**
 * This instance's calls for one lock, in order. Redis is asked only for what could be granted beside
 * our own holders, so a mutex has one request in Redis however many calls wait here.
 */
export class WaitQueue {
  readonly #context: LockContext;
  readonly #onEmpty: () => void;
  readonly #requests: LockRequest[] = [];
  /** Made on first need: most locks never have a second caller. */
  #waiting: Fifo<Waiter<LockHandle>> | undefined;
  /** The permits that we hold or are asking for. */
  #permits = 0;
  /** The latest holder of a mutex. */
  #holder: HeldLock | undefined;
  #verifyTimer: NodeJS.Timeout | undefined;

  constructor(context: LockContext, onEmpty: () => void) {
    this.#context = context;
    this.#onEmpty = onEmpty;
  }

  get hasWaiters(): boolean {
    return this.#waiting?.first !== undefined;
  }

  /** Starts it off with a lock that was granted before there was a queue. */
  adopt(holder: HeldLock): void {
    this.#permits += holder.spec.permits;
    if (holder.spec.capacity === 1) this.#holder = holder;
  }

  /** `first` is for a new queue's first waiter, which has asked already. */
  join(waiter: Waiter<LockHandle>, first?: Ask): void {
    waiter.onGiveUp = (): void => this.#withdraw(waiter);
    if (!this.hasWaiters && this.#hasRoomFor(waiter)) return void this.#request(waiter, first);
    this.#waiting ??= new Fifo();
    this.#waiting.add(waiter);
    waiter.startClock();
    this.#verifyTimer ??= setInterval(() => {
      this.verifyHolder();
      this.#waiting?.first?.spec.noteCalls?.(this.#waiting.size);
    }, POLL_MS).unref();
  }

  /** Calls that wait here do not ask Redis, so they would not notice a lock that was removed. */
  verifyHolder(): void {
    if (this.hasWaiters) this.#holder?.verify();
  }

  /** Takes the first waiter out of the queue, if what was granted to another would suit it. */
  takeNextLike(spec: LockSpec, settings: LockSettings): Waiter<LockHandle> | undefined {
    const next = this.#waiting?.first;
    const suits = next?.spec.permits === spec.permits && canShareGrant(next.settings, settings);
    return suits ? this.#waiting?.shift() : undefined;
  }

  /** A request or a held lock has ended. */
  returnPermits(spec: LockSpec): void {
    const free = (): void => {
      this.#permits -= spec.permits;
      this.#advance();
      if (this.#permits > 0) return;
      clearInterval(this.#verifyTimer);
      this.#holder = undefined;
      this.#onEmpty();
    };
    const yieldMs = this.hasWaiters && spec.yieldMs?.();
    if (yieldMs) setTimeout(free, yieldMs);
    else free();
  }

  failAll(error: unknown): void {
    const waiting = this.#waiting;
    // Emptied first, or each waiter that leaves would let the next one go to Redis.
    this.#waiting = undefined;
    for (const waiter of waiting ?? []) waiter.fail(error);
    for (const request of this.#requests) request.waiter?.fail(error);
  }

  #hasRoomFor({ spec }: Waiter<LockHandle>): boolean {
    return this.#permits + spec.permits <= spec.capacity && this.#requests.length < MAX_REQUESTS;
  }

  #advance(): void {
    const waiting = this.#waiting;
    for (let next = waiting?.first; next && this.#hasRoomFor(next); next = waiting?.first) {
      waiting?.shift();
      void this.#request(next);
    }
  }

  #withdraw(waiter: Waiter<LockHandle>): void {
    this.#waiting?.delete(waiter);
    const request = this.#requests.find((each) => each.waiter === waiter);
    if (request) {
      request.waiter = this.takeNextLike(request.spec, request.settings);
      if (!request.waiter) request.wakeup.wake();
    }
    this.#advance();
  }

  async #request(waiter: Waiter<LockHandle>, first?: Ask): Promise<void> {
    const request = newRequest(waiter, first?.ticket);
    const { spec, ticket } = request;
    const context = this.#context;
    this.#permits += spec.permits;
    this.#requests.push(request);
    context.lifecycle.enter();
    try {
      const grant = await askUntilGranted(request, first);
      // A call that does not wait has a queue of its own, which `close` does not know.
      if (!context.lifecycle.isOpen) request.waiter?.fail(context.lifecycle.closedError());
      if (grant && request.waiter) {
        const held = new HeldLock(context, this, request, grant);
        if (spec.capacity === 1) this.#holder = held;
        request.waiter.grant(held.newHandle(request.waiter));
      } else {
        if (request.needsRelease)
          await new Promise((done) =>
            releaseOrRetry(context, { ticket, ttlMs: ticket.ttlMs, keepUntil: 0 }, done),
          );
        this.returnPermits(spec);
      }
    } catch (error) {
      this.#fail(request, error);
    } finally {
      this.#requests.splice(this.#requests.indexOf(request), 1);
      this.#advance();
      context.lifecycle.leave();
    }
  }

  #fail(request: LockRequest, error: unknown): void {
    const { waiter, ticket, spec } = request;
    request.waiter = undefined;
    if (request.needsRelease || mayHaveWritten(error)) {
      void releaseInBackground(this.#context, { ticket, ttlMs: ticket.ttlMs, keepUntil: 0 }, error);
    }
    // The others would fail the same way, one deadline after another, or be told that it is held.
    if (!isXRedisError(error, 'LOCK_LOST')) this.failAll(error);
    waiter?.fail(error);
    this.returnPermits(spec);
  }
}
