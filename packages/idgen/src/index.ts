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
export { createBatchIds, createCounterIds, createSegmentIds } from './sequence/generators';
export { createSerialNumbers } from './serial-numbers';
export { createSnowflake } from './snowflake/snowflake';
export type * from './types';
