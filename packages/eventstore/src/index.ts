export {
  type CloseOptions,
  type Codec,
  type Durability,
  type Id,
  type RedisClient, type SupportedClient,
  XRedisError,
} from '@x/redis-core';
export { type ErrorDetails, isXRedisError } from './errors';
export { createEventStore } from './event-store';
export { createRepository } from './repository/repository';
export type * from './repository/types';
export type * from './types';
