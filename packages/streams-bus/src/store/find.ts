import { Entry } from '../entry';
import { receiptKey, statusKey } from '../keys';
import type { MessageState } from '../types';
import { runOnGroup } from './group';
import type { Partition } from './partition';
import { type StoredReply, storedReply } from './requests';

/** `open` is the entries that are pending or unread, and `stream` is all of them. */
export type Source = 'delayed' | 'pending' | 'open' | 'stream';

export interface Query {
  readonly id?: string | undefined;
  readonly key?: string | undefined;
  readonly requestId?: string | undefined;
  readonly anyId?: string | undefined;
  readonly state?: MessageState | undefined;
  /** With `id`: only the entries of this millisecond are searched. */
  readonly time?: number;
  /** The message is found by its mark or not at all, so nothing is searched. */
  readonly isTracked?: boolean;
  /** Leaves out the payload and the headers. */
  readonly isBrief?: boolean;
}

/** What a group knows of a message. `progress` and `result` are the codec's text. */
export interface Facts {
  readonly state: MessageState;
  readonly attempts?: number | undefined;
  readonly error?: string | undefined;
  readonly progress?: string | undefined;
  readonly result?: string | undefined;
  readonly consumer?: string;
  readonly startedAt?: number;
  readonly retryAt?: number;
}

export interface Found {
  /** Where it is in its source. */
  readonly place: string;
  /** A dead letter's own, which need not be its message's. */
  readonly id?: string;
  /** A delayed message has the stream id ''. */
  readonly entry: Entry;
  readonly facts: Facts;
}

export const START = '0-0';

/** Looks at one page. `next` is where to go on, unless that was the last. */
export async function findPage(
  partition: Partition,
  group: string,
  source: Source,
  after: string,
  query: Query,
): Promise<{ found: Found[]; next: string | undefined }> {
  const args = [source, after, JSON.stringify(query)];
  const [, next, rows = []] = await runOnGroup(partition, group, 'find', args);
  const found = rows.map(([place, fields, facts]) => ({
    place,
    entry: new Entry(partition.index, source === 'delayed' ? '' : place, fields),
    facts: JSON.parse(facts),
  }));
  return { found, next: next ?? undefined };
}

/** A tracked message's last status, which outlasts its entry, and so has the fields that name it. */
export function storedStatus(
  { keys }: Partition,
  group: string,
  entry: Entry,
  facts: Facts,
): StoredReply | undefined {
  if (!entry.isTracked) return undefined;
  const { id, key, requestId, priority, publishedAt, dueAt } = entry;
  const named = Object.entries({ id, key, requestId, priority, publishedAt, dueAt });
  const fields = named.flatMap(([name, value]) => (value ? [name, String(value)] : []));
  return { key: statusKey(keys, group, id), value: JSON.stringify({ ...facts, fields }) };
}

export async function readStatus(
  { store, keys, index }: Partition,
  group: string,
  id: string,
): Promise<Found | undefined> {
  const key = statusKey(keys, group, id);
  const { reply } = await store.redis.send<string | null>(key, ['GET', key]);
  if (reply === null) return undefined;
  const { fields, ...facts } = JSON.parse(reply);
  return { place: '', entry: new Entry(index, '', fields), facts };
}

/** For a delayed message that was cancelled for all groups. */
export async function readCancellation(
  { store, stream, index }: Partition,
  id: string,
): Promise<Found | undefined> {
  const key = receiptKey(stream, 'cancelled', id);
  if ((await store.redis.send(key, ['GET', key])).reply === null) return undefined;
  const facts = { state: 'cancelled', attempts: 0 } as const;
  return { place: '', entry: new Entry(index, '', ['id', id]), facts };
}

/** False if the message has ended or moved on. With nothing `found`, only an earlier cancel counts. */
export async function cancelMessage(
  partition: Partition,
  group: string,
  id: string,
  found: Found | undefined,
  dedupeMs: number,
): Promise<boolean> {
  const { attempts, error, progress } = found?.facts ?? {};
  const facts = { state: 'cancelled', attempts, error, progress } as const;
  const status = found && storedStatus(partition, group, found.entry, facts);
  const reply =
    found?.entry.replyGroup === group
      ? storedReply(partition, group, found.entry, { status: 'cancelled', text: '' })
      : undefined;
  const keys = [statusKey(partition.keys, group, id), ...(reply ? [reply.key] : [])];
  const args = [
    id,
    found?.entry.streamId ?? '',
    status?.value ?? '',
    `${dedupeMs}`,
    reply?.value ?? '',
  ];
  return (await runOnGroup(partition, group, 'cancelMessage', args, keys))[0] === 'OK';
}
