export {
  type CloseOptions,
  type Durability,
  type Id,
  type RedisClient,
  type SupportedClient,
  type Traced,
  XRedisError,
} from '@x/redis-core';
export { type ErrorDetails, isXRedisError } from './errors';
export { createLocks } from './locks';
export { createQuorumLocks } from './quorum/quorum-locks';
export type * from './types';
