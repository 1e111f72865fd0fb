import type { Lease, XRedisError } from '@x/redis-core';
import { requeue } from '../store/consumer';
import { Attempt, type AttemptListener } from './attempt';
import type { Delivery, SubscriptionContext } from './delivery';
import { deadLetter, recordOutcome } from './outcomes';

const MAX_BUFFERED_BYTES: number = 2 * 2 ** 20;

/** Buffers a subscription's deliveries, and runs `concurrency` of them at a time. */
export class Dispatcher implements AttemptListener {
  readonly #context: SubscriptionContext;
  readonly #onRoom: () => void;
  readonly #buffer: Delivery[] = [];
  #bufferedBytes = 0;
  /** Apart from the buffer, so that one which waits to run alone holds up no new message. */
  readonly #recovered: Delivery[] = [];
  readonly #running = new Set<Attempt>();
  /** Timed out, so no longer counted as running, but still blocking their keys. */
  readonly #overdue = new Set<Attempt>();
  #state: 'idle' | 'starting' | 'stopped' = 'idle';

  constructor(context: SubscriptionContext, onRoom: () => void) {
    this.#context = context;
    this.#onRoom = onRoom;
  }

  /** How many more deliveries it can take: one for each free handler, and `concurrency` to buffer. */
  get room(): number {
    if (this.#bufferedBytes >= MAX_BUFFERED_BYTES) return 0;
    return 2 * this.#context.settings.concurrency - this.#running.size - this.#buffer.length;
  }

  get hasRecoveredWaiting(): boolean {
    return this.#recovered.length > 0;
  }

  add(deliveries: readonly Delivery[], start: 'now' | 'after-next-read'): void {
    for (const delivery of deliveries) {
      if (delivery.isolation === undefined) {
        this.#buffer.push(delivery);
        this.#bufferedBytes += delivery.entry.bytes;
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
    for (const { pending, entry, attempts } of [
      ...this.#recovered.splice(0),
      ...this.#buffer.splice(0),
    ]) {
      pending.record(entry.streamId, requeue(attempts));
    }
  }

  /** Interrupts every attempt, or those under one lease. */
  interrupt(reason: XRedisError, lease?: Lease): void {
    for (const attempt of [...this.#running, ...this.#overdue]) {
      if (!lease || attempt.delivery.lease === lease) attempt.interrupt(reason);
    }
  }

  onHandlerFree(attempt: Attempt): void {
    this.#running.delete(attempt);
    if (!attempt.isFinished) this.#overdue.add(attempt);
    else if (this.#overdue.size > 0) this.#overdue.delete(attempt);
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
      const delivery = this.#nextRecovered() ?? this.#nextBuffered();
      if (!delivery) break;
      const attempt = new Attempt(this.#context, delivery, this);
      this.#running.add(attempt);
      void attempt.run();
    }
    if (this.#state === 'starting') this.#state = 'idle';
    this.#onRoom();
  };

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

  /** Its consumer died in its last attempt, with no other recovered message running. */
  #deadLetterPoison(delivery: Delivery): void {
    const { attempts } = delivery;
    const cause = new Error(`Its consumer died or lost its lease during attempt ${attempts}.`);
    recordOutcome(this.#context, delivery, deadLetter(this.#context, delivery, attempts, cause));
  }
}
