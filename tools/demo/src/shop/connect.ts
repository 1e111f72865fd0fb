import { createClient, createCluster, type RedisClientType, type RedisClusterType } from 'redis';

export interface Settings {
  readonly url: string;
  readonly isCluster: boolean;
  readonly prefix: string;
  /** Where the console is mounted, if it is. The path is its secret. */
  readonly consolePath?: string;
}

/** How the shop keeps from selling a unit twice. */
export type Way = 'careless' | 'locked' | 'scripted';

export type Client = RedisClientType | RedisClusterType;

export async function connect(
  { url, isCluster }: Settings,
  onError: (error: Error) => void,
): Promise<Client> {
  const client: Client = isCluster
    ? createCluster({ rootNodes: [{ url }] })
    : createClient({ url });
  (client as NodeJS.EventEmitter).on('error', onError);
  await client.connect();
  return client;
}
