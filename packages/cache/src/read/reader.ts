import { messageOf, type Traced } from '@x/redis-core';
import type { CacheContext } from '../context';
import { cacheError } from '../errors';
import { type Entry, parseEntry } from '../store/format';
import type { RawEntry } from '../store/reads';
import { isOnlyStamp, parseStamps, tagsOf } from '../store/stamps';
import type { OutdatedTest } from '../write/failed-writes';
import { copyOf, isCopyable } from './copy';
import { deepFreeze } from './freeze';
import { type FillPermit, LocalTier } from './local-tier';
import { addOutcome, type State } from './state';

export interface ReadResult<Value> {
  readonly state: State;
  readonly value: Value | undefined;
  /** Tells the entry in Redis, usable or not, from a later one. Empty if there is none. */
  readonly version: string;
}

/** Most local hits need no promise. */
type Read<Value> = ReadResult<Value> | Promise<ReadResult<Value>>;

/** An entry that is young enough to use. */
interface Hit {
  readonly key: string;
  readonly raw: RawEntry;
  readonly entry: Entry;
  readonly state: State;
  readonly permit: FillPermit | undefined;
}

/** What the local tier holds for a key: a function that gives each caller its own result. */
type LocalValue<Value> = () => Read<Value>;

const NO_TAGS: readonly string[] = [];
const MISS: ReadResult<never> = { state: 'miss', value: undefined, version: '' };
const BYPASSED: ReadResult<never> = { ...MISS, state: 'bypassed' };
const INVALID_KEY: ReadResult<never> = { ...MISS, state: 'fresh' };

export function isServable({ state }: ReadResult<unknown>): boolean {
  return state === 'fresh' || state === 'local' || state === 'stale';
}

function localResult<Value>(value: Value | undefined): ReadResult<Value> {
  return { state: 'local', value, version: '' };
}

/** Reads a key from the local tier, or else from Redis. An entry that cannot be used is a miss. */
export class Reader<Value> {
  readonly #context: CacheContext<Value>;
  readonly #local: LocalTier<LocalValue<Value>> | undefined;
  readonly #shares: boolean;
  /** Any number of callers can share a bad entry, and it is reported once. */
  readonly #reported = new WeakSet<RawEntry>();

  constructor(context: CacheContext<Value>) {
    const { local, keepMs } = context.settings;
    this.#context = context;
    this.#local = local && new LocalTier(context, local);
    this.#shares = local?.share ?? false;
    if (keepMs > 0 || local) context.reads.fetchTimeFromNowOn();
  }

  /** A call's first read of a key. One that `isValidKey` refuses is absent. */
  read(key: string): Read<Value> {
    return this.#context.settings.isValidKey(key) ? this.reread(key) : INVALID_KEY;
  }

  reread(key: string): Read<Value> {
    const local = this.#local?.get(key);
    return local ? local() : this.#readRedis(key);
  }

  /** Adds the result of a first read to the cache's `stats`, and to the call's trace. */
  count(result: ReadResult<Value>, traced: Traced | undefined): ReadResult<Value> {
    const { stats } = this.#context;
    const { state } = result;
    if (state === 'local') stats.localHits++;
    else if (result === INVALID_KEY) stats.invalidKeys++;
    else if (state === 'fresh') stats.hits++;
    else if (state === 'stale') stats.staleHits++;
    else if (state === 'bypassed') stats.bypasses++;
    else stats.misses++;
    if (traced) addOutcome(traced, result === INVALID_KEY ? 'miss' : state);
    return result;
  }

  /** Fills the local tier with an entry that was just stored. Reading it back applies every check. */
  async warm(key: string): Promise<void> {
    if (this.#local) await this.#readRedis(key);
  }

  /** Hits and loads both pass through here, so they give equal values. */
  decode(payload: string | undefined): Value | undefined | Promise<Value> {
    if (payload === undefined) return undefined;
    const value = this.#context.payloads.decode(payload);
    if (!this.#shares) return value;
    return value instanceof Promise ? value.then(deepFreeze) : deepFreeze(value);
  }

  close(): void {
    this.#local?.close();
  }

  #readRedis(key: string): Promise<ReadResult<Value>> {
    const local = this.#local;
    const permit = local?.takePermit(key);
    // Asked before the read, because a write that is confirmed meanwhile may have run after it.
    const isOutdated = this.#context.failedWrites.outdatedTestFor(key);
    const read = this.#context.reads
      .entry(key)
      .then((raw) => this.#classify(key, raw, permit, isOutdated));
    return permit ? read.finally(() => local?.returnPermit(key, permit)) : read;
  }

  /** Gives no promise for a plain hit, which then costs no more turns of the microtask queue. */
  #classify(
    key: string,
    raw: RawEntry | undefined,
    permit: FillPermit | undefined,
    isOutdated: OutdatedTest | undefined,
  ): Read<Value> {
    if (!raw) return BYPASSED;
    if (raw.text === null) return MISS;
    const entry = parseEntry(raw.text);
    if (!entry) return this.#badEntry(key, raw, '', new Error('it is not in format 1.'));
    if (entry.outlivesTtl && raw.nowMs === undefined) {
      // A process with a stale window wrote it, so only the server's time tells if it is fresh.
      this.#context.reads.fetchTimeFromNowOn();
      return this.#readRedis(key);
    }
    const version = entry.freshUntil;
    const state = this.#stateOf(entry, raw);
    if (state === 'miss') return { ...MISS, version };
    if (isOutdated?.(tagsOf(parseStamps(entry.stamps) ?? ['']))) return { ...MISS, version };
    const hit = { key, raw, entry, state, permit };
    if (isOnlyStamp(entry.stamps, raw.stamp)) return this.#accept(hit, NO_TAGS);

    // Tags need their stamps read. So does a mismatch: on Cluster the cache's stamp is read apart
    // from the entry, perhaps before the two were written.
    const stamps = parseStamps(entry.stamps);
    if (!stamps) return this.#badEntry(key, raw, version, new Error('its stamps are unreadable.'));
    return this.#context.stamps.areCurrent(stamps).then((isValid) => {
      if (isValid) return this.#accept(hit, tagsOf(stamps));
      return isValid === undefined ? BYPASSED : { ...MISS, version };
    });
  }

  #accept({ key, raw, entry, state, permit }: Hit, tags: readonly string[]): Read<Value> {
    const { payload, freshUntil: version } = entry;
    const reject = (cause: unknown): ReadResult<Value> => this.#badEntry(key, raw, version, cause);
    const accept = (value: Value | undefined): ReadResult<Value> => {
      if (permit && state === 'fresh') {
        this.#local?.fill(key, permit, {
          item: this.#localValueOf(key, payload, value),
          bytes: Buffer.byteLength(key + tags.join('')) + Buffer.byteLength(payload ?? ''),
          freshMs: Number(version) - (raw.nowMs ?? Infinity),
          tags,
        });
      }
      return { state, value, version };
    };
    try {
      const value = this.decode(payload);
      return value instanceof Promise ? value.then(accept, reject) : accept(value);
    } catch (cause) {
      return reject(cause);
    }
  }

  #localValueOf(
    key: string,
    payload: string | undefined,
    value: Value | undefined,
  ): LocalValue<Value> {
    if (this.#shares) {
      const shared = localResult(value);
      return () => shared;
    }
    if (isCopyable(value)) {
      // `value` itself goes to a caller, who may change it.
      const original = copyOf(value);
      return () => localResult(copyOf(original));
    }
    return this.#decodeEachTime(key, payload);
  }

  #decodeEachTime(key: string, payload: string | undefined): LocalValue<Value> {
    // A schema that passed once may fail later, if it depends on the time.
    return () =>
      (async () => localResult(await this.decode(payload)))().catch(() => this.#readRedis(key));
  }

  #badEntry(id: string, raw: RawEntry, version: string, cause: unknown): ReadResult<Value> {
    if (!this.#reported.has(raw)) {
      this.#reported.add(raw);
      const { redis, keys, settings } = this.#context;
      const key = keys.entry(id);
      const message = `The entry "${key}" counts as a miss, and the next load replaces it: ${messageOf(cause)}`;
      redis.report(cacheError('BAD_ENTRY', message, { cache: settings.name, key, cause }));
    }
    return { ...MISS, version };
  }

  #stateOf({ outlivesTtl, freshUntil }: Entry, { nowMs = 0 }: RawEntry): State {
    if (!outlivesTtl) return 'fresh';
    const { staleMs, staleIfErrorMs } = this.#context.settings;
    // A time that markStale has set is past, even if the clock was set back since.
    const overdueMs = freshUntil.startsWith('0')
      ? Math.max(nowMs - 10 * Number(freshUntil), 0)
      : nowMs - Number(freshUntil);
    if (overdueMs < 0) return 'fresh';
    if (overdueMs < staleMs) return 'stale';
    return overdueMs < staleIfErrorMs ? 'fallback' : 'miss';
  }
}
