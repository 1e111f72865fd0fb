export {
  type CloseOptions,
  type Durability,
  type Id,
  type SupportedClient,
  type Traced,
  XRedisError,
} from '@x/redis-core';
export { createCheckIns } from './check-ins';
export { type ErrorDetails, isXRedisError } from './errors';
export type * from './types';
export { createVisitors } from './visitors';
