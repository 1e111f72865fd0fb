import type { StoreContext } from '../context';
import { isXRedisError } from '../errors';
import type { PartitionKeys } from '../keys';
import { type Cursor, cursorLost, parseCursor, parseResumeToken } from '../store/cursor';
import { LogReader } from '../store/log-reader';
import type { DomainEvent } from '../types';

/** A probe needs only one event. A reader's pages are short if it is told of this many others. */
const PROBING_READERS = 1024;

/**
 * The offset of the last event before the first that was recorded at or after `time`, or 0. An
 * erasure has no time, so one between those two is still to be handled.
 */
export async function offsetBefore(
  store: StoreContext<DomainEvent>,
  keys: PartitionKeys,
  time: number,
): Promise<number> {
  const { redis, scripts } = store;
  const [, head] = (await scripts.head([keys.log], [])).reply;
  const imported = await redis.send<string | null>(keys.imported, ['GET', keys.imported]);

  async function* eventsIn(
    from: number,
    to: number,
    readers: number,
  ): AsyncGenerator<[offset: number, recordedAt: number], undefined> {
    const log = new LogReader(store, keys, readers);
    for await (const page of log.pages({ offset: from - 1, mark: undefined })) {
      store.lifecycle.assertOpen();
      for (const entry of page) {
        if (entry.offset > to) return;
        if (entry.isOversized) await log.refresh(page, entry);
        if (entry.record) yield [entry.offset, Number.parseInt(entry.record, 10)];
        entry.record = undefined;
      }
    }
  }

  let before = 0;
  // An import leaves old times out of order, and a binary search could pass over a later event.
  if (time <= Number(imported.reply)) {
    for await (const [offset, recordedAt] of eventsIn(1, head, store.keys.partitions.length)) {
      if (recordedAt >= time) break;
      before = offset;
    }
    return before;
  }
  for (let last = head; before < last; ) {
    const middle = Math.ceil((before + last) / 2);
    const { value: event } = await eventsIn(middle, last, PROBING_READERS).next();
    if (event && event[1] < time) before = event[0];
    else last = middle - 1;
  }
  return before;
}

/**
 * Where to go on in each partition, after a cursor of `watch` or `append`. That of an append is for one
 * partition, so the others start at its event's time.
 */
export async function cursorsAfter(
  store: StoreContext<DomainEvent>,
  argument: string,
  text: unknown,
): Promise<Cursor[]> {
  const { partitions } = store.keys;
  const readerOf = (n: number): LogReader =>
    new LogReader(store, partitions[n] as PartitionKeys, PROBING_READERS);
  const given = /^\d+-/.test(String(text))
    ? [parseCursor(argument, text, partitions.length)]
    : parseResumeToken(text, partitions.length, argument);
  await Promise.all(
    given.map(async (cursor) => {
      if ((await readerOf(cursor.partition).markAt(cursor.offset)) === cursor.mark) return;
      throw cursorLost(cursor, 'Start from the beginning.');
    }),
  );
  if (given.length === partitions.length) return given;
  const [cursor] = given as [Cursor];
  const log = readerOf(cursor.partition);
  const entry = cursor.offset > 0 ? await log.entryAt(cursor.offset) : undefined;
  const [record = '0'] = entry?.version
    ? await store.aggregates
        .recordsIn(entry.aggregateId, entry.version, entry.version)
        .catch(unlessErased)
    : [];
  return Promise.all(
    partitions.map(async (keys, partition) => {
      if (partition === cursor.partition) return cursor;
      const offset = await offsetBefore(store, keys, Number.parseInt(record, 10));
      return { partition, offset, mark: (await readerOf(partition).markAt(offset)) ?? '' };
    }),
  );
}

function unlessErased(error: unknown): [] {
  if (isXRedisError(error, 'AGGREGATE_ERASED')) return [];
  throw error;
}
