import { forward, promiseOf, type Receiver } from '@x/redis-core';
import type { LockContext } from '../context';
import type { LockHandle } from '../handle/handle';
import type { LockSettings } from '../settings';
import type { AcquireResult, LockSpec, Ticket } from '../spec';
import { type Operation, Waiter } from '../waiter';
import { HeldLock, type Queue } from './held-lock';
import { isPrompt, newTicket } from './request';
import { WaitQueue } from './wait-queue';

interface Context extends LockContext {
  /** Nothing of this instance holds or wants that lock any more. */
  onUnused(spec: LockSpec, settings: LockSettings): void;
}

/**
 * A call for a lock that nothing else in this instance holds or wants. Usually Redis grants it, and
 * that is all. A refusal, a failure or a second caller turns it into a waiter in a queue.
 */
export class FirstAttempt implements Receiver<AcquireResult>, Queue {
  readonly operation: Operation;
  readonly spec: LockSpec;
  readonly settings: LockSettings;
  readonly ticket: Ticket;
  readonly #context: Context;
  readonly #caller: Receiver<LockHandle | undefined>;
  readonly #sentAt = performance.now();
  #held: HeldLock | undefined;
  #queue: WaitQueue | undefined;
  /** Takes Redis's answer, once the queue has taken over. */
  #request: Receiver<AcquireResult> | undefined;

  constructor(
    context: Context,
    operation: Operation,
    spec: LockSpec,
    settings: LockSettings,
    caller: Receiver<LockHandle | undefined>,
  ) {
    this.#context = context;
    this.operation = operation;
    this.spec = spec;
    this.settings = settings;
    this.#caller = caller;
    this.ticket = newTicket(spec, settings);
  }

  send(): void {
    this.#context.lifecycle.enter();
    this.ticket.acquire(this.settings.waitMs > 0, this);
  }

  resolve(result: AcquireResult): void {
    const { lifecycle } = this.#context;
    const sentAt = this.#sentAt;
    if (result.granted && !this.#queue && lifecycle.isOpen && isPrompt(sentAt, this.settings)) {
      this.#held = new HeldLock(this.#context, this, this, { token: result.token, sentAt });
      this.#caller.resolve(this.#held.newHandle(this));
    } else {
      this.toQueue();
      this.#request?.resolve(result);
    }
    lifecycle.leave();
  }

  reject(error: unknown): void {
    this.toQueue();
    this.#request?.reject(error);
    this.#context.lifecycle.leave();
  }

  toQueue(): WaitQueue {
    if (this.#queue) return this.#queue;
    const { operation, spec, settings, ticket } = this;
    const [context, sentAt] = [this.#context, this.#sentAt];
    this.#queue = new WaitQueue(context, () => context.onUnused(spec, settings));
    if (this.#held) {
      this.#queue.adopt(this.#held);
      return this.#queue;
    }
    const deadline = sentAt + settings.waitMs;
    const waiter = new Waiter<LockHandle>(context, operation, spec, settings, deadline);
    forward(waiter.result, this.#caller);
    const answer = promiseOf<AcquireResult>((receiver) => {
      this.#request = receiver;
    });
    this.#queue.join(waiter, { ticket, sentAt, answer });
    return this.#queue;
  }

  get hasWaiters(): boolean {
    return this.#queue?.hasWaiters ?? false;
  }

  takeNextLike(spec: LockSpec, settings: LockSettings): Waiter<LockHandle> | undefined {
    return this.#queue?.takeNextLike(spec, settings);
  }

  returnPermits(spec: LockSpec): void {
    if (this.#queue) this.#queue.returnPermits(spec);
    else this.#context.onUnused(spec, this.settings);
  }
}
