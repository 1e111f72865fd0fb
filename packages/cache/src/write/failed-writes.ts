import { randomUUID } from 'node:crypto';
import { detached, type Redis } from '@x/redis-core';
import { LRUCache } from 'lru-cache';
import { EVERYTHING, formatInvalidation, type Invalidation } from '../invalidation';
import type { Settings } from '../settings';
import { lifeMsOf } from '../store/format';

/** A key, a tag or the whole cache, whose latest invalidation Redis did not confirm. */
export interface FailedWrite {
  /** The invalidation as text, such as `key:7`. */
  readonly name: string;
  /** On the monotonic clock. */
  failedAt: number;
  /** False once a later write has replaced it, or all that it covers has expired. */
  isPending: boolean;
  /** A background retry that is under way. It never rejects. */
  attempt: Promise<unknown> | undefined;
  /** No retry starts while the key is being set. */
  setsUnderWay: number;
}

/** Whether an entry with these tags may be older than a write that failed. */
export type OutdatedTest = (tags: readonly string[]) => boolean;

/** The bound on a cache name's failed writes, and again on the keys that were rewritten since. */
const MAX_BYTES: number = 4 * 2 ** 20;
const SWEEP_MS = 60_000;
const ALL: string = formatInvalidation(EVERYTHING);
/** Stands for every failed write that there was no room for, so it covers all keys. */
export const OVERFLOW = 'overflow';

function bytesOf(text: string): number {
  return 2 * text.length + 200;
}

/** The failed writes of one cache name on one client and database. It exists only while there are some. */
class FailedWriteTable {
  /** Oldest first. */
  readonly writes = new Map<string, FailedWrite>();
  /** For keys that were written since, by origin and key: when that write or its load began. */
  readonly rewrittenAt = new LRUCache<string, number>({
    maxSize: MAX_BYTES,
    sizeCalculation: (_, key) => bytesOf(key),
  });
  bytes = 0;
  /** The longest that an entry lasts, by the options of all who have used the table. */
  lifeMs = 0;
  readonly origin: string;
  readonly #id: string;
  readonly #sweeper = detached(() => setInterval(() => this.sweep(), SWEEP_MS).unref());

  constructor(id: string, origin: string) {
    this.#id = id;
    this.origin = origin;
    tables.set(id, [...(tables.get(id) ?? []), this]);
  }

  sweep(): void {
    const oldest = performance.now() - this.lifeMs;
    for (const write of this.writes.values()) {
      if (write.failedAt > oldest) return;
      this.remove(write);
    }
  }

  remove(write: FailedWrite): void {
    write.isPending = false;
    this.writes.delete(write.name);
    this.bytes -= bytesOf(write.name);
    if (this.writes.size > 0) return;
    clearInterval(this.#sweeper);
    const others = tables.get(this.#id)?.filter((table) => table !== this) ?? [];
    if (others.length > 0) tables.set(this.#id, others);
    else tables.delete(this.#id);
  }
}

/**
 * By cache name. Another client may or may not reach the same server. So its failures count against our
 * reads, and its successes do not make up for our failures.
 */
const tables = new Map<string, readonly FailedWriteTable[]>();
const NO_TABLES: readonly FailedWriteTable[] = [];
const clientIds = new WeakMap<Redis['hub'], string>();

/**
 * Remembers the writes that Redis did not confirm. What they should have replaced may still be in
 * Redis, so this process treats it as a miss until it has written the key or the entry has expired.
 */
export class FailedWrites {
  readonly #id: string;
  readonly #redis: Redis;
  readonly #settings: Settings;
  #longestTtlMs: number;

  /** `id` is the same for cache objects that share their entries. */
  constructor(redis: Redis, id: string, settings: Settings) {
    this.#redis = redis;
    this.#id = id;
    this.#settings = settings;
    this.#longestTtlMs = settings.ttlMs;
  }

  /** A failed write is remembered for as long as the longest TTL that a call has used. */
  noteTtl(ttlMs: number): void {
    if (ttlMs > this.#longestTtlMs) this.#longestTtlMs = ttlMs;
  }

  /** With no room left, it gives the OVERFLOW, and every entry from before now counts as outdated. */
  record(invalidation: Invalidation): FailedWrite {
    const table = this.#table() ?? new FailedWriteTable(this.#id, this.#origin());
    table.lifeMs = Math.max(table.lifeMs, this.#lifeMs());
    const text = formatInvalidation(invalidation);
    const fits = table.writes.has(text) || table.bytes + bytesOf(text) <= MAX_BYTES;
    const name = fits ? text : OVERFLOW;
    const write = table.writes.get(name) ?? {
      name,
      failedAt: 0,
      isPending: true,
      attempt: undefined,
      setsUnderWay: 0,
    };
    write.failedAt = performance.now();
    if (!table.writes.delete(name)) table.bytes += bytesOf(name);
    table.writes.set(name, write);
    return write;
  }

  find(invalidation: Invalidation): FailedWrite | undefined {
    return this.#table()?.writes.get(formatInvalidation(invalidation));
  }

  /** Whether a write of this very key may have failed, and with it the add to the Bloom filter. */
  mayHaveFailed(key: string): boolean {
    return this.#tables().some(({ writes }) => writes.has(`key:${key}`) || writes.has(OVERFLOW));
  }

  /** Whether a write that covers the key or one of the tags has failed at or after `since`. */
  covers(key: string, tags: readonly string[], since: number = 0): boolean {
    return this.#tables().some(({ writes }) => {
      const names = [`key:${key}`, ALL, OVERFLOW, ...tags.map((tag) => `tag:${tag}`)];
      return names.some((name) => (writes.get(name)?.failedAt ?? -1) >= since);
    });
  }

  /** For a read that is about to be sent. `undefined` if no write has failed. */
  outdatedTestFor(key: string): OutdatedTest | undefined {
    const all = this.#tables();
    if (all.length === 0) return undefined;
    const name = `${this.#origin()} ${key}`;
    const rewrittenAt = Math.max(...all.map((table) => table.rewrittenAt.get(name) ?? 0));
    if (this.covers(key, [], rewrittenAt)) return () => true;
    return (tags) => this.covers(key, tags, rewrittenAt);
  }

  /** A load or a write that began at `startedAt` has replaced the key. */
  noteStored(key: string, startedAt: number): void {
    for (const table of this.#tables())
      table.rewrittenAt.set(`${this.#origin()} ${key}`, startedAt);
  }

  /** Redis has confirmed a write that began at `startedAt`. */
  noteInvalidated(invalidation: Invalidation, startedAt: number): void {
    if (invalidation.kind === 'key') this.noteStored(invalidation.name, startedAt);
    const table = this.#table();
    if (!table) return;
    const replaced =
      invalidation.kind === 'all' ? table.writes.values() : [this.find(invalidation)];
    for (const write of replaced) {
      // A `clear` adds no key to the Bloom filter, so it does not make up for a key's own write.
      if (invalidation.kind === 'all' && write?.name.startsWith('key:')) continue;
      if (write && write.failedAt < startedAt) table.remove(write);
    }
  }

  #origin(): string {
    const { hub, database = 0 } = this.#redis;
    if (!clientIds.has(hub)) clientIds.set(hub, randomUUID());
    return `${clientIds.get(hub)}/${database}`;
  }

  #table(): FailedWriteTable | undefined {
    return this.#tables().find(({ origin }) => origin === this.#origin());
  }

  #tables(): readonly FailedWriteTable[] {
    if (tables.size === 0) return NO_TABLES;
    for (const table of tables.get(this.#id) ?? NO_TABLES) {
      table.lifeMs = Math.max(table.lifeMs, this.#lifeMs());
      table.sweep();
    }
    return tables.get(this.#id) ?? NO_TABLES;
  }

  #lifeMs(): number {
    return lifeMsOf(this.#settings, this.#longestTtlMs, this.#settings.missingTtlMs ?? 0);
  }
}
