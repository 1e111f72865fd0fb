import { AsyncResource } from 'node:async_hooks';

/** Made when the core is loaded, and so before any request has entered a context. */
const root = new AsyncResource('x-redis');

/**
 * Starts work that is done on nobody's behalf, in an empty async context. It would otherwise see the
 * AsyncLocalStorage values, such as the tenant, of whichever caller happened to start it.
 */
export function detached<T>(work: () => T): T {
  // A resource of its own, since `enterWith` writes to the one that is running.
  return root.runInAsyncScope(() => new AsyncResource('x-redis')).runInAsyncScope(work);
}
