export { type RedisClient, type SupportedClient, XRedisError } from '@x/redis-core';
export { diagnose } from './diagnose';
export { type ErrorDetails, isXRedisError } from './errors';
export type * from './types';
