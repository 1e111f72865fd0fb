export {
  type CloseOptions,
  type Codec,
  type Durability,
  type Id,
  type RedisClient,
  type SupportedClient,
  XRedisError,
} from '@x/redis-core';
export { createBus } from './bus';
export { type ErrorDetails, isXRedisError } from './errors';
export { RetryLater, type RetryLaterOptions } from './retry-later';
export { withoutSecrets } from './secrets';
export type * from './types';
