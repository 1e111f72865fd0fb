import { checkName, type Id, type TracedWork } from '@x/redis-core';
import { positionOf } from '../consumer/settings';
import type { TopicContext } from '../context';
import { groupNotFound } from '../errors';
import type { Requester } from '../requests/requester';
import { likelyFirst } from '../router';
import { statsOf } from '../stats';
import { deadLetterPending, listPending, type PendingEntry } from '../store/group';
import type { Partition } from '../store/partition';
import type { Consumer, Group, GroupStats, PendingMessage, RequestOptions } from '../types';
import { pause, remove, resume, seek } from './control';
import { partsOf } from './partitions';

const BY_HAND = 'It was dead-lettered by a call to deadLetter.';

export function groupOf<Input>(
  topic: TopicContext,
  requester: Requester,
  name: string,
): Group<Input> {
  const call = <T>(operation: string, work: TracedWork<T>): Promise<T> =>
    topic.bus.lifecycle.call(operation, topic.name, work);
  return {
    name,
    request: <Result>(payload: Input, options?: RequestOptions) =>
      call(
        'request',
        (traced) => requester.request(traced, name, payload, options) as Promise<Result>,
      ),
    pause: (options = {}) => call('pause', () => pause(topic, name, options)),
    resume: () => call('resume', () => resume(topic, name)),
    seek: (to, options = {}) =>
      call('seek', () => seek(topic, name, positionOf('to', to), options)),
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
  const stats = (await statsOf(partitions)).groups.find(({ name }) => name === group);
  if (!stats) throw groupNotFound({ topic, group });
  return stats;
}

async function consumersOf(topic: TopicContext, group: string): Promise<Consumer[]> {
  const byName = new Map<string, Consumer>();
  for (const { consumers } of await partsOf(topic, group)) {
    for (const { name, pending, leaseEndsAt } of consumers) {
      const others = byName.get(name);
      byName.set(name, {
        name,
        pending: pending + (others?.pending ?? 0),
        leaseEndsAt: Math.max(leaseEndsAt, others?.leaseEndsAt ?? 0),
      });
    }
  }
  return [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

async function* pendingOf(topic: TopicContext, group: string): AsyncIterable<PendingMessage> {
  const call = <T>(work: () => Promise<T>): Promise<T> =>
    topic.bus.lifecycle.call('pending', topic.name, work);
  for (const { partition } of await call(() => partsOf(topic, group))) {
    const pages = pendingEntries((after) => call(() => listPending(partition, group, after)));
    for await (const { entry, consumer, attempts, dueAt } of pages) {
      const { id, key, publishedAt } = entry;
      yield { id, key, publishedAt, attempts, consumer, retryAt: dueAt };
    }
  }
}

async function* pendingEntries(
  pageAfter: (streamId: string) => Promise<PendingEntry[]>,
): AsyncIterable<PendingEntry> {
  for (let after: string | undefined = '0-0'; after; ) {
    const page = await pageAfter(after);
    yield* page;
    after = page.at(-1)?.entry.streamId;
  }
}

/** Nothing indexes pending entries by id, so it searches from the oldest, which is what blocks a key. */
async function deadLetter(topic: TopicContext, group: string, given: Id): Promise<boolean> {
  const id = checkName('id', given);
  await partsOf(topic, group);
  for (const partition of likelyFirst<Partition>(topic.partitions, id)) {
    for await (const { entry } of pendingEntries((after) => listPending(partition, group, after))) {
      if (entry.id === id) return deadLetterPending(partition, group, entry, BY_HAND);
    }
  }
  return false;
}
