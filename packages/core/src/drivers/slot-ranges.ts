import { randomInt } from 'node:crypto';
import { ask } from './ask';
import type { Server } from './driver';

/** A node with no host is on the one that was asked. */
type SlotNode = [host: string | null, port: number, id: string];

/** One row of the reply to CLUSTER SLOTS. */
export type SlotRange = [first: number, last: number, primary: SlotNode, ...replicas: SlotNode[]];

/** Several nodes are asked at once, so that a dead one costs no time. */
const NODES_ASKED = 3;

/** Reads a Cluster's slots on new connections to a few of `nodes`, and says which one answered. */
export function readSlotRanges(
  nodes: Iterable<Server>,
): Promise<[ranges: SlotRange[], address: string]> {
  const candidates = [...nodes];
  const connections = Array.from({ length: Math.min(NODES_ASKED, candidates.length) }, () => {
    const [node] = candidates.splice(randomInt(candidates.length), 1) as [Server];
    return node.connect(() => undefined, { isUserSilent: true });
  });
  return Promise.any(
    connections.map(async (connection): Promise<[SlotRange[], string]> => {
      const ranges = (await ask(connection, ['CLUSTER', 'SLOTS'])) as SlotRange[];
      if (ranges.length === 0) throw new Error(`${connection.address} knows of no slots`);
      return [ranges, connection.address];
    }),
  ).finally(() => {
    for (const connection of connections) connection.close();
  });
}
