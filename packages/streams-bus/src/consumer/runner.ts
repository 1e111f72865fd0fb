import type { Lease, XRedisError } from '@x/redis-core';
import type { Alarm } from './alarm';
import { Attempt, type AttemptHooks } from './attempt';
import { Budget } from './budget';
import { type Consumer, type Delivery, handBack } from './delivery';
import { deadLetter } from './failure';

const MAX_BUFFERED_BYTES: number = 2 * 2 ** 20;

/** Runs a subscription's deliveries, `concurrency` at a time. */
export class Runner implements AttemptHooks {
  readonly budget: Budget;
  readonly #consumer: Consumer;
  #bufferedBytes = 0;
  readonly #buffer: Delivery[] = [];
  readonly #recovered: Delivery[] = [];
  readonly #running = new Set<Attempt>();
  /** Timed out, and still blocking their keys. */
  readonly #overdue = new Set<Attempt>();
  /** The recovered entries that are running. An isolated one is the only one. */
  readonly #suspects = new Set<Attempt>();
  readonly #sleepers = new Set<Alarm>();
  readonly #resume = (): void => this.#startSome();
  #state: 'idle' | 'starting' | 'stopped' = 'idle';

  constructor(consumer: Consumer) {
    this.#consumer = consumer;
    this.budget = new Budget(consumer.terms, consumer.topic.partitions.length, () => this.#room);
  }

  /** Whether recovered entries are waiting for their turn. */
  get hasRecovered(): boolean {
    return this.#recovered.length > 0;
  }

  /** Rings once, when there may be room for more entries or more recovered ones. */
  ringOnRoom(alarm: Alarm): void {
    this.#sleepers.add(alarm);
  }

  /** With `readFirst`, the next read is sent before the handlers start. */
  add(deliveries: readonly Delivery[], readFirst: boolean): void {
    for (const delivery of deliveries) {
      if (delivery.crashes === 'alone' && delivery.attempts >= this.#consumer.terms.maxAttempts) {
        this.#convict(delivery);
      } else if (delivery.isRecovered) {
        this.#recovered.push(delivery);
      } else {
        this.#buffer.push(delivery);
        this.#bufferedBytes += delivery.entry.bytes;
      }
    }
    if (this.#state === 'stopped') this.stop();
    else if (!readFirst) this.#startSome();
    // node-redis writes in the next turn. Behind that, Redis serves the next read meanwhile.
    else setImmediate(() => setImmediate(() => this.#startSome()));
  }

  /** Hands back all that has not started, now and from now on. */
  stop(): void {
    this.#state = 'stopped';
    for (const delivery of [...this.#recovered.splice(0), ...this.#buffer.splice(0)]) {
      delivery.ledger.record(delivery.entry.streamId, handBack(delivery));
    }
  }

  /** Interrupts every attempt, or those under one lease. */
  interrupt(reason: XRedisError, lease?: Lease): void {
    for (const attempt of [...this.#running, ...this.#overdue]) {
      if (!lease || attempt.delivery.lease === lease) attempt.interrupt(reason);
    }
  }

  onVacated(attempt: Attempt): void {
    this.#running.delete(attempt);
    if (!attempt.isConcluded) this.#overdue.add(attempt);
    else if (this.#overdue.size > 0) this.#overdue.delete(attempt);
    this.#startSome();
  }

  onPassed(attempt: Attempt): void {
    if (!this.#suspects.delete(attempt)) return;
    this.#consumer.topic.bus.suspects.leave(attempt);
    this.#startSome();
  }

  /** The buffer holds `concurrency` entries, besides those that are about to start. */
  get #room(): number {
    if (this.#bufferedBytes >= MAX_BUFFERED_BYTES) return 0;
    return 2 * this.#consumer.terms.concurrency - this.#running.size - this.#buffer.length;
  }

  #startSome(): void {
    // An attempt can end before `run` returns, and must not start the next from inside this loop.
    if (this.#state !== 'idle') return;
    this.#state = 'starting';
    while (this.#running.size < this.#consumer.terms.concurrency) {
      const delivery = this.#nextRecovered() ?? this.#nextBuffered();
      if (!delivery) break;
      const attempt = new Attempt(this.#consumer, delivery, this);
      if (delivery.isRecovered) {
        this.#suspects.add(attempt);
        this.#consumer.topic.bus.suspects.enter(attempt, this.#isLastAttempt(delivery));
      }
      this.#running.add(attempt);
      void attempt.run();
    }
    if (this.#state === 'starting') this.#state = 'idle';
    this.budget.serve();
    if (this.#sleepers.size === 0 || !this.budget.hasRoom) return;
    for (const alarm of this.#sleepers) alarm.ring();
    this.#sleepers.clear();
  }

  #nextBuffered(): Delivery | undefined {
    const next = this.#buffer.shift();
    if (next) this.#bufferedBytes -= next.entry.bytes;
    return next;
  }

  #nextRecovered(): Delivery | undefined {
    const next = this.#recovered[0];
    if (!next) return undefined;
    const [other] = this.#suspects;
    if (other && (next.isIsolated || other.delivery.isIsolated)) return undefined;
    const mayStart = this.#consumer.topic.bus.suspects.admits(
      this.#isLastAttempt(next),
      this.#resume,
    );
    return mayStart ? this.#recovered.shift() : undefined;
  }

  #isLastAttempt({ attempts }: Delivery): boolean {
    return attempts + 1 >= this.#consumer.terms.maxAttempts;
  }

  #convict(delivery: Delivery): void {
    const { attempts, ledger, entry } = delivery;
    const cause = new Error(`Its consumer died or lost its lease during attempt ${attempts}.`);
    const { verdict, news } = deadLetter(this.#consumer, delivery, attempts, cause);
    ledger.record(entry.streamId, verdict, (stands) => {
      if (stands) this.#consumer.topic.bus.port.report(news);
    });
  }
}
