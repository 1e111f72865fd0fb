import { messageOf, type Payloads } from '@x/redis-core';
import type { Context } from '../context';
import { cacheError } from '../errors';
import { type Entry, parseEntry } from '../store/format';
import type { Reading, Reads } from '../store/reads';
import { isOnlyStamp, parseStamps, type Stamps, tagsOf } from '../store/stamps';
import type { Doubt } from '../write/failed-writes';
import { copyOf, isCopyable } from './copy';
import { deepFreeze } from './freeze';
import { LocalTier, type Permit } from './local-tier';

/**
 * What a look at a key found. A `stale` value is served while it reloads, and a `fallback` only if
 * the load fails. `unknown` means that Redis did not answer.
 */
export type State = 'local' | 'fresh' | 'stale' | 'fallback' | 'miss' | 'unknown';

export interface Sighting<Value> {
  readonly state: State;
  readonly value: Value | undefined;
  /** Names the entry in Redis, usable or not. Empty if there is none. */
  readonly seen: string;
}

export type Look<Value> = Sighting<Value> | Promise<Sighting<Value>>;

/** An entry that is young enough to use. */
interface Found {
  readonly key: string;
  readonly reading: Reading;
  readonly entry: Entry;
  readonly state: State;
  readonly permit: Permit | undefined;
}

/** What the local tier keeps: how to answer one more caller. */
type Recall<Value> = () => Look<Value>;

const NO_TAGS: readonly string[] = [];
const MISS: Sighting<never> = { state: 'miss', value: undefined, seen: '' };
const UNKNOWN: Sighting<never> = { state: 'unknown', value: undefined, seen: '' };

function localSighting<Value>(value: Value | undefined): Sighting<Value> {
  return { state: 'local', value, seen: '' };
}

/** Looks a key up in the local tier and then in Redis. It never fails: a bad entry is a miss. */
export class Reader<Value> {
  readonly #context: Context;
  readonly #reads: Reads;
  readonly #stamps: Stamps;
  readonly #payloads: Payloads<Value>;
  readonly #local: LocalTier<Recall<Value>> | undefined;
  readonly #shares: boolean;
  /** Any number of callers can share a reading, and it is reported once. */
  readonly #reported = new WeakSet<Reading>();

  constructor(context: Context, reads: Reads, stamps: Stamps, payloads: Payloads<Value>) {
    const { local } = context.settings;
    this.#context = context;
    this.#reads = reads;
    this.#stamps = stamps;
    this.#payloads = payloads;
    this.#local = local && new LocalTier(context, local);
    this.#shares = local?.share ?? false;
  }

  /** Gives no promise for most local hits. */
  look(key: string): Look<Value> {
    const recall = this.#local?.get(key);
    return recall ? recall() : this.#lookInRedis(key);
  }

  /** Brings an entry that was just stored into the local tier, by the checks of any other read. */
  async warm(key: string): Promise<void> {
    if (this.#local) await this.#lookInRedis(key);
  }

  /** Hits and loads both pass through here, so they give equal values. */
  decode(payload: string | undefined): Value | undefined | Promise<Value> {
    if (payload === undefined) return undefined;
    const value = this.#payloads.decode(payload);
    if (!this.#shares) return value;
    return value instanceof Promise ? value.then(deepFreeze) : deepFreeze(value);
  }

  close(): void {
    this.#local?.close();
  }

  #lookInRedis(key: string): Promise<Sighting<Value>> {
    const local = this.#local;
    const permit = local?.permit(key);
    // Taken before the read: a write that is confirmed while it is under way may come after it.
    const isDoubted = this.#context.failedWrites.doubtsAbout(key);
    const look = this.#reads
      .entry(key)
      .then((reading) => this.#judge(key, reading, permit, isDoubted));
    return permit ? look.finally(() => local?.withdraw(key, permit)) : look;
  }

  /** Gives no promise for a plain hit, which then costs no more turns of the microtask queue. */
  #judge(
    key: string,
    reading: Reading | undefined,
    permit: Permit | undefined,
    isDoubted: Doubt | undefined,
  ): Look<Value> {
    if (!reading) return UNKNOWN;
    if (reading.text === null) return MISS;
    const entry = parseEntry(reading.text);
    if (!entry) return this.#reject(key, reading, '', new Error('it is not in format 1.'));
    if (entry.outlivesTtl && reading.nowMs === undefined) {
      // A process with other options wrote it.
      this.#reads.readsClock = true;
      return this.#lookInRedis(key);
    }
    const seen = entry.freshUntil;
    const state = this.#stateOf(entry, reading);
    if (state === 'miss') return { ...MISS, seen };
    if (isDoubted?.(tagsOf(parseStamps(entry.stamps) ?? ['']))) return { ...MISS, seen };
    const found = { key, reading, entry, state, permit };
    if (isOnlyStamp(entry.stamps, reading.stamp)) return this.#accept(found, NO_TAGS);

    // A mismatch is read again too: on Cluster the stamp may have been read before it was made.
    const stamps = parseStamps(entry.stamps);
    if (!stamps) return this.#reject(key, reading, seen, new Error('its stamps are unreadable.'));
    return this.#stamps.stillStand(stamps).then((isValid) => {
      if (isValid) return this.#accept(found, tagsOf(stamps));
      return isValid === undefined ? UNKNOWN : { ...MISS, seen };
    });
  }

  #accept({ key, reading, entry, state, permit }: Found, tags: readonly string[]): Look<Value> {
    const { payload, freshUntil: seen } = entry;
    const reject = (cause: unknown): Sighting<Value> => this.#reject(key, reading, seen, cause);
    const accept = (value: Value | undefined): Sighting<Value> => {
      if (permit && state === 'fresh') {
        this.#local?.keep(key, permit, {
          item: this.#recallOf(key, payload, value),
          bytes: Buffer.byteLength(key + tags.join('')) + Buffer.byteLength(payload ?? ''),
          freshMs: Number(seen) - (reading.nowMs ?? Infinity),
          tags,
        });
      }
      return { state, value, seen };
    };
    try {
      const value = this.decode(payload);
      return value instanceof Promise ? value.then(accept, reject) : accept(value);
    } catch (cause) {
      return reject(cause);
    }
  }

  #recallOf(key: string, payload: string | undefined, value: Value | undefined): Recall<Value> {
    if (this.#shares) {
      const shared = localSighting(value);
      return () => shared;
    }
    if (isCopyable(value)) {
      // `value` itself goes to a caller, who may change it.
      const original = copyOf(value);
      return () => localSighting(copyOf(original));
    }
    return this.#recallByDecoding(key, payload);
  }

  #recallByDecoding(key: string, payload: string | undefined): Recall<Value> {
    // A schema that passed once may fail later, if it depends on the time.
    return () =>
      (async () => localSighting(await this.decode(payload)))().catch(() => this.#lookInRedis(key));
  }

  #reject(id: string, reading: Reading, seen: string, cause: unknown): Sighting<Value> {
    if (!this.#reported.has(reading)) {
      this.#reported.add(reading);
      const { port, keys, settings } = this.#context;
      const key = keys.entry(id);
      const message = `The entry "${key}" counts as a miss, and the next load replaces it: ${messageOf(cause)}`;
      port.report(cacheError('BAD_ENTRY', message, { cache: settings.name, key, cause }));
    }
    return { ...MISS, seen };
  }

  #stateOf({ outlivesTtl, freshUntil }: Entry, { nowMs = 0 }: Reading): State {
    if (!outlivesTtl) return 'fresh';
    const { staleMs, staleIfErrorMs } = this.#context.settings;
    const overdueMs = nowMs - Number(freshUntil);
    if (overdueMs < 0) return 'fresh';
    if (overdueMs < staleMs) return 'stale';
    return overdueMs < staleIfErrorMs ? 'fallback' : 'miss';
  }
}
