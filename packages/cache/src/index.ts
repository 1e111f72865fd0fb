export {
  type CloseOptions,
  type Codec,
  type Id,
  type RedisClient,
  type SupportedClient,
  type Traced,
  XRedisError,
} from '@x/redis-core';
export { createCache } from './cache';
export { type ErrorDetails, isXRedisError } from './errors';
export type * from './types';
