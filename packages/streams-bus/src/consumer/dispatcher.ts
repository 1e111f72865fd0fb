import type { Lease, XRedisError } from '@x/redis-core';
import { Attempt, type Work, type WorkListener } from './attempt';
import { BatchAttempt } from './batch-attempt';
import { type Delivery, orderKeyOf, type SubscriptionContext } from './delivery';
import { deadLetter, handedBack, recordOutcome } from './outcomes';

const MAX_BUFFERED_BYTES: number = 2 * 2 ** 20;

/** Buffers a subscription's deliveries, and runs `concurrency` messages or batches at a time. */
export class Dispatcher implements WorkListener {
  readonly #context: SubscriptionContext;
  readonly #onRoom: () => void;
  readonly #buffer: Delivery[] = [];
  #bufferedBytes = 0;
  /** Apart from the buffer, so that one which waits to run alone holds up no new message. */
  readonly #recovered: Delivery[] = [];
  readonly #running = new Set<Work>();
  #runningMessages = 0;
  /** Timed out, so no longer counted as running, but still blocking their keys. */
  readonly #overdue = new Set<Work>();
  /** Ends the wait of a batch that is not full. */
  #batchTimer: NodeJS.Timeout | undefined;
  #state: 'idle' | 'starting' | 'stopped' = 'idle';

  constructor(context: SubscriptionContext, onRoom: () => void) {
    this.#context = context;
    this.#onRoom = onRoom;
  }

  /** How many more deliveries it can take: what its free handlers can, and `capacity` to buffer. */
  get room(): number {
    if (this.#bufferedBytes >= MAX_BUFFERED_BYTES) return 0;
    return 2 * this.#context.settings.capacity - this.#runningMessages - this.#buffer.length;
  }

  get hasRecoveredWaiting(): boolean {
    return this.#recovered.length > 0;
  }

  add(deliveries: readonly Delivery[], start: 'now' | 'after-next-read'): void {
    for (const delivery of deliveries) {
      if (delivery.isolation === undefined) {
        this.#addToBuffer(delivery);
      } else if (
        delivery.crashes === 'alone' &&
        delivery.attempts >= this.#context.settings.maxAttempts
      ) {
        this.#deadLetterPoison(delivery);
      } else {
        this.#recovered.push(delivery);
      }
    }
    if (this.#state === 'stopped') this.stop();
    else if (start === 'now') this.#startSome();
    // The client writes in the next turn. Redis then serves that read while these handlers run.
    else setImmediate(() => setImmediate(this.#startSome));
  }

  /** Requeues every delivery that has not started, now and from now on. */
  stop(): void {
    this.#state = 'stopped';
    clearTimeout(this.#batchTimer);
    for (const delivery of [...this.#recovered.splice(0), ...this.#takeBuffered(Infinity)]) {
      this.#handBack(delivery);
    }
  }

  /** Requeues the buffered deliveries that `matches` picks. */
  handBackBuffered(matches: (delivery: Delivery) => boolean): void {
    for (const delivery of this.#takeBuffered(Infinity)) {
      if (matches(delivery)) this.#handBack(delivery);
      else this.#addToBuffer(delivery);
    }
  }

  /** Interrupts all work, or that under one lease. */
  interrupt(reason: XRedisError, lease?: Lease): void {
    for (const work of [...this.#running, ...this.#overdue]) {
      if (!lease || work.isUnder(lease)) work.interrupt(reason);
    }
  }

  onHandlerFree(work: Work): void {
    if (this.#running.delete(work)) this.#runningMessages -= work.size;
    if (!work.isFinished) this.#overdue.add(work);
    else if (this.#overdue.size > 0) this.#overdue.delete(work);
    this.#startSome();
  }

  onIsolationEnded(): void {
    this.#context.topic.bus.poisonGuard.leave(this.#startSome);
  }

  readonly #startSome = (): void => {
    // An attempt can finish before `run` returns, and must not start the next from inside this loop.
    if (this.#state !== 'idle') return;
    this.#state = 'starting';
    while (this.#running.size < this.#context.settings.concurrency) {
      const work = this.#nextWork();
      if (!work) break;
      this.#running.add(work);
      this.#runningMessages += work.size;
      void work.run();
    }
    if (this.#state === 'starting') this.#state = 'idle';
    this.#onRoom();
  };

  #nextWork(): Work | undefined {
    const { handler } = this.#context;
    const recovered = this.#nextRecovered();
    if (handler.kind === 'single') {
      const delivery = recovered ?? this.#nextBuffered();
      return delivery && new Attempt(this.#context, handler.handle, delivery, this);
    }
    const batch = recovered ? [recovered] : this.#nextBatch();
    return batch && new BatchAttempt(this.#context, handler.handle, batch, this);
  }

  #nextRecovered(): Delivery | undefined {
    const isolation = this.#recovered[0]?.isolation;
    const mayStart =
      isolation && this.#context.topic.bus.poisonGuard.tryEnter(this.#startSome, isolation);
    return mayStart ? this.#recovered.shift() : undefined;
  }

  #nextBuffered(): Delivery | undefined {
    const next = this.#buffer.shift();
    if (next) this.#bufferedBytes -= next.entry.bytes;
    return next;
  }

  #nextBatch(): Delivery[] | undefined {
    const { maxSize, maxWaitMs } = this.#context.settings;
    const [oldest] = this.#buffer;
    if (!oldest) return undefined;
    clearTimeout(this.#batchTimer);
    const isFull = this.#buffer.length >= maxSize || this.#bufferedBytes >= MAX_BUFFERED_BYTES;
    const leftMs = oldest.receivedAt + maxWaitMs - performance.now();
    if (!isFull && leftMs > 0) {
      this.#batchTimer = setTimeout(this.#startSome, leftMs).unref();
      return undefined;
    }
    const batch = this.#takeBuffered(maxSize);
    // What is left of a key must not run beside this batch, or after its failure. Redis keeps its turn.
    const keys = new Set(batch.map((each) => orderKeyOf(this.#context, each)));
    keys.delete(undefined);
    if (keys.size > 0) this.handBackBuffered((each) => keys.has(orderKeyOf(this.#context, each)));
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

  #handBack(delivery: Delivery): void {
    recordOutcome(this.#context, delivery, handedBack(delivery));
  }

  /** Its consumer died in its last attempt, with no other recovered message running. */
  #deadLetterPoison(delivery: Delivery): void {
    const { attempts } = delivery;
    const cause = new Error(`Its consumer died or lost its lease during attempt ${attempts}.`);
    recordOutcome(this.#context, delivery, deadLetter(this.#context, delivery, attempts, cause));
  }
}
