import { Fifo } from './fifo';

/** Gives a slot back. */
export type Release = () => void;

/** For work that was let through without taking a slot. */
export const NO_SLOT: Release = () => undefined;

interface Waiter<Who> {
  readonly who: Who;
  resolve(release: Release): void;
  reject(reason: Error): void;
}

/** Hands out a fixed number of slots, first come first served. `Who` identifies a waiter to `exempt`. */
export class Semaphore<Who = void> {
  readonly #waiters = new Fifo<Waiter<Who>>();
  #free: number;

  constructor(slots: number) {
    this.#free = slots;
  }

  get waiting(): number {
    return this.#waiters.size;
  }

  tryAcquire(): Release | undefined {
    if (this.#free === 0) return undefined;
    this.#free--;
    return this.#release;
  }

  /** Call it only after `tryAcquire` has failed. */
  wait(who: Who): Promise<Release> {
    return new Promise((resolve, reject) => this.#waiters.add({ who, resolve, reject }));
  }

  /** Lets the matching waiters through at once, without a slot. */
  exempt(matches: (who: Who) => boolean): void {
    for (const waiter of this.#waiters) {
      if (matches(waiter.who) && this.#waiters.delete(waiter)) waiter.resolve(NO_SLOT);
    }
  }

  rejectWaiters(reason: Error): void {
    while (this.waiting > 0) this.#waiters.shift()?.reject(reason);
  }

  readonly #release: Release = () => {
    const next = this.#waiters.shift();
    if (next) next.resolve(this.#release);
    else this.#free++;
  };
}
