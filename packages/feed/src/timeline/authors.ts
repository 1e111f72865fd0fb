import { type BatchedScript, clockLua, type Port } from '@x/redis-core';
import type { FeedKeys } from '../keys';
import audienceLua from '../lua/author/audience.lua';
import countAboveLua from '../lua/author/count-above.lua';
import enrolLua from '../lua/author/enrol.lua';
import hasPostLua from '../lua/author/has-post.lua';
import publishLua from '../lua/author/publish.lua';
import retractLua from '../lua/author/retract.lua';
import positionLua from '../lua/scroll/position.lua';
import { type Position, parseScore, scoreText } from '../scroll/cursor';
import { pairsOf, parseSlice, type Query } from '../scroll/query';
import { slicesOn } from '../scroll/slices';
import { HEAVY, reading, write, writing } from './scripts';

/** `merged`, `merging`, `retracted`, or the post's time. */
type Audience = [state: string, followers: string[]];

/** What is in an author's slot: posts, followers, and whether they are merged in at read time. */
export class Authors {
  readonly #port: Port;
  readonly #keys: FeedKeys;
  readonly #publish: BatchedScript<string>;
  readonly #retract: BatchedScript<0 | 1 | 'late'>;
  readonly #enrol: BatchedScript<string[] | 'merge'>;
  readonly #audience: BatchedScript<Audience>;
  readonly #hasPost: BatchedScript<0 | 1>;
  readonly #countAbove: BatchedScript<number>;
  readonly #slice: BatchedScript<string>;

  constructor(port: Port, keys: FeedKeys) {
    this.#port = port;
    this.#keys = keys;
    this.#publish = writing(port, [clockLua, publishLua]);
    this.#retract = writing(port, [clockLua, retractLua]);
    this.#enrol = writing(port, [enrolLua], HEAVY);
    this.#audience = reading(port, [audienceLua], HEAVY);
    this.#hasPost = reading(port, [hasPostLua]);
    this.#countAbove = reading(port, [positionLua, countAboveLua]);
    this.#slice = slicesOn(port);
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
    const { reply } = await this.#publish(this.#keysOf(author), args);
    return reply === 'late' ? reply : parseScore(reply);
  }

  async retract(author: string, item: string, deadline: number): Promise<boolean | 'late'> {
    const { reply } = await this.#retract(
      [this.#keys.of(author, 'posts')],
      [item, String(deadline)],
    );
    return reply === 'late' ? reply : reply === 1;
  }

  async latestPosts(author: string, count: number): Promise<Position[]> {
    const key = this.#keys.of(author, 'posts');
    return parseSlice((await this.#slice([key], ['down', String(count), '', ''])).reply);
  }

  /** Gives the posts to backfill, or that the reader is to merge the author in. */
  async enrol(author: string, user: string, maxLength: number): Promise<Position[] | 'merge'> {
    const { reply } = await this.#enrol(this.#keysOf(author), [user, String(maxLength)]);
    return reply === 'merge' ? reply : pairsOf(reply);
  }

  async dismiss(author: string, user: string): Promise<void> {
    await write(this.#port, 'ZREM', this.#keys.of(author, 'followers'), user);
  }

  async audience(
    author: string,
    item: string,
    after: string | undefined,
    count: number,
  ): Promise<Audience> {
    const args = [item, after === undefined ? '-' : `(${after}`, String(count)];
    return (await this.#audience(this.#keysOf(author), args)).reply;
  }

  /** Every follower merges the author in by now, so fan-outs can stop. */
  async finishMerging(author: string): Promise<void> {
    await write(this.#port, 'SET', this.#keys.of(author, 'mode'), 'merged');
  }

  async hasPost(author: string, item: string): Promise<boolean> {
    return (await this.#hasPost([this.#keys.of(author, 'posts')], [item])).reply === 1;
  }

  async slice(author: string, query: Query): Promise<Position[]> {
    return parseSlice((await this.#slice([this.#keys.of(author, 'posts')], query.args)).reply);
  }

  async countAbove(author: string, { score, member }: Position): Promise<number> {
    return (await this.#countAbove([this.#keys.of(author, 'posts')], [scoreText(score), member]))
      .reply;
  }

  #keysOf(author: string): string[] {
    return this.#keys.all(author, 'posts', 'followers', 'mode');
  }
}
