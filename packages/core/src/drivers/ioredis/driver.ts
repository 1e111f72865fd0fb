import { isAt } from '../address';
import type { Driver, Server, Topology } from '../driver';
import {
  type AnyClient,
  addressOf,
  connectIfLazy,
  databaseOf,
  isOpen,
  type NodeClient,
} from './client';
import { type ClusterClient, clusterTopology } from './cluster';
import { sentinelTopology } from './sentinel';
import { serverOf } from './server';

function singleTopology(client: NodeClient): Topology {
  const { options } = client;
  let last: { host: string; port: number; database: number; server: Server } | undefined;

  function primaryOf(): Server {
    // A MOVING push changes the host and the port.
    const { host, port } = options;
    const database = databaseOf(client);
    if (last?.database !== database || last.host !== host || last.port !== port)
      last = { host, port, database, server: serverOf(addressOf(options), client, { database }) };
    return last.server;
  }

  return {
    kind: 'single',
    // Only a client that has passed its ready check has had an answer to INFO.
    get mayBeTwemproxy() {
      return !options.enableReadyCheck || client.status !== 'ready';
    },
    primaryOf,
    isPrimary: (address) => isAt(address, addressOf(options)),
    primaries: () => new Map([[addressOf(options), Promise.resolve(primaryOf())]]),
  };
}

const topologies = new WeakMap<object, Topology>();

function topologyOf(client: AnyClient): Topology {
  if ('refreshSlotsCache' in client) return clusterTopology(client as unknown as ClusterClient);
  const node = client as NodeClient;
  return node.options.sentinels ? sentinelTopology(node) : singleTopology(node);
}

/** The driver for a `Redis` or a `Cluster` of ioredis or iovalkey. Nothing for any other object. */
export function ioredisDriver(candidate: object): Driver | undefined {
  if (!('status' in candidate && 'duplicate' in candidate && 'callBuffer' in candidate))
    return undefined;
  const client = candidate as unknown as AnyClient;
  const topology = topologies.get(client) ?? topologyOf(client);
  topologies.set(client, topology);
  return {
    ...topology,
    identity: client,
    keyPrefix: String(client.options.keyPrefix ?? ''),
    isOpen: () => isOpen(client),
    connectIfLazy: () => connectIfLazy(client),
  };
}
