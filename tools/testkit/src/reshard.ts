import type { Deployment, Shard } from './deployment';
import type { Server } from './server';
import { until } from './until';

export interface SlotMove {
  /** Moves some of the slot's keys, so that scripts get ASK or TRYAGAIN. Gives how many moved. */
  moveKeys(count: number): Promise<number>;
  /** Moves the rest and hands the slot over. */
  finish(): Promise<void>;
}

/** Starts moving the slot of `key` to another primary, as live resharding does. */
export async function beginSlotMove(cluster: Deployment, key: string): Promise<SlotMove> {
  const { primary: source } = await cluster.shardOf(key);
  const { primary: target } = cluster.shards.find(({ primary }) => primary !== source) as Shard;
  const slot = await source.send<number>('CLUSTER', 'KEYSLOT', key);
  const targetId = await target.send('CLUSTER', 'MYID');
  await target.send('CLUSTER', 'SETSLOT', slot, 'IMPORTING', await source.send('CLUSTER', 'MYID'));
  await source.send('CLUSTER', 'SETSLOT', slot, 'MIGRATING', targetId);

  async function moveKeys(count: number): Promise<number> {
    const keys = await source.send<string[]>('CLUSTER', 'GETKEYSINSLOT', slot, count);
    if (keys.length === 0) return 0;
    await source.send('MIGRATE', '127.0.0.1', target.port, '', 0, 10_000, 'KEYS', ...keys);
    return keys.length;
  }

  async function finish(): Promise<void> {
    while ((await moveKeys(1000)) > 0);
    const others = cluster.shards.map(({ primary }) => primary);
    for (const node of new Set([target, source, ...others])) {
      await node.send('CLUSTER', 'SETSLOT', slot, 'NODE', targetId);
    }
    // A primary that has not heard of the new epoch takes its next slot with too low a one. A late
    // heartbeat then gives that slot back, and the two redirect to each other for good.
    const epoch = await currentEpochOf(target);
    for (const node of others) await until(async () => (await currentEpochOf(node)) >= epoch);
  }

  return { moveKeys, finish };
}

async function currentEpochOf(server: Server): Promise<number> {
  return Number(/cluster_current_epoch:(\d+)/.exec(await server.send('CLUSTER', 'INFO'))?.[1]);
}
