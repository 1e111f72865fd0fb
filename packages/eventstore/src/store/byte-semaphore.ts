import { Fifo, unlessAborted, Wakeup } from '@x/redis-core';

/**
 * Limits the bytes that concurrent work takes up. Work starts in order, whenever less than the limit
 * is in use, so the last piece may go over it and no piece is too large to start.
 */
export class ByteSemaphore {
  readonly #waiting = new Fifo<Wakeup>();
  #free: number;

  constructor(limit: number) {
    this.#free = limit;
  }

  /** `signal` ends only the wait. */
  async run<T>(bytes: number, signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
    const waiter = new Wakeup();
    this.#waiting.add(waiter);
    try {
      while (this.#free <= 0 || this.#waiting.first !== waiter) {
        await unlessAborted(waiter.sleep(), signal);
      }
      this.#free -= bytes;
    } finally {
      this.#waiting.delete(waiter);
      this.#waiting.first?.wake();
    }
    try {
      return await work();
    } finally {
      this.#free += bytes;
      this.#waiting.first?.wake();
    }
  }
}
