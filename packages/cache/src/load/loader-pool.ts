import { AsyncLocalStorage } from 'node:async_hooks';
import { onAbort, outsideLocks, startTimer, unlessAborted } from '@x/redis-core';
import type { Context } from '../context';
import { cacheError, loadTimeout } from '../errors';
import { Slots } from '../slots';
import type { LoadContext } from '../types';

/** A call of a user's loader. Cache calls that it makes find it through AsyncLocalStorage. */
export interface RunningLoader {
  /** The pool that runs it, or `undefined` once it has ended. */
  pool: LoaderPool | undefined;
  /** The loader whose cache call started this one. */
  parent: RunningLoader | undefined;
}

export type ReleaseSlot = () => void;

/** A queued load that a loader of another cache is waiting for. */
interface NestedWaiter {
  readonly reader: LoaderPool;
  admit(release: ReleaseSlot): void;
}

/** For a load that runs in the slot of the loader that waits for it. */
const BORROWED_SLOT: ReleaseSlot = () => undefined;

// One storage serves all caches, because a loader of one cache may read another.
const storage = new AsyncLocalStorage<RunningLoader>();
let runningLoaders = 0;
let pools = 0;

/** The loader that the present code was called from. */
export function currentLoader(): RunningLoader | undefined {
  return storage.getStore();
}

/**
 * Runs a cache's loaders, at most `maxConcurrentLoads` at once and each under `loadTimeoutMs`.
 *
 * A loader keeps its slot while it reads a cache, so that read must not queue behind loaders that
 * are waiting for the reader's own cache. Such a read runs in the reader's slot.
 */
export class LoaderPool {
  readonly id: number = ++pools;
  readonly #context: Context;
  readonly #slots: Slots;
  /** The caches that our loaders are waiting for, each with the number of calls. */
  readonly #waitsFor = new Map<LoaderPool, number>();
  readonly #nestedWaiters = new Set<NestedWaiter>();

  constructor(context: Context) {
    this.#context = context;
    this.#slots = new Slots(context.settings.maxConcurrentLoads);
  }

  /** Whether calls are accepted. One of our loaders may finish its work while the cache closes. */
  accepts(caller: RunningLoader | undefined): boolean {
    if (this.#context.lifecycle.isOpen) return true;
    return caller !== undefined && (caller.pool === this || this.accepts(caller.parent));
  }

  /** `reader` is the pool of the loader that wants the load, if a loader does. */
  tryAcquire(reader: LoaderPool | undefined): ReleaseSlot | undefined {
    if (reader && this.#dependencies().has(reader)) return BORROWED_SLOT;
    return this.#slots.tryTake() ? this.#slots.free : undefined;
  }

  /** Waits for a slot, or rejects with OVERLOADED or CLOSED. */
  async acquire(reader: LoaderPool | undefined): Promise<ReleaseSlot> {
    const release = this.tryAcquire(reader);
    if (release) return release;
    const { settings, lifecycle } = this.#context;
    lifecycle.assertOpen();
    if (this.#slots.waiting >= settings.maxQueuedLoads) throw this.#overloaded();
    const slot = this.#slots.wait().then(() => this.#slots.free);
    if (!reader) return slot;
    return new Promise((admit, reject) => {
      const waiter = { reader, admit };
      this.#nestedWaiters.add(waiter);
      slot.then((free) => (this.#nestedWaiters.delete(waiter) ? admit(free) : free()), reject);
    });
  }

  /** Records that one of our loaders waits for `other`, until the result is called. */
  waitFor(other: LoaderPool): () => void {
    const calls = this.#waitsFor.get(other) ?? 0;
    this.#waitsFor.set(other, calls + 1);
    // A new dependency can close a cycle through reads that are queued already.
    if (calls === 0) for (const pool of other.#dependencies()) pool.#admitDeadlocked();
    return () => {
      const left = (this.#waitsFor.get(other) as number) - 1;
      if (left > 0) this.#waitsFor.set(other, left);
      else this.#waitsFor.delete(other);
    };
  }

  refuseWaiters(reason: Error): void {
    this.#slots.refuseWaiters(reason);
    this.#nestedWaiters.clear();
  }

  /** Calls a loader. Rejects at the timeout, even if the loader ignores its signal. */
  async run<Result>(
    keys: readonly string[],
    parent: RunningLoader | undefined,
    load: (context: LoadContext) => Promise<Result>,
  ): Promise<Result> {
    const { settings, deadline, stats } = this.#context;
    deadline.throwIfAborted();
    const controller = new AbortController();
    const { signal } = controller;
    const timeOut = (): void => {
      const others = keys.length > 1 ? ` and ${keys.length - 1} more` : '';
      controller.abort(loadTimeout(settings, `Loading "${keys[0]}"${others}`, 1));
    };
    const timer = outsideLocks(() => startTimer(settings.loadTimeoutMs, timeOut));
    const stopListening = onAbort(deadline, () => controller.abort(deadline.reason));
    const loader: RunningLoader = { pool: this, parent };
    runningLoaders++;
    stats.loads++;
    try {
      return await unlessAborted(storage.run(loader, load, { signal }), signal);
    } catch (error) {
      stats.loadErrors++;
      throw error;
    } finally {
      loader.pool = loader.parent = undefined;
      clearTimeout(timer);
      stopListening();
      // Before Node 24, a storage that is enabled slows every promise in the process.
      if (--runningLoaders === 0) storage.disable();
    }
  }

  /** This pool, and those that its loaders wait for, directly or through others. */
  #dependencies(): Set<LoaderPool> {
    const found = new Set<LoaderPool>([this]);
    for (const pool of found) for (const other of pool.#waitsFor.keys()) found.add(other);
    return found;
  }

  #admitDeadlocked(): void {
    const dependencies = this.#dependencies();
    for (const waiter of this.#nestedWaiters) {
      if (!dependencies.has(waiter.reader)) continue;
      this.#nestedWaiters.delete(waiter);
      waiter.admit(BORROWED_SLOT);
    }
  }

  #overloaded(): Error {
    const { name, maxConcurrentLoads, maxQueuedLoads } = this.#context.settings;
    this.#context.stats.overloads++;
    return cacheError(
      'OVERLOADED',
      `Cache "${name}" has ${maxConcurrentLoads} loads running and ${maxQueuedLoads} queued. Retry later, or raise maxConcurrentLoads or maxQueuedLoads.`,
      { cache: name },
    );
  }
}
