export {
  type CloseOptions,
  type Id,
  type SupportedClient,
  type Traced,
  XRedisError,
} from '@x/redis-core';
export { addressKey } from './address';
export { type ErrorDetails, isXRedisError } from './errors';
export { type RateLimitMiddlewareOptions, rateLimitHeaders, rateLimitMiddleware } from './http';
export { createRateLimiter } from './rate-limiter';
export type * from './types';
