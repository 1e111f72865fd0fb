import { setTimeout as sleep } from 'node:timers/promises';
import { invalidArgument } from '@x/redis-core';
import { parseItem } from '../keys';
import { comparePositions, cursorOf, type Position } from '../scroll/cursor';
import type { Query } from '../scroll/query';
import type { Page } from '../scroll/types';
import type { Authors } from './authors';
import type { InboxSlice } from './readers';
import type { FeedItem, Hydrate, Post } from './types';

/** A post further ahead of every clock has a time of the user's, or a clock has stepped back. */
const MAX_SKEW_MS = 1000;

type ReadInbox = (query: Pick<Query, 'args'>) => Promise<InboxSlice>;

interface Candidates {
  /** In rising order. */
  readonly positions: Position[];
  /** The time to show for each that is in the inbox, or nothing if it is hidden. */
  readonly times: Map<Position, number | undefined>;
  /** When the inbox and each merged author were read, by their servers' clocks. */
  readonly readAts: number[];
}

export function postAt(position: Position, cursor: string = cursorOf(position)): Post {
  const { id, author } = parseItem(position.member);
  return { id, author, time: Math.floor(position.score), cursor };
}

/** Completes a slice of a reader's inbox with what the authors have. */
async function readCandidates(
  authors: Authors,
  readInbox: ReadInbox,
  query: Pick<Query, 'args'>,
): Promise<Candidates> {
  const { posts: inbox, merged, readAt } = await readInbox(query);
  const isMerged = new Set(merged);
  // A fan-out can deliver a post after its retraction, so the author has the last word. What an author
  // published before being merged in stays in the inbox, and is hidden too.
  const timeOf = ({ member }: Position): Promise<number | undefined> | undefined => {
    const { author } = parseItem(member);
    return isMerged.has(author) ? undefined : authors.timeOf(author, member);
  };
  const [slices, times] = await Promise.all([
    Promise.all(merged.map((author) => authors.slice(author, query))),
    Promise.all(inbox.map(timeOf)),
  ]);
  const all = inbox.concat(...slices.map(({ posts }) => posts)).sort(comparePositions);
  return {
    positions: all.filter((each, n) => {
      const next = all[n + 1];
      return next?.member !== each.member || next.score !== each.score;
    }),
    times: new Map(inbox.map((position, n) => [position, times[n]])),
    readAts: [readAt, ...slices.map((slice) => slice.readAt)],
  };
}

export async function timelinePage(
  authors: Authors,
  readInbox: ReadInbox,
  query: Query,
): Promise<Page<Post>> {
  let { positions, times, readAts } = await readCandidates(authors, readInbox, query);
  const top = positions.at(-1);
  const [first, last] = [Math.min(...readAts), Math.max(...readAts)];
  // A post that came to one source after its read can be below the `top` of another, where the next poll
  // would not look. An inbox by itself places whatever comes later on top.
  if (top && readAts.length > 1 && top.score > first && top.score <= last + MAX_SKEW_MS) {
    await sleep(Math.min(top.score - first, MAX_SKEW_MS) + 2);
    ({ positions, times } = await readCandidates(authors, readInbox, query.upTo(top)));
    positions = positions.filter((position) => comparePositions(position, top) <= 0);
  }
  // Posts are hidden only after the page is cut, since the inbox may have more beyond them.
  const page = query.pageOf(positions, (position, cursor) => {
    // A post that was overtaken has a later place in the inbox than its time.
    const score = times.has(position) ? times.get(position) : position.score;
    return score === undefined ? [] : postAt({ ...position, score }, cursor);
  });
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
