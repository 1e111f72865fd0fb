// Fake timers replace the global one, and a timer that never fires would hang every later call.
import { setTimeout } from 'node:timers';
import { Fifo } from './fifo';
import { outsideLocks } from './lock-context';

export interface Timeout {
  readonly dueAt: number;
  cancel(): void;
}

class Entry implements Timeout {
  constructor(
    readonly list: TimeoutList,
    readonly dueAt: number,
    readonly fire: () => void,
  ) {}

  cancel(): void {
    this.list.delete(this);
  }
}

const lists = new Map<number, TimeoutList>();

/** The timeouts of one duration, which therefore end in the order that they started. */
class TimeoutList {
  readonly #ms: number;
  readonly #entries = new Fifo<Entry>();
  #timer: NodeJS.Timeout;

  constructor(ms: number) {
    this.#ms = ms;
    this.#timer = this.#checkIn(ms);
  }

  add(fire: () => void): Entry {
    const entry = new Entry(this, performance.now() + this.#ms, fire);
    this.#entries.add(entry);
    this.#timer.ref();
    return entry;
  }

  delete(entry: Entry): void {
    if (this.#entries.delete(entry) && this.#entries.size === 0) this.#timer.unref();
  }

  #checkIn(ms: number): NodeJS.Timeout {
    return outsideLocks(() => setTimeout(() => this.#fireDue(), ms));
  }

  #fireDue(): void {
    const [entries, now] = [this.#entries, performance.now()];
    while (entries.first && entries.first.dueAt <= now) entries.shift()?.fire();
    if (entries.first) this.#timer = this.#checkIn(Math.ceil(entries.first.dueAt - now));
    else lists.delete(this.#ms);
  }
}

/**
 * A `setTimeout` for what is nearly always cancelled. Node sets up its timer list anew for each lone
 * timer, which is several percent of a call, so these share one timer. `fire` must not throw.
 */
export function startTimeout(ms: number, fire: () => void): Timeout {
  let list = lists.get(ms);
  if (!list) {
    list = new TimeoutList(ms);
    lists.set(ms, list);
  }
  return list.add(fire);
}
