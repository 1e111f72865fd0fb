import { checkKnownOptions, checkName, type Id, type OptionNames } from '@x/redis-core';
import type { TopicContext } from '../context';
import { partitionFor } from '../router';
import * as store from '../store/delays';
import type { Partition } from '../store/partition';
import type { PublishedAs } from '../types';

const NAMES: OptionNames<PublishedAs> = { key: true, requestId: true };

export async function cancel(topic: TopicContext, message: Id | PublishedAs): Promise<boolean> {
  const isById = typeof message !== 'object' || message === null;
  const id = isById ? checkName('id', message) : await idOf(topic, message);
  if (id === null) return false;
  // Only we delay messages, and our ids start with their partition.
  const partition = topic.partitions[Number.parseInt(id, 10)];
  return partition !== undefined && store.cancel(partition, id, topic.dedupeMs);
}

function idOf({ partitions }: TopicContext, given: PublishedAs): Promise<string | null> {
  checkKnownOptions('cancel', given, NAMES);
  const requestId = checkName('requestId', given.requestId);
  const key = given.key === undefined ? '' : checkName('key', given.key);
  const partition = partitions[partitionFor(key, requestId, partitions.length)] as Partition;
  return store.idOfRequest(partition, requestId, key);
}
