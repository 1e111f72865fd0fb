import { corruptData, forward, isError, promiseOf, type Redis } from '@x/redis-core';
import { decodeAuthor, encodeAuthor, type FeedKeys, type Part } from '../keys';
import { type Position, parseScore, scoreText } from '../scroll/cursor';
import { parseSlice, type Query } from '../scroll/query';
import type { Slice } from './authors';
import type { FeedScripts } from './scripts';

/**
 * Add these posts to an inbox, remove them from it, or merge their author in from now on. A backfill
 * adds only those that are missing, since a fan-out's time is at least as recent. `publish` adds one
 * post as news, above what the reader may have seen.
 */
export interface Delivery {
  readonly task: 'publish' | 'add' | 'backfill' | 'remove' | 'merge';
  readonly posts: readonly Position[];
}

export interface InboxSlice extends Slice {
  readonly merged: string[];
  readonly gap: number;
}

export interface Unread {
  readonly inInbox: number;
  readonly mark: Position;
  readonly merged: string[];
  readonly gap: number;
}

/** The keys that deliver.lua takes for each reader. */
const PARTS: Record<Delivery['task'], Part[]> = {
  publish: ['following', 'inbox', 'merged'],
  add: ['following', 'inbox'],
  backfill: ['following', 'inbox'],
  remove: ['following', 'inbox', 'read'],
  merge: ['following', 'merged'],
};

/** A command then holds the server for a millisecond or two. */
const READERS_PER_COMMAND = 200;

const POSTS_PER_COMMAND = 1000;

/** At least one chunk, which may be empty. */
function chunksOf<Item>(items: readonly Item[], size: number): Item[][] {
  const length = Math.max(Math.ceil(items.length / size), 1);
  return Array.from({ length }, (_, n) => items.slice(n * size, (n + 1) * size));
}

/** What is in a reader's slot: whom they follow, their inbox, their merged authors and their mark. */
export class Readers {
  readonly #redis: Redis;
  readonly #keys: FeedKeys;
  readonly #maxLength: string;
  readonly #scripts: FeedScripts;

  constructor(redis: Redis, scripts: FeedScripts, keys: FeedKeys, maxLength: number) {
    this.#redis = redis;
    this.#scripts = scripts;
    this.#keys = keys;
    this.#maxLength = String(maxLength);
  }

  async follow(user: string, author: string): Promise<boolean> {
    const following = this.#keys.of(user, 'following');
    const { reply } = await this.#scripts.setMember([following], [encodeAuthor(author), '1']);
    return reply[0] === 'changed';
  }

  async unfollow(user: string, author: string): Promise<boolean> {
    const keys = this.#keys.all(user, 'following', 'inbox', 'merged', 'read');
    const { reply } = await this.#scripts.unfollow(keys, [encodeAuthor(author), this.#maxLength]);
    return reply[0] === 'unfollowed';
  }

  async isFollowing(user: string, author: string): Promise<boolean> {
    const key = this.#keys.of(user, 'following');
    return (await this.#redis.send(key, ['ZSCORE', key, encodeAuthor(author)])).reply !== null;
  }

  /** Delivers to those of `users` who follow `author`. Gives how many, and errors for foreign keys. */
  async deliver(
    users: readonly string[],
    author: string,
    { task, posts }: Delivery,
  ): Promise<{ reached: number; errors: Error[] }> {
    const total = { reached: 0, errors: [] as Error[] };
    const send = async (some: readonly string[], items: string[]): Promise<[]> => {
      const keys = some.flatMap((user) => this.#keys.all(user, ...PARTS[task]));
      const args = [task, encodeAuthor(author), this.#maxLength, ...items];
      const [, reached, foreignKeys] = (await this.#scripts.deliver(keys, args)).reply;
      total.reached += reached;
      total.errors.push(...foreignKeys.map((key) => corruptData(key)));
      return [];
    };
    const keyOf = (user: string): string => this.#keys.of(user, 'following');
    for (const some of chunksOf(posts, POSTS_PER_COMMAND)) {
      const items = some.flatMap(({ score, member }) => [scoreText(score), member]);
      const groups = chunksOf(users, this.#redis.sharding.mayCrossSlots ? READERS_PER_COMMAND : 1);
      total.reached = 0;
      const results = await Promise.all(
        groups.map((group) =>
          promiseOf<readonly unknown[]>((receiver) =>
            this.#redis.sharding.across(
              group,
              keyOf,
              (each, own) => forward(send(each, items), own),
              receiver,
            ),
          ),
        ),
      );
      const failure = results.flat().find(isError);
      if (failure) throw failure;
    }
    return total;
  }

  /** `gap` is 0, unless the slice may lack posts. Then refill the inbox, and give it to `closeGap`. */
  async slice(user: string, query: Pick<Query, 'args'>): Promise<InboxSlice> {
    const keys = this.#keys.all(user, 'inbox', 'merged', 'read');
    const [, json, merged, gap, nowUs] = (await this.#scripts.inbox(keys, query.args)).reply;
    return { posts: parseSlice(json), readAt: nowUs / 1000, merged: merged.map(decodeAuthor), gap };
  }

  async closeGap(user: string, gap: number): Promise<void> {
    await this.#scripts.closeGap([this.#keys.of(user, 'read')], [String(gap)]);
  }

  async markRead(user: string, { score, member }: Position): Promise<void> {
    await this.#scripts.markRead([this.#keys.of(user, 'read')], [scoreText(score), member]);
  }

  async unread(user: string): Promise<Unread> {
    const { reply } = await this.#scripts.unread(
      this.#keys.all(user, 'inbox', 'merged', 'read'),
      [],
    );
    const [, inInbox, score, member, merged, gap] = reply;
    return {
      inInbox,
      gap,
      mark: { score: parseScore(score), member },
      merged: merged.map(decodeAuthor),
    };
  }
}
