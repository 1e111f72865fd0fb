import { setTimeout as sleep } from 'node:timers/promises';
import { slotOf } from '../../data/slot';
import type { Endpoint, Server, Topology } from '../driver';
import { readSlotRanges } from '../slot-ranges';
import {
  type AnyClient,
  addressOf,
  connectIfLazy,
  endpointOf,
  isOpen,
  type NodeClient,
  throughNat,
} from './client';
import { serverOf } from './server';

export interface ClusterClient extends AnyClient {
  /** For each slot the addresses of its nodes, after `natMap`, with the primary first. */
  readonly slots: readonly (readonly string[] | undefined)[];
  nodes(): NodeClient[];
}

const REFRESH_GAP_MS = 100;

/**
 * The slot map starts as the user's, and is then read by us. Their client forgets a node whose socket
 * has dropped, and finds it again only through commands of its own.
 */
export function clusterTopology(cluster: ClusterClient): Topology {
  /** The nodes that can be asked for the map, replicas included. */
  let nodes = new Map<string, Server>();
  let owners: (Server | undefined)[] = [];
  /** They own a slot, or are importing one. */
  let primaries = new Set<string>();
  let anyNode: NodeClient | undefined;
  let refreshing: Promise<void> | undefined;
  let starting: Promise<void> | undefined;
  let failure: unknown;

  function serverAt(endpoint: Endpoint): Server {
    const address = addressOf(endpoint);
    let server = nodes.get(address);
    if (!server) {
      // A startup node can have options of its own, such as a password.
      const clients = cluster.nodes();
      anyNode = clients[0] ?? anyNode;
      const template = clients.find(({ options }) => addressOf(options) === address) ?? anyNode;
      if (!template) throw new Error('The cluster client is not connected');
      const database = template.options.db;
      server = serverOf(address, template, { endpoint, database });
      nodes.set(address, server);
    }
    return server;
  }

  function adopt(next: (Server | undefined)[]): void {
    owners = next;
    primaries = new Set([...new Set(next)].flatMap((server) => server?.address ?? []));
  }

  function start(): void {
    connectIfLazy(cluster);
    if (cluster.status !== 'ready') return;
    const found = new Map<readonly string[], Server | undefined>();
    for (const addresses of new Set(cluster.slots)) {
      if (addresses) found.set(addresses, addresses.map(endpointOf).map(serverAt)[0]);
    }
    adopt(cluster.slots.map((addresses) => addresses && found.get(addresses)));
  }

  async function readSlots(): Promise<void> {
    for (const { options } of cluster.nodes()) serverAt({ host: options.host, port: options.port });
    if (nodes.size === 0) return;
    const [ranges, address] = await readSlotRanges(nodes.values());
    const asked = endpointOf(address);
    const next = new Array<Server | undefined>(16_384);
    const listed = new Map<string, Server>();
    for (const [first, last, ...members] of ranges) {
      const servers = members.map(([host, port]) =>
        serverAt(throughNat(cluster, { host: host || asked.host, port })),
      );
      for (const server of servers) listed.set(server.address, server);
      next.fill(servers[0], first, last + 1);
    }
    nodes = listed;
    adopt(next);
  }

  function refresh(): Promise<void> {
    if (!isOpen(cluster)) return Promise.resolve();
    refreshing ??= readSlots()
      .catch((error: AggregateError) => {
        failure = error.errors?.[0] ?? error;
      })
      .finally(() => {
        setTimeout(() => {
          refreshing = undefined;
        }, REFRESH_GAP_MS).unref();
      });
    return refreshing;
  }

  /** Settles once there is a map, or the attempt to read one has failed. */
  async function firstMap(): Promise<void> {
    // The client has no nodes until it has looked up their host names.
    while (cluster.status === 'connecting' && cluster.nodes().length === 0)
      await sleep(5, undefined, { ref: false });
    await refresh();
  }

  function whenMapped(): Promise<void> | undefined {
    if (owners.length === 0 && !starting) start();
    if (owners.length === 0)
      starting ??= firstMap().finally(() => {
        starting = undefined;
      });
    return starting;
  }

  function ownerOf(key: string): Server {
    const server = owners[slotOf(key)];
    if (server) return server;
    const cause = owners.length === 0 ? failure : undefined;
    throw cause ?? new Error('No known node of the cluster serves the key');
  }

  return {
    kind: 'cluster',
    primaryOf: (key) => whenMapped()?.then(() => ownerOf(key)) ?? ownerOf(key),
    isPrimary: (address) => primaries.has(address),
    async primaries() {
      await (whenMapped() ?? refresh());
      const servers = [...new Set(owners)].filter((server) => server !== undefined);
      return new Map(servers.map((server) => [server.address, Promise.resolve(server)]));
    },
    async serverAt(address) {
      // Given no host, ioredis would connect to this machine.
      if (address.startsWith(':')) throw new Error(`The redirection to ${address} names no host`);
      const server = serverAt(throughNat(cluster, endpointOf(address)));
      primaries.add(server.address);
      return server;
    },
    refresh,
  };
}
