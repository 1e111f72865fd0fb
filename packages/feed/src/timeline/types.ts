import type { Closable, DurableOptions, Id } from '@x/redis-core';
import type { Page, PageOptions } from '../scroll/types';

export interface FeedOptions extends DurableOptions {
  /** Which feed this is, such as `home`. */
  name: Id;
  /** How many items an inbox keeps, up to 5000. Default 800. */
  maxLength?: number | undefined;
  /** An author with more followers is merged in at read time from then on. Default 10 000. */
  fanOutLimit?: number | undefined;
  /** How old an unfinished fan-out is when others take it up, and how often they look. Default 30 000 ms. */
  resumeAfterMs?: number | undefined;
}

export interface NewPost {
  id: Id;
  /** Epoch milliseconds or a Date. Default: the server's clock. */
  time?: number | Date | undefined;
}

export interface Post {
  id: string;
  author: string;
  /** Epoch milliseconds. */
  time: number;
  /** Opaque and URL-safe. A post that arrived late has another in that timeline than elsewhere. */
  cursor: string;
}

export interface FeedItem<Value = undefined> extends Post {
  /** What `hydrate` gave for it. */
  value: Value;
}

/** Gives a value for each id, in the same order. A post with none is dropped from the page. */
export type Hydrate<Value> = (
  ids: string[],
  posts: readonly Post[],
) => Promise<readonly (Value | null | undefined)[]> | readonly (Value | null | undefined)[];

export interface TimelineOptions<Value = undefined> extends PageOptions {
  hydrate?: Hydrate<Value> | undefined;
}

export interface ListOptions {
  /** Goes on after this id, such as the last of a page. `null` and `''` count as none. */
  after?: Id | null | undefined;
}

/** Follower timelines, newest first. Every write is safe to repeat. */
export interface Feed extends Closable {
  /** Also backfills the author's latest posts. True if the follow is new. */
  follow(user: Id, author: Id): Promise<boolean>;
  /** Also refills the timeline with other authors' posts. True if there was a follow. */
  unfollow(user: Id, author: Id): Promise<boolean>;
  isFollowing(user: Id, author: Id): Promise<boolean>;
  followers(author: Id, options?: ListOptions): AsyncIterable<string>;
  following(user: Id, options?: ListOptions): AsyncIterable<string>;
  /** The authors whom both users follow. */
  commonFollowing(a: Id, b: Id, options?: ListOptions): AsyncIterable<string>;
  followerCount(author: Id): Promise<number>;
  followingCount(user: Id): Promise<number>;
  /** Resolves once every follower can see the post. A repeat keeps the first time. */
  publish(author: Id, post: NewPost): Promise<Post>;
  /** True if the author had such a post. */
  retract(author: Id, id: Id): Promise<boolean>;
  timeline<Value = undefined>(
    user: Id,
    options?: TimelineOptions<Value>,
  ): Promise<Page<FeedItem<Value>>>;
  /** One author's own posts. */
  posts<Value = undefined>(
    author: Id,
    options?: TimelineOptions<Value>,
  ): Promise<Page<FeedItem<Value>>>;
  /** How many items are newer than the user's mark, up to `maxLength`. */
  unreadCount(user: Id): Promise<number>;
  /** Marks the item at `cursor`, and all older ones, as read. The mark only moves forward. */
  markRead(user: Id, cursor: string): Promise<void>;
  /** Finishes every fan-out that is not finished, and gives how many there were. */
  resume(): Promise<number>;
}
