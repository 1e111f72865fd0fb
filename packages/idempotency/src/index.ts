export {
  type CloseOptions,
  type Codec,
  type Durability,
  type Id,
  type SupportedClient,
  type Traced,
  XRedisError,
} from '@x/redis-core';
export { type ErrorDetails, isXRedisError } from './errors';
export { withIdempotency } from './http/fetch';
export { idempotencyMiddleware } from './http/middleware';
export { createIdempotency } from './idempotency';
export type * from './types';
