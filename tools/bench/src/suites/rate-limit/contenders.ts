import { createRateLimiter, type RateLimitResult } from '@x/redis-rate-limit';
import type { Options } from 'express-rate-limit';
import { type RedisReply, RedisStore } from 'rate-limit-redis';
import { RateLimiterRedis } from 'rate-limiter-flexible';
import { connectTo, type Endpoint } from '../../clients';

export interface Setup extends Endpoint {
  readonly name: string;
  readonly limit: number;
  /** Has rate-limiter-flexible answer a refused id in the process, which it does not by default. */
  readonly blocksInMemory?: boolean;
}

/** Whether the id is allowed. */
export type Take = (id: string) => Promise<boolean>;

export const WINDOW_MS = 60_000;
/** No run reaches it. */
export const HIGH_LIMIT = 1e9;

type Library = (setup: Setup) => Promise<Take>;

function isAllowed({ allowed, degraded }: RateLimitResult): boolean {
  if (degraded) throw new Error('Redis did not answer');
  return allowed;
}

const ours: Library = async ({ name, limit, ...endpoint }) => {
  const { client } = await connectTo(endpoint);
  const limiter = createRateLimiter(client, {
    name,
    limit,
    windowMs: WINDOW_MS,
    answerTimeoutMs: 5000,
  });
  return (id) => limiter.take(id).then(isAllowed);
};

const flexible: Library = async ({ name, limit, blocksInMemory, ...endpoint }) => {
  const limiter = new RateLimiterRedis({
    storeClient: (await connectTo(endpoint)).client,
    useRedisPackage: !endpoint.onIoredis,
    keyPrefix: name,
    points: limit,
    duration: WINDOW_MS / 1000,
    ...(blocksInMemory && { inMemoryBlockOnConsumed: limit + 1 }),
  });
  return (id) =>
    limiter.consume(id).then(
      () => true,
      (refusal: unknown) => (refusal instanceof Error ? Promise.reject(refusal) : false),
    );
};

/** The store alone, without express-rate-limit's middleware. */
const rateLimitRedis: Library = async ({ name, limit, ...endpoint }) => {
  const { send } = await connectTo(endpoint);
  const store = new RedisStore({
    prefix: `${name}:`,
    sendCommand: (...command) =>
      send(command[3] ?? '', command as [string, ...string[]]) as Promise<RedisReply>,
  });
  await store.init({ windowMs: WINDOW_MS } as Options);
  return (id) => store.increment(id).then(({ totalHits }) => totalHits <= limit);
};

const bare: Library = async ({ name, limit, ...endpoint }) => {
  const { send } = await connectTo(endpoint);
  return (id) =>
    send(`${name}:${id}`, ['INCR', `${name}:${id}`]).then((count) => (count as number) <= limit);
};

export const LIBRARIES = { ours, flexible, rateLimitRedis, bare };
