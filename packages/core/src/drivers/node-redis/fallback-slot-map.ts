import type { Endpoint, Server, SlotRange } from '../driver';
import type { NodeClient } from './client';
import { serverElsewhere, serverOf } from './server';

/** The parts of a cluster client that say how to reach a node. */
export interface NodeDirectory {
  readonly masters: readonly {
    readonly address: string;
    readonly client?: NodeClient | undefined;
  }[];
  readonly _self: {
    readonly _options: {
      readonly nodeAddressMap?:
        | Record<string, Endpoint | undefined>
        | ((address: string) => Endpoint | undefined);
    };
  };
}

/**
 * A slot map that we have read ourselves, for the time that the client cannot renew its own. A primary
 * that the client does not know is reached on connections of ours, with the settings of `template`.
 */
export class FallbackSlotMap {
  readonly owners: (Server | undefined)[] = new Array(16_384);
  /** By the address that the cluster announces. */
  readonly primaries = new Map<string, Server>();

  constructor(ranges: readonly SlotRange[], cluster: NodeDirectory, template: NodeClient) {
    const { nodeAddressMap: map } = cluster._self._options;
    const serverAt = (address: string, announced: Endpoint): Server => {
      const client = cluster.masters.find((node) => node.address === address)?.client;
      if (client) return serverOf(client);
      const mapped = typeof map === 'function' ? map(address) : map?.[address];
      return serverElsewhere(template, mapped ?? announced);
    };
    for (const [first, last, [host, port]] of ranges) {
      if (!host) continue;
      const address = `${host}:${port}`;
      const server = this.primaries.get(address) ?? serverAt(address, { host, port });
      this.primaries.set(address, server);
      this.owners.fill(server, first, last + 1);
    }
  }
}
