import { messageOf } from '@x/redis-core';
import { isXRedisError } from '../errors';

const AT_ONCE = 16;
const collator: Intl.Collator = new Intl.Collator('en', { numeric: true });

export function byName(a: { name: string }, b: { name: string }): number {
  return collator.compare(a.name, b.name);
}

export function sum<Item>(items: readonly Item[], numberOf: (item: Item) => number): number {
  return items.reduce((total, item) => total + numberOf(item), 0);
}

/** The first `limit` items, and whether there are more. */
export async function take<Item, Shown>(
  items: AsyncIterable<Item>,
  limit: number,
  show: (item: Item) => Shown | Promise<Shown>,
): Promise<{ items: Shown[]; hasMore: boolean }> {
  const taken: Shown[] = [];
  for await (const item of items) {
    if (taken.length === limit) return { items: taken, hasMore: true };
    taken.push(await show(item));
  }
  return { items: taken, hasMore: false };
}

/**
 * Reads a few items at a time, so that a thousand topics do not crowd out the service's own calls. An
 * item with bad data gets `failed`'s row. An outage fails them all, since each would wait it out.
 */
export async function readEach<Item, Row>(
  items: readonly Item[],
  read: (item: Item) => Promise<Row>,
  failed: (item: Item, error: string) => Row,
): Promise<Row[]> {
  const readOne = (item: Item): Promise<Row> =>
    read(item).catch((error: unknown) => {
      if (isXRedisError(error, 'UNAVAILABLE') || isXRedisError(error, 'CLOSED')) throw error;
      return failed(item, messageOf(error));
    });
  const rows: Row[] = [];
  for (let start = 0; start < items.length; start += AT_ONCE)
    rows.push(...(await Promise.all(items.slice(start, start + AT_ONCE).map(readOne))));
  return rows;
}
