import { corruptData, type Receiver } from '@x/redis-core';
import { busError, groupNotFound, isXRedisError } from '../errors';
import { allKeys, delayedKeys, type PartitionKeys, partitionKeys, requestKeys } from '../keys';
import type { Published } from '../types';
import {
  CARRIES_ON,
  type FirstIds,
  PUBLISH_AGAIN,
  type Refusal,
  type Replies,
  type Store,
} from './scripts';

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
  /** Its priority and whether it is tracked, as add.lua reads them. */
  readonly extras: string;
  /** Its index in a `publishMany` whose messages share a request id. */
  readonly position: number | undefined;
}

export const flag = (value: boolean): string => (value ? '1' : '0');

export function partitionsOf(store: Store, topic: string, count: number): Partition[] {
  return Array.from({ length: count }, (_, index) => {
    const keys = partitionKeys(store.redis.namespace, topic, index);
    return { store, topic, index, count: String(count), keys, stream: keys[0] };
  });
}

/**
 * The partition's other keys go along only if `hasDelayed`, or a message has extras. They seldom exist,
 * and a script with a missing key has to wait while its slot migrates.
 */
export function publish(
  partition: Partition,
  messages: readonly Outgoing[],
  dedupeMs: number,
  hasDelayed: boolean,
  receiver: Receiver<{ results: (Published | Error)[]; hasDelayed: boolean }>,
): void {
  const hasAllKeys = hasDelayed || messages.some(({ extras }) => extras !== '');
  const keys = hasAllKeys ? allKeys(partition.keys) : [...partition.keys];
  const isPlain = !hasAllKeys && messages.every(({ requestId }) => requestId === '');
  const args = isPlain ? [partition.count] : [partition.count, String(dedupeMs), flag(hasAllKeys)];
  for (const { requestId, position, id, payload, key, headers, extras } of messages) {
    if (!isPlain) args.push(requestId);
    args.push(id, payload, key, headers);
    if (hasAllKeys) args.push(extras);
    if (requestId) keys.push(...requestKeys(partition.stream, requestId, position, key));
  }
  // Each argument costs Redis a thousand instructions, even an empty one.
  while (isPlain && args.at(-1) === '' && args.length % 4 !== 3) args.pop();
  partition.store.scripts.publish(keys, args, {
    resolve({ reply, resent }) {
      if (reply[0] === 'OK')
        receiver.resolve({
          results: resultsOf(messages, keys, reply[1]),
          hasDelayed: reply[2] === 1,
        });
      else if (reply[0] !== 'DELAYED_FIRST') receiver.reject(errorOf(partition, reply));
      else
        publish(partition, messages, dedupeMs, true, resent ? afterLostReply(receiver) : receiver);
    },
    reject: (error) => receiver.reject(error),
  });
}

/** UNAVAILABLE says that nothing was written, but an attempt whose reply was lost may have run. */
function afterLostReply<T>(receiver: Receiver<T>): Receiver<T> {
  const message = `A reply was lost, so the message may be published. ${PUBLISH_AGAIN}`;
  return {
    resolve: (value) => receiver.resolve(value),
    reject: (cause) =>
      receiver.reject(
        isXRedisError(cause, 'UNAVAILABLE')
          ? busError('OUTCOME_UNKNOWN', message, { cause })
          : cause,
      ),
  };
}

export function resultsOf(
  messages: readonly Outgoing[],
  keys: readonly string[],
  firstIds: FirstIds,
): (Published | Error)[] {
  return messages.map(({ id, requestId }) => {
    const firstId = requestId ? (firstIds.shift() as string | number) : id;
    if (typeof firstId === 'number') return corruptData(keys[firstId - 1] as string);
    return { id: firstId, duplicate: firstId !== id };
  });
}

export async function storeFormat(partition: Partition): Promise<void> {
  expectOk(partition, await partition.store.scripts.storeFormat(partition.keys, [partition.count]));
}

export async function readStats(partition: Partition): Promise<Accepted<Replies['stats']>> {
  const { store, keys, count } = partition;
  return expectOk(partition, await store.scripts.stats([...keys, delayedKeys(keys)[0]], [count]));
}

/** True if there may be more to remove. */
export async function trim(
  partition: Partition,
  keepMs: number,
  isRoutine: boolean,
): Promise<boolean> {
  const { store, keys, count } = partition;
  const [, hasMore] = expectOk(
    partition,
    await store.backgroundScripts.trim(allKeys(keys), [count, String(keepMs), flag(isRoutine)]),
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

export function errorOf({ topic, index, count }: Partition, refusal: Refusal): Error {
  switch (refusal[0]) {
    case 'FORMAT_MISMATCH': {
      const [, key, format, partitions] = refusal;
      const message =
        format === '1' || format === '2'
          ? `Topic "${topic}" has ${partitions} partitions, not ${count}. Pass partitions: ${partitions}, or use a new topic.`
          : `Topic "${topic}" is stored in format ${format}, and this version knows only formats 1 and 2. Upgrade it.`;
      return busError('FORMAT_MISMATCH', message, { key });
    }
    case 'ORDER_MISMATCH': {
      const [, group, isOrdered] = refusal;
      const message = `Group "${group}" of topic "${topic}" is in use with ordered: ${isOrdered === 1}. To change that, close its consumers first.`;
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
    case 'GROUP_NOT_FOUND':
      return groupNotFound({ topic, group: refusal[1] });
    case 'GROUP_IN_USE': {
      const [, group, consumer] = refusal;
      const message = `Group "${group}" of "${topic}" has the live consumer ${consumer}, which would create it again. Close that first. If it has died, wait until its lease ends.`;
      return busError('GROUP_IN_USE', message, { topic, group, consumer });
    }
    case 'FORMAT_1':
      return busError(
        'UNAVAILABLE',
        `A failover undid the upgrade of a group of "${topic}". Try again.`,
        {},
      );
    case 'LATE':
      return busError('UNAVAILABLE', `A later command overtook this one. ${CARRIES_ON}`, {});
  }
}
