import type { SupportedClient } from '@x/redis-lock';
import { Cluster, Redis, type RedisOptions } from 'ioredis';
import { createClient, createCluster, type RedisClientType } from 'redis';

/** Where a contender connects, and how. */
export interface Endpoint {
  /** A server, or one node of a Cluster. */
  readonly url: string;
  readonly isCluster?: boolean;
  /** For ours and the bare commands, which run on either client. Default: node-redis. */
  readonly onIoredis?: boolean;
  /** ioredis writes each command by itself unless told otherwise. */
  readonly autoPipelining?: boolean;
}

/** The commands that both clients spell alike. */
export interface Data {
  get(key: string): Promise<string | null>;
  set(key: string, value: string): Promise<unknown>;
}

export interface Connected {
  readonly client: SupportedClient & Data;
  /** A bare command. `key` chooses the node of a Cluster. */
  send(key: string, command: [string, ...string[]]): Promise<unknown>;
}

/** node-redis 6 times every command by default, which would flatter us beside the bare ones. */
export const UNTIMED = { commandOptions: { timeout: undefined as never } } as const;

/** A Cluster is typed as a plain client, since the peers take both and declare one. */
export function ioredis(
  { url, isCluster, autoPipelining = false }: Endpoint,
  options: RedisOptions = {},
): Redis {
  const settings = { enableAutoPipelining: autoPipelining };
  const client = isCluster
    ? (new Cluster([url], { ...settings, redisOptions: options }) as unknown as Redis)
    : new Redis(url, { ...settings, ...options });
  return client.on('error', () => undefined);
}

export function nodeRedis(url: string): Promise<RedisClientType> {
  return createClient({ url, ...UNTIMED }).connect() as unknown as Promise<RedisClientType>;
}

export async function connectTo(endpoint: Endpoint): Promise<Connected> {
  const { url, isCluster, onIoredis } = endpoint;
  if (onIoredis) {
    const client = ioredis(endpoint);
    const methods = client as unknown as Record<string, (...args: string[]) => Promise<unknown>>;
    // Only its named methods are auto-pipelined on a Cluster.
    return {
      client,
      send: (_, [name, ...args]) => methods[name.toLowerCase()]?.(...args) as never,
    };
  }
  if (isCluster) {
    const client = await createCluster({ rootNodes: [{ url }], ...UNTIMED }).connect();
    return { client, send: (key, command) => client.sendCommand(key, false, command) };
  }
  const client = await nodeRedis(url);
  return { client, send: (_, command) => client.sendCommand(command) };
}
