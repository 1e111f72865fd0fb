// The global `performance` is a getter, which costs a hit as much as reading the clock does.
import { performance } from 'node:perf_hooks';
import type { Subscription } from '@x/redis-core';
import { LRUCache } from 'lru-cache';
import type { CacheContext } from '../context';
import { EVERYTHING, type Invalidation, parseInvalidation } from '../invalidation';
import type { LocalSettings } from '../settings';

/** Permission to store a read's result in the tier. An invalidation during the read revokes it. */
export interface FillPermit {
  readonly issuedAt: number;
  /** How many tags had been invalidated by then. */
  readonly tagVersion: number;
}

interface Fill<Item> {
  readonly item: Item;
  readonly bytes: number;
  readonly freshMs: number;
  readonly tags: readonly string[];
}

interface LocalEntry<Item> {
  readonly item: Item;
  readonly expiresAt: number;
  readonly tags: readonly string[];
  readonly tagVersion: number;
}

/** How long a heartbeat vouches for the tier: three beats, and within the promised two seconds. */
const TRUST_MS = 1750;
const MAX_INVALIDATED_TAGS = 10_000;

/** The tiers that are in use in this process, whatever their cache. */
const tiers = new Set<Pick<LocalTier<unknown>, 'channel' | 'invalidate'>>();

/** Invalidates in the tier of every cache object of this name in the process, without Redis. */
export function invalidateLocalTiers(channel: string, invalidation: Invalidation): void {
  for (const tier of tiers) if (tier.channel === channel) tier.invalidate(invalidation);
}

/** Fresh entries in memory, served only while a heartbeat proves that invalidations arrive. */
export class LocalTier<Item> {
  readonly channel: string;
  readonly #context: CacheContext;
  readonly #ttlMs: number;
  readonly #entries: LRUCache<string, LocalEntry<Item>>;
  readonly #permits = new Map<string, FillPermit>();
  /** Each tag's `tagVersion` when it was invalidated. Hits check it, so no search is needed then. */
  readonly #invalidatedTags = new Map<string, number>();
  #tagVersion = 0;
  #subscription: Subscription | undefined;

  constructor(context: CacheContext, { maxEntries, maxBytes, ttlMs }: LocalSettings) {
    this.channel = context.keys.dropChannel;
    this.#context = context;
    this.#ttlMs = ttlMs;
    this.#entries = new LRUCache({ max: maxEntries, maxSize: maxBytes });
  }

  get(key: string): Item | undefined {
    const entry = this.#entries.get(key);
    if (entry === undefined) return undefined;
    const now = performance.now();
    if (!this.#isTrusted(now)) this.invalidate(EVERYTHING);
    else if (now >= entry.expiresAt || this.#hasInvalidatedTag(entry)) this.#entries.delete(key);
    else return entry.item;
    return undefined;
  }

  /** Call it before a read is sent, and `returnPermit` after the read. */
  takePermit(key: string): FillPermit | undefined {
    this.#subscription ??= this.#listen();
    const now = performance.now();
    if (!this.#isTrusted(now)) return undefined;
    const permit = this.#permits.get(key) ?? { issuedAt: now, tagVersion: this.#tagVersion };
    this.#permits.set(key, permit);
    return permit;
  }

  returnPermit(key: string, permit: FillPermit): void {
    if (this.#permits.get(key) === permit) this.#permits.delete(key);
  }

  fill(key: string, permit: FillPermit, { item, bytes, freshMs, tags }: Fill<Item>): void {
    if (this.#permits.get(key) !== permit) return;
    // Counted from before the read, so it ends no later than the entry in Redis.
    const expiresAt = permit.issuedAt + Math.min(freshMs, this.#ttlMs);
    this.#entries.set(
      key,
      { item, expiresAt, tags, tagVersion: permit.tagVersion },
      { size: bytes },
    );
  }

  invalidate({ kind, name }: Invalidation): void {
    if (kind === 'key') {
      this.#entries.delete(name);
      this.#permits.delete(name);
    } else if (kind === 'tag' && this.#invalidatedTags.size < MAX_INVALIDATED_TAGS) {
      this.#invalidatedTags.set(name, ++this.#tagVersion);
    } else {
      this.#entries.clear();
      this.#permits.clear();
      this.#invalidatedTags.clear();
    }
  }

  close(): void {
    tiers.delete(this);
    this.#subscription?.close();
    this.invalidate(EVERYTHING);
  }

  #listen(): Subscription {
    tiers.add(this);
    return this.#context.redis.subscribe(this.channel, {
      onMessage: (message) => this.invalidate(parseInvalidation(message)),
      onSubscribed: () => this.invalidate(EVERYTHING),
    });
  }

  #isTrusted(now: number): boolean {
    return now - (this.#subscription?.confirmedAt ?? -Infinity) < TRUST_MS;
  }

  #hasInvalidatedTag({ tags, tagVersion }: LocalEntry<Item>): boolean {
    if (tagVersion === this.#tagVersion) return false;
    return tags.some((tag) => (this.#invalidatedTags.get(tag) ?? 0) > tagVersion);
  }
}
