import type { StoreContext } from '../context';
import type { PartitionKeys } from '../keys';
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
