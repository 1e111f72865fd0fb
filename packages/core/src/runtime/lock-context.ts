import { AsyncLocalStorage } from 'node:async_hooks';

// Each package bundles its own copy of the core, so the copies meet under a registered symbol.
// Later releases must keep this name, and keep it an array of AsyncLocalStorage.
const STORAGES: unique symbol = Symbol.for('x-redis.lock-contexts');

function storages(): AsyncLocalStorage<unknown>[] {
  const shared = globalThis as { [STORAGES]?: AsyncLocalStorage<unknown>[] };
  shared[STORAGES] ??= [];
  return shared[STORAGES];
}

/** An AsyncLocalStorage for what the running code holds. {@link outsideLocks} empties it. */
export function createLockContext<Held>(): AsyncLocalStorage<Held | undefined> {
  const storage = new AsyncLocalStorage<Held | undefined>();
  storages().push(storage);
  return storage;
}

/**
 * Starts work that no caller awaits. It would otherwise inherit the locks of whoever started it, and
 * be let into them beside their holder. The user's own AsyncLocalStorage values still reach it.
 */
export function outsideLocks<T>(work: () => T): T {
  // `run` turns a storage on, which slows every promise, so an empty one is left alone.
  const entered = storages().find((storage) => storage.getStore() !== undefined);
  return entered ? entered.run(undefined, outsideLocks<T>, work) : work();
}
