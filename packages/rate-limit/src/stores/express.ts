import { type Closable, invalidArgument, type SupportedClient } from '@x/redis-core';
import { Recent } from '../recent';
import type { Rule, StoreOptions } from '../types';
import { Counter, hitsAfterTake, idOf, waitOf } from './counter';

export type { StoreOptions };

interface Hits {
  totalHits: number;
  resetTime: Date;
}

/** A `Store` of express-rate-limit 8. */
export interface ExpressStore extends Closable {
  prefix: string;
  init(options: { limit: unknown; windowMs: number }): void;
  increment(key: string): Promise<Hits>;
  get(key: string): Promise<Hits>;
  decrement(key: string): Promise<void>;
  resetKey(key: string): Promise<void>;
  shutdown(): Promise<void>;
}

/** For one `rateLimit({ store })` of express-rate-limit 8. */
export function createExpressStore(
  client: SupportedClient,
  options: StoreOptions = {},
): ExpressStore {
  const counter = new Counter('createExpressStore', client, 'express', options);
  const { limiter } = counter;
  // The library takes back a request that it has refused, if that counts as skipped. We never charged
  // it, so a refund would let the next one through. It takes nothing back after the reset time.
  const uncharged = new Recent<{ count: number; until: number }>();
  let given: { limit?: unknown; windowMs?: number } = {};
  let scope = '';
  let isShared = false;

  function rule(): Rule {
    const { limit, windowMs } = given;
    // Counted by another limiter's rule, a refusal could look like room. The library only logs what
    // `init` throws, so every request must fail.
    if (isShared) throw invalidArgument('store', 'a new one for each rateLimit()', 'used twice');
    if (typeof limit === 'number' && windowMs !== undefined) return { limit, windowMs };
    const expected =
      'a number, since express-rate-limit does not tell its store a limit that varies. Use the option limits of rateLimitMiddleware';
    throw invalidArgument('limit', expected, limit);
  }

  function unchargedOf(id: string): number {
    const found = uncharged.get(id);
    return found && found.until > Date.now() ? found.count : 0;
  }

  const store: ExpressStore = {
    prefix: '',
    init({ limit, windowMs }) {
      isShared ||= 'limit' in given && (given.limit !== limit || given.windowMs !== windowMs);
      given = { limit, windowMs };
      // With no name, only its rule tells one of an app's limiters from another.
      scope = options.name === undefined ? `${rule().limit}-in-${windowMs}` : '';
      store.prefix = `${options.name ?? scope}:`;
    },
    async increment(key) {
      const id = idOf(scope, key);
      const result = await counter.ask('take', id, rule());
      const until = Date.now() + waitOf(result);
      if (!result.allowed) {
        const count = unchargedOf(id) + 1;
        uncharged.set(id, { count, until: Math.max(until, uncharged.get(id)?.until ?? 0) });
      }
      return { totalHits: hitsAfterTake(result), resetTime: new Date(until) };
    },
    async get(key) {
      const { limit, remaining, resetMs } = await counter.ask('peek', idOf(scope, key), rule());
      return { totalHits: limit - remaining, resetTime: new Date(Date.now() + resetMs) };
    },
    async decrement(key) {
      const id = idOf(scope, key);
      const refusals = unchargedOf(id) > 0 && uncharged.get(id);
      if (refusals) refusals.count--;
      else await counter.ask('refund', id, rule());
    },
    resetKey(key) {
      const id = idOf(scope, key);
      uncharged.delete(id);
      return limiter.reset(id);
    },
    shutdown: () => limiter.close(),
    close: limiter.close,
    [Symbol.asyncDispose]: limiter[Symbol.asyncDispose],
  };
  return store;
}
