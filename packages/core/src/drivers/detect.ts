import { isPromiseLike } from '../data/arguments';
import { sharedError } from '../data/errors';
import type { Driver, SupportedClient } from './driver';
import { ioredisDriver } from './ioredis/driver';
import { nodeRedisDriver } from './node-redis/driver';

/** The driver for the user's client, or UNSUPPORTED_CLIENT. */
export function driverOf(client: SupportedClient): Driver {
  const driver =
    typeof client === 'object' &&
    client !== null &&
    (nodeRedisDriver(client) ?? ioredisDriver(client));
  if (driver) return driver;
  const remedy = isPromiseLike(client)
    ? 'This is a promise: await it first.'
    : 'A pool, a legacy client and a pipeline are not supported.';
  throw sharedError(
    'UNSUPPORTED_CLIENT',
    `Expected what createClient, createCluster or createSentinel of node-redis 5 or 6 returns, or a Redis or a Cluster of ioredis or iovalkey. ${remedy}`,
    {},
  );
}
