export { type CloseOptions, type SupportedClient, XRedisError } from '@x/redis-core';
export { createConsole } from './console';
export { type ErrorDetails, isXRedisError } from './errors';
export type * from './types';
