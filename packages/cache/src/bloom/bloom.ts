import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { checkName, type Id, invalidArgument, Lease, unlessAborted } from '@x/redis-core';
import { chunksOf } from '../chunks';
import type { Context } from '../context';
import { cacheError } from '../errors';
import { type Filters, filtersOf } from '../store/filters';
import { Bitmap, type BloomSettings } from './bitmap';

type Source = AsyncIterable<Id> | Iterable<Id>;

/** How many keys are hashed before other work, a renewal included, gets a turn. */
const KEYS_A_TURN = 1000;
const PIECE_BYTES: number = 2 ** 19;
/** A rebuild is costly to lose and nobody waits for it, so its lease is this many of a load's. */
const LEASES_A_REBUILD = 10;

function has(value: unknown, symbol: symbol): boolean {
  return typeof value === 'object' && value !== null && symbol in value;
}

/** Knows which keys surely do not exist. When in doubt, it lets a key through. */
export class Bloom {
  readonly #context: Context;
  readonly #settings: BloomSettings;
  readonly #filters: Filters;

  constructor(context: Context, settings: BloomSettings) {
    this.#context = context;
    this.#settings = settings;
    this.#filters = filtersOf(context);
  }

  async mayHave(key: string): Promise<boolean> {
    const { breaker, keys, failedWrites } = this.#context;
    if (failedWrites.mayInclude(key)) return true;
    return (await breaker.ask(keys.bloom[0], () => this.#filters.check(key))) ?? true;
  }

  async add(given: Id | Iterable<Id>): Promise<void> {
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
      // The keys exist all the same, so this process must not let the filter call them absent.
      if (failure)
        for (const name of keys) this.#context.failedWrites.record({ kind: 'key', name });
    }
    if (failure) throw failure.error;
  }

  readonly addKey = (key: string): Promise<unknown> => this.#filters.add(key);

  async rebuild(source: Source): Promise<void> {
    if (!has(source, Symbol.asyncIterator) && !has(source, Symbol.iterator)) {
      throw invalidArgument('keys', 'an iterable or an async iterable of ids', source);
    }
    const { settings, watchdog, deadline } = this.#context;
    const builder = randomUUID();
    const bitmap = new Bitmap(this.#settings, builder);
    const terms = { leaseMs: settings.leaseMs * LEASES_A_REBUILD, renew: true };
    const sentAt = performance.now();
    // From here on Redis collects adds, so it must come before the first key is read.
    if (!(await this.#filters.begin(builder, bitmap.header, bitmap.bytes.length, terms.leaseMs))) {
      const message = `The Bloom filter of cache "${settings.name}" is being rebuilt already. Leave it to that rebuild, or try again later.`;
      throw cacheError('REBUILD_RUNNING', message, { cache: settings.name });
    }
    const renew = (ms: number): Promise<boolean> => this.#filters.renew(builder, ms);
    const lease = new Lease(watchdog, { renew, onLost: () => undefined }, terms, sentAt);
    try {
      await unlessAborted(this.#fill(bitmap, source, lease), deadline);
      await this.#install(builder, bitmap);
    } catch (error) {
      // If this fails too, the lease runs out.
      await this.#filters.abandon(builder).catch(() => undefined);
      throw error;
    } finally {
      lease.end();
    }
  }

  async #fill(bitmap: Bitmap, source: Source, lease: Lease): Promise<void> {
    let count = 0;
    for await (const id of source) {
      bitmap.add(checkName('keys', id));
      if (++count % KEYS_A_TURN === 0) await nextTurn();
      if (!lease.isHeld()) throw this.#lost();
    }
  }

  async #install(builder: string, { bytes }: Bitmap): Promise<void> {
    for (let offset = 0; offset < bytes.length; offset += PIECE_BYTES) {
      const piece = bytes.subarray(offset, offset + PIECE_BYTES);
      if (!(await this.#filters.upload(builder, offset, piece))) throw this.#lost();
    }
    if (!(await this.#filters.finish(builder, this.#settings.maxAgeMs))) throw this.#lost();
  }

  #lost(): Error {
    const { name } = this.#context.settings;
    const message = `Redis lost the half-built Bloom filter of cache "${name}", and the one in use is unchanged. Rebuild again.`;
    return cacheError('REBUILD_LOST', message, { cache: name });
  }
}
