import type { PartitionKeys } from '../keys';
import { requestIdOf } from '../store/aggregates';
import type { Store } from '../store/scripts';
import type { ExportedRequests } from './types';

/** Lua can pass about 8000 values to one command, and each request is two. */
export const MAX_REQUESTS = 1000;
const REFUSED_PER_PAGE = 500;

/** Pages of the aggregates that have a refusal, each with its version. There is always a page. */
export async function* refusedAggregates(
  { redis }: Store,
  keys: PartitionKeys,
): AsyncGenerator<{ aggregateId: string; to: number }[]> {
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
        const key = keys.events(aggregateId);
        return { aggregateId, to: (await redis.send<number>(key, ['LLEN', key])).reply };
      }),
    );
    if (ids.length < REFUSED_PER_PAGE) return;
    from = `(${ids.at(-1)}`;
  }
}

/** Pages of the request ids that appended to each of these aggregates, up to the version `to`. */
export async function* exportRequests(
  { scripts }: Store,
  keys: PartitionKeys,
  aggregates: readonly { readonly aggregateId: string; readonly to: number }[],
): AsyncGenerator<ExportedRequests[]> {
  for (let [left, cursor] = [aggregates, '0']; left.length > 0; ) {
    const hashKeys = left.map(({ aggregateId }) => keys.requests(aggregateId));
    const [, hashes, next] = (await scripts.requests(hashKeys, [cursor])).reply;
    const records: ExportedRequests[] = [];
    for (const [n, { aggregateId, to }] of left.slice(0, hashes.length).entries()) {
      const all = requestsUpTo(to, JSON.parse(hashes[n] as string));
      while (all.length > 0) {
        records.push({
          format: 1,
          kind: 'requests',
          aggregateId,
          requests: all.splice(0, MAX_REQUESTS),
        });
      }
    }
    yield records;
    cursor = next;
    left = left.slice(cursor === '0' ? hashes.length : hashes.length - 1);
  }
}

/** It leaves out the ids that we make for ourselves, which matter only while their call is resent. */
function requestsUpTo(version: number, fields: readonly string[]): ExportedRequests['requests'] {
  const requests: ExportedRequests['requests'] = [];
  for (let n = 0; n < fields.length; n += 2) {
    const [id, span] = [requestIdOf(fields[n] as string), fields[n + 1] as string];
    const to = Number(span.slice(span.indexOf(' ')));
    if (id !== undefined && to <= version)
      requests.push({ id, from: Number.parseInt(span, 10), to });
  }
  return requests;
}
