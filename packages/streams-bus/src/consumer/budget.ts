import type { Limits } from '../store/consumer-store';

/** What a partition has asked for. The budget answers by calling `onGranted`. */
export interface Request {
  /** The partition is known to have more than one entry to give. */
  readonly hasBacklog: boolean;
  /** The size of an entry that did not fit in its last grant, or 0. */
  readonly nextBytes: number;
  onGranted(grant: Grant): void;
}

export interface Grant extends Limits {
  readonly grantedAt: number;
}

const MAX_ENTRIES = 128;
const MAX_BYTES: number = 2 ** 20;
const MIN_GRANT_BYTES = 4096;
/** After this long a grant no longer takes up room, so that a hung server stalls only its own. */
const STALE_MS = 1000;

/**
 * Decides how much a subscription fetches, in entries and in bytes, over all its partitions. A
 * script keeps to a grant exactly. XREADGROUP is several times faster, but takes a count for each
 * stream and no limit in bytes, so it is used only while entries are small and partitions few.
 */
export class Budget {
  readonly #concurrency: number;
  readonly #partitions: number;
  readonly #isOrdered: boolean;
  readonly #room: () => number;
  /** Served in order, so that no partition starves. */
  readonly #requests = new Set<Request>();
  readonly #grants = new Set<Grant>();
  /** The partitions whose last XREADGROUP gave all that it asked for. */
  readonly #backlogged = new Set<number>();
  readonly #withLargeUnread = new Set<number>();
  /** The size to expect of an entry. It starts high, and halves with each batch of smaller ones. */
  #entryBytes: number = MAX_BYTES / 4;

  /** `room` gives how many more entries the handlers and their buffer can take. */
  constructor(
    terms: { concurrency: number; ordered: boolean },
    partitions: number,
    room: () => number,
  ) {
    this.#concurrency = terms.concurrency;
    this.#isOrdered = terms.ordered;
    this.#partitions = partitions;
    this.#room = room;
  }

  /** Whether new entries come by XREADGROUP, and not from a script. */
  get readsDirectly(): boolean {
    const most = Math.min(this.#concurrency, this.#entriesPerRead);
    return !this.#isOrdered && this.#withLargeUnread.size === 0 && this.#partitions <= most;
  }

  /** Only once half the buffer is free, so that entries come in batches. */
  get hasRoom(): boolean {
    return this.#isWorthFetching(this.#room());
  }

  isBacklogged(partition: number): boolean {
    return this.#backlogged.has(partition);
  }

  /** The COUNT of an XREADGROUP on any of the partitions, or only on those with a backlog. */
  countPerStream(ofBacklogged: boolean): number {
    const total = Math.min(this.#room(), this.#concurrency, this.#entriesPerRead);
    const streams = ofBacklogged ? this.#backlogged.size : this.#partitions;
    return Math.min(Math.ceil(total / streams), MAX_ENTRIES);
  }

  noteBacklog(partition: number, hasBacklog: boolean): void {
    if (hasBacklog) this.#backlogged.add(partition);
    else this.#backlogged.delete(partition);
  }

  noteLargeUnread(partition: number, hasLarge: boolean): void {
    if (hasLarge) this.#withLargeUnread.add(partition);
    else this.#withLargeUnread.delete(partition);
  }

  noteBatch(largestBytes: number): void {
    this.#entryBytes = Math.max(largestBytes, this.#entryBytes / 2, 1);
  }

  request(request: Request): void {
    this.#requests.add(request);
    this.serve();
  }

  /** Withdraws a request, and gives back its grant if it has one. */
  release(request: Request, grant: Grant | undefined): void {
    this.#requests.delete(request);
    if (grant) this.#grants.delete(grant);
    this.serve();
  }

  /** To be called when there may be more room. */
  serve(): void {
    if (this.#requests.size === 0) return;
    const now = performance.now();
    let free = this.#room();
    let hasLarge = false;
    for (const { count, isLarge, grantedAt } of this.#grants) {
      if (now - grantedAt < STALE_MS) free -= count;
      hasLarge ||= isLarge;
    }
    for (const request of this.#requests) {
      if (!this.#isWorthFetching(free)) return;
      // Small grants add up to about MAX_BYTES. Partitions that need more take turns.
      const isLarge = request.nextBytes > 0;
      if (isLarge && hasLarge) continue;
      const share = Math.min(free, this.#concurrency) / (request.hasBacklog ? 1 : this.#partitions);
      const count = Math.min(Math.ceil(share), MAX_ENTRIES);
      const bytes = isLarge
        ? Math.max(request.nextBytes, MAX_BYTES)
        : Math.max(Math.floor((count * MAX_BYTES) / (2 * this.#concurrency)), MIN_GRANT_BYTES);
      const grant = { count, bytes, isLarge, grantedAt: now };
      this.#requests.delete(request);
      this.#grants.add(grant);
      free -= count;
      hasLarge ||= isLarge;
      request.onGranted(grant);
    }
  }

  get #entriesPerRead(): number {
    return Math.ceil(MAX_BYTES / this.#entryBytes);
  }

  #isWorthFetching(room: number): boolean {
    return room * 2 >= this.#concurrency;
  }
}
