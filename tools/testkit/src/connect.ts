import type * as Redis from 'redis';
import {
  type Address,
  addressMapOf,
  type ClientName,
  chosenClient,
  HOST,
  SENTINEL_NAME,
  socketOf,
} from './address';
import { createIoredis, type IoredisClient } from './ioredis';

export type NodeRedisClient =
  Redis.RedisClientType | Redis.RedisClusterType | Redis.RedisSentinelType;

export type Client = NodeRedisClient | IoredisClient;

export interface ConnectOptions {
  /** Asks for this major version of node-redis, whatever client the test runs on. */
  readonly version?: 5 | 6;
  /** Asks for this library, whatever client the test runs on. */
  readonly client?: ClientName;
  /** Default: `X_REDIS_RESP`, or the library's own. ioredis 5 and iovalkey have only RESP2. */
  readonly RESP?: 2 | 3;
  /** node-redis 5 has none, so 6 stands in for it. */
  readonly keyPrefix?: string;
  /** For node-redis alone. */
  readonly commandOptions?: object;
  /** Options of each data connection, such as `database` or `username`, by node-redis's names. */
  readonly node?: object;
}

/** The node-redis that the tests run on. */
export async function nodeRedis(version?: 5 | 6): Promise<typeof Redis> {
  const isOld = version ? version === 5 : chosenClient() === 'redis5';
  return (isOld ? await import('redis5') : await import('redis')) as typeof Redis;
}

/** A connected client of the right kind. Tests cut its connections, so it ignores `error` events. */
export async function connect(address: Address, options: ConnectOptions = {}): Promise<Client> {
  const { version, client: asked, RESP = Number(process.env.X_REDIS_RESP), ...rest } = options;
  const name = version ? `redis${version}` : (asked ?? address.client ?? chosenClient());
  if (name !== 'ioredis5' && name !== 'ioredis6' && name !== 'iovalkey') {
    const isOld = name === 'redis5' && rest.keyPrefix === undefined;
    // Told any protocol, node-redis 5 sends HELLO, which a server that knows no CLIENT lacks too.
    const isTold = RESP && !(isOld && rest.node && 'disableClientInfo' in rest.node);
    return connectNodeRedis(isOld ? 5 : 6, address, { ...rest, ...(isTold ? { RESP } : {}) });
  }
  const client = await createIoredis(name, address, {
    ...ioredisOptionsOf(rest),
    ...(RESP && name === 'ioredis6' ? { protocol: RESP } : {}),
    lazyConnect: true,
  });
  await client.connect();
  return client;
}

function ioredisOptionsOf({ keyPrefix, commandOptions, node = {} }: ConnectOptions): object {
  const { username, password, database, disableClientInfo, ...others } = node as Record<
    string,
    unknown
  >;
  const unmapped = [...Object.keys(others), ...(commandOptions ? ['commandOptions'] : [])];
  if (unmapped.length > 0)
    throw new Error(`Only node-redis has ${unmapped.join(', ')}. Give a version as well.`);
  // Tests turn off CLIENT for a server that does not know it, and that does not know INFO either.
  const enableReadyCheck = !disableClientInfo;
  return { keyPrefix, username, password, db: database, disableClientInfo, enableReadyCheck };
}

async function connectNodeRedis(
  version: 5 | 6,
  address: Address,
  { node = {}, ...shared }: { readonly node?: object },
): Promise<NodeRedisClient> {
  const redis = await nodeRedis(version);
  const sockets = address.ports.map((port) => ({ socket: socketOf(address, port) }));
  const nodeAddressMap = addressMapOf(address);
  const create = {
    single: () => redis.createClient({ ...shared, ...node, ...sockets[0] }),
    cluster: () =>
      redis.createCluster({ ...shared, rootNodes: sockets, nodeAddressMap, defaults: node }),
    sentinel: () =>
      redis.createSentinel({
        ...shared,
        name: SENTINEL_NAME,
        sentinelRootNodes: [{ host: HOST, port: address.sentinelPort as number }],
        nodeAddressMap,
        // The manual asks this of node-redis 5, whose Sentinel client can otherwise miss a failover.
        nodeClientOptions: version === 5 ? { socket: { reconnectStrategy: false }, ...node } : node,
      }),
  };
  const client = create[address.topology]() as NodeRedisClient;
  (client as NodeJS.EventEmitter).on('error', () => undefined);
  await client.connect();
  return client;
}

export function isIoredis(client: Client): client is IoredisClient {
  return 'status' in client;
}

/** Whether the client's own connection to a single server is up. */
export function isReady(client: Client): boolean {
  return isIoredis(client) ? client.status === 'ready' : 'isReady' in client && client.isReady;
}

export async function disconnect(client: Client): Promise<void> {
  if (isIoredis(client)) client.disconnect();
  else if (client.isOpen) await client.destroy();
}

/** Sends a bare command to the primary that serves `key`. ioredis finds the key by itself. */
export function sendCommand<Reply>(client: Client, key: string, command: string[]): Promise<Reply> {
  if (isIoredis(client))
    return client.call(String(command[0]).toLowerCase(), command.slice(1)) as Promise<Reply>;
  if ('nodeClient' in client) return client.sendCommand(key, false, command);
  if ('getMasterNode' in client) return client.sendCommand(false, command);
  return client.sendCommand(command);
}

/** Sends a bare command to every primary. */
export async function sendToPrimaries<Reply>(
  client: NodeRedisClient,
  command: string[],
): Promise<Reply[]> {
  if (!('nodeClient' in client)) return [await sendCommand(client, '', command)];
  return Promise.all(
    client.masters.map(async (node) => (await client.nodeClient(node)).sendCommand<Reply>(command)),
  );
}
