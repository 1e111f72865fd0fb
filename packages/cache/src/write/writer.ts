import { messageOf, type Payloads, sharedError } from '@x/redis-core';
import type { Bloom } from '../bloom/bloom';
import type { Context } from '../context';
import { isXRedisError } from '../errors';
import type { SingleFlight } from '../load/single-flight';
import type { Notice } from '../notice';
import { dropLocally } from '../read/local-tier';
import type { Terms } from '../settings';
import type { Entries } from '../store/entries';
import { draftOf } from '../store/format';
import { REPEAT } from '../store/scripts';
import { parseStamps, type Stamps } from '../store/stamps';
import type { Retries } from './retries';

export interface WriterParts {
  readonly entries: Entries;
  readonly stamps: Stamps;
  readonly flights: SingleFlight;
  readonly retries: Retries;
  readonly payloads: Payloads<unknown>;
  readonly bloom: Bloom | undefined;
}

interface Write<Reply> {
  /** What it invalidates. */
  readonly notice: Notice;
  send(): Promise<Reply>;
  /** The old value stays in Redis, so this does not make up for a delete or a set that failed. */
  readonly keepsValue?: boolean;
}

/** Writes and invalidations. They pass the breaker by, and reject unless Redis confirms them. */
export class Writer {
  readonly #context: Context;
  readonly #parts: WriterParts;

  constructor(context: Context, parts: WriterParts) {
    this.#context = context;
    this.#parts = parts;
  }

  async set(key: string, value: unknown, terms: Terms, isRetried: boolean): Promise<void> {
    const { settings, failedWrites, entrySize } = this.#context;
    const { entries, stamps, payloads } = this.#parts;
    const payload = await payloads.encode('value', value);
    failedWrites.noteTtl(terms.ttlMs);
    entrySize.observe(payload.length);
    // A late value could overwrite a newer one, so a retry only removes the old value.
    const removal = this.#removal(key);
    const failed = failedWrites.find(removal.notice);
    const send = async (): Promise<void> => {
      // A retry that is under way would remove the new value if it arrived second.
      const [stamped] = await Promise.all([stamps.issue(terms), failed?.attempt]);
      await entries.set(key, draftOf(settings, terms, stamped, payload));
    };
    if (failed) failed.setsUnderWay++;
    try {
      await this.#write({ notice: removal.notice, send }, isRetried && removal);
    } finally {
      if (failed) failed.setsUnderWay--;
    }
  }

  async delete(key: string, isRetried: boolean): Promise<boolean> {
    const removal = this.#removal(key);
    const removed = parseStamps(await this.#write(removal, isRetried && removal));
    // A value that `clear` or `deleteByTag` had invalidated was not there any more.
    return removed !== undefined && ((await this.#parts.stamps.stillStand(removed)) ?? true);
  }

  markStale(key: string, isRetried: boolean): Promise<void> {
    const send = (): Promise<void> => this.#parts.entries.markStale(key);
    const write: Write<void> = { notice: { kind: 'key', name: key }, send, keepsValue: true };
    return this.#write(write, isRetried && write);
  }

  revoke(notice: Notice, isRetried: boolean): Promise<void> {
    const write = { notice, send: () => this.#parts.stamps.revoke(notice) };
    return this.#write(write, isRetried && write);
  }

  #removal(key: string): Write<string> {
    return { notice: { kind: 'key', name: key }, send: () => this.#parts.entries.delete(key) };
  }

  /** Forgets before the write, to act at once, and after it, for what was read in between. */
  async #write<Reply>(write: Write<Reply>, retry: Write<unknown> | false): Promise<Reply> {
    const { failedWrites, lifecycle } = this.#context;
    this.#forget(write.notice);
    try {
      return await this.#send(write);
    } catch (cause) {
      const failed = failedWrites.record(write.notice);
      this.#forget(write.notice);
      if (!retry || !failed || !lifecycle.isOpen || isXRedisError(cause, 'CORRUPT_DATA'))
        throw cause;
      this.#parts.retries.add(failed, () => this.#send(retry), retry.keepsValue === true);
      const message = `Redis has not confirmed the invalidation of "${failed.name}", which is being retried in the background. The first attempt ended with: ${messageOf(cause)}`;
      throw sharedError('OUTCOME_UNKNOWN', message, { cause });
    }
  }

  async #send<Reply>({ notice, send, keepsValue }: Write<Reply>): Promise<Reply> {
    const { port, failedWrites } = this.#context;
    const { entries, bloom } = this.#parts;
    const isKey = notice.kind === 'key';
    const startedAt = performance.now();
    // The key exists whether or not the write succeeds, so the add does not wait for it.
    const added = isKey ? bloom?.addKey(notice.name) : undefined;
    added?.catch(() => undefined);
    const reply = await send();
    this.#forget(notice);
    // The script has published, but on Cluster its message crosses the cluster bus, which no
    // heartbeat covers. So it is repeated on the primary that the local tiers listen to.
    const announced = isKey && port.isCluster ? entries.announce(notice) : undefined;
    await Promise.all([added, announced]).catch((cause: unknown) => {
      const message = `"${notice.name}" was changed, but the Bloom filter or other processes may not know (${messageOf(cause)}) ${REPEAT}`;
      throw sharedError('OUTCOME_UNKNOWN', message, { cause });
    });
    if (!keepsValue) failedWrites.noteInvalidated(notice, startedAt);
    return reply;
  }

  #forget(notice: Notice): void {
    dropLocally(this.#context.keys.dropChannel, notice);
    this.#parts.flights.forget(notice);
  }
}
