// The global `performance` is a getter, which costs a hit as much as reading the clock does.
import { performance } from 'node:perf_hooks';
import type { Redis, Subscription } from '@x/redis-core';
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

type TierRef = WeakRef<Pick<LocalTier<unknown>, 'invalidate'>>;

/** The tiers that are in use in this process, by channel. */
const tiers = new Map<string, Set<TierRef>>();
/** Ends the subscription of a cache that was dropped and never closed. */
const dropped = new FinalizationRegistry<() => void>((stop) => stop());

/** Invalidates in the tier of every cache object of this name in the process, without Redis. */
export function invalidateLocalTiers(channel: string, invalidation: Invalidation): void {
  for (const tier of tiers.get(channel) ?? []) tier.deref()?.invalidate(invalidation);
}

interface Listening {
  readonly subscription: Subscription;
  stop(): void;
}

/** It is outside the class so that its closures hold the tier only weakly. */
function listen(redis: Redis, channel: string, tier: TierRef): Listening {
  tiers.set(channel, (tiers.get(channel) ?? new Set()).add(tier));
  const subscription = redis.subscribe(channel, {
    onMessage: (message) => tier.deref()?.invalidate(parseInvalidation(message)),
    onSubscribed: () => tier.deref()?.invalidate(EVERYTHING),
  });
  const stop = (): void => {
    subscription.close();
    const others = tiers.get(channel);
    if (others?.delete(tier) && others.size === 0) tiers.delete(channel);
  };
  return { subscription, stop };
}

/** Fresh entries in memory, served only while a heartbeat proves that invalidations arrive. */
export class LocalTier<Item> {
  readonly #context: CacheContext;
  readonly #ttlMs: number;
  readonly #maxEntries: number;
  readonly #entries: LRUCache<string, LocalEntry<Item>>;
  readonly #permits = new Map<string, FillPermit>();
  /** Each tag's `tagVersion` when it was invalidated. Hits check it, so no search is needed then. */
  readonly #invalidatedTags = new Map<string, number>();
  #tagVersion = 0;
  #listening: Listening | undefined;

  constructor(context: CacheContext, { maxEntries, maxBytes, ttlMs }: LocalSettings) {
    this.#context = context;
    this.#ttlMs = ttlMs;
    this.#maxEntries = maxEntries;
    // Given a `max`, it would take the memory for that many entries at once.
    this.#entries = new LRUCache({ maxSize: maxBytes });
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
    this.#listening ??= this.#listen();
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
    if (this.#entries.size > this.#maxEntries) this.#entries.pop();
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
    this.#listening?.stop();
    this.invalidate(EVERYTHING);
  }

  #listen(): Listening {
    const { redis, keys } = this.#context;
    const listening = listen(redis, keys.dropChannel, new WeakRef(this));
    dropped.register(this, listening.stop);
    return listening;
  }

  #isTrusted(now: number): boolean {
    return now - (this.#listening?.subscription.confirmedAt ?? -Infinity) < TRUST_MS;
  }

  #hasInvalidatedTag({ tags, tagVersion }: LocalEntry<Item>): boolean {
    if (tagVersion === this.#tagVersion) return false;
    return tags.some((tag) => (this.#invalidatedTags.get(tag) ?? 0) > tagVersion);
  }
}
