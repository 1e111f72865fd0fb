import {
  type BatchedScript,
  corruptData,
  eachCallLua,
  type Port,
  writeScript,
} from '@x/redis-core';
import { decodeAuthor, encodeAuthor, type FeedKeys } from '../keys';
import deliverLua from '../lua/reader/deliver.lua';
import inboxLua from '../lua/reader/inbox.lua';
import markReadLua from '../lua/reader/mark-read.lua';
import unfollowLua from '../lua/reader/unfollow.lua';
import unreadLua from '../lua/reader/unread.lua';
import positionLua from '../lua/scroll/position.lua';
import { type Position, parseScore, scoreText } from '../scroll/cursor';
import { parseSlice, type Query } from '../scroll/query';
import { PAGES_PER_COMMAND } from '../scroll/slices';
import { AGAIN, HEAVY, reading, write, writing } from './scripts';

/**
 * Add these posts to an inbox, remove them from it, or merge their author in from now on. A backfill
 * adds only those that are missing, since a fan-out's time is at least as recent.
 */
export interface Delivery {
  readonly task: 'add' | 'backfill' | 'remove' | 'merge';
  readonly posts: readonly Position[];
}

export interface Unread {
  readonly inInbox: number;
  readonly mark: Position;
  readonly merged: string[];
}

const DELIVER = writeScript([eachCallLua, deliverLua], AGAIN);
/** A command then holds the server for a millisecond or two. */
const READERS_PER_COMMAND = 200;

/** What is in a reader's slot: whom they follow, their inbox, their merged authors and their mark. */
export class Readers {
  readonly #port: Port;
  readonly #keys: FeedKeys;
  readonly #trimRank: string;
  readonly #unfollow: BatchedScript<0 | 1>;
  readonly #inbox: BatchedScript<[slice: string, merged: string[]]>;
  readonly #markRead: BatchedScript<0 | 1>;
  readonly #unread: BatchedScript<[count: number, score: string, member: string, merged: string[]]>;

  constructor(port: Port, keys: FeedKeys, maxLength: number) {
    this.#port = port;
    this.#keys = keys;
    this.#trimRank = String(-maxLength - 1);
    this.#unfollow = writing(port, [unfollowLua], HEAVY);
    this.#inbox = reading(port, [positionLua, inboxLua], PAGES_PER_COMMAND);
    this.#markRead = writing(port, [positionLua, markReadLua]);
    this.#unread = reading(port, [positionLua, unreadLua], HEAVY);
  }

  async follow(user: string, author: string): Promise<boolean> {
    const following = this.#keys.of(user, 'following');
    return (await write(this.#port, 'ZADD', following, '0', encodeAuthor(author))) === 1;
  }

  async unfollow(user: string, author: string): Promise<boolean> {
    const keys = this.#keys.all(user, 'following', 'inbox', 'merged');
    return (await this.#unfollow(keys, [encodeAuthor(author)])).reply === 1;
  }

  async isFollowing(user: string, author: string): Promise<boolean> {
    const key = this.#keys.of(user, 'following');
    return (await this.#port.send(key, ['ZSCORE', key, encodeAuthor(author)])).reply !== null;
  }

  /** Delivers to those of `users` who follow `author`. Gives how many, and errors for foreign keys. */
  async deliver(
    users: readonly string[],
    author: string,
    { task, posts }: Delivery,
  ): Promise<{ reached: number; errors: Error[] }> {
    const items = posts.flatMap(({ score, member }) => [scoreText(score), member]);
    const args = [task, encodeAuthor(author), this.#trimRank, ...items];
    const target = task === 'merge' ? 'merged' : 'inbox';
    const size = this.#port.isCluster ? 1 : READERS_PER_COMMAND;
    const commands = [];
    for (let at = 0; at < users.length; at += size) {
      const keys = users
        .slice(at, at + size)
        .flatMap((user) => this.#keys.all(user, 'following', target));
      commands.push(this.#port.run<[reached: number, ...foreign: string[]]>(DELIVER, keys, args));
    }
    const replies = (await Promise.all(commands)).map(({ reply }) => reply);
    return {
      reached: replies.reduce((sum, [reached]) => sum + reached, 0),
      errors: replies.flatMap(([, ...foreign]) => foreign.map((key) => corruptData(key))),
    };
  }

  async slice(user: string, query: Query): Promise<{ inbox: Position[]; merged: string[] }> {
    const { reply } = await this.#inbox(this.#keys.all(user, 'inbox', 'merged'), query.args);
    return { inbox: parseSlice(reply[0]), merged: reply[1].map(decodeAuthor) };
  }

  async markRead(user: string, { score, member }: Position): Promise<void> {
    await this.#markRead([this.#keys.of(user, 'read')], [scoreText(score), member]);
  }

  async unread(user: string): Promise<Unread> {
    const { reply } = await this.#unread(this.#keys.all(user, 'inbox', 'merged', 'read'), []);
    const [inInbox, score, member, merged] = reply;
    return {
      inInbox,
      mark: { score: parseScore(score), member },
      merged: merged.map(decodeAuthor),
    };
  }
}
