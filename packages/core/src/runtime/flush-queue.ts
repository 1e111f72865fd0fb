// Fake timers replace the global one, and every later call would wait for it.
import { setImmediate } from 'node:timers';

/** Calls that wait to be sent together. */
export interface Pending {
  /** The tick of its first call. */
  readonly tick: number;
  /** It goes in a later socket write than what is queued before it. */
  isHeldBack: boolean;
  send(): void;
}

/**
 * Decides when batches are sent. The calls of a turn of the event loop's first tick go at the end of
 * that tick, so that they wait for nothing. Those of later ticks, as of other HTTP requests, go at
 * the end of the turn. That is still before the client writes to its socket, so it adds no delay.
 */
class FlushQueue {
  /** Counts the ticks that had a call. */
  tick = 0;
  /** True while it sends calls that were made earlier. */
  isFlushing = false;
  queue: Pending[] = [];
  #isTickEnding = false;
  #isTurnEnding = false;
  #isHoldingBack = false;

  noteCall(): void {
    if (!this.#isTickEnding) process.nextTick(this.#endTick);
    this.#isTickEnding = true;
  }

  /** For a command that is sent at once, and must not overtake the calls of earlier ticks. */
  flushEarlierTicks(): void {
    if (this.queue.length > 0 && !this.isFlushing && (this.queue[0] as Pending).tick < this.tick)
      this.#flush(false);
  }

  readonly #endTick = (): void => {
    this.tick++;
    this.#isTickEnding = false;
    if (this.#isTurnEnding || this.#isHoldingBack) return;
    this.#isTurnEnding = true;
    // Set before anything is sent, so that it runs ahead of the client's own.
    setImmediate(() => {
      this.#isTurnEnding = false;
      if (!this.#isHoldingBack) this.#flush(true);
    });
    this.#flush(true);
  };

  #flush(mayHoldBack: boolean): void {
    const due = this.queue;
    const held = mayHoldBack ? due.findIndex(({ isHeldBack }) => isHeldBack) : -1;
    this.queue = held < 0 ? [] : due.splice(held);
    this.isFlushing = true;
    for (const pending of due) pending.send();
    this.isFlushing = false;
    if (held < 0) return;
    this.#isHoldingBack = true;
    setImmediate(() => {
      this.#isHoldingBack = false;
      this.#flush(false);
    });
  }
}

export const flushQueue: FlushQueue = new FlushQueue();
