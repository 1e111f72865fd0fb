export { type CloseOptions, type Id, type SupportedClient, XRedisError } from '@x/redis-core';
export { postgresArchive } from './archive';
export { type ErrorDetails, isXRedisError } from './errors';
export { createOutbox } from './outbox';
export { projectToPostgres } from './projection';
export { migrationSql } from './tables';
export type * from './types';
