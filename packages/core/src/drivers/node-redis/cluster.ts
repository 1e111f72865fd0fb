import { setTimeout as sleep } from 'node:timers/promises';
import { slotOf } from '../../data/slot';
import type { Server, Topology } from '../driver';
import { type NodeClient, senderOf } from './client';
import { type FallbackSlotMap, type NodeDirectory, readFallbackSlotMap } from './fallback-slot-map';
import { serverOf } from './server';

interface ClusterNode {
  readonly id: string;
  readonly address: string;
  readonly connectPromise?: Promise<unknown> | undefined;
  client?: NodeClient | undefined;
}

export interface ClusterClient extends NodeDirectory {
  readonly isOpen: boolean;
  readonly slots: readonly ({ readonly master: ClusterNode } | undefined)[];
  readonly masters: readonly ClusterNode[];
  readonly replicas: readonly ClusterNode[];
  readonly _slots: { rediscover(startWith: { readonly options: object }): Promise<void> };
  nodeClient(node: ClusterNode): NodeClient | Promise<NodeClient>;
}

/** How long a call waits for a node's first connection, or for a refresh, before it looks again. */
const WAIT_MS = 1000;
const REFRESH_GAP_MS = 100;
/** node-redis itself would wait for ever for the node that we tell it to ask. */
const SILENCE_MS = 3000;

function withShortWait<T>(work: Promise<T>, what: string): Promise<T> {
  const giveUp = sleep(WAIT_MS, undefined, { ref: false }).then(() => {
    throw new Error(`${what} took over ${WAIT_MS} ms`);
  });
  return Promise.race([work, giveUp]);
}

const topologies = new WeakMap<ClusterClient, Topology>();

/** One for each client, since its objects share their links, and must agree on the primaries. */
export function clusterTopology(cluster: ClusterClient): Topology {
  const topology = topologies.get(cluster) ?? createTopology(cluster);
  topologies.set(cluster, topology);
  return topology;
}

function createTopology(cluster: ClusterClient): Topology {
  let refreshing: Promise<void> | undefined;
  let lastFallback: FallbackSlotMap | undefined;

  function currentFallback(): FallbackSlotMap | undefined {
    if (lastFallback && lastFallback.replaces !== cluster.slots) lastFallback = undefined;
    return lastFallback;
  }

  async function connectionTo(node: ClusterNode | undefined): Promise<NodeClient> {
    if (!node) throw new Error('No known node of the cluster serves the key');
    if (node.client) return node.client;
    return withShortWait(
      Promise.resolve(cluster.nodeClient(node)),
      `Connecting to ${node.address}`,
    );
  }

  const serverFor = (node: ClusterNode | undefined): Promise<Server> =>
    connectionTo(node).then(serverOf);

  // A rediscovery lasts until every node on its map has connected, and no other starts meanwhile.
  // So a map that names a dead node, as a stale one does after a failover, would be the last.
  function stopConnectingToReplacedNodes({ nodeIds }: FallbackSlotMap): void {
    for (const node of [...cluster.masters, ...cluster.replicas]) {
      if (!node.connectPromise || nodeIds.has(node.id)) continue;
      node.client?.destroy();
      // node-redis 5 would destroy it again, and throw.
      node.client = undefined;
    }
  }

  // node-redis 5 reads the slot map again only on MOVED, which a dead primary never sends.
  async function rediscover(): Promise<void> {
    // Starting from a frozen node would hang every later rediscovery, so ask who is awake.
    const awake = await Promise.any(
      [...cluster.masters, ...cluster.replicas].map(async (node) => {
        const client = await connectionTo(node);
        if (!client.isReady) throw new Error(`${node.address} is not connected`);
        await senderOf(client)(['PING']);
        return client;
      }),
    );
    if (!cluster.isOpen) return;
    const socket = { ...awake.options?.socket, socketTimeout: SILENCE_MS };
    await cluster._slots.rediscover({ options: { ...awake.options, socket } });
  }

  async function readSlots(): Promise<void> {
    const rediscovery = rediscover();
    try {
      await withShortWait(rediscovery, 'Rediscovery');
    } catch {
      if (!cluster.isOpen) return;
      lastFallback = await readFallbackSlotMap(cluster, currentFallback());
      stopConnectingToReplacedNodes(lastFallback);
      await rediscovery;
      // Our calls no longer fail, so nothing else would replace the stale map that the client has.
      if (currentFallback()) await rediscover();
    }
  }

  return {
    kind: 'cluster',
    primaryOf(key) {
      const slot = slotOf(key);
      const node = cluster.slots[slot]?.master;
      return (
        currentFallback()?.owners[slot] ?? (node?.client ? serverOf(node.client) : serverFor(node))
      );
    },
    isPrimary(address) {
      const fallback = currentFallback();
      if (fallback)
        return [...fallback.primaries.values()].some((each) => each.address === address);
      return (
        cluster.masters.length === 0 ||
        cluster.masters.some(({ client }) => client && serverOf(client).address === address)
      );
    },
    primaries() {
      const fallback = currentFallback();
      return new Map(
        fallback
          ? [...fallback.primaries].map(([address, server]) => [address, Promise.resolve(server)])
          : cluster.masters.map((node) => [node.address, serverFor(node)]),
      );
    },
    serverAt: async (address) =>
      currentFallback()?.primaries.get(address) ??
      serverFor(cluster.masters.find((node) => node.address === address)),
    refresh() {
      if (!cluster.isOpen) return Promise.resolve();
      refreshing ??= withShortWait(readSlots(), 'Reading the slot map')
        // The call that asked for it tries again, and reports its own failure.
        .catch(() => undefined)
        .finally(() => {
          setTimeout(() => {
            refreshing = undefined;
          }, REFRESH_GAP_MS).unref();
        });
      return refreshing;
    },
  };
}
