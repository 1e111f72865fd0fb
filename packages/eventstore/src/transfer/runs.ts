import { storeError } from '../errors';
import type { PartitionKeys } from '../keys';
import type { Entry } from '../store/log-reader';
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
  { redis, scripts }: Store,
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
  const { offset, mark } = page.at(-1) as Entry;
  const left = [...runs.values()];
  do {
    const lists = [keys.layout, keys.log, keys.erased];
    const args = [redis.mayWait(keys.log) ? '1' : '0', String(offset), mark];
    for (const { aggregateId, from } of left) {
      lists.push(keys.events(aggregateId));
      args.push(String(from - 1));
    }
    const { reply } = await scripts.inspectPage(lists, args);
    if (reply[0] === 'LOST') throw rolledBack(keys);
    const fields = reply[1];
    left.splice(0, fields.length / 2).forEach((run, n) => {
      run.length = fields[2 * n] as number;
      run.previousId = fields[2 * n + 1] as string;
      if (run.isErased && run.length > 0) throw rolledBack(keys);
    });
  } while (left.length > 0);
  return runs;
}

function rolledBack({ log }: PartitionKeys): Error {
  const message = `A failover rolled "${log}" back during the export. Resume it from the last token.`;
  return storeError('UNAVAILABLE', message, {});
}
