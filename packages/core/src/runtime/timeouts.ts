// Fake timers replace the global one, and a timer that never fires would hang every later call.
import { setTimeout } from 'node:timers';
import { LinkedList, type ListNode } from './linked-list';
import { outsideLocks } from './lock-context';

export interface Timeout {
  readonly dueAt: number;
  cancel(): void;
}

class Entry implements Timeout {
  readonly #node: ListNode<Entry>;

  constructor(
    readonly list: TimeoutList,
    readonly dueAt: number,
    readonly fire: () => void,
  ) {
    this.#node = list.add(this);
  }

  cancel(): void {
    this.list.remove(this.#node);
  }
}

const lists = new Map<number, TimeoutList>();

/** The timeouts of one duration, which therefore end in the order that they started. */
class TimeoutList {
  readonly #ms: number;
  readonly #entries = new LinkedList<Entry>();
  #timer: NodeJS.Timeout;

  constructor(ms: number) {
    this.#ms = ms;
    this.#timer = this.#checkIn(ms);
  }

  add(entry: Entry): ListNode<Entry> {
    if (!this.#entries.first) this.#timer.ref();
    return this.#entries.push(entry);
  }

  remove(node: ListNode<Entry>): void {
    if (this.#entries.remove(node) && !this.#entries.first) this.#timer.unref();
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
  return new Entry(list, performance.now() + ms, fire);
}
