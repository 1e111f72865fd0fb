import { backfill, deliverTo, type Inboxes } from './backfill';

/**
 * Makes the author's side of a follow agree with the reader's, which is the truth and is written
 * first. They are in different slots, so it looks again afterwards: a follow and an unfollow may race.
 */
export async function settleFollow(
  inboxes: Inboxes,
  user: string,
  author: string,
  isFollowing: boolean,
): Promise<void> {
  const { authors, readers, maxLength } = inboxes;

  async function attach(): Promise<boolean> {
    const posts = await authors.addFollower(author, user, maxLength);
    return posts === 'merge'
      ? deliverTo(readers, user, author, { task: 'merge', posts: [] })
      : backfill(inboxes, user, author, posts);
  }

  async function detach(): Promise<boolean> {
    await authors.removeFollower(author, user);
    return !(await readers.isFollowing(user, author));
  }

  for (let wanted = isFollowing; !(await (wanted ? attach() : detach())); ) wanted = !wanted;
}
