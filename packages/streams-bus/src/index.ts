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
export { createBus } from './bus';
export { type ErrorDetails, isXRedisError } from './errors';
export { RetryLater, type RetryLaterOptions } from './retry-later';
export { withoutSecrets } from './secrets';
export type * from './types';
