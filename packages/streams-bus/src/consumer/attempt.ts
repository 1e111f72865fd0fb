import { isPromiseLike, LazyAbortController, startTimer, type XRedisError } from '@x/redis-core';
import { busError, isXRedisError } from '../errors';
import { ACK, requeue } from '../store/consumer';
import type { HandlerContext, Message } from '../types';
import type { Delivery, SubscriptionContext } from './delivery';
import { afterDecodeFailure, type Outcome, recordOutcome, retryOrDeadLetter } from './outcomes';

export interface AttemptListener {
  /** The attempt no longer counts against `concurrency`. Can be called twice. */
  onHandlerFree(attempt: Attempt): void;
  /** For a recovered message: Redis has its outcome, or its handler has timed out. Called once. */
  onIsolationEnded(): void;
}

const ACKNOWLEDGED: Outcome = { disposition: ACK };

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
export class Attempt {
  readonly delivery: Delivery;
  readonly #context: SubscriptionContext;
  readonly #listener: AttemptListener;
  readonly #controller = new LazyAbortController();
  #state: 'preparing' | 'handling' | 'finished' = 'preparing';
  #hasGivenSignal = false;
  #hasEndedIsolation = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(context: SubscriptionContext, delivery: Delivery, listener: AttemptListener) {
    this.#context = context;
    this.delivery = delivery;
    this.#listener = listener;
  }

  get isFinished(): boolean {
    return this.#state === 'finished';
  }

  giveSignal(): AbortSignal {
    this.#hasGivenSignal = true;
    return this.#controller.signal;
  }

  /** Never rejects. */
  async run(): Promise<void> {
    const { topic, group } = this.#context;
    const { entry, attempts, isolation, lease } = this.delivery;
    if ((entry.onlyGroup ?? group) !== group) return this.#finish(ACKNOWLEDGED);
    // The read has counted a first attempt already, so the usual message costs no extra call.
    if ((attempts > 0 || isolation) && !(await this.#countInRedis()))
      return this.#finish('not-ours');

    let message: Message;
    try {
      const decoded = entry.decodePayload(topic.payloads);
      const payload = isPromiseLike(decoded) ? await decoded : decoded;
      const { id, key, publishedAt } = entry;
      const headers = entry.decodeHeaders();
      message = { id, payload, key, headers, attempt: attempts + 1, publishedAt };
    } catch (cause) {
      return this.#finish(await afterDecodeFailure(this.#context, this.delivery, cause));
    }
    if (!lease.isHeld() || this.#controller.reason)
      return this.#finish({ disposition: requeue(attempts) });

    try {
      await this.#callHandler(message);
    } catch (error) {
      return this.#fail(error);
    }
    // A handler that saw its signal abort may have returned with its work half done.
    const { reason } = this.#controller;
    if (reason && (this.#hasGivenSignal || isXRedisError(reason, 'HANDLER_TIMEOUT')))
      this.#fail(reason);
    else this.#finish(ACKNOWLEDGED);
  }

  /** For a timeout, a lost lease or the deadline of `close`. */
  interrupt(reason: XRedisError): void {
    this.#controller.abort(reason);
    if (this.#state !== 'handling' || reason.code === 'LEASE_LOST') return;
    // Recording an outcome would let the key's next message start while this handler still runs.
    const blocksKey = this.#context.settings.ordered && this.delivery.entry.key !== undefined;
    if (!blocksKey) {
      this.#fail(reason);
    } else if (reason.code === 'HANDLER_TIMEOUT') {
      this.#listener.onHandlerFree(this);
      this.#endIsolation();
    }
  }

  /** False if the entry is no longer this consumer's. */
  #countInRedis(): Promise<boolean> {
    const { pending, entry, attempts, isolation = 'none' } = this.delivery;
    const begin = {
      kind: 'begin',
      attempts: attempts + 1,
      isIsolated: isolation !== 'none',
    } as const;
    return new Promise((resolve) => pending.record(entry.streamId, begin, resolve));
  }

  #callHandler(message: Message): unknown {
    const { topic, handler, settings } = this.#context;
    this.#state = 'handling';
    if (settings.handlerTimeoutMs !== Infinity) {
      this.#timer = startTimer(settings.handlerTimeoutMs, () => this.#timeOut())?.unref();
    }
    const handle = (): Promise<unknown> => handler(message, new Context(this)) as Promise<unknown>;
    return topic.bus.redis.trace('handle', topic.name, handle);
  }

  #timeOut(): void {
    const { topic, group, settings } = this.#context;
    const timeoutMs = settings.handlerTimeoutMs;
    const message = `The handler was still running after ${timeoutMs} ms. Raise handlerTimeoutMs if it needs longer.`;
    const details = { topic: topic.name, group, id: this.delivery.entry.id, timeoutMs };
    this.interrupt(busError('HANDLER_TIMEOUT', message, details));
  }

  #fail(thrown: unknown): void {
    if (this.isFinished) return;
    const { reason } = this.#controller;
    // Closing costs no attempt, also when the handler fails because it publishes on the closing bus.
    const isClosing =
      isXRedisError(reason, 'CLOSED') ||
      (!this.#context.topic.bus.lifecycle.isOpen && isXRedisError(thrown, 'CLOSED'));
    const hasLostLease = isXRedisError(reason, 'LEASE_LOST');
    this.#finish(
      isClosing
        ? { disposition: requeue(this.delivery.attempts) }
        : retryOrDeadLetter(this.#context, this.delivery, reason ?? thrown, hasLostLease),
    );
  }

  #finish(outcome: Outcome | 'not-ours'): void {
    if (this.isFinished) return;
    this.#state = 'finished';
    clearTimeout(this.#timer);
    const onSettled = this.delivery.isolation && ((): void => this.#endIsolation());
    if (outcome === 'not-ours') this.#endIsolation();
    else recordOutcome(this.#context, this.delivery, outcome, onSettled);
    this.#listener.onHandlerFree(this);
  }

  #endIsolation(): void {
    if (!this.delivery.isolation || this.#hasEndedIsolation) return;
    this.#hasEndedIsolation = true;
    this.#listener.onIsolationEnded();
  }
}
