import { nextTick } from 'node:process';
import { backoffMs } from '@x/redis-core';
import { NotJoined } from '../store/consumer-store';
import { AFTER_FAILURE, Alarm } from './alarm';
import type { Consumer } from './delivery';
import type { Runner } from './runner';
import type { Seat } from './seat';

/** The loop that takes a seat's steps, through any failure, until the seat is left. */
export class Keeper {
  readonly seat: Seat;
  readonly #consumer: Consumer;
  readonly #runner: Runner;
  readonly #onStep: () => void;
  /** Apart from the seat's alarm, so that new verdicts do not cut a back-off short. */
  readonly #backoff = new Alarm();
  readonly #onPause: (() => void)[] = [];
  #state: 'running' | 'hurrying' | 'ended' = 'running';
  #failures = 0;

  constructor(consumer: Consumer, runner: Runner, seat: Seat, onStep: () => void) {
    this.#consumer = consumer;
    this.#runner = runner;
    this.seat = seat;
    this.#onStep = onStep;
  }

  /** Whether to read for its seat: now, once a step that is under way has ended, or not at all. */
  get readiness(): 'ready' | 'soon' | 'out' {
    const { isAssigned, ledger, next } = this.seat;
    if (this.#failures > 0) return 'out';
    if (!isAssigned) return next.patrol === 0 ? 'soon' : 'out';
    // What cannot be acknowledged would only pile up.
    return ledger.unsentCount > 4 * this.#consumer.terms.concurrency ? 'soon' : 'ready';
  }

  /** Never rejects. */
  async run(): Promise<void> {
    while (this.#state !== 'ended') {
      try {
        await this.#step();
        this.#onStep();
      } catch (error) {
        await this.#survive(error);
      }
    }
    this.seat.lease?.end();
    this.#announcePause();
  }

  startLeaving(): void {
    this.seat.startLeaving();
    this.seat.alarm.ring();
    this.#backoff.ring();
  }

  /** From now on a failure is final. Resolves once it has done all that it can do for now. */
  hurry(): Promise<void> {
    if (this.#state === 'ended') return Promise.resolve();
    this.#state = 'hurrying';
    this.seat.alarm.ring();
    this.#backoff.ring();
    return new Promise((resolve) => this.#onPause.push(resolve));
  }

  async #step(): Promise<void> {
    const { seat } = this;
    const { lease, ledger, next } = seat;
    const now = performance.now();
    const isDone = seat.isLeaving && ledger.heldCount === 0;
    if (!seat.isAssigned) seat.releaseGrant();
    // The patrol before leaving also lets the server notice that the blocking read is gone.
    if (isDone && (next.patrol > 0 || !lease?.isHeld())) {
      await seat.leave();
      this.#state = 'ended';
    } else if (!lease?.isHeld(now)) {
      await seat.join();
    } else if (now >= next.patrol) {
      await this.#patrol();
    } else if (now >= this.#recoverAt) {
      await seat.recover(lease, undefined).finally(() => {
        next.recovery = performance.now() + this.#consumer.terms.recovery.intervalMs;
      });
    } else {
      // The handlers that end in this tick share the command.
      if (ledger.unsentCount > 0) await new Promise(nextTick);
      // After a failure it has to show that it works before it takes up room again.
      if (this.#failures === 0 && !seat.grant && this.#wantsEntries(now))
        this.#runner.budget.request(seat);
      if (seat.grant && this.#mayClaim) await seat.recover(lease, seat.grant);
      else if (seat.grant || ledger.unsentCount > 0) await seat.exchange(lease);
      else return this.#rest(now);
    }
    this.#failures = 0;
  }

  get #mayClaim(): boolean {
    return this.seat.hasOrphans && !this.#runner.hasRecovered;
  }

  get #recoverAt(): number {
    return this.seat.isAssigned ? this.seat.next.recovery : Infinity;
  }

  #wantsEntries(now: number): boolean {
    const { isAssigned, next, ledger } = this.seat;
    if (!isAssigned) return false;
    // In an ordered group, an acknowledgement can make its key's next entry due.
    if (this.#mayClaim || (this.#consumer.ordered && ledger.unsentCount > 0)) return true;
    return now >= next.due || (now >= next.read && !this.#runner.budget.readsDirectly);
  }

  async #patrol(): Promise<void> {
    const { seat } = this;
    const wasLeaving = seat.isLeaving;
    try {
      await seat.patrol();
    } finally {
      const isStale = seat.isLeaving && !wasLeaving;
      seat.next.patrol = isStale ? 0 : performance.now() + this.#consumer.terms.patrolMs;
    }
  }

  #rest(now: number): Promise<void> {
    const { alarm, next, hasOrphans } = this.seat;
    if (hasOrphans && this.#runner.hasRecovered) this.#runner.ringOnRoom(alarm);
    this.#announcePause();
    return alarm.sleep(
      Math.min(next.patrol, this.#recoverAt, next.due > now ? next.due : Infinity) - now,
    );
  }

  async #survive(error: unknown): Promise<void> {
    const { lease, ledger, isLeaving } = this.seat;
    const { port } = this.#consumer.topic.bus;
    this.seat.releaseGrant();
    this.#runner.budget.noteBacklog(this.seat.partition.index, false);
    if (error instanceof NotJoined) lease?.lose('revoked');
    else port.report(error);
    const isHopeless = this.#state === 'hurrying' || !port.view.isOpen();
    if (isLeaving && isHopeless) ledger.abandon();
    if (isLeaving && ledger.heldCount === 0) {
      this.#state = 'ended';
      return;
    }
    const delayMs = backoffMs(this.#failures++, AFTER_FAILURE);
    this.#announcePause();
    this.#onStep();
    await this.#backoff.sleep(delayMs);
  }

  #announcePause(): void {
    for (const resolve of this.#onPause.splice(0)) resolve();
  }
}
