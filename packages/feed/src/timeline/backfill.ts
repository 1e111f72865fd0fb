import type { Position } from '../scroll/cursor';
import type { Authors } from './authors';
import type { Delivery, Readers } from './readers';

/** What it takes to bring an author's earlier posts to a reader. */
export interface Inboxes {
  readonly authors: Authors;
  readonly readers: Readers;
  readonly maxLength: number;
}

/** False if the user no longer follows the author. */
export async function deliverTo(
  readers: Readers,
  user: string,
  author: string,
  delivery: Delivery,
): Promise<boolean> {
  const { reached, errors } = await readers.deliver([user], author, delivery);
  if (errors[0]) throw errors[0];
  return reached === 1;
}

/**
 * Adds posts that were read a moment ago, none from before the time `oldest`. False if the user no
 * longer follows their author.
 */
export async function backfill(
  { authors, readers, maxLength }: Inboxes,
  user: string,
  author: string,
  read: Position[],
  oldest: number = -Infinity,
): Promise<boolean> {
  const deliver = (task: Delivery['task'], posts: Position[]): Promise<boolean> =>
    deliverTo(readers, user, author, { task, posts });

  if (!(await deliver('backfill', read))) return false;
  // A post may have been retracted, or published again with another time, since it was read.
  let delivered = read;
  let removed: Position[] = [];
  while (delivered.length + removed.length > 0) {
    const posts = await authors.latestPosts(author, maxLength, oldest);
    const times = new Map(posts.map(({ member, score }) => [member, score]));
    const isCurrent = delivered.every(({ member, score }) => times.get(member) === score);
    if (isCurrent && !removed.some(({ member }) => times.has(member))) break;
    removed = delivered.filter(({ member }) => !times.has(member));
    delivered = posts;
    if (!(await deliver('remove', removed)) || !(await deliver('add', posts))) return false;
  }
  return true;
}
