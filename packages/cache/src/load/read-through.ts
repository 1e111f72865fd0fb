import { setTimeout as sleep } from 'node:timers/promises';
import type { Bloom } from '../bloom/bloom';
import { forEachInChunks } from '../chunks';
import type { Context } from '../context';
import type { Reader, Sighting } from '../read/reader';
import type { Terms } from '../settings';
import type { LoaderPool } from './loader-pool';
import { AGAIN, type Failure, type Request, type Step, type Want } from './request';
import type { SingleFlight } from './single-flight';
import { WaitLimit } from './wait-limit';

export interface Call extends Omit<Request, 'isAwaited'> {
  readonly signal: AbortSignal | undefined;
}

/** One place in a call's result. */
export interface Lookup<Value> {
  readonly key: string;
  sighting: Sighting<Value>;
  /** The owner of the last lease that it waited for. */
  awaited?: string;
}

export interface ReadThroughParts<Value> {
  readonly reader: Reader<Value>;
  readonly flights: SingleFlight;
  readonly pool: LoaderPool;
  readonly bloom: Bloom | undefined;
}

/** During a back-off, stale hits ask Redis about it no more often than this. */
const COOLING_RECHECK_MS = 250;

export function isServable({ state }: Sighting<unknown>): boolean {
  return state === 'fresh' || state === 'local' || state === 'stale';
}

function answer<Value>(value: Value | undefined): Sighting<Value> {
  return { state: 'fresh', value, seen: '' };
}

/** Takes lookups from their first sighting to a value: by a load, a wait or a stale stand-in. */
export class ReadThrough<Value> {
  readonly #context: Context;
  readonly #parts: ReadThroughParts<Value>;
  readonly #refreshing = new Set<string>();
  readonly #reported = new WeakSet<Failure>();

  constructor(context: Context, parts: ReadThroughParts<Value>) {
    this.#context = context;
    this.#parts = parts;
  }

  /** Leaves each lookup with a sighting whose value is the answer. */
  async complete(call: Call, lookups: Lookup<Value>[]): Promise<void> {
    const { bloom, flights, pool } = this.#parts;
    const { load, terms, parent, signal } = call;
    if (bloom) await forEachInChunks(lookups, (lookup) => this.#filter(bloom, lookup));
    const limit = new WaitLimit(this.#context.settings);
    const isAwaited = (): boolean => !signal?.aborted && !limit.signal?.aborted;
    const request = { load, terms, parent, isAwaited };
    const stopWaiting = parent?.pool?.waitFor(pool);
    try {
      for (let pending = lookups; ; ) {
        this.#refresh(request, pending);
        pending = pending.filter(({ sighting }) => !isServable(sighting));
        if (pending.length === 0) return;
        signal?.throwIfAborted();
        const wants = pending.map((lookup) => this.#wantOf(lookup, terms));
        const steps = flights.get(request, wants);
        const errors = new Set<unknown>();
        // All are awaited, even after one fails, so that no loader outlives the call that awaits it.
        await forEachInChunks(pending, async (lookup, index) => {
          try {
            const step = await this.#await(lookup, steps[index] as Promise<Step>, limit);
            lookup.sighting = await this.#follow(request, lookup, step, limit);
          } catch (error) {
            if (errors.size === 0) errors.add(error);
          }
        });
        for (const error of errors) throw error;
      }
    } finally {
      limit.stop();
      stopWaiting?.();
    }
  }

  async #filter(bloom: Bloom, lookup: Lookup<Value>): Promise<void> {
    if (lookup.sighting.state !== 'miss' || (await bloom.mayHave(lookup.key))) return;
    this.#context.stats.filtered++;
    lookup.sighting = answer<Value>(undefined);
  }

  #wantOf({ key, sighting: { state, seen }, awaited = '' }: Lookup<Value>, terms: Terms): Want {
    const hasFallback = state === 'stale' || state === 'fallback';
    // The load that was waited for may have begun before a write of ours that failed.
    const isDoubted = awaited !== '' && this.#context.failedWrites.covers(key, terms.tags);
    return {
      key,
      seen,
      hasFallback,
      isBlind: state === 'unknown',
      awaited: isDoubted ? '' : awaited,
    };
  }

  /** Waits for the step, and then for the lease's holder if the step names one. */
  async #await(lookup: Lookup<Value>, pending: Promise<Step>, limit: WaitLimit): Promise<Step> {
    const step = await (lookup.awaited ? limit.race(lookup.key, pending) : pending);
    if (step.kind !== 'held') return step;
    lookup.awaited = step.holder;
    return limit.race(
      lookup.key,
      step.woken.then(() => AGAIN),
    );
  }

  async #follow(
    request: Request,
    { key, sighting }: Lookup<Value>,
    step: Step,
    limit: WaitLimit,
  ): Promise<Sighting<Value>> {
    const { reader, pool } = this.#parts;
    if (step.kind === 'loaded') return answer(await reader.decode(step.payload));
    if (step.kind === 'again' && !pool.accepts(request.parent))
      this.#context.lifecycle.assertOpen();
    const mayHaveValue = sighting.state === 'fallback' || step === limit.signal?.reason;
    if (step.kind === 'failed' && !mayHaveValue) throw step.error;
    // Even a stand-in is read again: since the first look it may have been deleted, or grown too old.
    const latest = await reader.look(key);
    const canStandIn = latest.state === 'fallback' || isServable(latest);
    if (step.kind === 'cooling' && canStandIn) return answer(latest.value);
    if (step.kind !== 'failed') return latest;
    if (!canStandIn) throw step.error;
    this.#report(step);
    return answer(latest.value);
  }

  #refresh({ load, terms }: Request, lookups: readonly Lookup<Value>[]): void {
    const { lifecycle } = this.#context;
    const due = lookups.filter(
      ({ key, sighting }) => sighting.state === 'stale' && !this.#refreshing.has(key),
    );
    if (due.length === 0 || !lifecycle.isOpen) return;
    // Nobody waits for a refresh, so it cannot deadlock, and it takes its turn under the cap.
    const request = { load, terms, parent: undefined, isAwaited: () => false };
    const wants = due.map((lookup) => this.#wantOf(lookup, terms));
    for (const [index, pending] of this.#parts.flights.get(request, wants).entries()) {
      const { key } = due[index] as Lookup<Value>;
      this.#refreshing.add(key);
      void pending.then(async (step) => {
        if (step.kind === 'failed' && lifecycle.isOpen) this.#report(step);
        if (step.kind === 'held') await step.woken;
        if (step.kind === 'cooling') {
          await sleep(Math.min(step.msLeft, COOLING_RECHECK_MS), undefined, { ref: false });
        }
        this.#refreshing.delete(key);
      });
    }
  }

  /** A failure that no caller sees goes to `onError`, once however many shared it. */
  #report(step: Failure): void {
    if (!this.#reported.has(step)) this.#context.port.report(step.error);
    this.#reported.add(step);
  }
}
