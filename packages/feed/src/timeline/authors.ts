import type { Redis } from '@x/redis-core';
import type { FeedKeys } from '../keys';
import { type Position, parseScore, scoreText } from '../scroll/cursor';
import { pairsOf, parseSlice, type Query } from '../scroll/query';
import { type Audience, type FeedScripts, write } from './scripts';

export interface Slice {
  readonly posts: Position[];
  /** By its server's clock. A post that comes there afterwards has a later score. */
  readonly readAt: number;
}

/** What is in an author's slot: posts, followers, and whether they are merged in at read time. */
export class Authors {
  readonly #redis: Redis;
  readonly #keys: FeedKeys;
  readonly #scripts: FeedScripts;

  constructor(redis: Redis, scripts: FeedScripts, keys: FeedKeys) {
    this.#redis = redis;
    this.#keys = keys;
    this.#scripts = scripts;
  }

  /** Gives the post's score, or `late` with nothing stored if the server's clock is past `deadline`. */
  async publish(
    author: string,
    item: string,
    {
      time,
      fanOutLimit,
      deadline,
    }: { time: number | undefined; fanOutLimit: number; deadline: number },
  ): Promise<number | 'late'> {
    const args = [item, String(time ?? ''), scoreText(fanOutLimit), String(deadline)];
    const { reply } = await this.#scripts.publish(this.#keysOf(author), args);
    return reply[0] === 'late' ? 'late' : parseScore(reply[1]);
  }

  async retract(author: string, item: string, deadline: number): Promise<boolean | 'late'> {
    const { reply } = await this.#scripts.retract(
      [this.#keys.of(author, 'posts')],
      [item, String(deadline)],
    );
    return reply[0] === 'late' ? 'late' : reply[0] === 'retracted';
  }

  /** Newest first, and none from before the time `oldest`. */
  async latestPosts(author: string, count: number, oldest: number): Promise<Position[]> {
    const args = [String(count), scoreText(oldest)];
    const { reply } = await this.#scripts.newest([this.#keys.of(author, 'posts')], args);
    return parseSlice(reply[1]);
  }

  /** Gives the posts to backfill, or that the reader is to merge the author in. */
  async addFollower(
    author: string,
    user: string,
    maxLength: number,
  ): Promise<Position[] | 'merge'> {
    const { reply } = await this.#scripts.addFollower(this.#keysOf(author), [
      user,
      String(maxLength),
    ]);
    return reply[0] === 'merge' ? 'merge' : pairsOf(reply[1]);
  }

  async removeFollower(author: string, user: string): Promise<void> {
    await this.#scripts.setMember([this.#keys.of(author, 'followers')], [user, '0']);
  }

  async audience(
    author: string,
    item: string,
    after: string | undefined,
    count: number,
  ): Promise<Audience> {
    const args = [item, after === undefined ? '-' : `(${after}`, String(count)];
    return (await this.#scripts.audience(this.#keysOf(author), args)).reply;
  }

  /** Every follower merges the author in by now, so fan-outs can stop. */
  async finishMerging(author: string): Promise<void> {
    await write(this.#redis, 'SET', this.#keys.of(author, 'mode'), 'merged');
  }

  /** The post's score, or nothing if there is no such post. */
  async timeOf(author: string, item: string): Promise<number | undefined> {
    const { reply } = await this.#scripts.hasPost([this.#keys.of(author, 'posts')], [item]);
    return reply[0] === 'published' ? parseScore(reply[1]) : undefined;
  }

  async slice(author: string, query: Pick<Query, 'args'>): Promise<Slice> {
    const { reply } = await this.#scripts.posts([this.#keys.of(author, 'posts')], query.args);
    return { posts: parseSlice(reply[1]), readAt: reply[2] / 1000 };
  }

  async countAbove(author: string, { score, member }: Position): Promise<number> {
    return (
      await this.#scripts.countAbove([this.#keys.of(author, 'posts')], [scoreText(score), member])
    ).reply[1];
  }

  #keysOf(author: string): string[] {
    return this.#keys.all(author, 'posts', 'followers', 'mode');
  }
}
