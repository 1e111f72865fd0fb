import type { Driver, Topology } from '../driver';
import { acceptsAnyCommand, type NodeClient } from './client';
import { type ClusterClient, clusterTopology } from './cluster';
import { type SentinelClient, sentinelTopology } from './sentinel';
import { serverOf } from './server';

interface AnyClient {
  readonly isOpen: boolean;
  readonly _self: object;
  readonly _keyPrefix?: unknown;
}

function topologyOf(client: object): Topology | undefined {
  if (!('withCommandOptions' in client && '_self' in client)) return undefined;
  if ('nodeClient' in client) return clusterTopology(client._self as ClusterClient);
  if ('getMasterNode' in client) return sentinelTopology(client._self as SentinelClient);
  if (!('socketEpoch' in client)) return undefined;
  const server = serverOf(client as unknown as NodeClient);
  return {
    kind: 'single',
    mayBeTwemproxy: !acceptsAnyCommand(client as unknown as NodeClient),
    primaryOf: () => server,
    isPrimary: (address) => address === server.address,
    primaries: () => new Map([[server.address, Promise.resolve(server)]]),
  };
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
