import type { Endpoint, Server } from '../driver';
import { readSlotRanges } from '../slot-ranges';
import type { NodeClient } from './client';
import { serverElsewhere, serverOf } from './server';

interface KnownNode {
  readonly address: string;
  readonly client?: NodeClient | undefined;
}

/** The parts of a cluster client that say how to reach a node. */
export interface NodeDirectory {
  readonly slots: object;
  readonly masters: readonly KnownNode[];
  readonly replicas: readonly KnownNode[];
  readonly _options: {
    readonly nodeAddressMap?:
      | Record<string, Endpoint | undefined>
      | ((address: string) => Endpoint | undefined);
  };
}

/** A slot map that we have read ourselves, for the time that the client cannot renew its own. */
export interface FallbackSlotMap {
  /** The client's map at that time. It makes a new array whenever it has read the slots. */
  readonly replaces: object;
  readonly owners: readonly (Server | undefined)[];
  /** By the address that the cluster announces. */
  readonly primaries: ReadonlyMap<string, Server>;
  /** Of every listed node, replicas included. */
  readonly nodeIds: ReadonlySet<string>;
}

/** Asks the nodes that the client knows, and those of the `earlier` fallback. */
export async function readFallbackSlotMap(
  cluster: NodeDirectory,
  earlier: FallbackSlotMap | undefined,
): Promise<FallbackSlotMap> {
  const { slots: replaces, masters, replicas } = cluster;
  // A replica's settings have READONLY, with which a demoted primary would go on answering reads.
  const template = masters.find(({ client }) => client)?.client;
  if (!template) throw new Error('The cluster client is not connected');
  const known = [...masters, ...replicas].flatMap(({ client }) => (client ? serverOf(client) : []));
  const [ranges, asked] = await readSlotRanges(
    new Set([...known, ...(earlier?.primaries.values() ?? [])]),
  );

  const serverAt = (address: string, announced: Endpoint): Server => {
    const client = cluster.masters.find((node) => node.address === address)?.client;
    if (client) return serverOf(client);
    const { nodeAddressMap: map } = cluster._options;
    const mapped = typeof map === 'function' ? map(address) : map?.[address];
    return serverElsewhere(template, mapped ?? announced);
  };
  const owners = new Array<Server | undefined>(16_384);
  const primaries = new Map<string, Server>();
  for (const [first, last, [host, port]] of ranges) {
    const address = `${host}:${port}`;
    const announced = { host: host || asked.slice(0, asked.lastIndexOf(':')), port };
    const server = primaries.get(address) ?? serverAt(address, announced);
    primaries.set(address, server);
    owners.fill(server, first, last + 1);
  }
  const nodeIds = new Set(ranges.flatMap(([, , ...nodes]) => nodes.map(([, , id]) => id)));
  return { replaces, owners, primaries, nodeIds };
}
