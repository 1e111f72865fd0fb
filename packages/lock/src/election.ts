import { backoffMs, detached, Lifecycle, linkSignals, type Redis, Wakeup } from '@x/redis-core';
import { isXRedisError } from './errors';
import type { Election, Lock, Term } from './types';

/** Waits for the lock for as long as `signal` allows, and runs `work` under it. */
export type Stand = (work: (lock: Lock) => unknown, signal: AbortSignal) => Promise<unknown>;

const PAUSE = { firstMs: 100, maxMs: 5000 };

/** Stands for a lock again and again. `closing` aborts when its instance begins to close. */
export function startElection(
  redis: Redis,
  stand: Stand,
  work: (term: Term) => unknown,
  closing: AbortSignal,
): Election {
  const stopper = new AbortController();
  const stopping = linkSignals([stopper.signal, closing]);
  const lifecycle = new Lifecycle(redis, 'This election', {
    onClosing: (reason) => stopper.abort(reason),
  });
  let term: Term | undefined;

  async function lead(lock: Lock): Promise<void> {
    const { signal, unlink } = linkSignals([stopping.signal, lock.signal]);
    term = { name: lock.name, token: lock.token, signal, assertHeld: () => lock.assertHeld() };
    try {
      if (!signal.aborted) await work(term);
    } catch (error) {
      // Work that is told to stop often says so by throwing.
      const isAbort = error === signal.reason || (error as Error)?.cause === signal.reason;
      if (!signal.aborted || !isAbort) redis.report(error);
    } finally {
      term = undefined;
      unlink();
    }
  }

  async function campaign(): Promise<void> {
    const { signal } = stopping;
    let pause: Wakeup | undefined;
    signal.addEventListener('abort', () => pause?.wake());
    for (let failures = 0; !signal.aborted; failures++) {
      const startedAt = performance.now();
      await stand(lead, signal).catch((error: unknown) => {
        // A loss has been reported already.
        if (!signal.aborted && !isXRedisError(error, 'LOCK_LOST')) redis.report(error);
      });
      if (performance.now() - startedAt > 2 * PAUSE.maxMs) failures = 0;
      pause = new Wakeup({ keepsProcessAlive: redis.isClientOpen });
      if (!signal.aborted) await pause.sleep(backoffMs(failures, PAUSE));
    }
    stopping.unlink();
  }

  void detached(() => lifecycle.track(campaign()));
  return {
    get isLeader() {
      try {
        term?.assertHeld();
        return term?.signal.aborted === false;
      } catch {
        return false;
      }
    },
    stop: (options) => lifecycle.close(options),
    [Symbol.asyncDispose]: () => lifecycle.close(),
  };
}
