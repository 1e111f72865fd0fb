import {
  checkFunction,
  checkKnownOptions,
  checkName,
  checkSignal,
  checkTime,
  type Id,
  invalidArgument,
  type OptionNames,
} from '@x/redis-core';
import type { TopicContext } from '../context';
import { unlessBroken } from '../entry';
import { likelyFirst, partitionFor } from '../router';
import { getDeadLetter, listDeadLetters, type StoredLetter } from '../store/dead-letters';
import {
  cancelMessage,
  type Found,
  findPage,
  type Query,
  readCancellation,
  readStatus,
  type Source,
  START,
} from '../store/find';
import type { Partition } from '../store/partition';
import type {
  FindOptions,
  FoundMessage,
  LookupOptions,
  MessageState,
  MessageStatus,
} from '../types';
import { partsOf } from './partitions';

const FIND_OPTIONS: OptionNames<FindOptions> = {
  key: true,
  requestId: true,
  anyId: true,
  state: true,
  after: true,
  signal: true,
  onProgress: true,
};

/** Where the messages of each state are, in the order in which a message moves, so that none is missed. */
const SOURCES: Record<MessageState | 'any', readonly (Source | 'dead')[]> = {
  any: ['delayed', 'stream', 'dead'],
  delayed: ['delayed'],
  waiting: ['open'],
  running: ['pending'],
  retrying: ['pending'],
  done: ['stream'],
  dead: ['dead'],
  cancelled: ['delayed', 'stream'],
};

/** Searches one source, a page in each command. A search that finds nothing can take many. */
export async function* search(
  { bus }: TopicContext,
  partition: Partition,
  group: string,
  source: Source | 'dead',
  query: Query,
  from: string = START,
  onPage?: (next: string) => void,
): AsyncIterable<Found> {
  for (let after: string | undefined = from; after !== undefined; ) {
    const place: string = after;
    const { found, next }: Awaited<ReturnType<typeof findPage>> = await bus.lifecycle.run(() =>
      source === 'dead'
        ? findDead(partition, group, place, query)
        : findPage(partition, group, source, place, query),
    );
    yield* found;
    after = next;
    if (next !== undefined) onPage?.(next);
  }
}

async function findDead(
  partition: Partition,
  group: string,
  after: string,
  { key, requestId, anyId }: Query,
): ReturnType<typeof findPage> {
  const letters = await listDeadLetters(partition, group, after, '+');
  const matching = letters.filter(
    ({ id, entry }) =>
      (key ?? entry.key) === entry.key &&
      (requestId ?? entry.requestId) === entry.requestId &&
      [id, entry.id, entry.key, entry.requestId].includes(anyId ?? id),
  );
  return { found: matching.map(foundOf), next: letters.at(-1)?.entry.streamId };
}

function foundOf({ id, entry, attempts, error }: StoredLetter): Found {
  return { id, place: entry.streamId, entry, facts: { state: 'dead', attempts, error } };
}

export async function* find<Payload>(
  topic: TopicContext<Payload>,
  group: string,
  options: FindOptions,
): AsyncIterable<FoundMessage<Payload>> {
  const {
    key,
    requestId,
    anyId,
    state,
    onProgress,
    after = `0 0 ${START}`,
  } = checkKnownOptions('find', options, FIND_OPTIONS);
  if (state !== undefined && (!Object.hasOwn(SOURCES, state) || `${state}` === 'any')) {
    throw invalidArgument('state', `one of ${Object.keys(SOURCES).slice(1).join(', ')}`, state);
  }
  const cursor = typeof after === 'string' && /^(\d+) (\d) (\d+-\d+|\d+ .+)$/s.exec(after);
  if (!cursor) throw invalidArgument('after', 'the cursor of a message that find gave', after);
  const signal = checkSignal(options.signal);
  if (onProgress !== undefined) checkFunction('onProgress', onProgress);
  signal?.throwIfAborted();
  const query = {
    anyId: anyId === undefined ? undefined : checkName('anyId', anyId),
    key: key === undefined ? undefined : checkName('key', key),
    requestId: requestId === undefined ? undefined : checkName('requestId', requestId),
    state,
  };
  await topic.bus.lifecycle.call('find', topic.name, () => partsOf(topic, group));
  const [firstPartition, firstSource] = [Number(cursor[1]), Number(cursor[2])];
  const only = query.key && partitionFor(query.key, '', topic.partitions.length);
  for (const partition of topic.partitions.slice(firstPartition)) {
    if ((only ?? partition.index) !== partition.index) continue;
    for (const [index, source] of SOURCES[state ?? 'any'].entries()) {
      const isFirst = partition.index === firstPartition;
      if (isFirst && index < firstSource) continue;
      const from = isFirst && index === firstSource ? cursor[3] : START;
      const cursorAt = (place: string): string => `${partition.index} ${index} ${place}`;
      const onPage = (next: string): void => {
        onProgress?.(cursorAt(next));
        signal?.throwIfAborted();
      };
      for await (const found of search(topic, partition, group, source, query, from, onPage)) {
        const status = await statusOf(topic, await withResult(partition, group, found));
        yield { ...status, cursor: cursorAt(found.place) };
      }
    }
  }
}

/** Our ids name their partition. */
function partitionsOf({ partitions }: TopicContext, id: string): Iterable<Partition> {
  const own = /^\d+-k[\da-f]{20}-/.test(id) && partitions[Number.parseInt(id, 10)];
  return own ? [own] : likelyFirst(partitions, id);
}

export async function firstWith(
  topic: TopicContext,
  partition: Partition,
  group: string,
  sources: readonly Source[],
  query: Query,
): Promise<Found | undefined> {
  for (const source of sources) {
    for await (const found of search(topic, partition, group, source, query)) return found;
  }
  return undefined;
}

export async function message<Payload>(
  topic: TopicContext<Payload>,
  group: string,
  given: Id,
  options: LookupOptions,
): Promise<MessageStatus<Payload> | undefined> {
  const id = checkName('id', given);
  const { publishedAt } = checkKnownOptions('message', options, { publishedAt: true });
  const time = publishedAt === undefined ? 0 : checkTime('publishedAt', publishedAt);
  for (const partition of partitionsOf(topic, id)) {
    const letter = (): Promise<Found | undefined> =>
      getDeadLetter(partition, group, id).then((each) => each && foundOf(each));
    // A seek or a new group of this name can bring a message back, so its last status may be outdated.
    const ended = await readStatus(partition, group, id);
    const query = { id, isTracked: ended !== undefined };
    const found =
      (await firstWith(topic, partition, group, time ? ['stream'] : [], { id, time })) ??
      (await firstWith(topic, partition, group, ended ? ['open'] : ['delayed', 'open'], query)) ??
      (await letter()) ??
      ended ??
      (await firstWith(topic, partition, group, ['stream'], { id })) ??
      // It may have ended since the first look, and been removed.
      (await readStatus(partition, group, id)) ??
      (await readCancellation(partition, id));
    if (found) return statusOf(topic, await withResult(partition, group, found));
  }
  await partsOf(topic, group);
  return undefined;
}

export async function cancel(topic: TopicContext, group: string, given: Id): Promise<boolean> {
  const id = checkName('id', given);
  for (const partition of partitionsOf(topic, id)) {
    // A delayed message may enter the stream between the search and the cancel.
    for (const source of ['delayed', 'open'] as const) {
      const found = await firstWith(topic, partition, group, [source], { id, isBrief: true });
      if (!found && source === 'delayed') continue;
      if (await cancelMessage(partition, group, id, found, topic.dedupeMs)) return true;
    }
  }
  await partsOf(topic, group);
  return false;
}

async function withResult(partition: Partition, group: string, found: Found): Promise<Found> {
  const { entry, facts } = found;
  const hasEnded = facts.state === 'done' || facts.state === 'cancelled';
  const ended = entry.isTracked && hasEnded && (await readStatus(partition, group, entry.id));
  return ended ? { ...found, facts: ended.facts } : found;
}

async function statusOf<Payload>(
  { payloads, results }: TopicContext<Payload>,
  { entry, facts, id = entry.id }: Found,
): Promise<MessageStatus<Payload>> {
  const decode = (text: string | undefined): Promise<unknown> =>
    unlessBroken(() => (text === undefined ? undefined : results.decode(text)));
  const { key, requestId, priority, dueAt } = entry;
  const { state, attempts, error, retryAt, consumer, startedAt } = facts;
  return {
    id,
    state,
    key,
    requestId,
    priority,
    payload: await unlessBroken(() => entry.decodePayload(payloads)),
    headers: (await unlessBroken(() => entry.decodeHeaders())) ?? {},
    publishedAt: entry.publishedAt || undefined,
    dueAt,
    attempts,
    error,
    retryAt,
    consumer,
    startedAt,
    progress: await decode(facts.progress),
    result: await decode(facts.result),
  };
}
