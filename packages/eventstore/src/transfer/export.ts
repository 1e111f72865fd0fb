import { checkKnownOptions, type OptionNames } from '@x/redis-core';
import type { StoreContext } from '../context';
import type { PartitionKeys } from '../keys';
import { type Cursor, cursorLost, formatResumeToken, parseResumeToken } from '../store/cursor';
import { type Entry, LogReader } from '../store/log-reader';
import { isStale } from '../store/paging';
import { splitRecord } from '../store/records';
import type { DomainEvent } from '../types';
import { exportRequests, refusedAggregates } from './requests';
import { type Run, runsOf } from './runs';
import type { ExportedEvent, ExportOptions, ExportProgress, ExportRecord } from './types';

const EXPORT_OPTIONS: OptionNames<ExportOptions> = { after: true };
/** A resume token grows with the partitions, so it comes only after this many entries or bytes. */
const PROGRESS_EVERY = { entries: 900, bytes: 8 * 2 ** 20 };

/**
 * Nothing leads from an event to its request id, and reading an aggregate's ids for each of its
 * events would take quadratic time. So they are exported once, after its last event.
 */
export async function* exportStore(
  store: StoreContext<DomainEvent>,
  options: ExportOptions = {},
): AsyncGenerator<ExportRecord> {
  const { after } = checkKnownOptions('export', options, EXPORT_OPTIONS);
  const cursors = parseResumeToken(after, store.keys.partitions.length);
  await store.call('export', async () => {
    await store.layout.check();
    await Promise.all(cursors.map((cursor) => assertInLog(store, cursor)));
  });
  const progress = (): ExportProgress => ({
    format: 1,
    kind: 'progress',
    resumeToken: formatResumeToken(cursors),
  });
  let [entries, bytes] = [0, 0];
  for (const keys of store.keys.partitions) {
    const { partition } = keys;
    const log = new LogReader(store, keys, 1);
    for await (const page of log.pages(cursors[partition] as Cursor)) {
      store.lifecycle.assertOpen();
      if (page.length === 0) break;
      const runs = await runsOf(store, keys, page);
      for (const entry of page) {
        if (isStale(entry.checkedAt)) await log.refresh(page, entry);
        const record = recordOf(entry, runs.get(entry.aggregateId));
        bytes += entry.bytes;
        if (record) yield record;
      }
      const complete = [...runs.values()].filter(({ to, length }) => to === length);
      for await (const records of exportRequests(store, keys, complete)) yield* records;
      const { offset, mark } = page.at(-1) as Entry;
      cursors[partition] = { partition, offset, mark };
      entries += page.length;
      if (entries < PROGRESS_EVERY.entries && bytes < PROGRESS_EVERY.bytes) continue;
      [entries, bytes] = [0, 0];
      yield progress();
    }
    yield* remainingRequests(store, keys, log, cursors[partition] as Cursor);
  }
  yield progress();
}

async function assertInLog(store: StoreContext<DomainEvent>, cursor: Cursor): Promise<void> {
  if (cursor.offset === 0) return;
  const keys = store.keys.partitions[cursor.partition] as PartitionKeys;
  if ((await new LogReader(store, keys, 1).markAt(cursor.offset)) === cursor.mark) return;
  throw cursorLost(cursor, 'Export from the beginning.');
}

/** Nothing for an event that has been erased. It drops the entry's record, which may be large. */
function recordOf(entry: Entry, run: Run | undefined): ExportRecord | undefined {
  const { aggregateId, version, origin, record } = entry;
  entry.record = undefined;
  if (version === 0) {
    return { format: 1, kind: 'erasure', aggregateId, ...(origin !== undefined && { origin }) };
  }
  if (!record || !run || run.length === 0) return undefined;
  const { id, recordedAt, payload } = splitRecord(record);
  const event: ExportedEvent = {
    format: 1,
    kind: 'event',
    aggregateId,
    version,
    id,
    recordedAt,
    payload,
  };
  if (version > 1) event.previousId = run.previousId;
  run.previousId = id;
  return event;
}

/**
 * The request ids that the pass has not met: those of aggregates that have grown past its end, and
 * refusals, which have no entry in the log and so are in every pass.
 */
async function* remainingRequests(
  store: StoreContext<DomainEvent>,
  keys: PartitionKeys,
  log: LogReader,
  end: Cursor,
): AsyncGenerator<ExportRecord> {
  const changed = new Set<string>();
  let position = end;
  for await (const refused of refusedAggregates(store, keys)) {
    store.lifecycle.assertOpen();
    // The log is read after the versions, so it shows each one that is past the end.
    position = yield* requestsOfGrown(store, keys, log, position, changed);
    const unchanged = refused.filter(({ aggregateId }) => !changed.has(aggregateId));
    for await (const records of exportRequests(store, keys, unchanged)) {
      for (const record of records) {
        const requests = record.requests.filter(({ from, to }) => to < from);
        if (requests.length > 0) yield { ...record, requests };
      }
    }
  }
}

/** Adds the aggregates with entries after `start` to `seen`, and gives how far it has read. */
async function* requestsOfGrown(
  store: StoreContext<DomainEvent>,
  keys: PartitionKeys,
  log: LogReader,
  start: Cursor,
  seen: Set<string>,
): AsyncGenerator<ExportRecord, Cursor> {
  const [, head, mark] = (await store.scripts.head([keys.log], [])).reply;
  if (head === start.offset) return start;
  for await (const page of log.pointers(start)) {
    store.lifecycle.assertOpen();
    const grown: { aggregateId: string; to: number }[] = [];
    for (const { aggregateId, version } of page) {
      if (version > 1 && !seen.has(aggregateId)) grown.push({ aggregateId, to: version - 1 });
      seen.add(aggregateId);
    }
    for await (const records of exportRequests(store, keys, grown)) yield* records;
    if ((page.at(-1)?.offset ?? head) >= head) break;
  }
  return { partition: keys.partition, offset: head, mark };
}
