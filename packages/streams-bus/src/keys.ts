import { encodeLastPart, encodePart } from '@x/redis-core';

export type PartitionKeys = [stream: string, meta: string];

/** In the order in which partition.lua and group.lua name them. */
export type GroupKeys = readonly string[];

const OF_GROUP = 'leases due dead dead-index queue lanes turns limited held notes lines'.split(' ');

/** The number follows the tag's last colon, so a topic's own colons can stay readable. */
export function partitionKeys(namespace: string, topic: string, partition: number): PartitionKeys {
  const stream = `${namespace}{${encodeLastPart(topic)}:${partition}}`;
  return [stream, `${stream}:meta`];
}

export function groupKeys(partition: PartitionKeys, group: string): GroupKeys {
  const state = groupKey(partition, group);
  return [...allKeys(partition), state, ...OF_GROUP.map((name) => `${state}:${name}`)];
}

export function leasesKey(partition: PartitionKeys, group: string): string {
  return `${groupKey(partition, group)}:leases`;
}

export function deadLettersKey(partition: PartitionKeys, group: string): string {
  return `${groupKey(partition, group)}:dead`;
}

function groupKey([stream]: PartitionKeys, group: string): string {
  return `${stream}:group:${encodePart(group)}`;
}

/**
 * The records of a request id: for any message key, and for this one. `position` tells apart the
 * messages of a `publishMany` that has one request id.
 */
export function requestKeys(
  stream: string,
  requestId: string,
  position: number | undefined,
  key: string,
): [ofAnyKey: string, ofKey: string] {
  const record = `${stream}:request:${encodePart(requestId)}${position === undefined ? '' : `:${position}`}`;
  return [record, `${record}:key:${encodeLastPart(key)}`];
}

/** The order of delayed messages, and the messages themselves. */
export function delayedKeys([stream]: PartitionKeys): [delayed: string, bodies: string] {
  return [`${stream}:delayed`, `${stream}:delayed:bodies`];
}

/** A partition's own two keys, those of its delayed messages, and its marks. */
export function allKeys(partition: PartitionKeys): string[] {
  return [...partition, ...delayedKeys(partition), `${partition[0]}:marks`];
}

/** Names the last message of a debounce. */
export function debounceKey(stream: string, id: string, key: string): string {
  return `${stream}:debounce:${encodePart(id)}:key:${encodeLastPart(key)}`;
}

export function statusKey(partition: PartitionKeys, group: string, id: string): string {
  return `${groupKey(partition, group)}:status:${encodeLastPart(id)}`;
}

/** Shows that the command which starts with this message has stored it, or that it was cancelled. */
export function receiptKey(stream: string, kind: 'stored' | 'cancelled', id: string): string {
  return `${stream}:delayed:${kind}:${encodeLastPart(id)}`;
}

export function scheduleKeys([stream]: PartitionKeys): [schedules: string, ticks: string] {
  return [`${stream}:schedules`, `${stream}:ticks`];
}

/** What names a request. A repeat has another id of its own, so the request id goes first. */
export interface RequestName {
  readonly id: string;
  readonly key: string | undefined;
  readonly requestId: string | undefined;
}

export function replyKey(
  partition: PartitionKeys,
  group: string,
  { id, key = '', requestId }: RequestName,
): string {
  const name = requestId ? `${encodePart(requestId)}:key:${encodeLastPart(key)}` : encodePart(id);
  return `${groupKey(partition, group)}:reply:${name}`;
}

/** replies.lua builds the same name. */
export function repliesChannel(namespace: string, bus: string): string {
  return `${namespace}replies:${bus}`;
}

/** idle.lua builds the same name. */
export function consumerChannel(namespace: string, consumer: string): string {
  return `${namespace}consumer:${consumer}`;
}
