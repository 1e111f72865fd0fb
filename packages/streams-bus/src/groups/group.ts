import { checkName, type Id, type TracedWork } from '@x/redis-core';
import { positionOf } from '../consumer/settings';
import type { TopicContext } from '../context';
import { groupNotFound } from '../errors';
import type { Requester } from '../requests/requester';
import { likelyFirst } from '../router';
import { groupStatsOf } from '../stats';
import { countWaitingUpTo, deadLetterPending, listKeys } from '../store/group';
import type { Partition } from '../store/partition';
import type {
  Consumer,
  Group,
  GroupStats,
  KeyStats,
  PendingMessage,
  RequestOptions,
} from '../types';
import { DEFAULT_TIMEOUT_MS, pause, remove, resume, seek, untilHeard } from './control';
import { cancel, find, firstWith, message, search } from './messages';
import { partsOf } from './partitions';

const BY_HAND = 'It was dead-lettered by a call to deadLetter.';

export function groupOf<Input, Payload>(
  topic: TopicContext<Payload>,
  requester: Requester,
  name: string,
): Group<Input, Payload> {
  const call = <T>(operation: string, work: TracedWork<T>): Promise<T> =>
    topic.bus.lifecycle.call(operation, topic.name, work);
  return {
    name,
    request: <Result>(payload: Input, options?: RequestOptions) =>
      call(
        'request',
        (traced) => requester.request(traced, name, payload, options) as Promise<Result>,
      ),
    message: (id, options = {}) => call('message', () => message(topic, name, id, options)),
    cancel: (id) => call('cancel', () => cancel(topic, name, id)),
    find: (options = {}) => find(topic, name, options),
    keys: () => keysOf(topic, name),
    pause: (options = {}) => call('pause', () => pause(topic, name, options)),
    resume: () => call('resume', () => resume(topic, name)),
    seek: (to, options = {}) =>
      call('seek', () => seek(topic, name, positionOf('to', to), options)),
    countSkipped: (to) =>
      call('countSkipped', () => countSkipped(topic, name, positionOf('to', to))),
    deadLetter: (id) => call('deadLetter', () => deadLetter(topic, name, id)),
    delete: () => call('delete', () => remove(topic, name)),
    stats: () => call('stats', () => groupStats(topic, name)),
    consumers: () => call('consumers', () => consumersOf(topic, name)),
    pending: () => pendingOf(topic, name),
  };
}

async function groupStats(
  { name: topic, partitions }: TopicContext,
  group: string,
): Promise<GroupStats> {
  const stats = await groupStatsOf(partitions, group);
  if (!stats) throw groupNotFound({ topic, group });
  return stats;
}

async function countSkipped(topic: TopicContext, group: string, position: string): Promise<number> {
  if (position === '$') {
    const { waiting, retrying } = await groupStats(topic, group);
    return waiting + retrying;
  }
  let total = 0;
  for (const { partition } of await partsOf(topic, group))
    total += await countWaitingUpTo(partition, group, position);
  return total;
}

async function consumersOf(topic: TopicContext, group: string): Promise<Consumer[]> {
  const byName = new Map<string, Consumer>();
  for (const { consumers } of await partsOf(topic, group)) {
    for (const { name, pending, leaseEndsAt, hasHeard } of consumers) {
      const others = byName.get(name);
      byName.set(name, {
        name,
        pending: pending + (others?.pending ?? 0),
        leaseEndsAt: Math.max(leaseEndsAt, others?.leaseEndsAt ?? 0),
        hasHeard: hasHeard && (others?.hasHeard ?? true),
      });
    }
  }
  return [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

async function* pendingOf(topic: TopicContext, group: string): AsyncIterable<PendingMessage> {
  const parts = await topic.bus.lifecycle.call('pending', topic.name, () => partsOf(topic, group));
  for (const { partition } of parts) {
    for await (const { entry, facts } of search(topic, partition, group, 'pending', {
      isBrief: true,
    })) {
      const { id, key, publishedAt } = entry;
      const { attempts = 0, consumer, retryAt } = facts;
      yield { id, key, publishedAt, attempts, consumer, retryAt };
    }
  }
}

async function* keysOf(topic: TopicContext, group: string): AsyncIterable<KeyStats> {
  const { lifecycle } = topic.bus;
  for (const { partition } of await lifecycle.call('keys', topic.name, () =>
    partsOf(topic, group),
  )) {
    let cursor = '0';
    do {
      const { next, keys } = await lifecycle.run(() => listKeys(partition, group, cursor));
      yield* keys;
      cursor = next;
    } while (cursor !== '0');
  }
}

/** Nothing indexes pending entries by id, so it searches from the oldest, which is what blocks a key. */
async function deadLetter(topic: TopicContext, group: string, given: Id): Promise<boolean> {
  const id = checkName('id', given);
  await partsOf(topic, group);
  for (const partition of likelyFirst<Partition>(topic.partitions, id)) {
    const found = await firstWith(topic, partition, group, ['pending'], { id, isBrief: true });
    if (!found) continue;
    if (!(await deadLetterPending(partition, group, found.entry, BY_HAND))) return false;
    // A consumer may have fetched it, and be about to start it.
    const done = `Message ${id} of "${topic.name}" is a dead letter of group "${group}"`;
    await untilHeard(topic, group, DEFAULT_TIMEOUT_MS, done, 'It may yet start once.');
    return true;
  }
  return false;
}
