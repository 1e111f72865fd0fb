import { randomUUID } from 'node:crypto';
import { backoffMs, Lease, type LeaseLoss, type Release } from '@x/redis-core';
import { CHUNK_KEYS, chunksOf, forEachInChunks } from '../chunks';
import type { CacheContext } from '../context';
import type { Reader } from '../read/reader';
import { type EntrySettings, withTtlOf } from '../settings';
import type { Claim } from '../store/entries';
import { entryArgsOf } from '../store/format';
import type { ClaimReply } from '../store/scripts';
import { parseStamps } from '../store/stamps';
import type { LoaderPool } from './loader-pool';
import { ABSENT, failure, type LoadRequest, type Outcome } from './types';

const BACKOFF_AFTER_FAILURE = { firstMs: 1000, maxMs: 30_000 };

/** One call of a loader: it claims the keys' leases, renews them, and stores the values. */
export class Load {
  /** Names this load in the leases that it holds. */
  readonly owner: string = randomUUID();
  readonly request: LoadRequest;
  /** When the loader was called, on the monotonic clock. */
  startedAt = Infinity;
  readonly #context: CacheContext;
  readonly #pool: LoaderPool;
  readonly #reader: Pick<Reader<unknown>, 'warm'>;
  /** What its entries are stamped with. Without stamps it can take no lease. */
  #stamps: string | undefined;
  /** The keys whose lease it holds, each with how many loads of the key have failed in a row. */
  readonly #leased = new Map<string, number>();
  #lease: Lease | undefined;
  #renewal: Promise<boolean> | undefined;

  constructor(
    context: CacheContext,
    pool: LoaderPool,
    reader: Pick<Reader<unknown>, 'warm'>,
    request: LoadRequest,
  ) {
    this.#context = context;
    this.#pool = pool;
    this.#reader = reader;
    this.request = request;
  }

  /** The stamps are taken before the loader runs, so that an invalidation during it is noticed. */
  async issueStamps(): Promise<void> {
    const { breaker, keys, stamps } = this.#context;
    this.#stamps = await breaker.call(keys.stamp, () => stamps.issue(this.request.entry));
  }

  /** Asks for a lease, and takes it from an invalidated holder. `undefined` if Redis fails. */
  async claim(claim: Claim, obsolete: string = ''): Promise<ClaimReply | undefined> {
    const { breaker, keys, entries, stamps } = this.#context;
    if (this.#stamps === undefined) return undefined;
    const claimant = { owner: this.owner, stamps: this.#stamps, leaseMs: this.#leaseMs() };
    const sentAt = performance.now();
    let sent: Promise<ClaimReply> | undefined;
    const reply = await breaker.call(keys.entry(claim.key), () => {
      sent = entries.claim(claim, claimant, obsolete);
      return sent;
    });
    // A grant that comes after we gave up would keep others waiting for nothing.
    if (!reply) sent?.then(() => this.#release(claim.key)).catch(() => undefined);
    if (reply?.[0] === 'granted') {
      this.#leased.set(claim.key, reply[1]);
      this.#lease ??= this.#startRenewing(sentAt);
    }
    if (reply?.[0] !== 'held') return reply;
    const holderStamps = parseStamps(reply[3]);
    const isValid = holderStamps ? await stamps.areCurrent(holderStamps) : false;
    if (isValid === undefined) return undefined;
    return isValid ? reply : this.claim(claim, reply[2]);
  }

  hasLease(key: string): boolean {
    return this.#leased.has(key);
  }

  /** Gives up the leases, with no loader called. */
  cancel(): Promise<void> {
    this.#lease?.end();
    return forEachInChunks(this.#leased.keys(), (key) => this.#release(key));
  }

  /** Calls the loader once for all the keys, and then `finish` for each. It never rejects. */
  async run<Item extends Claim>(
    claims: readonly Item[],
    releaseSlot: Release,
    finish: (claim: Item, outcome: Outcome) => void,
  ): Promise<void> {
    const { entrySize } = this.#context;
    const { request } = this;
    const keys = claims.map(({ key }) => key);
    this.startedAt = performance.now();
    const values = await this.#pool
      .run(keys, request.parent, (context) => request.load(keys, context))
      .catch(failure);
    releaseSlot();
    let start = 0;
    for (const chunk of chunksOf(claims, entrySize.keysPerChunk)) {
      let bytes = 0;
      await Promise.all(
        chunk.map(async (claim, index) => {
          const outcome = Array.isArray(values)
            ? await this.#encode(values[start + index])
            : values;
          if (outcome.kind === 'loaded') bytes += outcome.payload?.length ?? 0;
          if (this.hasLease(claim.key)) await this.#store(claim, outcome, start === 0);
          finish(claim, outcome);
        }),
      );
      entrySize.observe(bytes / chunk.length);
      start += chunk.length;
    }
    this.#lease?.end();
  }

  /** A lease ends soon after the loader's timeout, so that a waiter has time left to take over. */
  #leaseMs(): number {
    const { leaseMs, loadTimeoutMs } = this.#context.settings;
    const elapsedMs = Math.max(performance.now() - this.startedAt, 0);
    return Math.ceil(Math.min(leaseMs, Math.max(loadTimeoutMs - elapsedMs, 0) + loadTimeoutMs / 4));
  }

  #startRenewing(since: number): Lease {
    const { watchdog, settings } = this.#context;
    const { leaseMs } = settings;
    // A lost lease does not stop the loader: its callers still want the value, and Redis refuses a
    // commit that is too late. An expired lease is ours until someone takes it, so renew it at once.
    const onLost = (loss: LeaseLoss): void => {
      if (loss === 'expired') this.#lease = this.#startRenewing(performance.now() - leaseMs / 3);
    };
    const renew = (): Promise<boolean> => {
      if (this.#leased.size <= CHUNK_KEYS) return this.#renew();
      // Renewing many chunks can take longer than the gap between renewals, which must not pile up.
      this.#renewal ??= this.#renew().finally(() => (this.#renewal = undefined));
      return this.#renewal;
    };
    return new Lease(watchdog, { renew, onLost }, { leaseMs, renew: true }, since);
  }

  async #renew(): Promise<boolean> {
    let isAnyHeld = false;
    await forEachInChunks(this.#leased.keys(), async (key) => {
      if (await this.#context.entries.renew(key, this.owner, this.#leaseMs())) isAnyHeld = true;
    });
    return isAnyHeld;
  }

  async #encode(value: unknown): Promise<Outcome> {
    if (value === undefined || value === null) return ABSENT;
    try {
      const { payloads, failedWrites } = this.#context;
      const payload = await payloads.encode("The loader's value", value);
      const entry = withTtlOf(this.request.entry, value);
      failedWrites.noteTtl(entry.ttlMs);
      return { kind: 'loaded', payload, entry };
    } catch (error) {
      return failure(error);
    }
  }

  async #store(claim: Claim, outcome: Outcome, isFirstChunk: boolean): Promise<void> {
    const { keys, breaker } = this.#context;
    // The first chunk is sent even past an open breaker, which then only spares the callers the
    // wait. Later chunks are not, because they would all pile up in the socket.
    const sent = isFirstChunk ? this.#write(claim, outcome) : undefined;
    const isStored = await breaker.call(
      keys.entry(claim.key),
      () => sent ?? this.#write(claim, outcome),
    );
    this.#leased.delete(claim.key);
    if (isStored) await this.#reader.warm(claim.key);
  }

  /** Commits the value, or releases the lease after a failure. True if an entry was stored. */
  #write({ key, hasFallback }: Claim, outcome: Outcome): Promise<boolean> {
    const { settings, lifecycle, entries, failedWrites } = this.#context;
    let write: Promise<boolean>;
    if (outcome.kind === 'loaded') {
      const stamps = this.#stamps as string;
      const { entry = this.request.entry, payload } = outcome;
      if (entry.ttlMs > this.request.entry.ttlMs) this.#extendStamps(entry);
      const args = entryArgsOf(settings, entry, stamps, payload);
      write = entries.commit(key, this.owner, args).then((isStored) => {
        if (isStored) failedWrites.noteStored(key, this.startedAt);
        return isStored;
      });
    } else {
      const failures = this.#leased.get(key) ?? 0;
      const backsOff = hasFallback && !lifecycle.signal.aborted;
      const pauseMs = backsOff ? backoffMs(failures, BACKOFF_AFTER_FAILURE) : 0;
      write = entries.release(key, this.owner, pauseMs, failures + 1).then(() => false);
    }
    write.catch(() => this.#release(key));
    return write;
  }

  /**
   * The stamps were issued before this TTL was known. The entry keeps those, so an invalidation during
   * the load still counts. If this fails, the entry only becomes a miss early.
   */
  #extendStamps(entry: EntrySettings): void {
    const { lifecycle, stamps } = this.#context;
    lifecycle.track(stamps.issue(entry)).catch(() => undefined);
  }

  /** A release that fails costs others the rest of the lease, and nothing more. */
  #release(key: string): Promise<void> {
    return this.#context.entries.release(key, this.owner).catch(() => undefined);
  }
}
