import { isPromiseLike, startTimer, type XRedisError } from '@x/redis-core';
import { busError, isXRedisError } from '../errors';
import type { HandlerContext, Message } from '../types';
import { ACK, type Consumer, type Delivery, handBack } from './delivery';
import { afterFailure, type Conclusion, deadLetter, describe, retryLater } from './failure';

export interface AttemptHooks {
  /** Another handler may take its place. Can be called twice. */
  onVacated(attempt: Attempt): void;
  /** Redis has its verdict, or it has timed out. Can be called twice. */
  onPassed(attempt: Attempt): void;
}

/** A signal costs more than all the rest of a delivery, so it is made only if the handler looks. */
class Context implements HandlerContext {
  #controller: AbortController | undefined;
  #reason: XRedisError | undefined;

  declare readonly signal: AbortSignal;

  static readonly #SIGNAL: PropertyDescriptor = {
    enumerable: true,
    get(this: Context): AbortSignal {
      this.#controller ??= new AbortController();
      if (this.#reason) this.#controller.abort(this.#reason);
      return this.#controller.signal;
    },
  };

  constructor() {
    // Spreading copies only own properties, so a getter of the class would be left out.
    Object.defineProperty(this, 'signal', Context.#SIGNAL);
  }

  static abort(context: Context, reason: XRedisError): void {
    context.#reason ??= reason;
    context.#controller?.abort(reason);
  }

  static wasHeard(context: Context): boolean {
    return context.#controller?.signal.aborted ?? false;
  }
}

/** One delivery, from its count in Redis through the handler to a verdict. */
export class Attempt {
  readonly delivery: Delivery;
  readonly #consumer: Consumer;
  readonly #hooks: AttemptHooks;
  readonly #context = new Context();
  #state: 'preparing' | 'handling' | 'concluded' = 'preparing';
  #interruption: XRedisError | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(consumer: Consumer, delivery: Delivery, hooks: AttemptHooks) {
    this.#consumer = consumer;
    this.delivery = delivery;
    this.#hooks = hooks;
  }

  /** Never rejects. */
  async run(): Promise<void> {
    const { delivery } = this;
    const { topic, group } = this.#consumer;
    const { entry, attempts, isRecovered } = delivery;
    if ((entry.onlyGroup ?? group) !== group) return this.#conclude({ verdict: ACK });
    // The read has counted a first attempt already, so the usual message costs no extra call.
    if ((attempts > 0 || isRecovered) && !(await this.#count())) return this.#conclude(undefined);

    let message: Message;
    try {
      const decoded = entry.decodePayload(topic.payloads);
      const payload = isPromiseLike(decoded) ? await decoded : decoded;
      const { id, key, publishedAt } = entry;
      const headers = entry.decodeHeaders();
      message = { id, payload, key, headers, attempt: attempts + 1, publishedAt };
    } catch (cause) {
      const error = new Error(`The entry cannot be decoded: ${describe(cause)}`, { cause });
      // A newer consumer may accept what this one's schema refuses, and the key must wait for that.
      const { ordered, maxAttempts } = this.#consumer.terms;
      const mustWait =
        ordered && maxAttempts === Infinity && (await entry.isDecodable(topic.codec));
      return this.#conclude(
        mustWait
          ? retryLater(this.#consumer, delivery, error)
          : deadLetter(this.#consumer, delivery, attempts, error),
      );
    }
    if (!delivery.lease.isHeld() || this.#interruption) {
      return this.#conclude({ verdict: handBack(delivery) });
    }

    try {
      await this.#handle(message);
    } catch (error) {
      return this.#concludeFailed(error);
    }
    if (this.#wasCutShort) this.#concludeFailed(undefined);
    else this.#conclude({ verdict: ACK });
  }

  /** For a timeout, a lost lease or the deadline of `close`. */
  interrupt(reason: XRedisError): void {
    this.#interruption ??= reason;
    Context.abort(this.#context, reason);
    if (this.#state !== 'handling' || reason.code === 'LEASE_LOST') return;
    // A verdict would let the key go on beside a handler that is still running.
    const blocksKey = this.#consumer.ordered && this.delivery.entry.key !== undefined;
    if (!blocksKey) {
      this.#concludeFailed(reason);
    } else if (reason.code === 'HANDLER_TIMEOUT') {
      this.#hooks.onVacated(this);
      this.#hooks.onPassed(this);
    }
  }

  get isConcluded(): boolean {
    return this.#state === 'concluded';
  }

  /** A handler that saw its signal abort may have returned with its work half done. */
  get #wasCutShort(): boolean {
    return this.#interruption?.code === 'HANDLER_TIMEOUT' || Context.wasHeard(this.#context);
  }

  /** False if the entry is no longer ours. */
  #count(): Promise<boolean> {
    const { ledger, entry, attempts, isIsolated } = this.delivery;
    const detail = isIsolated ? 'alone' : '';
    return new Promise((resolve) =>
      ledger.record(entry.streamId, { kind: 'begin', attempts: attempts + 1, detail }, resolve),
    );
  }

  #handle(message: Message): unknown {
    const { topic, handler, terms } = this.#consumer;
    this.#state = 'handling';
    if (terms.handlerTimeoutMs !== Infinity) {
      this.#timer = startTimer(terms.handlerTimeoutMs, () => this.#timeOut())?.unref();
    }
    const handle = (): Promise<unknown> => handler(message, this.#context) as Promise<unknown>;
    return topic.bus.trace('handle', topic.name, handle);
  }

  #timeOut(): void {
    const { topic, group, terms } = this.#consumer;
    const timeoutMs = terms.handlerTimeoutMs;
    const message = `The handler was still running after ${timeoutMs} ms. Raise handlerTimeoutMs if it needs longer.`;
    const details = { topic: topic.name, group, id: this.delivery.entry.id, timeoutMs };
    this.interrupt(busError('HANDLER_TIMEOUT', message, details));
  }

  #concludeFailed(thrown: unknown): void {
    if (this.isConcluded) return;
    const code = this.#interruption?.code;
    // As when it publishes on a bus that is closing.
    const metClosedBus =
      !this.#consumer.topic.bus.lifecycle.isOpen && isXRedisError(thrown, 'CLOSED');
    const cause = this.#interruption ?? thrown;
    this.#conclude(
      code === 'CLOSED' || metClosedBus
        ? { verdict: handBack(this.delivery) }
        : afterFailure(this.#consumer, this.delivery, cause, code === 'LEASE_LOST'),
    );
  }

  #conclude(conclusion: Conclusion | undefined): void {
    if (this.isConcluded) return;
    this.#state = 'concluded';
    clearTimeout(this.#timer);
    const { ledger, entry, isRecovered } = this.delivery;
    if (!conclusion) {
      this.#hooks.onPassed(this);
    } else if (conclusion.news || isRecovered) {
      ledger.record(entry.streamId, conclusion.verdict, (stands) => {
        if (stands && conclusion.news) this.#consumer.topic.bus.port.report(conclusion.news);
        this.#hooks.onPassed(this);
      });
    } else {
      ledger.record(entry.streamId, conclusion.verdict);
    }
    this.#hooks.onVacated(this);
  }
}
