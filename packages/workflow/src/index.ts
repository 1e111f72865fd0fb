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
export type * from './types';
export { createWorkflows } from './workflows';
