export {
  type CloseOptions,
  type Codec,
  type Durability,
  type Id,
  type RedisClient,
  type SupportedClient,
  XRedisError,
} from '@x/redis-core';
export { type ErrorDetails, isXRedisError } from './errors';
export { createPrepareKeys } from './prepare-keys';
export type * from './types';
