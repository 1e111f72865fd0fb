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
export type * from './archive/types';
export { type ErrorDetails, isXRedisError } from './errors';
export { createEventStore } from './event-store';
export type * from './operator/types';
export type * from './position';
export { createRepository } from './repository/repository';
export type * from './repository/types';
export type * from './transfer/types';
export type * from './types';
