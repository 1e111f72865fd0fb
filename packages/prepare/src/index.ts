export {
  type CloseOptions,
  type Codec,
  type Durability,
  type FromJson,
  type Id,
  type RedisClient,
  type SupportedClient,
  type Traced,
  XRedisError,
} from '@x/redis-core';
export { type ErrorDetails, isXRedisError } from './errors';
export { createPrepareKeys } from './prepare-keys';
export type * from './types';
