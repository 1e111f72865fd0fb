import { Wakeup, type XRedisError } from '@x/redis-core';
import { Attempt, type AttemptListener } from './attempt';
import { type Delivery, orderKeyOf, type Source, type SubscriptionContext } from './delivery';
import { HANDED_BACK, type Outcome, recordOutcome } from './outcomes';

const MAX_BUFFERED_BYTES: number = 2 * 2 ** 20;
/** It fetches ahead what its handlers get through in two steps' time, kept between these two. */
const AHEAD_MS = 2;
const MAX_AHEAD_MS = 8;
const MAX_AHEAD_FOR_HANDLER = 3;
/** For each message, over all handlers. Redis reads a backlog several times as fast. */
const READ_AHEAD_FROM_MS = 0.125;
/** A message that has found no handler in this time goes back, since another consumer may be idle. */
const STALL_MS = 50;
/** A recovered message that has to wait for others would come straight back. */
const WAITS_TO_RUN_ALONE: Outcome = { disposition: { kind: 'back', detail: 100 } };
/** A batch that is not full waits this long for a step that is known to bring more. */
const TOP_UP_MS = 20;
const MAX_OPEN_KEYS = 500;

/** Runs `concurrency` messages or batches at a time, and holds no more than can start very soon. */
export class Dispatcher implements AttemptListener {
  readonly #context: SubscriptionContext;
  readonly #onRoom: () => void;
  readonly #buffer: Delivery[] = [];
  #bufferedBytes = 0;
  /** Apart from the buffer, so that one which waits to run alone holds up no new message. */
  readonly #recovered: Delivery[] = [];
  readonly #running = new Set<Attempt>();
  /** Those that take up no handler any more, but whose aborted handlers have not settled. */
  readonly #aborted = new Set<Attempt>();
  readonly #allEnded = new Wakeup({ keepsProcessAlive: true });
  /** A moving average of how long an attempt takes. Infinity until one ends, and after a stall. */
  #attemptMs = Infinity;
  /** The same for a step, which takes longer while other consumers keep Redis busy. */
  #stepMs = 0;
  #lastStartedAt = 0;
  #topUpUntil = 0;
  #batchTimer: NodeJS.Timeout | undefined;
  #stallTimer: NodeJS.Timeout | undefined;
  #state: 'idle' | 'starting' | 'stopped' = 'idle';

  constructor(context: SubscriptionContext, onRoom: () => void) {
    this.#context = context;
    this.#onRoom = onRoom;
  }

  /** How many more messages it can take. For batches, it fills one at a time. */
  get room(): number {
    if (this.#bufferedBytes >= MAX_BUFFERED_BYTES) return 0;
    const { concurrency, maxSize } = this.#context.settings;
    const places = concurrency + this.#ahead - this.#running.size;
    return (maxSize === 1 ? places : Math.min(places, 1) * maxSize) - this.#buffer.length;
  }

  /** The most for one step: half of all, so that the next is under way while these are handled. */
  get stepSize(): number {
    const { concurrency, maxSize } = this.#context.settings;
    return maxSize > 1
      ? maxSize
      : Math.max(concurrency, Math.ceil((concurrency + this.#ahead) / 2));
  }

  /** Whether the handlers get through a backlog so slowly that a key behind it is worth reading up to. */
  get leavesTimeToRead(): boolean {
    const { concurrency, maxSize } = this.#context.settings;
    return this.#isSlow || this.#attemptMs > concurrency * maxSize * READ_AHEAD_FROM_MS;
  }

  get #isSlow(): boolean {
    return this.#attemptMs > AHEAD_MS;
  }

  /** A rate counts a message when it is fetched, so under one only quick handlers fetch ahead. */
  get #ahead(): number {
    const { concurrency, perKey, perGroup } = this.#context.settings;
    if ((perKey.limit || perGroup.limit) && this.#isSlow) return 0;
    const aheadMs = Math.min(Math.max(2 * this.#stepMs, AHEAD_MS), MAX_AHEAD_MS);
    return Math.floor(concurrency * Math.min(aheadMs / this.#attemptMs, MAX_AHEAD_FOR_HANDLER));
  }

  onStep(ms: number): void {
    this.#stepMs = 0.9 * this.#stepMs + 0.1 * ms;
  }

  /** How many messages of each key the batch that is filling has from one partition. */
  openKeysOf(source: Source): Map<string, number> {
    const counts = new Map<string, number>();
    for (const { entry, source: from } of this.#buffer) {
      if (from !== source || entry.key === undefined) continue;
      const count = counts.get(entry.key) ?? 0;
      if (count > 0 || counts.size < MAX_OPEN_KEYS) counts.set(entry.key, count + 1);
    }
    return counts;
  }

  add(deliveries: readonly Delivery[], hasMore: boolean): void {
    for (const delivery of deliveries) {
      if (delivery.isolation) this.#recovered.push(delivery);
      else this.#addToBuffer(delivery);
    }
    this.#topUpUntil = hasMore ? performance.now() + TOP_UP_MS : 0;
    if (this.#state === 'stopped') this.stop();
    else if (!hasMore || this.room <= 0) this.#startSome();
    // The next step is written in the next turn. Redis then runs it while these handlers do.
    else setImmediate(() => setImmediate(this.#startSome));
  }

  /** Hands back every delivery that has not started, now and from now on. */
  stop(): void {
    this.#state = 'stopped';
    clearTimeout(this.#batchTimer);
    clearTimeout(this.#stallTimer);
    for (const each of this.#recovered.splice(0)) recordOutcome(this.#context, each, HANDED_BACK);
    this.handBack(() => true);
  }

  /** Hands back the buffered deliveries that `matches` picks. */
  handBack(matches: (delivery: Delivery) => boolean): void {
    for (const delivery of this.#takeBuffered(Infinity)) {
      if (matches(delivery)) recordOutcome(this.#context, delivery, HANDED_BACK);
      else this.#addToBuffer(delivery);
    }
  }

  /** Interrupts the attempts that have a delivery which `matches` picks. */
  interrupt(reason: XRedisError, matches: (delivery: Delivery) => boolean): void {
    for (const attempt of [...this.#running, ...this.#aborted]) {
      if (attempt.deliveries.some(matches)) attempt.interrupt(reason);
    }
  }

  /** Once stopped: resolves when every handler has settled, or after `ms`. */
  async settled(ms: number): Promise<void> {
    this.#allEnded.reset();
    if (this.#running.size + this.#aborted.size > 0) await this.#allEnded.sleep(ms);
  }

  onHandlerFree(attempt: Attempt): void {
    if (!this.#running.delete(attempt)) return;
    if (attempt.wasInterrupted) this.#aborted.add(attempt);
    const ms = performance.now() - attempt.startedAt;
    this.#attemptMs = this.#attemptMs === Infinity ? ms : 0.9 * this.#attemptMs + 0.1 * ms;
    this.#startSome();
  }

  onEnded(attempt: Attempt): void {
    if (attempt.wasInterrupted) this.#aborted.delete(attempt);
    if (this.#running.size + this.#aborted.size === 0) this.#allEnded.wake();
  }

  onIsolationEnded(): void {
    this.#context.topic.bus.poisonGuard.leave(this.#startSome);
  }

  readonly #startSome = (): void => {
    // An attempt can end before `start` returns, and must not start the next from inside this loop.
    if (this.#state !== 'idle') return;
    this.#state = 'starting';
    while (!this.#isFull) {
      const deliveries = this.#nextRecovered() ?? this.#nextBuffered();
      if (!deliveries) break;
      const attempt = new Attempt(this.#context, deliveries, this);
      this.#lastStartedAt = attempt.startedAt;
      this.#running.add(attempt);
      void attempt.start();
    }
    if (this.#state !== 'starting') return;
    this.#state = 'idle';
    if (this.#recovered.length > 0 || (this.#isFull && (this.#buffer[0] || !this.#isSlow))) {
      this.#stallTimer ??= setTimeout(this.#handBackStalled, STALL_MS).unref();
    }
    this.#onRoom();
  };

  get #isFull(): boolean {
    return this.#running.size >= this.#context.settings.concurrency;
  }

  readonly #handBackStalled = (): void => {
    this.#stallTimer = undefined;
    const stalledAt = performance.now() - STALL_MS / 2;
    if (this.#isFull && this.#lastStartedAt < stalledAt) this.#attemptMs = Infinity;
    // All go, since the later messages of a key must not stay without the earlier ones.
    if (this.#isFull && (this.#buffer[0]?.receivedAt ?? Infinity) < stalledAt)
      this.handBack(() => true);
    if ((this.#recovered[0]?.receivedAt ?? Infinity) < stalledAt) {
      for (const each of this.#recovered.splice(0))
        recordOutcome(this.#context, each, WAITS_TO_RUN_ALONE);
    }
    this.#startSome();
  };

  #nextRecovered(): Delivery[] | undefined {
    const isolation = this.#recovered[0]?.isolation;
    const mayStart =
      isolation && this.#context.topic.bus.poisonGuard.tryEnter(this.#startSome, isolation);
    return mayStart ? this.#recovered.splice(0, 1) : undefined;
  }

  #nextBuffered(): Delivery[] | undefined {
    const { maxSize, maxWaitMs } = this.#context.settings;
    const oldest = this.#buffer[0];
    if (!oldest) return undefined;
    if (maxSize === 1) {
      this.#buffer.shift();
      this.#bufferedBytes -= oldest.entry.bytes;
      return [oldest];
    }
    clearTimeout(this.#batchTimer);
    const isFull = this.#buffer.length >= maxSize || this.#bufferedBytes >= MAX_BUFFERED_BYTES;
    const startAt = Math.max(oldest.receivedAt - oldest.queuedMs + maxWaitMs, this.#topUpUntil);
    if (!isFull && startAt > performance.now()) {
      this.#batchTimer = setTimeout(this.#startSome, startAt - performance.now()).unref();
      return undefined;
    }
    const batch = this.#takeBuffered(maxSize);
    if (this.#buffer.length === 0) return batch;
    // What is left of a key must not run beside this batch, or after its failure.
    const keys = new Set(batch.map((each) => orderKeyOf(this.#context, each)));
    keys.delete(undefined);
    this.handBack((each) => keys.has(orderKeyOf(this.#context, each)));
    return batch;
  }

  #addToBuffer(delivery: Delivery): void {
    this.#buffer.push(delivery);
    this.#bufferedBytes += delivery.entry.bytes;
  }

  #takeBuffered(count: number): Delivery[] {
    const taken = this.#buffer.splice(0, count);
    for (const { entry } of taken) this.#bufferedBytes -= entry.bytes;
    return taken;
  }
}
