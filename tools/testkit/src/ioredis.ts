import type * as Ioredis from 'ioredis';
import {
  type Address,
  addressMapOf,
  HOST,
  type IoredisName,
  SENTINEL_NAME,
  socketOf,
} from './address';

export type IoredisClient = Ioredis.Redis | Ioredis.Cluster;

const LIBRARIES = {
  ioredis5: () => import('ioredis5'),
  ioredis6: () => import('ioredis'),
  iovalkey: () => import('iovalkey'),
};

async function ioredis(name: IoredisName): Promise<typeof Ioredis> {
  return (await LIBRARIES[name]()) as unknown as typeof Ioredis;
}

/**
 * A client as its users make one, which may still be connecting. `options` are those of each data
 * connection, and it ignores `error` events.
 */
export async function createIoredis(
  name: IoredisName,
  address: Address,
  options: object = {},
): Promise<IoredisClient> {
  const { Redis, Cluster } = await ioredis(name);
  const nodes = address.ports.map((port) => socketOf(address, port));
  const natMap = addressMapOf(address);
  const sentinels = [{ host: HOST, port: address.sentinelPort as number }];
  const { lazyConnect = false, ...redisOptions } = options as { lazyConnect?: boolean };
  const create = {
    single: () => new Redis({ ...nodes[0], ...options }),
    sentinel: () => new Redis({ name: SENTINEL_NAME, sentinels, natMap, ...options }),
    // On a busy machine the default of a second would fail the first connection.
    cluster: () =>
      new Cluster(nodes, { natMap, slotsRefreshTimeout: 10_000, lazyConnect, redisOptions }),
  };
  const client = create[address.topology]();
  client.on('error', () => undefined);
  return client;
}
