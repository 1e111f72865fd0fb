import { missingFromArchive } from '../archive/archived';
import { endIn } from '../archive/lookups';
import { isXRedisError, storeError } from '../errors';
import type { PartitionKeys } from '../keys';
import type { Aggregates } from '../store/aggregates';
import type { Checkpoint } from '../store/cursor';
import type { Entry } from '../store/log-reader';
import { splitRecord } from '../store/records';
import type { Store } from '../store/scripts';

/** An aggregate's events in one page. */
export interface Run {
  readonly aggregateId: string;
  readonly from: number;
  to: number;
  /** Whether the page lacks their records for that reason. */
  readonly isErased: boolean;
  /** The id of the event before the next one to export, if there is one. */
  previousId: string;
  /** The aggregate's version just after the page was read, or 0 if it is erased. */
  length: number;
}

/**
 * The runs of a page that is not empty, by aggregate. With `durability` this also confirms the page,
 * since a target that has an event which the source then loses could never be brought up to date.
 */
export async function runsOf(
  store: Store & { aggregates: Aggregates },
  keys: PartitionKeys,
  page: readonly Entry[],
): Promise<Map<string, Run>> {
  const runs = new Map<string, Run>();
  for (const { aggregateId, version, record, isOversized } of page) {
    if (version === 0) continue;
    const run = runs.get(aggregateId);
    const isErased = !record && !isOversized;
    if (run) run.to = version;
    else
      runs.set(aggregateId, {
        aggregateId,
        from: version,
        to: version,
        isErased,
        previousId: '',
        length: 0,
      });
  }
  const left = [...runs.values()];
  do {
    const fields = await inspectPage(store, keys, page.at(-1) as Entry, left);
    if (!fields) throw rolledBack(keys);
    left.splice(0, fields.length / 2).forEach((run, n) => {
      run.length = fields[2 * n] as number;
      run.previousId = fields[2 * n + 1] as string;
      if (run.isErased && run.length > 0) throw rolledBack(keys);
    });
  } while (left.length > 0);
  const listless = [...runs.values()].filter(({ length, isErased }) => length === 0 && !isErased);
  await inspectArchived(store, keys, listless);
  return runs;
}

/** Waits until the replicas have the log up to `entry`. False if a failover has taken that back. */
export async function confirm(
  store: Store,
  keys: PartitionKeys,
  entry: Checkpoint,
): Promise<boolean> {
  return (await inspectPage(store, keys, entry, [])) !== undefined;
}

async function inspectPage(
  { redis, scripts, archived }: Store,
  keys: PartitionKeys,
  last: Checkpoint,
  runs: readonly Run[],
): Promise<(number | string)[] | undefined> {
  const lists = [keys.layout, keys.log, keys.erased];
  for (const { aggregateId } of runs) lists.push(keys.events(aggregateId));
  const args = [redis.mayWait(keys.log) ? '1' : '0', String(last.offset)];
  const versions = runs.map(({ from }) => String(from - 1));
  const reply = await archived.withMark(keys, last, (mark) =>
    scripts.inspectPage(lists, [...args, mark, ...versions]),
  );
  return reply[1];
}

/** Fills in the runs whose aggregates have no list of events because they are archived, not erased. */
async function inspectArchived(
  { aggregates, archived }: Store & { aggregates: Aggregates },
  keys: PartitionKeys,
  runs: readonly Run[],
): Promise<void> {
  const asked: Run[] = [];
  let end: Checkpoint = { offset: 0, mark: '' };
  const unlessErased = (run: Run, work: Promise<unknown>): Promise<unknown> =>
    work.catch((error: unknown) => {
      if (!isXRedisError(error, 'AGGREGATE_ERASED')) throw error;
      run.length = 0;
    });
  const inspect = async (run: Run): Promise<void> => {
    const reply = await aggregates.inspect(run.aggregateId);
    if (reply[0] !== 'ARCHIVED') throw rolledBack(keys);
    run.length = reply[1];
    if (endIn(reply).offset > end.offset) end = endIn(reply);
    asked.push(run);
  };
  await Promise.all(runs.map((run) => unlessErased(run, inspect(run))));
  if (asked.length === 0) return;
  const before = asked.map(({ aggregateId, from }) => ({ aggregateId, version: from - 1 }));
  const found = await archived.read(keys, end, (archive) =>
    archive.aggregates(keys.log, end.offset, before),
  );
  const complete = async (run: Run, n: number): Promise<void> => {
    const { aggregateId, from, to } = run;
    const { lastVersion = 0, eventId } = found[n] ?? {};
    run.length = Math.max(run.length, lastVersion);
    if (run.length < to) run.length = await aggregates.version(aggregateId);
    if (run.length < to) throw missingFromArchive(keys.events(aggregateId), `version ${to}`);
    if (from === 1) return;
    const [record = ''] = eventId
      ? []
      : await aggregates.recordsIn(aggregateId, from - 1, from - 1);
    run.previousId = eventId ?? splitRecord(record).id;
  };
  await Promise.all(asked.map((run, n) => unlessErased(run, complete(run, n))));
}

function rolledBack({ log }: PartitionKeys): Error {
  const message = `A failover rolled "${log}" back during the export. Resume it from the last token.`;
  return storeError('UNAVAILABLE', message, {});
}
