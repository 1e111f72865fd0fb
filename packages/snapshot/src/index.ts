export {
  type CloseOptions,
  type Codec,
  type Durability,
  type Id,
  type RedisClient,
  type SupportedClient,
  type Traced,
  XRedisError,
} from '@x/redis-core';
export { type ErrorDetails, isXRedisError } from './errors';
export { createSnapshotStore } from './snapshot-store';
export type * from './types';
