import type * as NodeRedis from 'redis';
import type { Library, Settings } from './library';

interface Connectable {
  on(event: 'error', listener: () => void): unknown;
  connect(): Promise<unknown>;
}

async function open<Client extends Connectable>(client: Client): Promise<Client> {
  // A failure also rejects whatever is in flight, which is where it is reported.
  client.on('error', () => undefined);
  await client.connect();
  return client;
}

export function nodeRedisLibrary(
  { createClient, createCluster, createSentinel }: typeof NodeRedis,
  { endpoint, tls, login, firstLogin, database, retryMs }: Settings,
): Library {
  const socket = {
    ...(tls && { tls: true as const, ...tls }),
    reconnectStrategy: () => retryMs() ?? false,
  };
  const common = { RESP: 2 as const, disableClientInfo: true };
  return {
    async plain() {
      const client = await open(
        createClient({ ...common, ...firstLogin, socket: { ...socket, ...endpoint } }),
      );
      return {
        client,
        send: (...command) => client.sendCommand(command),
        select: (index) => client.select(index),
      };
    },
    cluster: () =>
      open(
        createCluster({
          ...common,
          rootNodes: [{ socket: endpoint }],
          defaults: { ...login, socket },
          // Connecting to all at once would fail if one is down, which is a finding.
          minimizeConnections: true,
        }),
      ),
    sentinel: (name) =>
      open(
        createSentinel({
          ...common,
          name,
          sentinelRootNodes: [endpoint],
          sentinelClientOptions: { ...firstLogin, socket },
          nodeClientOptions: { ...login, socket, database },
        }),
      ),
  };
}
