import type { Wakeup } from '@x/redis-core';
import type { Limits } from '../store/consumer';
import type { Settings } from './settings';

/** What a partition's last script showed of the entries that are waiting there. */
export interface Demand {
  readonly hasBacklog: boolean;
  /** The size of an entry that did not fit in its last grant. */
  readonly nextBytes: number | null;
}

/** In one fetch. A subscription with larger batches gets more, up to what a script does in a few ms. */
const MAX_ENTRIES = 128;
const MAX_ENTRIES_FOR_BATCH = 500;
const MAX_BYTES: number = 2 ** 20;
const MIN_GRANT_BYTES = 4096;
/** After this long a grant no longer takes up room, so a hung server stalls only its own partitions. */
const STALE_MS = 1000;

/**
 * Decides how much a subscription fetches, in entries and in bytes, over all its partitions. There
 * are two ways to fetch. A script asks for a grant, and keeps to it exactly. A direct XREADGROUP is
 * several times faster, but has a count for each stream and no limit in bytes, so it is used only
 * while entries are small and partitions are few.
 */
export class FetchBudget {
  readonly #settings: Settings;
  readonly #partitionCount: number;
  readonly #maxEntries: number;
  readonly #room: () => number;
  /** By the wake-up of the partition that asks. Served in order, so that none starves. */
  readonly #requests = new Map<Wakeup, Demand>();
  readonly #grants = new Map<Wakeup, Limits & { readonly grantedAt: number }>();
  readonly #waitingForRoom = new Set<Wakeup>();
  /** The partitions whose last direct read gave all that it asked for. */
  readonly #backlogged = new Set<number>();
  readonly #withLargeUnread = new Set<number>();
  /** The size to expect of an entry. It starts high, and halves with each batch of smaller ones. */
  #entryBytes: number = MAX_BYTES / 4;

  /** `room` gives how many more entries the handlers and their buffer can take. */
  constructor(settings: Settings, partitionCount: number, room: () => number) {
    this.#settings = settings;
    this.#partitionCount = partitionCount;
    this.#maxEntries = Math.min(Math.max(settings.maxSize, MAX_ENTRIES), MAX_ENTRIES_FOR_BATCH);
    this.#room = room;
  }

  /** An ordered group never does, because a script must put each entry in its key's queue. */
  get readsDirectly(): boolean {
    const { ordered, capacity } = this.#settings;
    if (ordered || this.#withLargeUnread.size > 0) return false;
    return this.#partitionCount <= Math.min(capacity, this.#entriesPerRead);
  }

  get hasRoom(): boolean {
    return this.#isWorthFetching(this.#room());
  }

  /** The COUNT of a direct read, when the room is split between these partitions. */
  countPerStream(partitions: 'all' | 'backlogged'): number {
    const total = Math.min(this.#room(), this.#settings.capacity, this.#entriesPerRead);
    const streams = partitions === 'all' ? this.#partitionCount : this.#backlogged.size;
    return Math.min(Math.ceil(total / streams), this.#maxEntries);
  }

  isBacklogged(partition: number): boolean {
    return this.#backlogged.has(partition);
  }

  noteBacklog(partition: number, hasBacklog: boolean): void {
    this.#backlogged[hasBacklog ? 'add' : 'delete'](partition);
  }

  noteLargeUnread(partition: number, hasLarge: boolean): void {
    this.#withLargeUnread[hasLarge ? 'add' : 'delete'](partition);
  }

  noteBatch(largestBytes: number): void {
    this.#entryBytes = Math.max(largestBytes, this.#entryBytes / 2, 1);
  }

  /** Asks for a grant. `partition` is woken once `grantOf` has it, which may be at once. */
  request(partition: Wakeup, demand: Demand): void {
    if (this.#grants.has(partition)) return;
    this.#requests.set(partition, demand);
    this.#serveRequests();
  }

  grantOf(partition: Wakeup): Limits | undefined {
    return this.#grants.get(partition);
  }

  /** Gives back a grant, or withdraws the request for one. */
  release(partition: Wakeup): void {
    this.#requests.delete(partition);
    if (this.#grants.delete(partition)) this.#serveRequests();
  }

  wakeOnRoom(wakeup: Wakeup): void {
    this.#waitingForRoom.add(wakeup);
  }

  /** To be called whenever there may be more room. */
  onRoom(): void {
    this.#serveRequests();
    if (this.#waitingForRoom.size === 0 || !this.hasRoom) return;
    for (const wakeup of this.#waitingForRoom) wakeup.wake();
    this.#waitingForRoom.clear();
  }

  #serveRequests(): void {
    if (this.#requests.size === 0) return;
    const { capacity } = this.#settings;
    const now = performance.now();
    let free = this.#room();
    let hasBulk = false;
    for (const { count, isBulk, grantedAt } of this.#grants.values()) {
      if (now - grantedAt < STALE_MS) free -= count;
      hasBulk ||= isBulk;
    }
    for (const [partition, { hasBacklog, nextBytes }] of this.#requests) {
      if (!this.#isWorthFetching(free)) return;
      // Ordinary grants add up to about MAX_BYTES. Partitions that need more take turns.
      const isBulk = nextBytes !== null;
      if (isBulk && hasBulk) continue;
      const share = Math.min(free, capacity) / (hasBacklog ? 1 : this.#partitionCount);
      const count = Math.min(Math.ceil(share), this.#maxEntries);
      const bytes = isBulk
        ? Math.max(nextBytes, MAX_BYTES)
        : Math.max(Math.floor((count * MAX_BYTES) / (2 * capacity)), MIN_GRANT_BYTES);
      this.#requests.delete(partition);
      this.#grants.set(partition, { count, bytes, isBulk, grantedAt: now });
      free -= count;
      hasBulk ||= isBulk;
      partition.wake();
    }
  }

  get #entriesPerRead(): number {
    return Math.ceil(MAX_BYTES / this.#entryBytes);
  }

  /** Only once half the buffer is free, so that entries come in batches. */
  #isWorthFetching(room: number): boolean {
    return room * 2 >= this.#settings.capacity;
  }
}
