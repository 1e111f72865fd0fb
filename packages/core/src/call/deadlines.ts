// Fake timers replace the global ones, and a call must end all the same.
import { performance } from 'node:perf_hooks';
import { clearTimeout, setImmediate, setTimeout } from 'node:timers';
import { detached } from '../runtime/detached';
import { List, type Place } from '../runtime/list';

export interface Expiring {
  /** By `performance.now()`. */
  readonly deadline: number;
  /** Must remove it. */
  expire(): void;
}

/**
 * One timer for all the calls that have one timeout, and so end in the order that they began. It keeps
 * the process alive while there are any, which our connections do not.
 */
export class Deadlines {
  readonly timeoutMs: number;
  readonly #calls = new List<Expiring>();
  readonly #isShared: boolean;
  #timer: NodeJS.Timeout | undefined;

  constructor(timeoutMs: number, use: 'shared' | 'once') {
    this.timeoutMs = timeoutMs;
    this.#isShared = use === 'shared';
  }

  add(call: Expiring): Place<Expiring> {
    if (!this.#timer) this.#wakeIn(this.timeoutMs);
    else if (this.#calls.size === 0) this.#timer.ref();
    return this.#calls.push(call);
  }

  /** Leaves a shared timer set: one idle wake-up costs less than a new timer for each lone call. */
  remove(place: Place<Expiring>): void {
    this.#calls.remove(place);
    if (!this.#isShared) clearTimeout(this.#timer);
    else if (this.#calls.size === 0) this.#timer?.unref();
  }

  #wakeIn(ms: number): void {
    this.#timer = detached(() =>
      setTimeout(() => {
        // After a busy event loop timers run first, while a reply may be waiting in the socket.
        const now = performance.now();
        setImmediate(() => this.#expireUpTo(now));
      }, ms),
    );
  }

  #expireUpTo(time: number): void {
    while (this.#calls.first && this.#calls.first.deadline <= time) this.#calls.first.expire();
    const next = this.#calls.first;
    this.#timer = undefined;
    if (next) this.#wakeIn(Math.max(Math.ceil(next.deadline - performance.now()), 1));
  }
}
