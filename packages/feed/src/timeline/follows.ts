import type { Redis } from '@x/redis-core';
import type { Position } from '../scroll/cursor';
import type { Authors } from './authors';
import type { Delivery, Readers } from './readers';

const PAGE = 1000;

/**
 * Makes the author's side of a follow agree with the reader's, which is the truth and is written
 * first. They are in different slots, so it looks again afterwards: a follow and an unfollow may race.
 */
export async function settleFollow(
  { authors, readers, maxLength }: { authors: Authors; readers: Readers; maxLength: number },
  user: string,
  author: string,
  isFollowing: boolean,
): Promise<void> {
  /** False if the user no longer follows the author. */
  async function deliver(task: Delivery['task'], posts: Position[]): Promise<boolean> {
    const { reached, errors } = await readers.deliver([user], author, { task, posts });
    if (errors[0]) throw errors[0];
    return reached === 1;
  }

  async function attach(): Promise<boolean> {
    const backfill = await authors.addFollower(author, user, maxLength);
    if (backfill === 'merge') return deliver('merge', []);
    if (!(await deliver('backfill', backfill))) return false;
    // A post may have been retracted, or published again with another time, since it was read.
    let delivered = backfill;
    let removed: Position[] = [];
    while (delivered.length + removed.length > 0) {
      const posts = await authors.latestPosts(author, maxLength);
      const times = new Map(posts.map(({ member, score }) => [member, score]));
      const isCurrent = delivered.every(({ member, score }) => times.get(member) === score);
      if (isCurrent && !removed.some(({ member }) => times.has(member))) break;
      removed = delivered.filter(({ member }) => !times.has(member));
      delivered = posts;
      if (!(await deliver('remove', removed)) || !(await deliver('add', posts))) return false;
    }
    return true;
  }

  async function detach(): Promise<boolean> {
    await authors.removeFollower(author, user);
    return !(await readers.isFollowing(user, author));
  }

  for (let wanted = isFollowing; !(await (wanted ? attach() : detach())); ) wanted = !wanted;
}

/** The members of a sorted set whose scores are all equal, a page at a time. */
export async function* membersOf(redis: Redis, key: string): AsyncGenerator<string[]> {
  for (let start = '-'; ; ) {
    const range = ['ZRANGE', key, start, '+', 'BYLEX', 'LIMIT', '0', String(PAGE)];
    const { reply } = await redis.send<string[]>(key, range);
    yield reply;
    if (reply.length < PAGE) return;
    start = `(${reply.at(-1)}`;
  }
}
