import type { Command, Redis } from '@x/redis-core';
import type { PartitionKeys } from '../keys';
import type { Page } from './paging';

const IDS_PER_PAGE = 20_000;
const MAX_PER_PARTITION = 1000;

/** The ids that start with `prefix` and follow `after`, merged over the partitions by their bytes. */
export async function idsPage(
  redis: Redis,
  partitions: readonly PartitionKeys[],
  prefix: string,
  after: string | undefined,
): Promise<Page<string[]>> {
  const size = Math.min(Math.ceil(IDS_PER_PAGE / partitions.length), MAX_PER_PARTITION);
  const isInside = after !== undefined && Buffer.from(after).compare(Buffer.from(prefix)) >= 0;
  // No UTF-8 text has the byte 255.
  const end = Buffer.concat([Buffer.from(`(${prefix}`), Buffer.of(255)]);
  const range: Command = [
    isInside ? `(${after}` : `[${prefix}`,
    end,
    'BYLEX',
    'LIMIT',
    '0',
    `${size}`,
  ];
  const lists = await Promise.all(
    partitions.map(async ({ ids }) => {
      const { reply } = await redis.send<string[]>(ids, ['ZRANGE', ids, ...range]);
      return reply.map((id) => Buffer.from(id));
    }),
  );
  // A partition that filled its list may have more. So the page ends at the lowest last id of those.
  const [bound] = lists.flatMap((list) => list[size - 1] ?? []).sort(Buffer.compare);
  const known = lists.flat().filter((id) => !bound || id.compare(bound) <= 0);
  return {
    content: known.sort(Buffer.compare).map(String),
    next: bound && (() => idsPage(redis, partitions, prefix, String(bound))),
  };
}
