import { invalidArgument, LazyAbortController } from '@x/redis-core';
import type { BatchContext, HandlerContext, Message } from '../types';
import type { Delivery, SubscriptionContext } from './delivery';
import { recordProgress } from './outcomes';

/** A delivery that has been decoded. */
export interface Item {
  readonly delivery: Delivery;
  readonly message: Message;
}

/** A handler's second argument. Its getter is an own property, since spreading copies only those. */
class Context implements HandlerContext {
  declare readonly signal: AbortSignal;
  readonly progress: (value: unknown) => void;
  readonly #call: Call;

  static readonly #SIGNAL: PropertyDescriptor = {
    enumerable: true,
    get(this: Context): AbortSignal {
      return this.#call.giveSignal();
    },
  };

  constructor(call: Call) {
    this.#call = call;
    this.progress = (value) => call.reportProgress(value);
    Object.defineProperty(this, 'signal', Context.#SIGNAL);
  }
}

/** One call of the handler, with one message or a batch. Only this class knows the difference. */
export class Call {
  readonly items: readonly Item[];
  readonly controller: LazyAbortController = new LazyAbortController();
  /** Once it has ended, what its handler still does changes nothing. */
  hasEnded = false;
  readonly #context: SubscriptionContext;
  #hasGivenSignal = false;
  /** What a batch handler said of single messages, by their ids. */
  #named: { errors: Map<string, unknown>; results: Map<string, unknown> } | undefined;

  constructor(context: SubscriptionContext, items: readonly Item[]) {
    this.#context = context;
    this.items = items;
  }

  /** A handler that saw its signal abort may have returned with its work half done. */
  get isCutShort(): boolean {
    const { reason } = this.controller;
    if (!reason) return false;
    return this.#hasGivenSignal || ('code' in reason && reason.code === 'HANDLER_TIMEOUT');
  }

  /** It may throw, and not only reject. */
  run(now: number): unknown {
    const { topic, group, handler } = this.#context;
    const { trace } = topic.bus.redis;
    if (!trace.isOn()) return this.#invoke();
    const { delivery } = this.items[0] as Item;
    const queuedMs = Math.round(delivery.queuedMs + now - delivery.receivedAt);
    return trace(
      handler.kind === 'single' ? 'handle' : 'handleBatch',
      topic.name,
      async (traced) => {
        if (traced) Object.assign(traced, { group, attempt: delivery.attempts + 1, queuedMs });
        return this.#invoke();
      },
      () => this.items.map(({ message }) => message.headers),
    );
  }

  /** Present if the handler named this message as failed. */
  failureOf({ delivery: { entry } }: Item): { readonly error: unknown } | undefined {
    const errors = this.#named?.errors;
    return errors?.has(entry.id) ? { error: errors.get(entry.id) } : undefined;
  }

  resultOf({ delivery }: Item, returned: unknown): unknown {
    return this.#named ? this.#named.results.get(delivery.entry.id) : returned;
  }

  giveSignal(): AbortSignal {
    this.#hasGivenSignal = true;
    return this.controller.signal;
  }

  reportProgress(value: unknown): void {
    if (this.hasEnded) return;
    for (const { delivery } of this.items) recordProgress(this.#context, delivery, value);
  }

  #invoke(): unknown {
    const { kind, handle } = this.#context.handler;
    if (kind === 'single') return handle((this.items[0] as Item).message, new Context(this));
    const messages = this.items.map(({ message }) => message);
    // The handler may empty or reorder its array.
    const ids = new Set(messages.map(({ id }) => id));
    function idOf(message: Pick<Message, 'id'>): string {
      if (ids.has(message?.id)) return message.id;
      throw invalidArgument('message', 'a message of this batch', message);
    }
    const named = { errors: new Map(), results: new Map() };
    this.#named = named;
    const naming: Pick<BatchContext, 'fail' | 'reply'> = {
      fail: (message, error) => void named.errors.set(idOf(message), error),
      reply: (message, result) => void named.results.set(idOf(message), result),
    };
    return handle(messages, Object.assign(new Context(this), naming));
  }
}
