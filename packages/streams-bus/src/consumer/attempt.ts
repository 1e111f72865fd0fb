import {
  isPromiseLike,
  LazyAbortController,
  type Lease,
  startTimer,
  type XRedisError,
} from '@x/redis-core';
import { isXRedisError } from '../errors';
import type { Handler, HandlerContext, Message } from '../types';
import {
  countAttempt,
  type Delivery,
  mayStart,
  needsCounting,
  type SubscriptionContext,
} from './delivery';
import {
  ACKNOWLEDGED,
  afterDecodeFailure,
  afterFailure,
  afterSuccess,
  handedBack,
  handlerTimeout,
  type Outcome,
  recordOutcome,
} from './outcomes';

/** What takes up one of a subscription's `concurrency`: an attempt at a message, or at a batch. */
export interface Work {
  /** How many messages it has. */
  readonly size: number;
  readonly isFinished: boolean;
  /** Never rejects. */
  run(): Promise<void>;
  isUnder(lease: Lease): boolean;
  /** For a timeout, a lost lease or the deadline of `close`. */
  interrupt(reason: XRedisError): void;
}

export interface WorkListener {
  /** It no longer counts against `concurrency`. Can be called more than once. */
  onHandlerFree(work: Work): void;
  /** For a recovered message: Redis has its outcome, or its handler has timed out. Called once. */
  onIsolationEnded(): void;
}

/** The handler's second argument. Its getter is an own property, since spreading copies only those. */
class Context implements HandlerContext {
  declare readonly signal: AbortSignal;
  readonly #attempt: Attempt;

  static readonly #SIGNAL: PropertyDescriptor = {
    enumerable: true,
    get(this: Context): AbortSignal {
      return this.#attempt.giveSignal();
    },
  };

  constructor(attempt: Attempt) {
    this.#attempt = attempt;
    Object.defineProperty(this, 'signal', Context.#SIGNAL);
  }
}

/** One delivery: counts it in Redis, decodes it, runs the handler and records the outcome. */
export class Attempt implements Work {
  readonly size: number = 1;
  readonly #delivery: Delivery;
  readonly #handler: Handler;
  readonly #context: SubscriptionContext;
  readonly #listener: WorkListener;
  readonly #controller = new LazyAbortController();
  #state: 'preparing' | 'handling' | 'finished' = 'preparing';
  #hasGivenSignal = false;
  #hasEndedIsolation = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    context: SubscriptionContext,
    handler: Handler,
    delivery: Delivery,
    listener: WorkListener,
  ) {
    this.#handler = handler;
    this.#context = context;
    this.#delivery = delivery;
    this.#listener = listener;
  }

  get isFinished(): boolean {
    return this.#state === 'finished';
  }

  isUnder(lease: Lease): boolean {
    return this.#delivery.lease === lease;
  }

  giveSignal(): AbortSignal {
    this.#hasGivenSignal = true;
    return this.#controller.signal;
  }

  async run(): Promise<void> {
    const { topic, group } = this.#context;
    const delivery = this.#delivery;
    const { entry } = delivery;
    if ((entry.onlyGroup ?? group) !== group) return this.#finish(ACKNOWLEDGED);
    if (needsCounting(delivery) && !(await countAttempt(delivery))) return this.#finish('not-ours');

    let message: Message;
    try {
      const decoded = entry.decodePayload(topic.payloads);
      message = entry.toMessage(
        isPromiseLike(decoded) ? await decoded : decoded,
        delivery.attempts + 1,
      );
    } catch (cause) {
      return this.#finish(await afterDecodeFailure(this.#context, delivery, cause));
    }
    if (!mayStart(delivery) || this.#controller.reason) return this.#finish(handedBack(delivery));

    let result: unknown;
    try {
      result = await this.#callHandler(message);
    } catch (error) {
      return this.#fail(error);
    }
    // A handler that saw its signal abort may have returned with its work half done.
    const { reason } = this.#controller;
    if (reason && (this.#hasGivenSignal || isXRedisError(reason, 'HANDLER_TIMEOUT')))
      this.#fail(reason);
    else this.#finish(afterSuccess(this.#context, delivery, result));
  }

  interrupt(reason: XRedisError): void {
    this.#controller.abort(reason);
    if (this.#state !== 'handling' || reason.code === 'LEASE_LOST') return;
    // Recording an outcome would let the key's next message start while this handler still runs.
    const blocksKey = this.#context.settings.ordered && this.#delivery.entry.key !== undefined;
    if (!blocksKey) {
      this.#fail(reason);
    } else if (reason.code === 'HANDLER_TIMEOUT') {
      this.#listener.onHandlerFree(this);
      this.#endIsolation();
    }
  }

  #callHandler(message: Message): unknown {
    const { topic, settings } = this.#context;
    const handler = this.#handler;
    this.#state = 'handling';
    if (settings.handlerTimeoutMs !== Infinity) {
      const timeOut = (): void => this.interrupt(handlerTimeout(this.#context, message.id));
      this.#timer = startTimer(settings.handlerTimeoutMs, timeOut)?.unref();
    }
    const handle = (): Promise<unknown> => handler(message, new Context(this)) as Promise<unknown>;
    return topic.bus.redis.trace('handle', topic.name, handle, () => [message.headers]);
  }

  #fail(thrown: unknown): void {
    if (this.isFinished) return;
    this.#finish(afterFailure(this.#context, this.#delivery, this.#controller.reason, thrown));
  }

  #finish(outcome: Outcome | 'not-ours'): void {
    if (this.isFinished) return;
    this.#state = 'finished';
    clearTimeout(this.#timer);
    const onSettled = this.#delivery.isolation && ((): void => this.#endIsolation());
    if (outcome === 'not-ours') this.#endIsolation();
    else recordOutcome(this.#context, this.#delivery, outcome, onSettled);
    this.#listener.onHandlerFree(this);
  }

  #endIsolation(): void {
    if (!this.#delivery.isolation || this.#hasEndedIsolation) return;
    this.#hasEndedIsolation = true;
    this.#listener.onIsolationEnded();
  }
}
