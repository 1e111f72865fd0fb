export {
  type CloseOptions,
  type Durability,
  type Id,
  type SupportedClient,
  type Traced,
  XRedisError,
} from '@x/redis-core';
export { type ErrorDetails, isXRedisError } from './errors';
export { createScripts } from './scripts';
export type * from './types';
