import { detached } from './detached';

const listenersBySignal = new WeakMap<AbortSignal, Set<() => void>>();

/**
 * Calls `listener` when `signal` aborts, and returns how to stop listening. Any number of calls can
 * share a signal: as listeners of their own they would be slow, and Node would warn of a leak.
 */
export function onAbort(signal: AbortSignal, listener: () => void): () => void {
  let listeners = listenersBySignal.get(signal);
  if (!listeners) {
    const created = new Set<() => void>();
    const notify = (): void => {
      for (const each of created) each();
    };
    signal.addEventListener('abort', notify, { once: true });
    listenersBySignal.set(signal, created);
    listeners = created;
  }
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Settles as `work` does, or with the signal's reason if that aborts first. `work` carries on. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    if (signal.aborted) reject(signal.reason);
    const stopListening = onAbort(signal, () => reject(signal.reason));
    work.then(resolve, reject).finally(stopListening);
  });
}

/**
 * A signal that aborts with the first of `sources`, until `unlink`. On Node 20 `AbortSignal.any`
 * leaks, and its result can be collected while it has listeners.
 */
export function linkSignals(sources: readonly (AbortSignal | undefined)[]): {
  readonly signal: AbortSignal;
  unlink(): void;
} {
  const controller = new AbortController();
  const unlinks = sources.map((source) => {
    if (source?.aborted) controller.abort(source.reason);
    return source && onAbort(source, () => controller.abort(source.reason));
  });
  return {
    signal: controller.signal,
    unlink() {
      for (const unlink of unlinks) unlink?.();
    },
  };
}

/** Makes its signal only if someone reads it, because a signal costs more than most of our calls. */
export class LazyAbortController {
  #controller: AbortController | undefined;
  #reason: Error | undefined;

  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.#reason) this.#controller.abort(this.#reason);
    return this.#controller.signal;
  }

  /** Why it has aborted, if it has. */
  get reason(): Error | undefined {
    return this.#reason;
  }

  /** The listeners are the user's, and must not see the async context of whoever aborts. */
  abort(reason: Error): void {
    this.#reason ??= reason;
    detached(() => this.#controller?.abort(reason));
  }
}
