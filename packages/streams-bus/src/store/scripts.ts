import {
  type Connections,
  clockLua,
  defineScripts,
  eachCallLua,
  type Redis,
  type Scripts,
} from '@x/redis-core';
import cancel from '../lua/delays/cancel.lua';
import delay from '../lua/delays/delay.lua';
import fire from '../lua/delays/fire.lua';
import listDelayed from '../lua/delays/list-delayed.lua';
import listSchedules from '../lua/delays/list-schedules.lua';
import promote from '../lua/delays/promote.lua';
import schedule from '../lua/delays/schedule.lua';
import unschedule from '../lua/delays/unschedule.lua';
import deadLetter from '../lua/group/dead-letter.lua';
import deleteGroup from '../lua/group/delete-group.lua';
import fetch from '../lua/group/fetch.lua';
import getDeadLetter from '../lua/group/get-dead-letter.lua';
import groupInfo from '../lua/group/group-info.lua';
import join from '../lua/group/join.lua';
import leave from '../lua/group/leave.lua';
import listDeadLetters from '../lua/group/list-dead-letters.lua';
import listPending from '../lua/group/list-pending.lua';
import pause from '../lua/group/pause.lua';
import recover from '../lua/group/recover.lua';
import renew from '../lua/group/renew.lua';
import replayDeadLetters from '../lua/group/replay-dead-letters.lua';
import seek from '../lua/group/seek.lua';
import settle from '../lua/group/settle.lua';
import syncGroup from '../lua/group/sync-group.lua';
import takeDeadLetter from '../lua/group/take-dead-letter.lua';
import collect from '../lua/request/collect.lua';
import request from '../lua/request/request.lua';
import add from '../lua/shared/add.lua';
import addDeadLetter from '../lua/shared/add-dead-letter.lua';
import deadLetters from '../lua/shared/dead-letters.lua';
import dedupe from '../lua/shared/dedupe.lua';
import delayed from '../lua/shared/delayed.lua';
import entries from '../lua/shared/entries.lua';
import fetched from '../lua/shared/fetched.lua';
import group from '../lua/shared/group.lua';
import keyQueues from '../lua/shared/key-queues.lua';
import lag from '../lua/shared/lag.lua';
import lease from '../lua/shared/lease.lua';
import partition from '../lua/shared/partition.lua';
import replies from '../lua/shared/replies.lua';
import schedules from '../lua/shared/schedules.lua';
import takeDeadLetters from '../lua/shared/take-dead-letters.lua';
import publish from '../lua/topic/publish.lua';
import stats from '../lua/topic/stats.lua';
import trim from '../lua/topic/trim.lua';

/** How a bus reaches Redis. */
export interface Store {
  readonly redis: Redis;
  /** For the calls that a user awaits. */
  readonly scripts: Scripts<Replies>;
  /** For consumers and trimming, which go ahead of publishes on a congested link. */
  readonly backgroundScripts: Scripts<Replies>;
  /** For large replies, which would hold up every other call on a shared connection. */
  readonly bulkConnections: Connections;
}

/** The replies that mean a script did nothing. `expectOk` turns each into an error. */
export type Refusal =
  | FormatMismatch
  | NotJoined
  | [status: 'ORDER_MISMATCH', group: string, isOrdered: Flag]
  | [status: 'REFUSED', command: string, answer: string]
  | [status: 'LATE']
  | [status: 'GROUP_NOT_FOUND', group: string]
  | InUse;

type InUse = [status: 'GROUP_IN_USE', group: string, consumer: string];
type NotFound = [status: 'NOT_FOUND'];
type FormatMismatch = [status: 'FORMAT_MISMATCH', key: string, format: string, partitions: string];
type NotJoined = [status: 'NOT_JOINED', group: string];
type Ok<Fields extends unknown[] = []> = [status: 'OK', ...Fields] | FormatMismatch;
type Flag = 1 | null;
type Count = number | null;

/** How often consumers have died with an entry. `alone`: last in an attempt that was isolated. */
export type Crashes = 'once' | 'twice' | 'alone';
export type FetchedRow = [streamId: string, fields: string[], attempts: number, crashes?: Crashes];
export type PendingRow = [streamId: string, attempts: number];
type GroupRow = [name: string, lag: Count, pending: number, oldestPendingAgeMs: Count, read: Count];
type ConsumerRow = [name: string, pending: number, leaseEndsAt: number, hasStopped: Flag];
type PendingEntryRow = [
  streamId: string,
  fields: string[],
  owner: string | null,
  attempts: number,
  dueAt: string | null,
];
export type LetterRow = [
  streamId: string,
  id: string,
  attempts: string,
  error: string,
  fields: string[],
];
export type ScheduleRow = [name: string, timing: string | null, after: string | null];
/** Of a partition's schedules. `origin` is new once Redis has lost them all. An edit changes or removes one. */
export type History = [origin: string, declarations: number, edits: number];
/** The id of the message that was first, or the index of a key that holds something else. */
export type FirstIds = (string | number)[];
type RequestRow =
  | null
  | [status: 'REPEAT', firstId: string]
  | [status: 'NOT_A_REQUEST', firstId: string]
  | [status: 'CORRUPT_DATA', key: string]
  | Extract<Refusal, { 0: 'GROUP_NOT_FOUND' }>;
type Seek = Ok<[busyConsumer: string | null]> | NotFound;
type Fetch = [rows: FetchedRow[], deleted: string[], nextBytes: Count];

/** Each script's header says what its fields mean. Lua's `false` arrives as `null`. */
export interface Replies {
  publish: Ok<[firstIds: FirstIds, hasDelayed: Flag]> | [status: 'DELAYED_FIRST'];
  storeFormat: Ok<[firstIds: [], hasDelayed: Flag]>;
  trim: Ok<[hasMore: Flag]>;
  stats: Ok<[length: number, delayed: number, groups: GroupRow[]]>;
  delay: Ok<[firstIds: FirstIds, promoteInMs: Count]>;
  listDelayed: Ok<[rows: [id: string, dueAt: number][]]>;
  cancel: Ok | NotFound;
  promote: Ok<
    [promoteInMs: Count, now: number, due: ScheduleRow[], since: number, history: History]
  >;
  schedule: Ok<[promoteInMs: Count, now: number, history: History, wasMissing: Flag]>;
  unschedule: Ok | NotFound;
  fire: Ok;
  listSchedules: Ok<[cursor: string, names: string[]]>;
  request: Ok<[results: RequestRow[]]>;
  collect: [status: 'OK', reply: string] | [status: 'WAITING'] | NotFound;
  groupInfo: Ok<
    [
      exists: Flag,
      isPaused: Flag,
      consumers: ConsumerRow[],
      deadLetters: number,
      lastLetter: string,
    ]
  >;
  listPending: Ok<[rows: PendingEntryRow[]]> | NotFound;
  pause: Ok | NotFound;
  holdForSeek: Seek;
  seek: Seek;
  deleteGroup: Ok | InUse;
  deadLetter: Ok | NotFound;
  listDeadLetters: [status: 'OK', letters: LetterRow[]];
  getDeadLetter: Ok<[letter: LetterRow | null]> | NotFound;
  takeDeadLetter: Ok | NotFound;
  replayDeadLetters: Ok<[count: number]>;
  join: Ok<[start: string]> | Extract<Refusal, { 0: 'ORDER_MISMATCH' | 'REFUSED' }>;
  renew: [status: 'OK' | 'NOT_JOINED'];
  syncGroup:
    | Ok<
        [
          members: string[],
          owned: PendingRow[],
          dueInMs: Count,
          hasLarge: Flag,
          isPaused: Flag,
          promoteInMs: Count,
        ]
      >
    | NotJoined;
  settleAndFetch:
    | Ok<[...Fetch, refused: string[], dueInMs: Count, drainedAfter: string | null]>
    | NotJoined
    | [status: 'LATE'];
  recover: Ok<[...Fetch, hasMore: Flag]> | NotJoined;
  leave: Ok;
}

export const CARRIES_ON = 'The subscription carries on by itself.';

const ON_PARTITION: readonly string[] = [clockLua, entries, partition];
const ON_GROUP: readonly string[] = [...ON_PARTITION, group];
const OK = { OK: 'plain', FORMAT_MISMATCH: 'plain' } as const;
const OK_IF_JOINED = { ...OK, NOT_JOINED: 'plain' } as const;
const DURABLE = { ...OK, OK: 'durable' } as const;
const DURABLE_IF_FOUND = { ...DURABLE, NOT_FOUND: 'plain' } as const;
/** What is gone may have been removed by an earlier call that no replica confirmed. */
const DURABLE_EVEN_IF_GONE = { ...DURABLE, NOT_FOUND: 'durable' } as const;
const OK_IF_FOUND = { ...OK, NOT_FOUND: 'plain' } as const;
const PUBLISH: readonly string[] = [entries, partition, add, dedupe, delayed, publish];
const ON_DELAYED: readonly string[] = [...ON_PARTITION, add, delayed];
const ON_SCHEDULES: readonly string[] = [...ON_PARTITION, add, schedules];
const ON_LETTERS: readonly string[] = [...ON_GROUP, add, deadLetters, takeDeadLetters];
const SETTLING: readonly string[] = [...ON_GROUP, keyQueues, addDeadLetter, replies];
const CALL_AGAIN = 'Calling it again is safe.';
const CALL_AGAIN_FOR_FALSE = 'Call it again, which gives false if this call worked.';
const PROMOTED_LATER = 'What is due enters the stream later, once.';
export const PUBLISH_AGAIN = 'Publish again. With the same requestId, that adds nothing twice.';
export const REQUEST_AGAIN =
  'It may still be handled. Repeat it with the same requestId, which gets its result and adds nothing twice.';

export const loadScripts: ReturnType<typeof defineScripts<Replies>> = defineScripts<Replies>({
  publish: {
    lua: PUBLISH,
    statuses: { ...DURABLE, DELAYED_FIRST: 'plain' },
    ifUnknown: PUBLISH_AGAIN,
  },
  // No message is at stake yet, so to the caller a failure here means that nothing was written.
  storeFormat: { lua: PUBLISH, statuses: OK },
  trim: { lua: [...ON_PARTITION, trim], statuses: OK, ifUnknown: 'It will be trimmed later.' },
  stats: { lua: [...ON_PARTITION, lag, stats], statuses: OK },
  delay: { lua: [...ON_DELAYED, dedupe, delay], statuses: DURABLE, ifUnknown: PUBLISH_AGAIN },
  listDelayed: { lua: [...ON_DELAYED, listDelayed], statuses: OK },
  cancel: { lua: [...ON_DELAYED, cancel], statuses: DURABLE_IF_FOUND, ifUnknown: CALL_AGAIN },
  promote: { lua: [...ON_DELAYED, schedules, promote], statuses: OK, ifUnknown: PROMOTED_LATER },
  schedule: { lua: [...ON_SCHEDULES, schedule], statuses: DURABLE, ifUnknown: CALL_AGAIN },
  unschedule: {
    lua: [...ON_SCHEDULES, unschedule],
    statuses: DURABLE_EVEN_IF_GONE,
    ifUnknown: CALL_AGAIN_FOR_FALSE,
  },
  fire: { lua: [...ON_SCHEDULES, fire], statuses: OK, ifUnknown: PROMOTED_LATER },
  listSchedules: { lua: [...ON_SCHEDULES, listSchedules], statuses: OK },
  request: {
    lua: [...ON_GROUP, add, dedupe, delayed, replies, request],
    statuses: DURABLE,
    ifUnknown: REQUEST_AGAIN,
  },
  collect: {
    lua: [eachCallLua, replies, collect],
    statuses: { OK: 'durable', WAITING: 'plain', NOT_FOUND: 'plain' },
    ifUnknown: REQUEST_AGAIN,
    batch: {},
  },
  groupInfo: { lua: [...ON_GROUP, groupInfo], statuses: OK },
  listPending: { lua: [...ON_GROUP, listPending], statuses: OK_IF_FOUND },
  pause: { lua: [...ON_GROUP, pause], statuses: DURABLE_IF_FOUND, ifUnknown: CALL_AGAIN },
  // A hold ends by itself, so to the caller a failure here means that nothing was written.
  holdForSeek: { lua: [...ON_GROUP, seek], statuses: OK_IF_FOUND },
  seek: { lua: [...ON_GROUP, seek], statuses: DURABLE_IF_FOUND, ifUnknown: CALL_AGAIN },
  deleteGroup: {
    lua: [...ON_GROUP, deleteGroup],
    statuses: { ...DURABLE, GROUP_IN_USE: 'plain' },
    ifUnknown: 'Call it again, which is GROUP_NOT_FOUND if this call worked.',
  },
  deadLetter: {
    lua: [...SETTLING, deadLetter],
    statuses: DURABLE_IF_FOUND,
    ifUnknown: CALL_AGAIN_FOR_FALSE,
  },
  listDeadLetters: { lua: [entries, deadLetters, listDeadLetters], statuses: { OK: 'plain' } },
  getDeadLetter: { lua: [...ON_GROUP, deadLetters, getDeadLetter], statuses: OK_IF_FOUND },
  takeDeadLetter: {
    lua: [...ON_LETTERS, takeDeadLetter],
    statuses: DURABLE_EVEN_IF_GONE,
    ifUnknown: CALL_AGAIN_FOR_FALSE,
  },
  replayDeadLetters: {
    lua: [...ON_LETTERS, replayDeadLetters],
    statuses: DURABLE,
    ifUnknown: CALL_AGAIN,
  },
  join: {
    lua: [...ON_GROUP, lease, join],
    statuses: { ...OK, ORDER_MISMATCH: 'plain', REFUSED: 'plain' },
    ifUnknown: 'Joining again is safe.',
  },
  renew: {
    lua: [clockLua, lease, renew],
    statuses: { OK: 'plain', NOT_JOINED: 'plain' },
    ifUnknown: CARRIES_ON,
  },
  syncGroup: { lua: [...ON_GROUP, lag, syncGroup], statuses: OK_IF_JOINED, ifUnknown: CARRIES_ON },
  settleAndFetch: {
    lua: [...SETTLING, fetched, settle, fetch],
    statuses: { ...OK_IF_JOINED, LATE: 'plain' },
    ifUnknown: CARRIES_ON,
  },
  recover: {
    lua: [...ON_GROUP, keyQueues, fetched, recover],
    statuses: OK_IF_JOINED,
    ifUnknown: CARRIES_ON,
  },
  leave: {
    lua: [...ON_GROUP, keyQueues, leave],
    statuses: OK,
    ifUnknown: 'The other consumers recover what this one leaves.',
  },
});
