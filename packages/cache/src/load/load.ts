import { randomUUID } from 'node:crypto';
import { backoffMs, Lease, type LeaseLoss, type Payloads } from '@x/redis-core';
import { CHUNK_KEYS, chunksOf, forEachInChunks } from '../chunks';
import type { Context } from '../context';
import type { Reader } from '../read/reader';
import type { Claim, ClaimReply, Entries } from '../store/entries';
import { draftOf } from '../store/format';
import { parseStamps, type Stamps } from '../store/stamps';
import type { LoaderPool, ReleaseSlot } from './loader-pool';
import { ABSENT, failure, type Request, type Step } from './request';

export interface LoadParts {
  readonly entries: Entries;
  readonly stamps: Stamps;
  readonly pool: LoaderPool;
  readonly payloads: Payloads<unknown>;
  readonly reader: Pick<Reader<unknown>, 'warm'>;
}

const PAUSE_AFTER_FAILURE = { firstMs: 1000, maxMs: 30_000 };

/** One call of a loader: it claims the keys' leases, renews them, and stores what the loader gives. */
export class Load {
  /** Names this load in the leases that it holds. */
  readonly owner: string = randomUUID();
  readonly request: Request;
  /** When the loader was called, on the monotonic clock. */
  startedAt = Infinity;
  readonly #context: Context;
  readonly #parts: LoadParts;
  /** What its entries are stamped with. Without stamps it can take no lease. */
  #stamps: string | undefined;
  /** The keys whose lease it holds, each with how many loads of the key have failed in a row. */
  readonly #leased = new Map<string, number>();
  #lease: Lease | undefined;
  #renewal: Promise<boolean> | undefined;

  constructor(context: Context, parts: LoadParts, request: Request) {
    this.#context = context;
    this.#parts = parts;
    this.request = request;
  }

  async issueStamps(): Promise<void> {
    const { breaker, keys } = this.#context;
    this.#stamps = await breaker.ask(keys.stamp, () =>
      this.#parts.stamps.issue(this.request.terms),
    );
  }

  /** Asks for a key's lease, and takes it from a holder that was invalidated. `undefined` if Redis fails. */
  async claim(claim: Claim, obsolete: string = ''): Promise<ClaimReply | undefined> {
    const { breaker, keys } = this.#context;
    const { entries, stamps } = this.#parts;
    if (this.#stamps === undefined) return undefined;
    const claimant = { owner: this.owner, stamps: this.#stamps, leaseMs: this.#leaseMs() };
    const sentAt = performance.now();
    let sent: Promise<ClaimReply> | undefined;
    const reply = await breaker.ask(keys.entry(claim.key), () => {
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
    const isValid = holderStamps ? await stamps.stillStand(holderStamps) : false;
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

  /** Calls the loader once for all the keys, and `finish` as each is stored. It never rejects. */
  async run<Job extends Claim>(
    jobs: readonly Job[],
    releaseSlot: ReleaseSlot,
    finish: (job: Job, step: Step) => void,
  ): Promise<void> {
    const { entrySize } = this.#context;
    const { request } = this;
    const keys = jobs.map(({ key }) => key);
    this.startedAt = performance.now();
    const values = await this.#parts.pool
      .run(keys, request.parent, (context) => request.load(keys, context))
      .catch(failure);
    releaseSlot();
    let start = 0;
    for (const chunk of chunksOf(jobs, entrySize.keysPerChunk)) {
      let bytes = 0;
      await Promise.all(
        chunk.map(async (job, index) => {
          const step = Array.isArray(values) ? await this.#encode(values[start + index]) : values;
          if (step.kind === 'loaded') bytes += step.payload?.length ?? 0;
          if (this.hasLease(job.key)) await this.#store(job, step, start === 0);
          finish(job, step);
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
    // The loader runs on after a loss: those who joined still want the value, and Redis judges the
    // commit. A lease that only lapsed is ours until someone takes it, so its renewal is due at once.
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
      if (await this.#parts.entries.renew(key, this.owner, this.#leaseMs())) isAnyHeld = true;
    });
    return isAnyHeld;
  }

  async #encode(value: unknown): Promise<Step> {
    if (value === undefined || value === null) return ABSENT;
    try {
      const payload = await this.#parts.payloads.encode("The loader's value", value);
      return { kind: 'loaded', payload };
    } catch (error) {
      return failure(error);
    }
  }

  async #store(job: Claim, step: Step, isFirstChunk: boolean): Promise<void> {
    const { keys, breaker } = this.#context;
    // The first chunk is sent even past an open breaker, which then only spares the callers the
    // wait. Later chunks are not, because they would all pile up in the socket.
    const sent = isFirstChunk ? this.#write(job, step) : undefined;
    const isStored = await breaker.ask(keys.entry(job.key), () => sent ?? this.#write(job, step));
    this.#leased.delete(job.key);
    if (isStored) await this.#parts.reader.warm(job.key);
  }

  /** Commits the value, or releases the lease after a failure. True if an entry was stored. */
  #write({ key, hasFallback }: Claim, step: Step): Promise<boolean> {
    const { settings, deadline, failedWrites } = this.#context;
    const { entries } = this.#parts;
    let write: Promise<boolean>;
    if (step.kind === 'loaded') {
      const draft = draftOf(settings, this.request.terms, this.#stamps as string, step.payload);
      write = entries.commit(key, this.owner, draft).then((isStored) => {
        if (isStored) failedWrites.noteStored(key, this.startedAt);
        return isStored;
      });
    } else {
      const failures = this.#leased.get(key) ?? 0;
      const isCooling = hasFallback && !deadline.aborted;
      const pauseMs = isCooling ? backoffMs(failures, PAUSE_AFTER_FAILURE) : 0;
      write = entries.release(key, this.owner, pauseMs, failures + 1).then(() => false);
    }
    write.catch(() => this.#release(key));
    return write;
  }

  /** A release that fails costs others the rest of the lease, and nothing more. */
  #release(key: string): Promise<void> {
    return this.#parts.entries.release(key, this.owner).catch(() => undefined);
  }
}
