import { NO_SLOT, Semaphore, unlessAborted } from '@x/redis-core';

/**
 * After this long, those who wait for a turn all go ahead. If Redis hangs, each would otherwise wait for
 * the timeouts of all before it, and a decision that calls `execute` could wait for itself.
 */
const MAX_TURN_MS = 1000;

/**
 * Lets the commands on one aggregate run one at a time. That only saves conflicts: it is the
 * append's version check that keeps them correct.
 */
export class Turns {
  readonly #queues = new Map<string, Semaphore>();

  /** `signal` ends only the wait. */
  async run<T>(aggregateId: string, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    const queue = this.#queues.get(aggregateId) ?? new Semaphore(1);
    this.#queues.set(aggregateId, queue);
    const endQueue = (): void => {
      if (this.#queues.get(aggregateId) === queue) this.#queues.delete(aggregateId);
      queue.exempt(() => true);
    };
    const turn = Promise.resolve(queue.tryAcquire() ?? queue.wait());
    let timer: NodeJS.Timeout | undefined;
    try {
      if ((await unlessAborted(turn, signal)) !== NO_SLOT)
        timer = setTimeout(endQueue, MAX_TURN_MS);
      return await work();
    } finally {
      clearTimeout(timer);
      void turn.then((passOn) => (queue.waiting > 0 ? passOn() : endQueue()));
    }
  }
}
