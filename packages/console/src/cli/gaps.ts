import type { ExportRecord } from '@x/redis-eventstore';

/** Bounds the memory. A gap in an aggregate that has been forgotten shows while writing. */
const MAX_AGGREGATES = 100_000;

/** The version that an aggregate must have reached before this record. */
function versionBefore(record: ExportRecord): number {
  if (record.kind === 'event') return record.version - 1;
  if (record.kind !== 'requests') return 0;
  return record.requests.reduce((highest, { to }) => Math.max(highest, to), 0);
}

/**
 * Passes the records on, and throws where an aggregate's events leave one out. An aggregate may start
 * at any version, since the store can have its earlier ones.
 */
export async function* withoutGaps(
  records: AsyncIterable<ExportRecord>,
): AsyncGenerator<ExportRecord> {
  let [newer, older] = [new Map<string, number>(), new Map<string, number>()];
  for await (const record of records) {
    // First, so that the store has checked its shape.
    yield record;
    if (record.kind === 'progress') continue;
    const id = String(record.aggregateId);
    const reached = newer.get(id) ?? older.get(id);
    if (reached !== undefined && versionBefore(record) > reached)
      throw new Error(`version ${reached + 1} of "${id}" should have come before it.`);
    if (record.kind === 'event') newer.set(id, Math.max(reached ?? 0, record.version));
    if (record.kind === 'erasure') for (const each of [newer, older]) each.delete(id);
    if (newer.size === MAX_AGGREGATES) [newer, older] = [new Map(), newer];
  }
}
