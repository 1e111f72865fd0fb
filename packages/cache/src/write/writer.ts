import { messageOf, sharedError } from '@x/redis-core';
import type { Bloom } from '../bloom/bloom';
import type { CacheContext } from '../context';
import { isXRedisError } from '../errors';
import type { Invalidation } from '../invalidation';
import type { SingleFlight } from '../load/single-flight';
import { invalidateLocalTiers } from '../read/local-tier';
import type { EntrySettings } from '../settings';
import { entryArgsOf } from '../store/format';
import { SAFE_TO_REPEAT } from '../store/scripts';
import { parseStamps } from '../store/stamps';
import type { Retries } from './retries';

interface Parts {
  readonly flights: SingleFlight;
  readonly retries: Retries;
  readonly bloom: Bloom | undefined;
}

interface Write<Reply> {
  readonly invalidation: Invalidation;
  send(): Promise<Reply>;
  /** The old value stays in Redis, so this does not make up for a delete or a set that failed. */
  readonly keepsValue?: boolean;
}

/** Writes and invalidations. They do not use the breaker, and reject unless Redis confirms them. */
export class Writer {
  readonly #context: CacheContext;
  readonly #parts: Parts;

  constructor(context: CacheContext, parts: Parts) {
    this.#context = context;
    this.#parts = parts;
  }

  async set(key: string, value: unknown, entry: EntrySettings, isRetried: boolean): Promise<void> {
    const { settings, failedWrites, entrySize, entries, stamps, payloads } = this.#context;
    const payload = await payloads.encode('value', value);
    failedWrites.noteTtl(entry.ttlMs);
    entrySize.observe(payload.length);
    // A late value could overwrite a newer one, so a retry only removes the old value.
    const removal = this.#removal(key);
    const failed = failedWrites.find(removal.invalidation);
    const send = async (): Promise<void> => {
      // A retry that is under way would remove the new value if it arrived second.
      const [stamped] = await Promise.all([stamps.issue(entry), failed?.attempt]);
      await entries.set(key, entryArgsOf(settings, entry, stamped, payload));
    };
    if (failed) failed.setsUnderWay++;
    try {
      await this.#write({ invalidation: removal.invalidation, send }, isRetried && removal);
    } finally {
      if (failed) failed.setsUnderWay--;
    }
  }

  async delete(key: string, isRetried: boolean): Promise<boolean> {
    const removal = this.#removal(key);
    const removed = parseStamps(await this.#write(removal, isRetried && removal));
    // A value that `clear` or `deleteByTag` had invalidated was not there any more.
    return removed !== undefined && ((await this.#context.stamps.areCurrent(removed)) ?? true);
  }

  markStale(key: string, isRetried: boolean): Promise<void> {
    const send = (): Promise<void> => this.#context.entries.markStale(key);
    const write: Write<void> = { invalidation: { kind: 'key', name: key }, send, keepsValue: true };
    return this.#write(write, isRetried && write);
  }

  revoke(invalidation: Invalidation, isRetried: boolean): Promise<void> {
    const write = { invalidation, send: () => this.#context.stamps.revoke(invalidation) };
    return this.#write(write, isRetried && write);
  }

  #removal(key: string): Write<string> {
    return {
      invalidation: { kind: 'key', name: key },
      send: () => this.#context.entries.delete(key),
    };
  }

  /** Invalidates in this process before the write, and again after it for what was read meanwhile. */
  async #write<Reply>(write: Write<Reply>, retry: Write<unknown> | false): Promise<Reply> {
    const { failedWrites, lifecycle } = this.#context;
    this.#invalidateLocally(write.invalidation);
    try {
      return await this.#send(write);
    } catch (cause) {
      const failed = failedWrites.record(write.invalidation);
      this.#invalidateLocally(write.invalidation);
      if (!retry || !failed || !lifecycle.isOpen || isXRedisError(cause, 'CORRUPT_DATA'))
        throw cause;
      this.#parts.retries.add(failed, () => this.#send(retry), retry.keepsValue === true);
      const message = `Redis has not confirmed the invalidation of "${failed.name}", which is being retried in the background. The first attempt ended with: ${messageOf(cause)}`;
      throw sharedError('OUTCOME_UNKNOWN', message, { cause });
    }
  }

  async #send<Reply>({ invalidation, send, keepsValue }: Write<Reply>): Promise<Reply> {
    const { redis, entries, failedWrites } = this.#context;
    const isKey = invalidation.kind === 'key';
    const startedAt = performance.now();
    // The key's row exists whether or not the write succeeds, so the filter is told at the same time.
    const added = isKey ? this.#parts.bloom?.addKey(invalidation.name) : undefined;
    added?.catch(() => undefined);
    const reply = await send();
    this.#invalidateLocally(invalidation);
    // The script has published, but on Cluster its message crosses the cluster bus, which no
    // heartbeat covers. So it is repeated on the primary that the local tiers listen to.
    const announced = isKey && redis.isCluster ? entries.announce(invalidation) : undefined;
    await Promise.all([added, announced]).catch((cause: unknown) => {
      const message = `"${invalidation.name}" was changed, but the Bloom filter or other processes may not know (${messageOf(cause)}) ${SAFE_TO_REPEAT}`;
      throw sharedError('OUTCOME_UNKNOWN', message, { cause });
    });
    if (!keepsValue) failedWrites.noteInvalidated(invalidation, startedAt);
    return reply;
  }

  #invalidateLocally(invalidation: Invalidation): void {
    invalidateLocalTiers(this.#context.keys.dropChannel, invalidation);
    this.#parts.flights.invalidate(invalidation);
  }
}
