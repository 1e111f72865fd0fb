import type { Wakeup } from '@x/redis-core';
import type { Grant } from '../store/consumer';
import type { Dispatcher } from './dispatcher';
import type { Settings } from './settings';

/** In one step. A subscription with larger batches gets more, up to what a script does in a few ms. */
const MAX_ENTRIES = 128;
const MAX_ENTRIES_FOR_BATCH = 500;
const MAX_BYTES: number = 2 ** 20;
const MIN_GRANT_BYTES = 4096;
/** After this long a grant no longer takes up room, so a hung server stalls only its own partitions. */
const STALE_MS = 1000;

/** Shares a subscription's room among its partitions, each of which goes by its wake-up. */
export class FetchBudget {
  readonly #dispatcher: Dispatcher;
  readonly #maxEntries: number;
  /** Served in order, so that none starves. */
  readonly #waiting = new Set<Wakeup>();
  readonly #grants = new Map<Wakeup, Grant & { readonly grantedAt: number }>();

  constructor({ maxSize }: Settings, dispatcher: Dispatcher) {
    this.#dispatcher = dispatcher;
    this.#maxEntries = Math.min(Math.max(maxSize, MAX_ENTRIES), MAX_ENTRIES_FOR_BATCH);
  }

  /**
   * Gives a grant, or else wakes `partition` once it may get one. `nextBytes` is the size of an entry
   * that did not fit in its last grant.
   */
  take(partition: Wakeup, nextBytes: number | undefined): Grant | undefined {
    const now = performance.now();
    const isBulk = nextBytes !== undefined;
    let { room } = this.#dispatcher;
    for (const grant of this.#grants.values()) {
      // Ordinary grants add up to about MAX_BYTES. Partitions that need more take turns.
      if (isBulk && grant.isBulk) room = 0;
      if (now - grant.grantedAt < STALE_MS) room -= grant.count;
    }
    const [first] = this.#waiting.add(partition);
    if (room <= 0 || first !== partition) return undefined;
    const { stepSize } = this.#dispatcher;
    const count = Math.min(Math.ceil(room / this.#waiting.size), stepSize, this.#maxEntries);
    const bytes = isBulk
      ? Math.max(nextBytes, MAX_BYTES)
      : Math.max(Math.floor((count * MAX_BYTES) / (2 * stepSize)), MIN_GRANT_BYTES);
    this.release(partition);
    this.#grants.set(partition, { count, bytes, isBulk, grantedAt: now });
    return { count, bytes, isBulk };
  }

  /** Gives back a grant, or the place in the queue for one. */
  release(partition: Wakeup): void {
    this.#waiting.delete(partition);
    this.#grants.delete(partition);
    this.onRoom();
  }

  /** To be called whenever there may be more room. */
  onRoom(): void {
    if (this.#waiting.size > 0) this.#waiting.values().next().value?.wake();
  }
}
