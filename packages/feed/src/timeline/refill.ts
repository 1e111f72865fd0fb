import type { Report } from '@x/redis-core';
import { isXRedisError } from '../errors';
import { parseItem } from '../keys';
import { comparePositions, type Position } from '../scroll/cursor';
import { backfill, type Inboxes } from './backfill';

/**
 * Authors are read in groups that double up to this size. The first groups fill the inbox, and the
 * later ones are then asked only for the few posts that are newer than its end.
 */
const MAX_GROUP = 64;

/** Brings back the posts that were trimmed from an inbox to make room for others, which have gone since. */
export async function refill(
  inboxes: Inboxes,
  user: string,
  following: AsyncIterable<string[]>,
  report: Report,
): Promise<void> {
  const { authors, readers, maxLength } = inboxes;
  // One more than it holds, so that the slice reaches any gap.
  const whole = { args: ['down', String(maxLength + 1), '', ''] };
  const { posts: inbox, merged, gap } = await readers.slice(user, whole);
  if (gap === 0 && inbox.length >= maxLength) return;

  let newest: Position[] = [];
  const oldest = (): number => newest[maxLength - 1]?.score ?? -Infinity;
  // One author's foreign key must not keep out everyone else's posts.
  const skipForeign = (error: unknown): Position[] => {
    if (!isXRedisError(error, 'CORRUPT_DATA')) throw error;
    report(error);
    return [];
  };
  const isMerged = new Set(merged);
  for await (const group of growingGroups(following)) {
    const posts = await Promise.all(
      group
        .filter((author) => !isMerged.has(author))
        .map((author) => authors.latestPosts(author, maxLength, oldest()).catch(skipForeign)),
    );
    newest = newest
      .concat(...posts)
      .sort((a, b) => comparePositions(b, a))
      .slice(0, maxLength);
  }

  const present = new Set(inbox.map(({ member }) => member));
  const missing = new Map<string, Position[]>();
  for (const post of newest.filter(({ member }) => !present.has(member))) {
    const { author } = parseItem(post.member);
    if (!missing.get(author)?.push(post)) missing.set(author, [post]);
  }
  for await (const group of growingGroups([[...missing]])) {
    await Promise.all(
      group.map(([author, posts]) => backfill(inboxes, user, author, posts, oldest())),
    );
  }
  if (gap > 0) await readers.closeGap(user, gap);
}

async function* growingGroups<Item>(
  pages: AsyncIterable<Item[]> | Iterable<Item[]>,
): AsyncGenerator<Item[]> {
  let group: Item[] = [];
  let size = 4;
  for await (const page of pages) {
    for (const item of page) {
      if (group.push(item) < size) continue;
      yield group;
      [group, size] = [[], Math.min(size * 2, MAX_GROUP)];
    }
  }
  yield group;
}
