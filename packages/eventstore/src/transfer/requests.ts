import type { ArchivedRequest } from '../archive/types';
import { isXRedisError } from '../errors';
import type { PartitionKeys } from '../keys';
import { type Aggregates, requestIdOf } from '../store/aggregates';
import type { Store } from '../store/scripts';
import type { ExportedRequests } from './types';

/** Lua can pass about 8000 values to one command, and each request is two. */
export const MAX_REQUESTS = 1000;
const REFUSED_PER_PAGE = 500;
const ARCHIVED_PER_PAGE = 4000;

export interface UpTo {
  readonly aggregateId: string;
  readonly to: number;
}

interface Scanned extends UpTo {
  readonly requests: ArchivedRequest[];
  /** Whether the aggregate has no more. */
  readonly isWhole: boolean;
}

/** Pages of the aggregates that have a refusal, each with its version. There is always a page. */
export async function* refusedAggregates(
  { redis, aggregates }: Store & { aggregates: Aggregates },
  keys: PartitionKeys,
): AsyncGenerator<UpTo[]> {
  for (let from = '-'; ; ) {
    const command = [
      'ZRANGE',
      keys.refused,
      from,
      '+',
      'BYLEX',
      'LIMIT',
      '0',
      `${REFUSED_PER_PAGE}`,
    ];
    const { reply: ids } = await redis.send<string[]>(keys.refused, command);
    yield await Promise.all(
      ids.map(async (aggregateId) => {
        const to = await aggregates.version(aggregateId).catch((error: unknown) => {
          if (isXRedisError(error, 'AGGREGATE_ERASED')) return 0;
          throw error;
        });
        return { aggregateId, to };
      }),
    );
    if (ids.length < REFUSED_PER_PAGE) return;
    from = `(${ids.at(-1)}`;
  }
}

/** Pages of the requests that Redis has for each of these aggregates, up to the version `to`. */
export async function* scanRequests(
  { scripts }: Store,
  keys: PartitionKeys,
  aggregates: readonly UpTo[],
): AsyncGenerator<Scanned[]> {
  for (let [left, cursor] = [aggregates, '0']; left.length > 0; ) {
    const hashKeys = left.map(({ aggregateId }) => keys.requests(aggregateId));
    const [, hashes, next] = (await scripts.requests(hashKeys, [cursor])).reply;
    const whole = next === '0' ? hashes.length : hashes.length - 1;
    yield hashes.map((hash, n) => {
      const { aggregateId, to } = left[n] as UpTo;
      const fields: string[] = JSON.parse(hash);
      const requests: ArchivedRequest[] = [];
      for (let at = 0; at < fields.length; at += 2) {
        const [request, span] = [fields[at] as string, fields[at + 1] as string];
        const [from, last] = [Number.parseInt(span, 10), Number(span.slice(span.indexOf(' ')))];
        if (last <= to) requests.push({ aggregateId, request, from, to: last });
      }
      return { aggregateId, to, requests, isWhole: n < whole };
    });
    cursor = next;
    left = left.slice(whole);
  }
}

/** The archive is asked after Redis, so a request id that moves meanwhile is not missed. */
export async function* exportRequests(
  store: Store,
  keys: PartitionKeys,
  aggregates: readonly UpTo[],
): AsyncGenerator<ExportedRequests[]> {
  for await (const page of scanRequests(store, keys, aggregates)) {
    const found = new Map(page.map((each) => [each.aggregateId, each]));
    const aggregateIds = page.filter(({ isWhole }) => isWhole).map((each) => each.aggregateId);
    const end = await store.archived.end(keys);
    for (let after: ArchivedRequest | undefined; end?.offset; ) {
      const query = { aggregateIds, after, limit: ARCHIVED_PER_PAGE };
      const rows = await store.archived.requests(keys, end, query);
      for (const row of rows) {
        const { to, requests } = found.get(row.aggregateId) as Scanned;
        if (row.to <= to) requests.push(row);
      }
      after = rows[ARCHIVED_PER_PAGE - 1];
      if (!after) break;
      yield page.flatMap(takeRecords);
    }
    yield page.flatMap(takeRecords);
  }
}

/** It leaves out the ids that we make for ourselves, which matter only while their call is resent. */
function takeRecords({ aggregateId, requests }: Scanned): ExportedRequests[] {
  const byId = new Map<string, ExportedRequests['requests'][number]>();
  for (const { request, from, to } of requests.splice(0)) {
    const id = requestIdOf(request);
    if (id !== undefined) byId.set(id, { id, from, to });
  }
  const all = [...byId.values()].sort((a, b) => a.to - b.to || a.from - b.from);
  const records: ExportedRequests[] = [];
  while (all.length > 0) {
    const some = all.splice(0, MAX_REQUESTS);
    records.push({ format: 1, kind: 'requests', aggregateId, requests: some });
  }
  return records;
}
