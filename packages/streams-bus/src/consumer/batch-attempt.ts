import {
  invalidArgument,
  LazyAbortController,
  type Lease,
  startTimer,
  type XRedisError,
} from '@x/redis-core';
import { busError } from '../errors';
import type { BatchContext, BatchHandler, Message } from '../types';
import type { Work, WorkListener } from './attempt';
import {
  countAttempt,
  type Delivery,
  mayStart,
  needsCounting,
  orderKeyOf,
  type SubscriptionContext,
} from './delivery';
import { describe } from './describe';
import {
  ACKNOWLEDGED,
  afterDecodeFailure,
  afterFailure,
  afterSuccess,
  handedBack,
  handlerTimeout,
  isClosing,
  type Outcome,
  recordOutcome,
} from './outcomes';

/** A delivery with its message, or with what became of it before any handler ran. */
interface Item {
  readonly delivery: Delivery;
  readonly orderKey: string | undefined;
  state: { readonly message: Message } | Outcome | 'not-ours';
}

/** How one call of the handler ended. The maps are by message id. */
type CallResult =
  | {
      readonly errors: ReadonlyMap<string, unknown>;
      readonly results: ReadonlyMap<string, unknown>;
    }
  | { readonly thrown: unknown; readonly abortReason: Error | undefined };

/**
 * One batch. If the handler throws, it gets each half in turn, until the error belongs to one message.
 * Only then is an attempt spent. Outcomes are recorded in the batch's order, which the key queues need.
 */
export class BatchAttempt implements Work {
  readonly #context: SubscriptionContext;
  readonly #handler: BatchHandler;
  readonly #deliveries: readonly Delivery[];
  readonly #listener: WorkListener;
  /** The keys of messages that failed or will come again. Their later messages are handed back. */
  readonly #blocked = new Set<string | undefined>();
  /** Once `halted`, it calls the handler no more. */
  #state: 'running' | 'halted' | 'finished' = 'running';
  #interruptCall: ((reason: XRedisError) => void) | undefined;
  #isIsolated: boolean;

  /** A recovered message comes in a batch of its own. */
  constructor(
    context: SubscriptionContext,
    handler: BatchHandler,
    deliveries: readonly Delivery[],
    listener: WorkListener,
  ) {
    this.#context = context;
    this.#handler = handler;
    this.#deliveries = deliveries;
    this.#listener = listener;
    this.#isIsolated = deliveries[0]?.isolation !== undefined;
  }

  get size(): number {
    return this.#deliveries.length;
  }

  get isFinished(): boolean {
    return this.#state === 'finished';
  }

  isUnder(lease: Lease): boolean {
    return this.#deliveries.some((each) => each.lease === lease);
  }

  async run(): Promise<void> {
    const items = await Promise.all(this.#deliveries.map((each) => this.#prepare(each)));
    await this.#handle(items);
    this.#state = 'finished';
    this.#listener.onHandlerFree(this);
  }

  interrupt(reason: XRedisError): void {
    this.#state = 'halted';
    this.#interruptCall?.(reason);
  }

  async #prepare(delivery: Delivery): Promise<Item> {
    const { topic, group } = this.#context;
    const { entry, attempts } = delivery;
    const item: Item = {
      delivery,
      orderKey: orderKeyOf(this.#context, delivery),
      state: ACKNOWLEDGED,
    };
    if ((entry.onlyGroup ?? group) !== group) return item;
    if (needsCounting(delivery) && !(await countAttempt(delivery)))
      return { ...item, state: 'not-ours' };
    try {
      item.state = {
        message: entry.toMessage(await entry.decodePayload(topic.payloads), attempts + 1),
      };
    } catch (cause) {
      item.state = await afterDecodeFailure(this.#context, delivery, cause);
    }
    return item;
  }

  async #handle(items: readonly Item[]): Promise<void> {
    const runnable = this.#selectRunnable(items);
    const result = runnable.length > 0 ? await this.#call(runnable) : undefined;
    if (result && 'thrown' in result && runnable.length > 1) {
      const { thrown, abortReason } = result;
      // What has not finished is then handed back, at the cost of no attempt.
      if (isClosing(this.#context, abortReason, thrown)) this.#state = 'halted';
      if (this.#state === 'running' && items.length === this.size)
        this.#report(abortReason ?? thrown);
      const half = Math.ceil(items.length / 2);
      await this.#handle(items.slice(0, half));
      return this.#handle(items.slice(half));
    }
    for (const item of items) this.#settle(item, result);
  }

  /** Hands back the items that must not run now. Gives those that may. */
  #selectRunnable(items: readonly Item[]): Item[] {
    const blocked = new Set(this.#blocked);
    return items.filter((item) => {
      const { delivery, orderKey, state } = item;
      if (state !== 'not-ours' && 'message' in state) {
        if (this.#state === 'running' && mayStart(delivery) && !blocked.has(orderKey)) return true;
        item.state = handedBack(delivery);
      }
      if (orderKey !== undefined && comesAgain(item.state as Outcome | 'not-ours'))
        blocked.add(orderKey);
      return false;
    });
  }

  /** `result` is that of the call which had the item's message, if it still has one. */
  #settle({ delivery, orderKey, state }: Item, result: CallResult | undefined): void {
    let outcome = state as Outcome | 'not-ours';
    let hasFailed = false;
    if (state !== 'not-ours' && this.#blocked.has(orderKey)) {
      outcome = handedBack(delivery);
    } else if (state !== 'not-ours' && 'message' in state && result) {
      const { id } = state.message;
      hasFailed = 'thrown' in result || result.errors.has(id);
      if ('thrown' in result)
        outcome = afterFailure(this.#context, delivery, result.abortReason, result.thrown);
      else if (hasFailed)
        outcome = afterFailure(this.#context, delivery, undefined, result.errors.get(id));
      else outcome = afterSuccess(this.#context, delivery, result.results.get(id));
    }
    // A handler that names a failure has rightly skipped the rest of its key, even if that is now dead.
    if (orderKey !== undefined && (hasFailed || comesAgain(outcome))) this.#blocked.add(orderKey);
    if (outcome === 'not-ours') this.#endIsolation();
    else
      recordOutcome(
        this.#context,
        delivery,
        outcome,
        this.#isIsolated ? this.#endIsolation : undefined,
      );
  }

  #call(items: readonly Item[]): Promise<CallResult> {
    const { topic, settings } = this.#context;
    const messages = items.map(({ state }) => (state as { message: Message }).message);
    const blocksKey = items.some(({ orderKey }) => orderKey !== undefined);
    const controller = new LazyAbortController();
    const [errors, results] = [new Map<string, unknown>(), new Map<string, unknown>()];
    const context = contextOf(messages, controller.signal, errors, results);
    const firstId = (messages[0] as Message).id;

    return new Promise((resolve) => {
      const end = (result: CallResult): void => {
        clearTimeout(timer);
        if (this.#interruptCall === interrupt) this.#interruptCall = undefined;
        resolve(result);
      };
      const fail = (thrown: unknown): void => end({ thrown, abortReason: controller.reason });
      const interrupt = (reason: XRedisError): void => {
        controller.abort(reason);
        if (reason.code === 'LEASE_LOST') return;
        // Going on would let a key's next message start while this handler still runs.
        if (!blocksKey) {
          fail(reason);
        } else if (reason.code === 'HANDLER_TIMEOUT') {
          this.#listener.onHandlerFree(this);
          this.#endIsolation();
        }
      };
      this.#interruptCall = interrupt;
      const timeOut = (): void => interrupt(handlerTimeout(this.#context, firstId));
      const timer = startTimer(settings.handlerTimeoutMs, timeOut)?.unref();
      const handler = this.#handler;
      topic.bus.redis
        .trace(
          'handleBatch',
          topic.name,
          async () => handler(messages, context),
          () => messages.map(({ headers }) => headers),
        )
        // A handler whose signal has aborted may have returned with its work half done.
        .then(() => (controller.reason ? fail(controller.reason) : end({ errors, results })), fail);
    });
  }

  #report(cause: unknown): void {
    const { topic, group } = this.#context;
    const message = `Group "${group}" failed a batch of ${this.size} messages of "${topic.name}", and gets them again in halves: ${describe(cause)}`;
    const details = { topic: topic.name, group, size: this.size, cause };
    topic.bus.redis.report(busError('BATCH_FAILED', message, details));
  }

  readonly #endIsolation = (): void => {
    if (!this.#isIsolated) return;
    this.#isIsolated = false;
    this.#listener.onIsolationEnded();
  };
}

function comesAgain(outcome: Outcome | 'not-ours'): boolean {
  return outcome === 'not-ours' || outcome.disposition.kind === 'wait';
}

function contextOf(
  messages: readonly Message[],
  signal: AbortSignal,
  errors: Map<string, unknown>,
  results: Map<string, unknown>,
): BatchContext {
  // The handler may empty or reorder its array.
  const ids = new Set(messages.map(({ id }) => id));
  function idOf(message: Pick<Message, 'id'>): string {
    if (ids.has(message?.id)) return message.id;
    throw invalidArgument('message', 'a message of this batch', message);
  }
  return {
    signal,
    fail: (message, error) => void errors.set(idOf(message), error),
    reply: (message, result) => void results.set(idOf(message), result),
  };
}
