import { AsyncLocalStorage } from 'node:async_hooks';
import {
  NO_SLOT,
  onAbort,
  type Release,
  Semaphore,
  startTimer,
  unlessAborted,
} from '@x/redis-core';
import type { CacheContext } from '../context';
import { cacheError, loadTimeout } from '../errors';
import type { LoadContext } from '../types';

/** A call of a user's loader. Cache calls that it makes find it through AsyncLocalStorage. */
export interface RunningLoader {
  /** The pool that runs it, or `undefined` once it has ended. */
  pool: LoaderPool | undefined;
  /** The loader whose cache call started this one. */
  parent: RunningLoader | undefined;
}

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
 * A loader keeps its slot while it reads a cache. If that read queued behind loaders that wait for
 * the first loader's cache, all would deadlock. So such a read is loaded without a slot of its own.
 */
export class LoaderPool {
  readonly id: number = ++pools;
  readonly #context: CacheContext;
  /** A waiter is known by its `dependent`: the pool of the loader that wants the load, if one does. */
  readonly #slots: Semaphore<LoaderPool | undefined>;
  /** The pools of the caches that our loaders are reading, each with the number of those reads. */
  readonly #dependencies = new Map<LoaderPool, number>();

  constructor(context: CacheContext) {
    this.#context = context;
    this.#slots = new Semaphore(context.settings.maxConcurrentLoads);
  }

  /** While the cache closes, it accepts only the calls that its running loaders need to finish. */
  acceptsCallFrom(loader: RunningLoader | undefined): boolean {
    if (this.#context.lifecycle.isOpen) return true;
    return loader !== undefined && (loader.pool === this || this.acceptsCallFrom(loader.parent));
  }

  tryAcquire(dependent: LoaderPool | undefined): Release | undefined {
    return dependent && this.#reachable().has(dependent) ? NO_SLOT : this.#slots.tryAcquire();
  }

  /** Waits for a slot, or rejects with OVERLOADED or CLOSED. */
  async acquire(dependent: LoaderPool | undefined): Promise<Release> {
    const release = this.tryAcquire(dependent);
    if (release) return release;
    const { settings, lifecycle } = this.#context;
    lifecycle.assertOpen();
    if (this.#slots.waiting >= settings.maxQueuedLoads) throw this.#overloaded();
    return this.#slots.wait(dependent);
  }

  /** Records that one of our loaders is reading the cache of `other`, until the result is called. */
  dependOn(other: LoaderPool): () => void {
    const reads = this.#dependencies.get(other) ?? 0;
    this.#dependencies.set(other, reads + 1);
    const closesCycle = reads === 0 && other !== this && other.#reachable().has(this);
    if (closesCycle) for (const pool of this.#reachable()) pool.#exemptDeadlocked();
    return () => {
      const left = (this.#dependencies.get(other) as number) - 1;
      if (left > 0) this.#dependencies.set(other, left);
      else this.#dependencies.delete(other);
    };
  }

  rejectWaiters(reason: Error): void {
    this.#slots.rejectWaiters(reason);
  }

  /** Calls a loader. Rejects at the timeout, even if the loader ignores its signal. */
  async run<Result>(
    keys: readonly string[],
    parent: RunningLoader | undefined,
    load: (context: LoadContext) => Promise<Result>,
  ): Promise<Result> {
    const { settings, lifecycle, stats } = this.#context;
    const closed = lifecycle.signal;
    closed.throwIfAborted();
    const controller = new AbortController();
    const { signal } = controller;
    const timeOut = (): void => {
      const others = keys.length > 1 ? ` and ${keys.length - 1} more` : '';
      controller.abort(loadTimeout(settings, `Loading "${keys[0]}"${others}`, 1));
    };
    const timer = startTimer(settings.loadTimeoutMs, timeOut);
    const stopListening = onAbort(closed, () => controller.abort(closed.reason));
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

  /** This pool, and those that it depends on, directly or through others. */
  #reachable(): Set<LoaderPool> {
    const found = new Set<LoaderPool>([this]);
    for (const pool of found) for (const other of pool.#dependencies.keys()) found.add(other);
    return found;
  }

  /** For reads that were queued before their cycle formed. */
  #exemptDeadlocked(): void {
    const reachable = this.#reachable();
    this.#slots.exempt((dependent) => dependent !== undefined && reachable.has(dependent));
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
