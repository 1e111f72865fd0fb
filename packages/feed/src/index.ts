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
export { scrollNearby } from './scroll/nearby';
export { scroll, scrollByOffset } from './scroll/scroll';
export type * from './scroll/types';
export { createFeed } from './timeline/feed';
export type * from './timeline/types';
