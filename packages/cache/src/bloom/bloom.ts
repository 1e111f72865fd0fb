import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { checkName, type Id, invalidArgument, Lease, unlessAborted } from '@x/redis-core';
import { chunksOf } from '../chunks';
import type { CacheContext } from '../context';
import { cacheError } from '../errors';
import { millis } from '../store/format';
import { isOk } from '../store/scripts';
import { Bitmap, type BloomSettings } from './bitmap';

type Source = AsyncIterable<Id> | Iterable<Id>;

/** How many keys are hashed before other work, a renewal included, gets a turn. */
const KEYS_PER_TURN = 1000;
const PIECE_BYTES: number = 2 ** 19;
/** A rebuild is costly to lose and nobody waits for it, so its lease is this many times `leaseMs`. */
const REBUILD_LEASE_FACTOR = 10;

function has(value: unknown, symbol: symbol): boolean {
  return typeof value === 'object' && value !== null && symbol in value;
}

/** The Bloom filter: it knows which keys surely do not exist, and lets a key through if unsure. */
export class Bloom {
  readonly #context: CacheContext;
  readonly #settings: BloomSettings;

  constructor(context: CacheContext, settings: BloomSettings) {
    this.#context = context;
    this.#settings = settings;
  }

  async mayHave(key: string): Promise<boolean> {
    const { breaker, keys, scripts, failedWrites } = this.#context;
    if (failedWrites.mayHaveFailed(key)) return true;
    const [live] = keys.bloom;
    const checked = await breaker.call(live, () => scripts.checkFilter([live], [key]));
    return checked?.reply[0] !== 'absent';
  }

  async add(
    given: Id | Iterable<Id>,
    onFailure: (key: string, cause: unknown) => void,
  ): Promise<void> {
    const ids = has(given, Symbol.iterator) ? (given as Iterable<Id>) : [given];
    // A collection is checked whole before any I/O. Another iterable can only be read once.
    if (Array.isArray(ids) || ids instanceof Set) for (const id of ids) checkName('keys', id);
    let failure: { error: unknown } | undefined;
    for (const chunk of chunksOf(ids)) {
      const keys = chunk.map((id) => checkName('keys', id));
      failure ??= await Promise.all(keys.map(this.addKey)).then(
        () => undefined,
        (error: unknown) => ({ error }),
      );
      // The keys exist all the same, so the filter must not call them absent.
      if (failure) for (const key of keys) onFailure(key, failure.error);
    }
    if (failure) throw failure.error;
  }

  readonly addKey = (key: string): Promise<unknown> =>
    this.#context.scripts.addToFilter(this.#context.keys.bloom.slice(0, 2), [key]);

  async rebuild(source: Source): Promise<void> {
    if (!has(source, Symbol.asyncIterator) && !has(source, Symbol.iterator)) {
      throw invalidArgument('keys', 'an iterable or an async iterable of ids', source);
    }
    const { settings, watchdog, lifecycle, scripts, keys } = this.#context;
    const builder = randomUUID();
    const bitmap = new Bitmap(this.#settings, builder);
    const leaseOptions = { leaseMs: settings.leaseMs * REBUILD_LEASE_FACTOR, renew: true };
    const sentAt = performance.now();
    // Redis collects the adds of other callers from this step on, so it precedes reading the source.
    const args = [builder, bitmap.header, `${bitmap.bytes.length}`, `${leaseOptions.leaseMs}`];
    if (!(await isOk(scripts.beginRebuild(keys.bloom, args)))) {
      const message = `The Bloom filter of cache "${settings.name}" is being rebuilt already. Leave it to that rebuild, or try again later.`;
      throw cacheError('REBUILD_RUNNING', message, { cache: settings.name });
    }
    const renew = (ms: number): Promise<boolean> =>
      isOk(scripts.renewRebuild(keys.bloom, [builder, `${ms}`]));
    const lease = new Lease(watchdog, { renew, onLost: () => undefined }, leaseOptions, sentAt);
    try {
      await unlessAborted(this.#fill(bitmap, source, lease), lifecycle.signal);
      await this.#install(builder, bitmap);
    } catch (error) {
      // If this fails too, the lease runs out.
      await scripts.abandonRebuild(keys.bloom, [builder]).catch(() => undefined);
      throw error;
    } finally {
      lease.end();
    }
  }

  async #fill(bitmap: Bitmap, source: Source, lease: Lease): Promise<void> {
    let count = 0;
    for await (const id of source) {
      bitmap.add(checkName('keys', id));
      if (++count % KEYS_PER_TURN === 0) await nextTurn();
      if (!lease.isHeld()) throw this.#lost();
    }
  }

  async #install(builder: string, { bytes }: Bitmap): Promise<void> {
    const { scripts, keys } = this.#context;
    for (let offset = 0; offset < bytes.length; offset += PIECE_BYTES) {
      const args = [builder, `${offset}`, bytes.subarray(offset, offset + PIECE_BYTES)];
      if (!(await isOk(scripts.uploadFilter(keys.bloom, args)))) throw this.#lost();
    }
    const maxAge = millis(this.#settings.maxAgeMs);
    if (!(await isOk(scripts.finishRebuild(keys.bloom, [builder, maxAge])))) throw this.#lost();
  }

  #lost(): Error {
    const { name } = this.#context.settings;
    const message = `Redis lost the half-built Bloom filter of cache "${name}", and the one in use is unchanged. Rebuild again.`;
    return cacheError('REBUILD_LOST', message, { cache: name });
  }
}
