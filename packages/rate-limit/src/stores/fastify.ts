import { type Closable, invalidArgument, type SupportedClient } from '@x/redis-core';
import type { StoreOptions } from '../types';
import { Counter, hitsAfterTake, idOf, waitOf } from './counter';

export type { StoreOptions };

type Method = (
  key: string,
  callback: (error: Error | null, result?: { current: number; ttl: number }) => void,
  timeWindow: number,
  max: number,
) => void;

/** A store of @fastify/rate-limit 11. */
export interface FastifyStore {
  incr: Method;
  read: Method;
  decr: Method;
  child(routeOptions: object): FastifyStore;
}

interface Settings {
  readonly continueExceeding?: boolean;
  readonly exponentialBackoff?: boolean;
  readonly ban?: number;
  readonly groupId?: string;
  readonly max?: unknown;
  readonly routeInfo?: { readonly method?: unknown; readonly url?: string };
}

/** These count the requests that were refused, and a sliding window does not. */
function checkSettings({ continueExceeding, exponentialBackoff, ban = 0 }: Settings): void {
  const expected = 'left out, since this store does not count refused requests';
  if (continueExceeding) throw invalidArgument('continueExceeding', expected, true);
  if (exponentialBackoff) throw invalidArgument('exponentialBackoff', expected, true);
  if (ban > 0) throw invalidArgument('ban', expected, ban);
}

/** A route has its own counts. A limiter of `createRateLimit` has no route, and is known by its `max`. */
function scopeOf({ routeInfo, groupId, max }: Settings): string {
  if (!routeInfo) return '';
  if (groupId !== undefined) return `group ${groupId}`;
  if (routeInfo.url !== undefined) return `${routeInfo.method} ${routeInfo.url}`;
  return `max ${typeof max === 'number' ? max : 'varies'}`;
}

/** The class for `fastify.register(rateLimit, { store })`. Its `close` ends all that were made of it. */
export function createFastifyStore(
  client: SupportedClient,
  options: StoreOptions = {},
): (new (settings: object) => FastifyStore) & Closable {
  const counter = new Counter('createFastifyStore', client, 'fastify', options);

  class Store implements FastifyStore {
    readonly incr = this.#method('take');
    readonly read = this.#method('peek');
    readonly decr = this.#method('refund');
    readonly #scope: string;

    constructor(settings: object) {
      checkSettings(settings);
      this.#scope = scopeOf(settings);
    }

    child(routeOptions: object): FastifyStore {
      return new Store(routeOptions);
    }

    #method(operation: 'take' | 'peek' | 'refund'): Method {
      return (key, callback, windowMs, limit) =>
        counter.ask(operation, idOf(this.#scope, key), { limit, windowMs }).then((result) => {
          const current = operation === 'take' ? hitsAfterTake(result) : limit - result.remaining;
          callback(null, { current, ttl: waitOf(result) });
        }, callback);
    }
  }

  const { close, [Symbol.asyncDispose]: dispose } = counter.limiter;
  return Object.assign(Store, { close, [Symbol.asyncDispose]: dispose });
}
