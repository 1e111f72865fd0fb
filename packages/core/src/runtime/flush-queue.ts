// Fake timers replace the global one, and every later call would wait for it.
import { setImmediate } from 'node:timers';

/** Calls that wait to be sent together. */
export interface Pending {
  /** The latest tick in which it took a call. */
  tick: number;
  /** Its place in the queue. */
  index: number;
  /** Sends what it has. The queue calls it once. */
  flush(): void;
}

/**
 * Decides when batches are sent, and in what order.
 *
 * The calls of a turn of the event loop's first tick are sent at the end of that tick, so a lone call
 * waits for nothing. Those of later ticks, as of other HTTP requests, are sent at the end of the turn.
 * That is still before the client writes to its socket, so it adds no delay either.
 */
class FlushQueue {
  /** Counts the ticks that had a call. */
  tick = 0;
  #queue: Pending[] = [];
  /** The last place that took a call in this tick, or -1 if the tick has had none. */
  #lastOfTick = -1;
  /** How many places at the front have been flushed ahead of the rest. */
  #flushed = 0;
  #hasEarlierTicks = false;
  #isTurnEnding = false;
  #isHeldBack = false;

  add(pending: Pending): void {
    pending.index = this.#queue.push(pending) - 1;
    this.join(pending);
  }

  /** Lets what is queued take calls of this tick. False if those would overtake others of this tick. */
  join(pending: Pending): boolean {
    if (pending.index < this.#lastOfTick) return false;
    if (this.#lastOfTick < 0) process.nextTick(this.#endTick);
    this.#lastOfTick = pending.index;
    pending.tick = this.tick;
    return true;
  }

  /** For a command that is sent at once, and must not overtake the calls of earlier ticks. */
  flushEarlierTicks(): void {
    if (this.#hasEarlierTicks) this.#flush();
  }

  /** For a full batch, which is sent at once and must not overtake what was queued before its place. */
  flushBefore({ index }: Pending): void {
    if (this.#hasEarlierTicks) this.#flush();
    else while (this.#flushed < index) this.#queue[this.#flushed++]?.flush();
  }

  /** Keeps what is queued out of the socket write that has the commands sent so far. */
  holdBack(): void {
    if (this.#isHeldBack) return;
    this.#isHeldBack = true;
    setImmediate(() => {
      this.#isHeldBack = false;
      this.#flush();
    });
  }

  readonly #endTick = (): void => {
    this.tick++;
    this.#lastOfTick = -1;
    if (this.#isTurnEnding || this.#isHeldBack) {
      this.#hasEarlierTicks = this.#queue.length > 0;
      return;
    }
    this.#isTurnEnding = true;
    // Set before anything is sent, so that it runs ahead of the client's own.
    setImmediate(this.#endTurn);
    this.#flush();
  };

  readonly #endTurn = (): void => {
    this.#isTurnEnding = false;
    if (!this.#isHeldBack) this.#flush();
  };

  #flush(): void {
    const [queue, flushed] = [this.#queue, this.#flushed];
    if (queue.length === 0) return;
    this.#queue = [];
    this.#flushed = 0;
    this.#hasEarlierTicks = false;
    this.#lastOfTick = Math.min(this.#lastOfTick, 0);
    for (let index = flushed; index < queue.length; index++) queue[index]?.flush();
  }
}

// Each package bundles its own copy of the core, and the order of calls must hold across packages.
// A release that changes the public members of FlushQueue or Pending must change this name too.
const QUEUE: unique symbol = Symbol.for('x-redis.flush-queue.1');

function sharedQueue(): FlushQueue {
  const shared = globalThis as { [QUEUE]?: FlushQueue };
  shared[QUEUE] ??= new FlushQueue();
  return shared[QUEUE];
}

export const flushQueue: FlushQueue = /* @__PURE__ */ sharedQueue();
