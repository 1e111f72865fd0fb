import { isPromiseLike, startTimer, type XRedisError } from '@x/redis-core';
import { isRetryLater } from '../retry-later';
import { Call, type Item } from './call';
import {
  type Delivery,
  holdsPlace,
  mayStart,
  orderKeyOf,
  type SubscriptionContext,
} from './delivery';
import {
  afterDecodeFailure,
  afterFailure,
  afterSuccess,
  batchFailed,
  beginRecovered,
  HANDED_BACK,
  handlerTimeout,
  isBlameless,
  type Outcome,
  recordOutcome,
} from './outcomes';

export interface AttemptListener {
  /** It no longer counts against `concurrency`. Can be called more than once. */
  onHandlerFree(attempt: Attempt): void;
  /** Its outcomes are recorded, and none of its handlers is still running. */
  onEnded(attempt: Attempt): void;
  /** For a recovered message: Redis has its outcome, or its handler has timed out. Called once. */
  onIsolationEnded(): void;
}

/**
 * Decodes one message or one batch, runs the handler, and records the outcomes. If the handler throws,
 * it gets each half in turn, until the error belongs to one message. Only then is an attempt spent.
 */
export class Attempt {
  readonly deliveries: readonly Delivery[];
  /** On the monotonic clock. */
  readonly startedAt: number = performance.now();
  /** If so, its handler may outlast its outcome. */
  wasInterrupted = false;
  readonly #context: SubscriptionContext;
  readonly #listener: AttemptListener;
  /** What the handler has yet to get, last first. */
  readonly #parts: Item[][] = [];
  /** The messages that follow one of their key which failed or will come again. They are handed back. */
  #blocked: Set<Delivery> | undefined;
  #call: Call | undefined;
  /** Once halted, it calls the handler no more. */
  #isHalted = false;
  #hasSplit = false;
  #isIsolated: boolean;
  /** One for the attempt itself, and one for each handler that has not settled. */
  #unfinished = 1;

  /** A recovered message comes alone. */
  constructor(context: SubscriptionContext, deliveries: Delivery[], listener: AttemptListener) {
    this.#context = context;
    this.deliveries = deliveries;
    this.#listener = listener;
    this.#isIsolated = deliveries[0]?.isolation !== undefined;
  }

  /** Never rejects. */
  async start(): Promise<void> {
    const items: Item[] = [];
    let hasWaited = this.#isIsolated;
    if (this.#isIsolated && !(await beginRecovered(this.deliveries[0] as Delivery))) {
      this.#endIsolation();
      return this.#callNext();
    }
    for (const delivery of this.deliveries) {
      if (this.#handsBack(delivery, false)) continue;
      try {
        const decoded = delivery.entry.decodePayload(this.#context.topic.payloads);
        hasWaited ||= isPromiseLike(decoded);
        const payload = isPromiseLike(decoded) ? await decoded : decoded;
        items.push({ delivery, message: delivery.entry.toMessage(payload, delivery.attempts + 1) });
      } catch (cause) {
        hasWaited = true;
        this.#record(delivery, await afterDecodeFailure(this.#context, delivery, cause), false);
      }
    }
    this.#parts.push(items);
    this.#callNext(hasWaited ? undefined : this.startedAt);
  }

  /** For a timeout, a cancel, a lost lease or the deadline of `close`. */
  interrupt(reason: XRedisError): void {
    this.wasInterrupted = true;
    if (reason.code !== 'HANDLER_TIMEOUT') this.#isHalted = true;
    const call = this.#call;
    call?.controller.abort(reason);
    if (!call || reason.code === 'LEASE_LOST') return;
    // An outcome would let the next message take its place while this handler still runs.
    if (!call.items.some(({ delivery }) => holdsPlace(this.#context, delivery))) {
      this.#endCall(call, 'threw', reason);
    } else if (reason.code === 'HANDLER_TIMEOUT') {
      this.#listener.onHandlerFree(this);
      this.#endIsolation();
    }
  }

  #callNext(now?: number): void {
    for (let part = this.#parts.pop(); part; part = this.#parts.pop()) {
      const at = now ?? performance.now();
      const items = part.filter(
        ({ delivery }) => !this.#handsBack(delivery, this.#isHalted || !mayStart(delivery, at)),
      );
      if (items.length === 0) continue;
      void this.#runHandler(new Call(this.#context, items), at);
      return;
    }
    this.#listener.onHandlerFree(this);
    this.#finishOne();
  }

  async #runHandler(call: Call, now: number): Promise<void> {
    const { handlerTimeoutMs } = this.#context.settings;
    const { id } = (call.items[0] as Item).delivery.entry;
    const timer =
      handlerTimeoutMs === Infinity
        ? undefined
        : startTimer(handlerTimeoutMs, () => this.interrupt(handlerTimeout(this.#context, id)));
    timer?.unref();
    this.#call = call;
    this.#unfinished++;
    let ending: 'returned' | 'threw' = 'returned';
    let value: unknown;
    try {
      value = await call.run(now);
    } catch (thrown) {
      [ending, value] = ['threw', thrown];
    }
    clearTimeout(timer);
    this.#endCall(call, call.isCutShort ? 'threw' : ending, value);
    this.#finishOne();
  }

  #endCall(call: Call, ending: 'returned' | 'threw', value: unknown): void {
    if (call.hasEnded) return;
    call.hasEnded = true;
    this.#call = undefined;
    const [context, { items }, { reason }] = [this.#context, call, call.controller];
    if (ending === 'threw' && items.length > 1 && (reason || !isRetryLater(value))) {
      if (isBlameless(context, reason, value)) this.#isHalted = true;
      if (!this.#isHalted && !this.#hasSplit) {
        context.topic.bus.redis.report(batchFailed(context, items.length, reason ?? value));
      }
      this.#hasSplit = true;
      const half = Math.ceil(items.length / 2);
      this.#parts.push(items.slice(half), items.slice(0, half));
    } else {
      for (const item of items) {
        const { delivery } = item;
        if (this.#handsBack(delivery, false)) continue;
        const failure = ending === 'threw' ? { error: value } : call.failureOf(item);
        const outcome = failure
          ? afterFailure(context, delivery, ending === 'threw' ? reason : undefined, failure.error)
          : afterSuccess(context, delivery, call.resultOf(item, value));
        // A handler that names a failure has rightly skipped the rest of its key, even if that is now dead.
        this.#record(delivery, outcome, failure !== undefined);
      }
    }
    this.#callNext();
  }

  /** Hands the delivery back if it `must`, or if its key is blocked. Gives whether it did. */
  #handsBack(delivery: Delivery, must: boolean): boolean {
    const isBlocked = this.#blocked?.has(delivery) ?? false;
    if (must || isBlocked) this.#record(delivery, HANDED_BACK, !isBlocked);
    return must || isBlocked;
  }

  #record(delivery: Delivery, outcome: Outcome, blocksKey: boolean): void {
    if (blocksKey || outcome.disposition.kind === 'retry') this.#blockAfter(delivery);
    const onSettled = this.#isIsolated ? (): void => this.#endIsolation() : undefined;
    recordOutcome(this.#context, delivery, outcome, onSettled);
  }

  #blockAfter(failed: Delivery): void {
    if (this.deliveries.length === 1 || orderKeyOf(this.#context, failed) === undefined) return;
    this.#blocked ??= new Set();
    for (const each of this.deliveries.slice(this.deliveries.indexOf(failed) + 1)) {
      if (each.entry.key === failed.entry.key && each.source === failed.source)
        this.#blocked.add(each);
    }
  }

  #finishOne(): void {
    if (--this.#unfinished === 0) this.#listener.onEnded(this);
  }

  #endIsolation(): void {
    if (!this.#isIsolated) return;
    this.#isIsolated = false;
    this.#listener.onIsolationEnded();
  }
}
