import { setImmediate as nextTurn } from 'node:timers/promises';

/** How long after a fair grant a process may take the lock again ahead of the queue. */
export const RETAKE_MS = 2;

/** What a release that others were waiting for leaves to this process's next request. */
export interface Retake {
  /** The monotonic time until which it may pass the queue. 0 if the next waiter was woken. */
  readonly until: number;
}

/**
 * Handing a mutex to another process costs a message, a script and that process's waking up. So, as
 * with Go's mutex, a process that asks again right after its release may pass the queue for a
 * moment. Its release really frees the lock, and only leaves the next waiter asleep.
 */
export class Retakes {
  readonly #byLock = new Map<string, Retake>();
  readonly #track: (work: Promise<unknown>) => void;

  /** `track` makes `close` wait for a wake that is still owed. */
  constructor(track: (work: Promise<unknown>) => void) {
    this.#track = track;
  }

  /** Stands for one turn of the event loop. If no request takes it, `wakeNext` makes up the wake. */
  offer(id: string, until: number, wakeNext: () => Promise<unknown>): void {
    const retake = { until };
    this.#byLock.set(id, retake);
    const expire = async (): Promise<void> => {
      await nextTurn();
      if (this.#byLock.get(id) !== retake) return;
      this.#byLock.delete(id);
      // Waiters also poll.
      if (until > 0) await wakeNext().catch(() => undefined);
    };
    this.#track(expire());
  }

  take(id: string): Retake | undefined {
    if (this.#byLock.size === 0) return undefined;
    const retake = this.#byLock.get(id);
    this.#byLock.delete(id);
    return retake;
  }
}
