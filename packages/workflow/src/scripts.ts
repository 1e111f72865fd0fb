import { clockLua, defineScripts, eachCallLua } from '@x/redis-core';
import claim from './lua/claim.lua';
import commit from './lua/commit.lua';
import header from './lua/header.lua';
import page from './lua/page.lua';
import post from './lua/post.lua';
import read from './lua/read.lua';
import register from './lua/register.lua';
import remove from './lua/remove.lua';
import renew from './lua/renew.lua';
import run from './lua/run.lua';
import start from './lua/start.lua';
import stats from './lua/stats.lua';
import take from './lua/take.lua';

export type WithHistory<Status> = [status: Status, now: number, length: number, ...string[]];
type Found<Status> = [status: 'missing'] | [status: Status, header: string, ...elements: string[]];

export interface Replies {
  register: [status: 'registered'];
  start: [status: 'started' | 'duplicate'] | WithHistory<'taken'>;
  claim: [status: 'claimed', nextInMs: number, ...ids: string[]];
  take: [status: 'refused'] | WithHistory<'taken'>;
  renew: [status: 'lost'] | [status: 'renewed', length: number];
  commit: [status: 'lost' | 'left'] | WithHistory<'kept'>;
  post:
    | [status: 'posted' | 'duplicate' | 'missing' | 'refused']
    | [status: 'full', of: 'signals' | 'bytes', size: number]
    | [status: 'version', version: number];
  remove: [status: 'removed' | 'missing'];
  read: Found<'found'>;
  confirm: Found<'found' | 'confirmed'>;
  page: [status: 'page', members: string[]];
  stats: [
    status: 'stats',
    counts: number[],
    workers: string[],
    versions: [runs: number, due: number, overdueMs: number][],
    retrying: number,
    longestRetrying: string,
  ];
}

const onRun = (lua: string): { lua: string[]; batch: object } => ({
  lua: [clockLua, eachCallLua, header, run, lua],
  // Runs that share one batch move in step, so Redis and this process would take turns at being idle.
  batch: { maxCalls: 16, isStaggered: true },
});
const reading = { lua: [eachCallLua, header, read], batch: {} };
const TAKEN_OVER = 'The run is taken over after its lease at the latest.';

export const loadScripts: ReturnType<typeof defineScripts<Replies>> = defineScripts<Replies>({
  register: { lua: [register], statuses: { registered: 'durable' }, ifUnknown: 'Call again.' },
  start: {
    ...onRun(start),
    statuses: { started: 'durable', duplicate: 'durable', taken: 'durable' },
    ifUnknown: 'Start it again with the same id.',
  },
  claim: {
    lua: [clockLua, claim],
    statuses: { claimed: 'plain' },
    ifUnknown: 'It is tried again.',
  },
  take: { ...onRun(take), statuses: { taken: 'durable', refused: 'plain' }, ifUnknown: TAKEN_OVER },
  renew: {
    ...onRun(renew),
    statuses: { renewed: 'durable', lost: 'plain' },
    ifUnknown: TAKEN_OVER,
    isUrgent: true,
  },
  commit: {
    ...onRun(commit),
    statuses: { kept: 'durable', left: 'durable', lost: 'plain' },
    ifUnknown: 'It is tried again while the lease lasts.',
  },
  post: {
    ...onRun(post),
    statuses: {
      posted: 'durable',
      duplicate: 'durable',
      missing: 'plain',
      refused: 'durable',
      full: 'plain',
      version: 'plain',
    },
    ifUnknown: 'Call again, and for a signal with the same requestId.',
  },
  remove: {
    ...onRun(remove),
    statuses: { removed: 'durable', missing: 'plain' },
    ifUnknown: 'Call again.',
  },
  read: { ...reading, statuses: { found: 'plain', missing: 'plain' } },
  confirm: {
    ...reading,
    statuses: { found: 'plain', confirmed: 'durable', missing: 'plain' },
    ifUnknown: 'Call again.',
  },
  page: { lua: [clockLua, page], statuses: { page: 'plain' } },
  stats: { lua: [clockLua, stats], statuses: { stats: 'plain' } },
});
