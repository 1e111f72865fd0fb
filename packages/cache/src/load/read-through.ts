import { setTimeout as sleep } from 'node:timers/promises';
import { startTimer, type Traced, unlessAborted, withCallerStack } from '@x/redis-core';
import type { Bloom } from '../bloom/bloom';
import { forEachInChunks } from '../chunks';
import type { CacheContext } from '../context';
import { loadTimeout } from '../errors';
import { isServable, type Reader, type ReadResult } from '../read/reader';
import type { EntrySettings } from '../settings';
import type { Loader } from '../types';
import { currentLoader, type LoaderPool } from './loader-pool';
import type { SingleFlight } from './single-flight';
import {
  type BatchLoader,
  type Failure,
  failure,
  type LoadRequest,
  type Miss,
  type Outcome,
  READ_AGAIN,
} from './types';

interface Parts<Value> {
  readonly reader: Reader<Value>;
  readonly flights: SingleFlight;
  readonly pool: LoaderPool;
  readonly bloom: Bloom | undefined;
}

/** One call of `getOrLoad` or `getOrLoadMany` that was not a plain hit. */
interface Call extends LoadRequest {
  readonly signal: AbortSignal | undefined;
  /** Starts with its first wait for another process. The signal's reason is a `Failure`. */
  waitLimit?: { readonly signal: AbortSignal; readonly timer: NodeJS.Timeout | undefined };
}

/** One key of a call, with the latest that is known about it. */
interface Lookup<Value> {
  readonly key: string;
  result: ReadResult<Value>;
  /** The holder of the last lease that it waited for. */
  awaited?: string;
  /** A load that it waited for was invalidated, and it then lost the race for the lease. */
  isStarved?: boolean;
}

/** During a back-off, stale hits ask Redis about it no more often than this. */
const BACKOFF_RECHECK_MS = 250;
/** A call waits this many load timeouts: for the holder, and for the one waiter who takes over. */
const WAIT_TIMEOUTS = 2;

function answer<Value>(value: Value | undefined): ReadResult<Value> {
  return { state: 'fresh', value, version: '' };
}

/** The reading calls. Each reads its keys, has the misses loaded, and falls back on stale values. */
export class ReadThrough<Value> {
  readonly #context: CacheContext;
  readonly #parts: Parts<Value>;
  readonly #refreshing = new Set<string>();
  readonly #reported = new WeakSet<Failure>();

  constructor(context: CacheContext, parts: Parts<Value>) {
    this.#context = context;
    this.#parts = parts;
  }

  async get(key: string, traced: Traced | undefined): Promise<Value | undefined> {
    const { reader } = this.#parts;
    const read = reader.read(key);
    const result = reader.count(
      read instanceof Promise ? await this.#context.lifecycle.track(read) : read,
      traced,
    );
    return isServable(result) ? result.value : undefined;
  }

  async getMany(
    keys: readonly string[],
    traced: Traced | undefined,
  ): Promise<(Value | undefined)[]> {
    const values = new Array<Value | undefined>(keys.length);
    await forEachInChunks(keys, async (key, index) => {
      values[index] = await this.get(key, traced);
    });
    return values;
  }

  /** Not `async`, so that a local hit pays for one promise only. */
  getOrLoad(
    key: string,
    loader: Loader<unknown>,
    entry: EntrySettings,
    signal: AbortSignal | undefined,
    traced: Traced | undefined,
  ): Promise<Value | undefined> {
    const { reader } = this.#parts;
    const read = reader.read(key);
    if (!(read instanceof Promise)) return Promise.resolve(reader.count(read, traced).value);
    return unlessAborted(this.#finishOne(key, read, loader, entry, signal, traced), signal);
  }

  getOrLoadMany(
    keys: readonly string[],
    load: BatchLoader,
    entry: EntrySettings,
    signal: AbortSignal | undefined,
    traced: Traced | undefined,
  ): Promise<(Value | undefined)[]> {
    const { reader } = this.#parts;
    const call = { load, entry, parent: currentLoader(), signal };
    const finish = async (): Promise<(Value | undefined)[]> => {
      const lookups = new Array<Lookup<Value>>(keys.length);
      await forEachInChunks(keys, async (key, index) => {
        lookups[index] = { key, result: reader.count(await reader.read(key), traced) };
      });
      await this.#loadMisses(call, lookups);
      return lookups.map(({ result }) => result.value);
    };
    return unlessAborted(this.#context.lifecycle.track(finish()), signal);
  }

  #finishOne(
    key: string,
    read: Promise<ReadResult<Value>>,
    loader: Loader<unknown>,
    entry: EntrySettings,
    signal: AbortSignal | undefined,
    traced: Traced | undefined,
  ): Promise<Value | undefined> {
    const { lifecycle } = this.#context;
    const parent = currentLoader();
    const onRead = (first: ReadResult<Value>): Value | undefined | Promise<Value | undefined> => {
      const result = this.#parts.reader.count(first, traced);
      if (result.state === 'fresh' || result.state === 'local') {
        lifecycle.leave();
        return result.value;
      }
      const load: BatchLoader = async (_, context) => [await loader(context)];
      return this.#loadOne({ load, entry, parent, signal }, { key, result });
    };
    lifecycle.enter();
    return read.then(onRead, this.#leaveFailing);
  }

  async #loadOne(call: Call, lookup: Lookup<Value>): Promise<Value | undefined> {
    try {
      await this.#loadMisses(call, [lookup]);
      return lookup.result.value;
    } finally {
      this.#context.lifecycle.leave();
    }
  }

  readonly #leaveFailing = (error: unknown): never => {
    this.#context.lifecycle.leave();
    throw error;
  };

  /** Repeats loading, waiting and reading until every lookup has a result that can be served. */
  async #loadMisses(call: Call, lookups: Lookup<Value>[]): Promise<void> {
    const { bloom, flights, pool } = this.#parts;
    if (bloom) await forEachInChunks(lookups, (lookup) => this.#filter(bloom, lookup));
    const removeDependency = call.parent?.pool?.dependOn(pool);
    try {
      for (let pending = lookups; ; ) {
        this.#refreshStale(call, pending);
        pending = pending.filter(({ result }) => !isServable(result));
        if (pending.length === 0) return;
        call.signal?.throwIfAborted();
        const misses = pending.map((lookup) => this.#missOf(call, lookup));
        const outcomes = flights.load(call, misses);
        let firstFailure: Failure | undefined;
        // The call waits for every key even after one has failed, so that its loader ends before it.
        await forEachInChunks(pending, async (lookup, index) => {
          try {
            const outcome = await this.#wait(call, lookup, outcomes[index] as Promise<Outcome>);
            lookup.result = await this.#resultOf(call, lookup, outcome);
          } catch (error) {
            firstFailure ??= failure(error);
          }
        });
        if (firstFailure) throw withCallerStack(firstFailure.error);
      }
    } finally {
      clearTimeout(call.waitLimit?.timer);
      removeDependency?.();
    }
  }

  async #filter(bloom: Bloom, lookup: Lookup<Value>): Promise<void> {
    if (lookup.result.state !== 'miss' || (await bloom.mayHave(lookup.key))) return;
    this.#context.stats.filtered++;
    lookup.result = answer<Value>(undefined);
  }

  #missOf({ entry }: Call, lookup: Lookup<Value>): Miss {
    const { key, result, isStarved = false } = lookup;
    const { state, version } = result;
    let { awaited = '' } = lookup;
    const hasFallback = state === 'stale' || state === 'fallback';
    // If a write of ours has failed, the load that was waited for may be older than that write.
    if (awaited && this.#context.failedWrites.covers(key, entry.tags)) awaited = '';
    return { key, version, hasFallback, awaited, isStarved, isBypassed: state === 'bypassed' };
  }

  /** Waits for the outcome. If another process holds the lease, it also waits to be woken. */
  async #wait(call: Call, lookup: Lookup<Value>, pending: Promise<Outcome>): Promise<Outcome> {
    const outcome = await (lookup.awaited ? this.#limitWait(call, lookup, pending) : pending);
    if (outcome.kind !== 'held') return outcome;
    if (lookup.awaited && outcome.isNewLoad) lookup.isStarved = true;
    lookup.awaited = outcome.holder;
    const woken = outcome.woken.then(() => READ_AGAIN);
    return this.#limitWait(call, lookup, woken);
  }

  /** Processes load one at a time, so without a limit each hung loader would add a timeout. */
  #limitWait(call: Call, { key }: Lookup<Value>, outcome: Promise<Outcome>): Promise<Outcome> {
    if (!call.waitLimit) {
      const { settings } = this.#context;
      const controller = new AbortController();
      const timer = startTimer(WAIT_TIMEOUTS * settings.loadTimeoutMs, () => {
        const activity = `Waiting for other processes to load "${key}"`;
        controller.abort(failure(loadTimeout(settings, activity, WAIT_TIMEOUTS)));
      });
      call.waitLimit = { signal: controller.signal, timer };
    }
    return unlessAborted(outcome, call.waitLimit.signal).catch((timedOut: Failure) => timedOut);
  }

  /** Throws the error of a failed load, unless there is a stale value to serve in its place. */
  async #resultOf(call: Call, lookup: Lookup<Value>, outcome: Outcome): Promise<ReadResult<Value>> {
    const { reader, pool } = this.#parts;
    if (outcome.kind === 'loaded') return answer(await reader.decode(outcome.payload));
    if (outcome.kind === 'read-again' && !pool.acceptsCallFrom(call.parent)) {
      throw this.#context.lifecycle.closedError();
    }
    const mayBeCached =
      lookup.result.state === 'fallback' || outcome === call.waitLimit?.signal.reason;
    if (outcome.kind === 'failed' && !mayBeCached) throw outcome.error;
    // Even a stale value is read again: it may have been deleted or have expired meanwhile.
    const latest = await reader.reread(lookup.key);
    const hasValue = latest.state === 'fallback' || isServable(latest);
    if (outcome.kind === 'backoff' && hasValue) return answer(latest.value);
    if (outcome.kind !== 'failed') return latest;
    if (!hasValue) throw outcome.error;
    this.#report(outcome);
    return answer(latest.value);
  }

  #refreshStale(call: Call, lookups: readonly Lookup<Value>[]): void {
    const { lifecycle } = this.#context;
    const misses = lookups
      .filter(({ key, result }) => result.state === 'stale' && !this.#refreshing.has(key))
      .map((lookup) => this.#missOf(call, lookup));
    if (misses.length === 0 || !lifecycle.isOpen) return;
    // No loader waits for a refresh, so it cannot deadlock, and queues for a slot as any load does.
    const request = { ...call, parent: undefined };
    const loads = this.#parts.flights.load(request, misses);
    for (const [index, pending] of loads.entries()) {
      const { key } = misses[index] as Miss;
      this.#refreshing.add(key);
      void pending.then(async (outcome) => {
        if (outcome.kind === 'failed' && lifecycle.isOpen) this.#report(outcome);
        if (outcome.kind === 'held') await outcome.woken;
        if (outcome.kind === 'backoff') {
          await sleep(Math.min(outcome.msLeft, BACKOFF_RECHECK_MS), undefined, { ref: false });
        }
        this.#refreshing.delete(key);
      });
    }
  }

  /** A failure that no caller sees goes to `onError`, once however many shared it. */
  #report(outcome: Failure): void {
    if (!this.#reported.has(outcome)) this.#context.redis.report(outcome.error);
    this.#reported.add(outcome);
  }
}
