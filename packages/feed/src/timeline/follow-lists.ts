import type { Redis } from '@x/redis-core';
import { decodeAuthor, encodeAuthor, type FeedKeys } from '../keys';

const PAGE = 1000;

/** Reads who follows whom, a page at a time. Each list is a sorted set whose scores are all equal. */
export class FollowLists {
  readonly #redis: Redis;
  readonly #keys: FeedKeys;

  constructor(redis: Redis, keys: FeedKeys) {
    this.#redis = redis;
    this.#keys = keys;
  }

  async count(user: string, part: 'followers' | 'following'): Promise<number> {
    const key = this.#keys.of(user, part);
    return (await this.#redis.send<number>(key, ['ZCARD', key])).reply;
  }

  followers(author: string, after: string | undefined): AsyncIterable<string[]> {
    return this.#pages(this.#keys.of(author, 'followers'), after);
  }

  async *following(user: string, after: string | undefined): AsyncGenerator<string[]> {
    const key = this.#keys.of(user, 'following');
    for await (const page of this.#pages(key, after && encodeAuthor(after)))
      yield page.map(decodeAuthor);
  }

  /** The two lists are in different slots, so each page of the shorter is looked up in the longer. */
  async *common(a: string, b: string, after: string | undefined): AsyncGenerator<string[]> {
    const [ofA, ofB] = await Promise.all([this.count(a, 'following'), this.count(b, 'following')]);
    const [shorter, longer] = ofA <= ofB ? [a, b] : [b, a];
    const key = this.#keys.of(longer, 'following');
    for await (const page of this.following(shorter, after)) {
      const lookUp = ['ZMSCORE', key, ...page.map(encodeAuthor)];
      const { reply } = await this.#redis.send<unknown[]>(key, lookUp);
      yield page.filter((_, n) => reply[n] !== null);
    }
  }

  async *#pages(key: string, after: string | undefined): AsyncGenerator<string[]> {
    for (let last = after; ; ) {
      const range = ['ZRANGE', key, last ? `(${last}` : '-', '+', 'BYLEX', 'LIMIT', '0', `${PAGE}`];
      const { reply } = await this.#redis.send<string[]>(key, range);
      if (reply.length > 0) yield reply;
      if (reply.length < PAGE) return;
      last = reply.at(-1);
    }
  }
}
