export {
  type CloseOptions,
  type Codec,
  type Durability,
  type FromJson,
  type Id,
  type RedisClient,
  type SupportedClient,
  type Traced,
  withoutSecrets,
  XRedisError,
} from '@x/redis-core';
export { createBus } from './bus';
export { type ErrorDetails, isXRedisError } from './errors';
export { RetryLater, type RetryLaterOptions } from './retry-later';
export type * from './types';
