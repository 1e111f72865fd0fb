import { isAt } from '../address';
import type { Driver, Server, Topology } from '../driver';
import { acceptsAnyCommand, type NodeClient } from './client';
import { type ClusterClient, clusterTopology } from './cluster';
import { selectionOf } from './database';
import { type SentinelClient, sentinelTopology } from './sentinel';
import { serverInDatabase, serverOf } from './server';

interface AnyClient {
  readonly isOpen: boolean;
  readonly _self: object;
  readonly _keyPrefix?: unknown;
}

function singleTopology(client: NodeClient): Topology {
  const server = serverOf(client);
  const selection = selectionOf(client);
  let last: { database: number | undefined; server: Server } = { database: undefined, server };

  function primaryOf(): Server {
    const { database } = selection;
    if (database !== undefined && database !== last.database)
      last = { database, server: serverInDatabase(client, database) };
    return last.server;
  }

  return {
    kind: 'single',
    mayBeTwemproxy: !acceptsAnyCommand(client),
    primaryOf,
    isPrimary: (address) => isAt(address, server.address),
    primaries: () => new Map([[server.address, Promise.resolve(primaryOf())]]),
  };
}

function topologyOf(client: object): Topology | undefined {
  if (!('withCommandOptions' in client && '_self' in client)) return undefined;
  if ('nodeClient' in client) return clusterTopology(client._self as ClusterClient);
  if ('getMasterNode' in client) return sentinelTopology(client._self as SentinelClient);
  if (!('socketEpoch' in client)) return undefined;
  return singleTopology(client as unknown as NodeClient);
}

/** The driver for a client, cluster or sentinel of node-redis. Nothing for any other object. */
export function nodeRedisDriver(candidate: object): Driver | undefined {
  const topology = topologyOf(candidate);
  const client = candidate as AnyClient;
  return (
    topology && {
      ...topology,
      identity: client._self,
      keyPrefix: String(client._keyPrefix ?? ''),
      isOpen: () => client.isOpen,
    }
  );
}
