import { invalidArgument } from '@x/redis-core';
import { parseItem } from '../keys';
import { comparePositions, cursorOf, type Position } from '../scroll/cursor';
import type { Query } from '../scroll/query';
import type { Page } from '../scroll/types';
import type { Authors } from './authors';
import type { FeedItem, Hydrate, Post } from './types';

export function postAt(position: Position, cursor: string = cursorOf(position)): Post {
  const { id, author } = parseItem(position.member);
  return { id, author, time: Math.floor(position.score), cursor };
}

/** Completes a slice of a reader's inbox with what the authors have. */
export async function timelinePage(
  authors: Authors,
  { inbox, merged }: { inbox: Position[]; merged: string[] },
  query: Query,
): Promise<Page<Post>> {
  // A fan-out can deliver a post after its retraction, so the author has the last word.
  const [slices, times] = await Promise.all([
    Promise.all(merged.map((author) => authors.slice(author, query))),
    Promise.all(inbox.map(({ member }) => authors.timeOf(parseItem(member).author, member))),
  ]);
  // The inbox keeps what an author published before being merged in. That is hidden, like a
  // retracted post, only after the page is cut: the inbox may have more beyond it.
  const isMerged = new Set(merged);
  const isHidden = new Set(
    inbox.filter(
      ({ member }, n) => times[n] === undefined || isMerged.has(parseItem(member).author),
    ),
  );
  const candidates = inbox.concat(...slices).sort(comparePositions);
  const distinct = candidates.filter((each, n) => {
    const next = candidates[n + 1];
    return next?.member !== each.member || next.score !== each.score;
  });
  // A post that was overtaken has a later place in the inbox than its time.
  const timeOf = new Map(inbox.map((position, n) => [position, times[n]]));
  const page = query.pageOf(distinct, (position, cursor) =>
    isHidden.has(position)
      ? []
      : postAt({ ...position, score: timeOf.get(position) ?? position.score }, cursor),
  );
  return { ...page, items: page.items.flat() };
}

export async function hydrated<Value>(
  page: Page<Post>,
  hydrate: Hydrate<Value> | undefined,
): Promise<Page<FeedItem<Value>>> {
  const posts = page.items;
  if (!hydrate || posts.length === 0) {
    return { ...page, items: posts.map((post) => ({ ...post, value: undefined as Value })) };
  }
  const values = await hydrate(
    posts.map(({ id }) => id),
    posts,
  );
  if (!Array.isArray(values) || values.length !== posts.length) {
    throw invalidArgument(
      "hydrate's result",
      `an array of ${posts.length} values, in the order of the ids`,
      values,
    );
  }
  const items = posts.map((post, n) => ({ ...post, value: values[n] }));
  return { ...page, items: items.filter(({ value }) => value !== undefined && value !== null) };
}
