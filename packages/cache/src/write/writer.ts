import { messageOf, sharedError } from '@x/redis-core';
import type { Bloom } from '../bloom/bloom';
import { chunksOf } from '../chunks';
import type { CacheContext } from '../context';
import { isXRedisError } from '../errors';
import { EVERYTHING, type Invalidation } from '../invalidation';
import type { SingleFlight } from '../load/single-flight';
import { invalidateLocalTiers } from '../read/local-tier';
import { type EntrySettings, withTtlOf } from '../settings';
import { entryArgsOf } from '../store/format';
import { SAFE_TO_REPEAT } from '../store/scripts';
import { parseStamps } from '../store/stamps';
import { writeChunks } from './bulk';
import { OVERFLOW } from './failed-writes';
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

/** A value that is ready to be stored. */
interface Encoded {
  readonly key: string;
  readonly payload: string;
  readonly entry: EntrySettings;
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
    return this.#store(await this.#encode(key, value, entry), isRetried);
  }

  /** Encodes every value first, so that a refused one leaves all entries as they were. */
  async setMany(
    values: Map<string, unknown>,
    entry: EntrySettings,
    isRetried: boolean,
  ): Promise<void> {
    const encoded: Encoded[] = [];
    for (const [key, value] of values) encoded.push(await this.#encode(key, value, entry));
    await this.#writeMany(encoded, isRetried, (each) => this.#store(each, isRetried));
  }

  async deleteMany(keys: readonly string[], isRetried: boolean): Promise<number> {
    let count = 0;
    const items = keys.map((key) => ({ key }));
    await this.#writeMany(items, isRetried, async ({ key }) => {
      if (await this.delete(key, isRetried)) count++;
    });
    return count;
  }

  #writeMany<Item extends { readonly key: string }>(
    items: readonly Item[],
    isRetried: boolean,
    write: (item: Item) => Promise<void>,
  ): Promise<void> {
    const chunks = chunksOf(items, this.#context.entrySize.keysPerChunk);
    return writeChunks(chunks, write, ({ key }, cause) => {
      const removal = this.#removal(key);
      return this.#fail(removal, isRetried && removal, cause);
    });
  }

  async #encode(key: string, value: unknown, given: EntrySettings): Promise<Encoded> {
    const { failedWrites, entrySize, payloads } = this.#context;
    const payload = await payloads.encode('value', value);
    const entry = withTtlOf(given, value);
    failedWrites.noteTtl(entry.ttlMs);
    entrySize.observe(payload.length);
    return { key, payload, entry };
  }

  async #store({ key, payload, entry }: Encoded, isRetried: boolean): Promise<void> {
    const { settings, failedWrites, entries, stamps } = this.#context;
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
    const write = this.#revocation(invalidation);
    return this.#write(write, isRetried && write);
  }

  /** For a key that the Bloom filter may lack. A delete adds it, and ends a remembered absence. */
  retryAdd(key: string, cause: unknown): void {
    const removal = this.#removal(key);
    this.#fail(removal, removal, cause).catch(() => undefined);
  }

  #revocation(invalidation: Invalidation): Write<void> {
    return { invalidation, send: () => this.#context.stamps.revoke(invalidation) };
  }

  #removal(key: string): Write<string> {
    return {
      invalidation: { kind: 'key', name: key },
      send: () => this.#context.entries.delete(key),
    };
  }

  /** Invalidates in this process before the write, and again after it for what was read meanwhile. */
  async #write<Reply>(write: Write<Reply>, retry: Write<unknown> | false): Promise<Reply> {
    this.#invalidateLocally(write.invalidation);
    try {
      return await this.#send(write);
    } catch (cause) {
      return this.#fail(write, retry, cause);
    }
  }

  async #fail(
    { invalidation }: Write<unknown>,
    retry: Write<unknown> | false,
    cause: unknown,
  ): Promise<never> {
    const { failedWrites, lifecycle } = this.#context;
    const failed = failedWrites.record(invalidation);
    this.#invalidateLocally(invalidation);
    if (!retry || !lifecycle.isOpen || isXRedisError(cause, 'CORRUPT_DATA')) throw cause;
    // With no room to remember which entries are out of date, all have to go. The Bloom filter still
    // lacks their keys, so that does not count as making up for them.
    const sent =
      failed.name === OVERFLOW ? { ...this.#revocation(EVERYTHING), keepsValue: true } : retry;
    this.#parts.retries.add(failed, () => this.#send(sent), sent.keepsValue === true);
    if (isXRedisError(cause, 'NOT_DURABLE')) throw cause;
    const message = `Redis has not confirmed the invalidation of "${failed.name}", which is being retried in the background. The first attempt ended with: ${messageOf(cause)}`;
    throw sharedError('OUTCOME_UNKNOWN', message, { cause });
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
    const announced =
      isKey && redis.kind === 'cluster' ? entries.announce(invalidation) : undefined;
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
