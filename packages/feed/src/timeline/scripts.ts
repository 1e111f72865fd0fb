import { clockLua, defineScripts, eachCallLua, type Redis, type Scripts } from '@x/redis-core';
import addFollower from '../lua/author/add-follower.lua';
import audience from '../lua/author/audience.lua';
import countAbove from '../lua/author/count-above.lua';
import hasPost from '../lua/author/has-post.lua';
import newest from '../lua/author/newest.lua';
import posts from '../lua/author/posts.lua';
import publish from '../lua/author/publish.lua';
import retract from '../lua/author/retract.lua';
import begin from '../lua/journal/begin.lua';
import claim from '../lua/journal/claim.lua';
import list from '../lua/journal/list.lua';
import closeGap from '../lua/reader/close-gap.lua';
import deliver from '../lua/reader/deliver.lua';
import gap from '../lua/reader/gap.lua';
import inbox from '../lua/reader/inbox.lua';
import markRead from '../lua/reader/mark-read.lua';
import unfollow from '../lua/reader/unfollow.lua';
import unread from '../lua/reader/unread.lua';
import position from '../lua/scroll/position.lua';
import setMember from '../lua/set-member.lua';
import stamp from '../lua/stamp.lua';
import writeAgain from '../lua/write-again.lua';
import { PAGES_PER_COMMAND } from '../scroll/scripts';

export type Audience =
  | [status: 'merged' | 'merging' | 'retracted', followers: string[]]
  | [status: 'published', followers: string[], time: string];

interface Replies {
  publish: [status: 'published', time: string] | [status: 'late'];
  retract: [status: 'retracted' | 'absent' | 'late'];
  addFollower: [status: 'backfill', membersAndScores: string[]] | [status: 'merge'];
  audience: Audience;
  hasPost: [status: 'published', time: string] | [status: 'retracted'];
  setMember: [status: 'changed' | 'unchanged'];
  closeGap: [status: 'ok'];
  newest: [status: 'ok', json: string];
  posts: [status: 'ok', slice: string, nowUs: number];
  countAbove: [status: 'ok', count: number];
  deliver: [status: 'ok', reached: number, foreignKeys: string[]];
  unfollow: [status: 'unfollowed' | 'absent'];
  inbox: [status: 'ok', slice: string, merged: string[], gap: number, nowUs: number];
  markRead: [status: 'ok'];
  unread: [
    status: 'ok',
    count: number,
    score: string,
    member: string,
    merged: string[],
    gap: number,
  ];
  beginJob: [status: 'ok', abandonedAt: number, abandoned: number];
  claimJobs: [status: 'ok', abandoned: string[], ahead: string[]];
  listJobs: [status: 'ok', cursor: string, jobs: [text: string, isAbandoned: 0 | 1][]];
}

export type FeedScripts = Scripts<Replies>;

const ifUnknown = 'It is safe to make the same call again.';
const OK = { ok: 'plain' } as const;
const DURABLE = { ok: 'durable' } as const;
const WRITES = [eachCallLua, clockLua, writeAgain];
/** For a script whose every call can go through a whole inbox, or a chunk of followers. */
const SMALL_BATCH = { maxCalls: 2 };

export const loadScripts = defineScripts<Replies>({
  publish: {
    lua: [...WRITES, stamp, publish],
    statuses: { published: 'durable', late: 'plain' },
    ifUnknown,
    batch: {},
  },
  retract: {
    lua: [...WRITES, retract],
    statuses: { retracted: 'durable', absent: 'durable', late: 'plain' },
    ifUnknown,
    batch: {},
  },
  addFollower: {
    lua: [...WRITES, addFollower],
    statuses: { backfill: 'durable', merge: 'durable' },
    ifUnknown,
    batch: SMALL_BATCH,
  },
  audience: {
    lua: [eachCallLua, audience],
    statuses: { merged: 'plain', merging: 'plain', retracted: 'plain', published: 'plain' },
    batch: SMALL_BATCH,
  },
  hasPost: {
    lua: [eachCallLua, hasPost],
    statuses: { published: 'plain', retracted: 'plain' },
    batch: {},
  },
  newest: { lua: [eachCallLua, newest], statuses: OK, batch: { maxCalls: 8 } },
  posts: {
    lua: [eachCallLua, clockLua, position, posts],
    statuses: OK,
    batch: { maxCalls: PAGES_PER_COMMAND, isStaggered: true },
  },
  countAbove: { lua: [eachCallLua, position, countAbove], statuses: OK, batch: {} },
  deliver: {
    lua: [...WRITES, stamp, gap, deliver],
    statuses: DURABLE,
    ifUnknown,
    spansSlots: true,
  },
  unfollow: {
    lua: [...WRITES, gap, unfollow],
    statuses: { unfollowed: 'durable', absent: 'durable' },
    ifUnknown,
    batch: SMALL_BATCH,
  },
  inbox: {
    lua: [eachCallLua, clockLua, position, gap, inbox],
    statuses: OK,
    batch: { maxCalls: PAGES_PER_COMMAND },
  },
  markRead: { lua: [eachCallLua, position, markRead], statuses: DURABLE, ifUnknown, batch: {} },
  unread: { lua: [eachCallLua, position, gap, unread], statuses: OK, batch: SMALL_BATCH },
  beginJob: { lua: [...WRITES, begin], statuses: DURABLE, ifUnknown, batch: {} },
  setMember: {
    lua: [...WRITES, setMember],
    statuses: { changed: 'durable', unchanged: 'durable' },
    ifUnknown,
    batch: {},
  },
  closeGap: { lua: [eachCallLua, closeGap], statuses: OK, ifUnknown, batch: {} },
  claimJobs: { lua: [clockLua, claim], statuses: OK, ifUnknown },
  listJobs: { lua: [clockLua, list], statuses: OK },
});

/** A command on one key, whose write a failover may lose: that only causes work to be done again. */
export async function write(
  redis: Redis,
  name: string,
  key: string,
  ...args: string[]
): Promise<number> {
  return (await redis.send<number>(key, [name, key, ...args], { ifUnknown })).reply;
}
