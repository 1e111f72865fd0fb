import { isOutage, Semaphore, unlessAborted } from '@x/redis-core';

/** A decision may hang, or call `execute` and so wait for itself. After this long, all go ahead. */
const MAX_DECISION_MS = 1000;
/** If Redis hangs, each call would otherwise wait for the timeouts of all before it. */

export interface Turn {
  /** Whether other calls wait for this one. */
  readonly hasQueue: boolean;
  /** What the calls in the queue leave for each other, by repository. */
  readonly handedOn: Map<object, unknown>;
  /** Runs the user's code, which the others wait for only so long. */
  limit<T>(work: () => T): Promise<Awaited<T>>;
}

class Queue implements Turn {
  readonly slot = new Semaphore(1);
  readonly handedOn = new Map<object, unknown>();
  readonly #onEnd: () => void;

  constructor(onEnd: () => void) {
    this.#onEnd = onEnd;
  }

  get hasQueue(): boolean {
    return this.slot.waiting > 0;
  }

  async limit<T>(work: () => T): Promise<Awaited<T>> {
    const result = work();
    if (Array.isArray(result)) return result as Awaited<T>;
    const timer = setTimeout(() => this.end(), MAX_DECISION_MS);
    try {
      return await result;
    } finally {
      clearTimeout(timer);
    }
  }

  end(): void {
    this.#onEnd();
    this.slot.exempt(() => true);
  }
}

/**
 * Lets the commands on one aggregate run one at a time. That only saves conflicts and replays: it is
 * the append's version check that keeps them correct.
 */
export class Turns {
  readonly #queues = new Map<string, Queue>();

  /** `signal` ends only the wait. */
  async run<T>(
    aggregateId: string,
    signal: AbortSignal,
    work: (turn: Turn) => Promise<T>,
  ): Promise<T> {
    const queue: Queue =
      this.#queues.get(aggregateId) ??
      new Queue(() => this.#queues.get(aggregateId) === queue && this.#queues.delete(aggregateId));
    this.#queues.set(aggregateId, queue);
    const turn = Promise.resolve(queue.slot.tryAcquire() ?? queue.slot.wait());
    try {
      await unlessAborted(turn, signal);
      return await work(queue);
    } catch (error) {
      if (isOutage(error)) queue.end();
      throw error;
    } finally {
      void turn.then((passOn) => (queue.hasQueue ? passOn() : queue.end()));
    }
  }
}
