import type { Closable, SupportedClient } from '@x/redis-core';
import type { StoreOptions } from '../types';
import { Counter, hitsAfterTake, idOf, waitOf } from './counter';

export type { StoreOptions };

/** A `ThrottlerStorage` of @nestjs/throttler 6. It takes milliseconds, and answers in seconds. */
export interface ThrottlerStorage extends Closable {
  increment(
    key: string,
    ttl: number,
    limit: number,
    blockDuration: number,
    throttlerName: string,
  ): Promise<{
    totalHits: number;
    timeToExpire: number;
    isBlocked: boolean;
    timeToBlockExpire: number;
  }>;
  onApplicationShutdown(): Promise<void>;
}

/** For `ThrottlerModule.forRoot({ storage })`. */
export function createThrottlerStorage(
  client: SupportedClient,
  options: StoreOptions = {},
): ThrottlerStorage {
  const open = (): Counter => new Counter('createThrottlerStorage', client, 'nestjs', options);
  let counter = open();
  let state: 'open' | 'shut down' | 'closed' = 'open';
  const close: Closable['close'] = (how) => {
    state = 'closed';
    return counter.limiter.close(how);
  };
  return {
    async increment(key, windowMs, limit, blockDuration, name) {
      // A module's storage is made once, and a test suite starts an app from that module for each test.
      if (state === 'shut down') [counter, state] = [open(), 'open'];
      const { limiter } = counter;
      const [id, rule] = [idOf(`hits ${name}`, key), { limit, windowMs }];
      // A block is a limit of one, which the request that went over has taken.
      const [blockId, blockRule] = [
        idOf(`block ${name}`, key),
        { limit: 1, windowMs: blockDuration },
      ];
      const [block, result] = await Promise.all([
        blockDuration > 0 ? limiter.peek(blockId, blockRule) : undefined,
        counter.ask('take', id, rule),
      ]);
      let blockMs = block?.retryAfterMs ?? 0;
      if (blockMs > 0 && result.allowed) await limiter.refund(id, rule);
      if (block?.allowed && !result.allowed)
        blockMs = waitOf(await limiter.take(blockId, blockRule));
      const isBlocked = blockMs > 0 || !result.allowed;
      return {
        totalHits: isBlocked ? limit + 1 : hitsAfterTake(result),
        timeToExpire: Math.ceil(result.resetMs / 1000),
        isBlocked,
        timeToBlockExpire: Math.ceil(Math.max(blockMs, result.retryAfterMs) / 1000),
      };
    },
    onApplicationShutdown() {
      if (state === 'open') state = 'shut down';
      return counter.limiter.close();
    },
    close,
    [Symbol.asyncDispose]: () => close(),
  };
}
