import { corruptData } from '@x/redis-core';
import { busError } from '../errors';
import { type PartitionKeys, partitionKeys, requestKeys } from '../keys';
import type { Published } from '../types';
import { CARRIES_ON, type Refusal, type Store } from './scripts';

/** One stream of a topic. */
export interface Partition {
  readonly store: Store;
  readonly topic: string;
  readonly index: number;
  /** How many the topic has. A script takes it first, and checks it against the stored count. */
  readonly count: string;
  readonly keys: PartitionKeys;
  readonly stream: string;
}

/** A message as publish.lua takes it, with '' for what it does not have. */
export interface Outgoing {
  readonly id: string;
  readonly payload: string;
  readonly key: string;
  readonly headers: string;
  readonly requestId: string;
  /** Its index in a `publishMany` whose messages share a request id. */
  readonly position: number | undefined;
}

export function partitionsOf(store: Store, topic: string, count: number): Partition[] {
  return Array.from({ length: count }, (_, index) => {
    const keys = partitionKeys(store.redis.namespace, topic, index);
    return { store, topic, index, count: String(count), keys, stream: keys[0] };
  });
}

export async function publish(
  partition: Partition,
  messages: readonly Outgoing[],
  dedupeMs: number,
): Promise<(Published | Error)[]> {
  const keys: string[] = [...partition.keys];
  const args = [partition.count, String(dedupeMs)];
  for (const { requestId, position, id, payload, key, headers } of messages) {
    args.push(requestId && String(keys.length + 1), id, payload, key, headers);
    if (requestId) keys.push(...requestKeys(partition.stream, requestId, position, key));
  }
  const [, firstIds] = expectOk(partition, await partition.store.scripts.publish(keys, args));
  return messages.map(({ id, requestId }) => {
    const firstId = requestId ? (firstIds.shift() as string | number) : id;
    if (typeof firstId === 'number') return corruptData(keys[firstId - 1] as string);
    return { id: firstId, duplicate: firstId !== id };
  });
}

export async function storeFormat(partition: Partition): Promise<void> {
  expectOk(partition, await partition.store.scripts.storeFormat(partition.keys, [partition.count]));
}

/** True if there may be more to remove. */
export async function trim(partition: Partition, keepMs: number): Promise<boolean> {
  const { store, keys, count } = partition;
  const [, hasMore] = expectOk(
    partition,
    await store.backgroundScripts.trim(keys, [count, String(keepMs)]),
  );
  return hasMore === 1;
}

export type Accepted<Reply> = Exclude<Reply, Refusal>;

/** The one place where a script's refusal becomes an error. */
export function expectOk<Reply extends ['OK' | 'NOT_FOUND', ...unknown[]] | Refusal>(
  partition: Partition,
  { reply }: { readonly reply: Reply },
): Accepted<Reply> {
  if (reply[0] === 'OK' || reply[0] === 'NOT_FOUND') return reply as Accepted<Reply>;
  throw errorOf(partition, reply as Refusal);
}

function errorOf({ topic, index, count }: Partition, refusal: Refusal): Error {
  switch (refusal[0]) {
    case 'FORMAT_MISMATCH': {
      const [, key, format, partitions] = refusal;
      const message =
        format === '1'
          ? `Topic "${topic}" has ${partitions} partitions, not ${count}. Pass partitions: ${partitions}, or use a new topic.`
          : `Topic "${topic}" is stored in format ${format}, and this version knows only format 1. Upgrade it.`;
      return busError('FORMAT_MISMATCH', message, { key });
    }
    case 'ORDER_MISMATCH': {
      const [, group, isOrdered] = refusal;
      const message = `Group "${group}" of topic "${topic}" is in use with ordered: ${isOrdered === 1}. To change that, let it finish its pending messages and close its consumers.`;
      return busError('ORDER_MISMATCH', message, { topic, group });
    }
    case 'REFUSED': {
      const [, command, answer] = refusal;
      const message = `Redis refused ${command}, which a subscription to "${topic}" needs: ${answer}`;
      return busError('UNAVAILABLE', message, {});
    }
    case 'NOT_JOINED': {
      const [, group] = refusal;
      return busError('LEASE_LOST', 'Redis no longer has this consumer.', {
        topic,
        group,
        partition: index,
      });
    }
    case 'LATE':
      return busError('UNAVAILABLE', `A later command overtook this one. ${CARRIES_ON}`, {});
  }
}
