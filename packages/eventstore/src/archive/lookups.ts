import type { PartitionKeys } from '../keys';
import { type Checkpoint, formatCursor, parseLayout } from '../store/cursor';
import { PAGE_BYTES } from '../store/paging';
import type { ArchivedReply, Store } from '../store/scripts';

// What the archive knows of one aggregate, as of the reply in which a script sent us there.

export function endIn(reply: ArchivedReply): Checkpoint {
  return parseLayout(reply[3]).end as Checkpoint;
}

export function headIn({ partition }: PartitionKeys, reply: ArchivedReply): string {
  return formatCursor({ partition, offset: reply[4], mark: reply[5] });
}

/** See `versionIn` in partition.lua. */
export function answerTo(reply: ArchivedReply, version: number): string {
  return `${reply[4]} ${reply[5]} ${version}`;
}

/** Its last archived version, and the id of its first event. */
export async function archivedSummary(
  store: Store,
  aggregateId: string,
  reply: ArchivedReply,
): Promise<{ lastVersion: number; eventId: string | undefined }> {
  const [keys, end] = [store.keys.of(aggregateId), endIn(reply)];
  const [found] = await store.archived.read(keys, end, (archive) =>
    archive.aggregates(keys.log, end.offset, [{ aggregateId, version: 1 }]),
  );
  return found ?? { lastVersion: 0, eventId: undefined };
}

/** The reply itself has the request's versions, if Redis still has its id. */
export async function archivedRequest(
  store: Store,
  aggregateId: string,
  request: string,
  reply: ArchivedReply,
): Promise<{ duplicate: true; from: number; version: number; cursor: string } | undefined> {
  const [keys, end] = [store.keys.of(aggregateId), endIn(reply)];
  const query = { aggregateIds: [aggregateId], request, limit: 1 };
  const [found] = reply[6]
    ? [{ from: Number(reply[6]), to: Number(reply[7]) }]
    : await store.archived.requests(keys, end, query);
  const cursor = headIn(keys, reply);
  return found && { duplicate: true, from: found.from, version: found.to, cursor };
}

/** A page of its records, which ends before one that is missing. */
export async function archivedRecords(
  store: Store,
  aggregateId: string,
  reply: ArchivedReply,
  span: { from: number; to: number; reverse: boolean },
): Promise<string[]> {
  const keys = store.keys.of(aggregateId);
  const rows = await store.archived.read(keys, endIn(reply), (archive) =>
    archive.records(keys.log, aggregateId, { ...span, maxBytes: PAGE_BYTES }),
  );
  return rows
    .filter(({ version }, n) => version === (span.reverse ? span.to - n : span.from + n))
    .map(({ record }) => record);
}
