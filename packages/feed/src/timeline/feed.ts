import {
  checkDuration,
  checkFunction,
  checkInteger,
  checkKnownOptions,
  checkName,
  checkOptions,
  checkTime,
  DURABLE_OPTIONS,
  type Id,
  Lifecycle,
  MAX_TIMER_MS,
  type OptionNames,
  Redis,
  type SupportedClient,
  withCallerStack,
} from '@x/redis-core';
import { halfDone } from '../errors';
import { FeedKeys, itemOf } from '../keys';
import { parseCursor } from '../scroll/cursor';
import { PAGE_OPTIONS, Query } from '../scroll/query';
import type { Page } from '../scroll/types';
import { Authors } from './authors';
import { FanOut } from './fan-out';
import { FollowLists } from './follow-lists';
import { settleFollow } from './follows';
import { Journal } from './journal';
import { hydrated, postAt, timelinePage } from './pages';
import { Readers } from './readers';
import { refill } from './refill';
import { loadScripts } from './scripts';
import type { Feed, FeedItem, FeedOptions, ListOptions, Post, TimelineOptions } from './types';

const FEED_OPTIONS: OptionNames<FeedOptions> = {
  ...DURABLE_OPTIONS,
  name: true,
  maxLength: true,
  fanOutLimit: true,
  resumeAfterMs: true,
};
const LIST_OPTIONS: OptionNames<ListOptions> = { after: true };
const TIMELINE_OPTIONS: OptionNames<TimelineOptions> = { ...PAGE_OPTIONS, hydrate: true };

/** Timelines on the caller's client. Does no I/O until first used. */
export function createFeed(client: SupportedClient, options: FeedOptions): Feed {
  const redis = new Redis(client, { name: 'feed', keeps: 'permanent', isOnlyCopy: true }, options);
  checkKnownOptions('createFeed', options, FEED_OPTIONS);
  const name = checkName('name', options.name);
  const maxLength = checkInteger('maxLength', options.maxLength ?? 800, { min: 1, max: 5000 });
  const fanOutLimit = checkInteger('fanOutLimit', options.fanOutLimit ?? 10_000, { max: Infinity });
  const resumeAfterMs = checkDuration('resumeAfterMs', options.resumeAfterMs ?? 30_000, {
    min: 1,
    max: MAX_TIMER_MS,
  });
  const keys = new FeedKeys(redis.namespace, name);
  const scripts = loadScripts(redis);
  const authors = new Authors(redis, scripts, keys);
  const readers = new Readers(redis, scripts, keys, maxLength);
  const inboxes = { authors, readers, maxLength };
  const lists = new FollowLists(redis, keys);
  const journal = new Journal(redis, scripts, keys.journal, resumeAfterMs);
  const lifecycle = new Lifecycle(redis, 'This feed', {
    onClosing: () => fanOut.stop(),
    onDrained: () => redis.close(),
  });
  const fanOut: FanOut = new FanOut(
    { authors, readers, journal, lifecycle, report: redis.report },
    resumeAfterMs,
  );

  const operate = <T>(operation: string, work: () => Promise<T>): Promise<T> =>
    lifecycle.call(operation, name, work);

  const refillOf = (user: string): Promise<void> =>
    refill(inboxes, user, lists.following(user, undefined), redis.report).catch(redis.report);

  /** A read that has reached a gap in the inbox fills it, and is made again. */
  async function withoutGap<T extends { gap: number }>(
    userId: Id,
    read: (user: string) => Promise<T>,
  ): Promise<T> {
    const user = checkName('user', userId);
    const first = await read(user);
    if (first.gap === 0) return first;
    await refillOf(user);
    return read(user);
  }

  function setFollow(operation: 'follow' | 'unfollow', userId: Id, authorId: Id): Promise<boolean> {
    return operate(operation, async () => {
      const [user, author] = [checkName('user', userId), checkName('author', authorId)];
      const hasChanged = await readers[operation](user, author);
      await settleFollow(inboxes, user, author, operation === 'follow').catch(halfDone(operation));
      if (operation === 'follow') return hasChanged;
      // The unfollow is complete, so an unrelated author whose shard is away does not fail it.
      await refillOf(user);
      return hasChanged;
    });
  }

  async function* list(
    owner: string,
    each: ListOptions = {},
    pagesAfter: (after: string | undefined) => AsyncIterable<string[]>,
  ): AsyncGenerator<string> {
    lifecycle.assertOpen();
    const after = checkKnownOptions(owner, each, LIST_OPTIONS).after ?? '';
    try {
      for await (const ids of pagesAfter(after === '' ? undefined : checkName('after', after))) {
        yield* ids;
        lifecycle.assertOpen();
      }
    } catch (error) {
      throw withCallerStack(error);
    }
  }

  function page<Value>(
    operation: string,
    each: TimelineOptions<Value> = {},
    read: (query: Query) => Promise<Page<Post>>,
  ): Promise<Page<FeedItem<Value>>> {
    return operate(operation, async () => {
      const query = new Query(checkKnownOptions(operation, each, TIMELINE_OPTIONS), 'desc');
      if (each.hydrate !== undefined) checkFunction('hydrate', each.hydrate);
      return hydrated(await read(query), each.hydrate);
    });
  }

  return {
    follow: (user, author) => setFollow('follow', user, author),
    unfollow: (user, author) => setFollow('unfollow', user, author),
    isFollowing: (user, author) =>
      operate('isFollowing', () =>
        readers.isFollowing(checkName('user', user), checkName('author', author)),
      ),
    followers: (author, each) =>
      list('followers', each, (after) => lists.followers(checkName('author', author), after)),
    following: (user, each) =>
      list('following', each, (after) => lists.following(checkName('user', user), after)),
    commonFollowing: (a, b, each) =>
      list('commonFollowing', each, (after) =>
        lists.common(checkName('a', a), checkName('b', b), after),
      ),
    followerCount: (author) =>
      operate('followerCount', () => lists.count(checkName('author', author), 'followers')),
    followingCount: (user) =>
      operate('followingCount', () => lists.count(checkName('user', user), 'following')),
    publish: (authorId, post) =>
      operate('publish', async () => {
        const author = checkName('author', authorId);
        const member = itemOf(author, checkName('id', checkOptions('post', post).id));
        const time = post.time === undefined ? undefined : checkTime('time', post.time);
        const store = (deadline: number): Promise<number | 'late'> =>
          authors.publish(author, member, { time, fanOutLimit, deadline });
        return postAt({ member, score: await fanOut.change('publish', member, store) });
      }),
    retract: (authorId, id) =>
      operate('retract', () => {
        const author = checkName('author', authorId);
        const item = itemOf(author, checkName('id', id));
        return fanOut.change('retract', item, (deadline) =>
          authors.retract(author, item, deadline),
        );
      }),
    timeline: (user, each) =>
      page('timeline', each, (query) =>
        timelinePage(authors, (part) => withoutGap(user, (id) => readers.slice(id, part)), query),
      ),
    posts: (author, each) =>
      page('posts', each, async (query) =>
        query.pageOf((await authors.slice(checkName('author', author), query)).posts, postAt),
      ),
    unreadCount: (user) =>
      operate('unreadCount', async () => {
        const { inInbox, mark, merged } = await withoutGap(user, (id) => readers.unread(id));
        const counts = await Promise.all(merged.map((author) => authors.countAbove(author, mark)));
        return Math.min(
          counts.reduce((sum, count) => sum + count, inInbox),
          maxLength,
        );
      }),
    markRead: (user, cursor) =>
      operate('markRead', () =>
        readers.markRead(checkName('user', user), parseCursor('cursor', cursor)),
      ),
    resume: () => operate('resume', () => fanOut.resumeAll()),
    ...lifecycle.closable,
  };
}
