import {
  type Connections,
  clockLua,
  defineScripts,
  eachCallLua,
  type Redis,
  type Scripts,
} from '@x/redis-core';
import join from '../lua/consumer/join.lua';
import leave from '../lua/consumer/leave.lua';
import recover from '../lua/consumer/recover.lua';
import renew from '../lua/consumer/renew.lua';
import settle from '../lua/consumer/settle.lua';
import step from '../lua/consumer/step.lua';
import take from '../lua/consumer/take.lua';
import cancel from '../lua/delays/cancel.lua';
import delay from '../lua/delays/delay.lua';
import fire from '../lua/delays/fire.lua';
import listDelayed from '../lua/delays/list-delayed.lua';
import listSchedules from '../lua/delays/list-schedules.lua';
import promote from '../lua/delays/promote.lua';
import schedule from '../lua/delays/schedule.lua';
import unschedule from '../lua/delays/unschedule.lua';
import cancelMessage from '../lua/group/cancel.lua';
import countSkipped from '../lua/group/count-skipped.lua';
import deadLetter from '../lua/group/dead-letter.lua';
import deleteGroup from '../lua/group/delete-group.lua';
import find from '../lua/group/find.lua';
import getDeadLetter from '../lua/group/get-dead-letter.lua';
import groupInfo from '../lua/group/group-info.lua';
import listDeadLetters from '../lua/group/list-dead-letters.lua';
import listKeys from '../lua/group/list-keys.lua';
import pause from '../lua/group/pause.lua';
import replayDeadLetters from '../lua/group/replay-dead-letters.lua';
import seek from '../lua/group/seek.lua';
import groupStats from '../lua/group/stats.lua';
import takeDeadLetter from '../lua/group/take-dead-letter.lua';
import upgrade from '../lua/group/upgrade.lua';
import collect from '../lua/request/collect.lua';
import request from '../lua/request/request.lua';
import lanes from '../lua/scheduler/lanes.lua';
import pending from '../lua/scheduler/pending.lua';
import rates from '../lua/scheduler/rates.lua';
import add from '../lua/shared/add.lua';
import addDeadLetter from '../lua/shared/add-dead-letter.lua';
import consumers from '../lua/shared/consumers.lua';
import deadLetters from '../lua/shared/dead-letters.lua';
import dedupe from '../lua/shared/dedupe.lua';
import delayed from '../lua/shared/delayed.lua';
import entries from '../lua/shared/entries.lua';
import group from '../lua/shared/group.lua';
import idle from '../lua/shared/idle.lua';
import partition from '../lua/shared/partition.lua';
import replies from '../lua/shared/replies.lua';
import scan from '../lua/shared/scan.lua';
import schedules from '../lua/shared/schedules.lua';
import takeDeadLetters from '../lua/shared/take-dead-letters.lua';
import hotPublish from '../lua/topic/hot-publish.lua';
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
  | Format1
  | [status: 'GROUP_NOT_FOUND', group: string]
  | InUse;

type InUse = [status: 'GROUP_IN_USE', group: string, consumer: string];
/** The group has to be upgraded first. */
type Format1 = [status: 'FORMAT_1'];
type NotFound = [status: 'NOT_FOUND'];
type FormatMismatch = [status: 'FORMAT_MISMATCH', key: string, format: string, partitions: string];
type NotJoined = [status: 'NOT_JOINED', group: string];
type Ok<Fields extends unknown[] = []> = [status: 'OK', ...Fields] | FormatMismatch;
type Flag = 1 | null;
type Count = number | null;

/** `crashes` is how many consumers have died with it, and `diedAlone` if the last did in an isolated attempt. */
export type FetchedRow = [
  streamId: string,
  fields: string[],
  attempts?: number,
  crashes?: number,
  diedAlone?: 1,
];
type ConsumerRow = [name: string, pending: number, leaseEndsAt: number, hasHeard: Flag];
type KeyRow = [
  key: string,
  waiting: number,
  running: number,
  retrying: number,
  limitedUntil: Count,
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
type Seek = Ok<[busyConsumer: string | null]> | NotFound | Format1;

/** Each script's header says what its fields mean. Lua's `false` arrives as `null`. */
export interface Replies {
  publish: Ok<[firstIds: FirstIds, hasDelayed: Flag]> | [status: 'DELAYED_FIRST'];
  storeFormat: Ok<[firstIds: [], hasDelayed: Flag]>;
  trim: Ok<[hasMore: Flag]>;
  stats: Ok<[length: number, delayed: number, groups: string[], overdueMs: number]>;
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
  groupStats:
    | Ok<[goOnAfter: string | null, unread: number, counts: string, consumers: string[]]>
    | NotFound;
  find:
    | Ok<[next: string | null, rows: [place: string, fields: string[], facts: string][]]>
    | NotFound;
  countSkipped: Ok<[goOnAfter: string | null, count: number]> | NotFound;
  listKeys: Ok<[cursor: string, rows: KeyRow[]]> | NotFound;
  upgrade: Ok<[hasMore: Flag]>;
  cancelMessage: Ok | NotFound | Format1;
  pause: Ok | NotFound | Format1;
  holdForSeek: Seek;
  seek: Seek;
  deleteGroup: Ok | InUse;
  deadLetter: Ok | NotFound | Format1;
  listDeadLetters: [status: 'OK', letters: LetterRow[]];
  getDeadLetter: Ok<[letter: LetterRow | null]> | NotFound;
  takeDeadLetter: Ok | NotFound;
  replayDeadLetters: Ok<[count: number]>;
  join: Ok<[start: string]> | Extract<Refusal, { 0: 'ORDER_MISMATCH' | 'REFUSED' | 'FORMAT_1' }>;
  renew: [status: 'OK' | 'NOT_JOINED'];
  step: Ok<[view: string, rows: string | FetchedRow[]]> | NotJoined | Format1 | [status: 'LATE'];
  leave: Ok | Format1;
}

export const CARRIES_ON = 'The subscription carries on by itself.';

const ON_PARTITION: readonly string[] = [clockLua, entries, partition, idle];
const ON_GROUP: readonly string[] = [...ON_PARTITION, group, consumers];
const SCHEDULING: readonly string[] = [...ON_GROUP, rates, lanes, pending];
const OK = { OK: 'plain', FORMAT_MISMATCH: 'plain' } as const;
const UPGRADED = { FORMAT_1: 'plain' } as const;
const DURABLE = { ...OK, OK: 'durable' } as const;
const DURABLE_IF_FOUND = { ...DURABLE, NOT_FOUND: 'plain' } as const;
/** What is gone may have been removed by an earlier call that no replica confirmed. */
const DURABLE_EVEN_IF_GONE = { ...DURABLE, NOT_FOUND: 'durable' } as const;
const OK_IF_FOUND = { ...OK, NOT_FOUND: 'plain' } as const;
const PUBLISH: readonly string[] = [entries, partition, idle, add, dedupe, delayed, publish];
const ON_DELAYED: readonly string[] = [...ON_PARTITION, add, delayed];
const ON_SCHEDULES: readonly string[] = [...ON_PARTITION, add, schedules];
const ON_LETTERS: readonly string[] = [...ON_GROUP, add, deadLetters, takeDeadLetters];
const SETTLING: readonly string[] = [...SCHEDULING, addDeadLetter, replies];
const CALL_AGAIN = 'Calling it again is safe.';
const CALL_AGAIN_FOR_FALSE = 'Call it again, which gives false if this call worked.';
const PROMOTED_LATER = 'What is due enters the stream later, once.';
export const PUBLISH_AGAIN = 'Publish again. With the same requestId, that adds nothing twice.';
export const REQUEST_AGAIN =
  'It may still be handled. Repeat it with the same requestId, which gets its result and adds nothing twice.';

export const loadScripts: ReturnType<typeof defineScripts<Replies>> = defineScripts<Replies>({
  publish: {
    hot: hotPublish,
    lua: PUBLISH,
    bareNumber: 'OK',
    statuses: { ...DURABLE, DELAYED_FIRST: 'plain' },
    ifUnknown: PUBLISH_AGAIN,
  },
  // No message is at stake yet, so to the caller a failure here means that nothing was written.
  storeFormat: { lua: PUBLISH, statuses: OK },
  trim: {
    lua: [...ON_PARTITION, scan, trim],
    statuses: OK,
    ifUnknown: 'It will be trimmed later.',
  },
  stats: { lua: [...ON_PARTITION, stats], statuses: OK },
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
    lua: [...ON_DELAYED, dedupe, replies, request],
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
  // It keeps its count so far, but to the caller a failure here means that nothing was written.
  groupStats: { lua: [...ON_GROUP, scan, groupStats], statuses: OK_IF_FOUND },
  find: { lua: [...ON_GROUP, add, delayed, scan, find], statuses: OK_IF_FOUND },
  countSkipped: { lua: [...ON_GROUP, scan, countSkipped], statuses: OK_IF_FOUND },
  listKeys: { lua: [...ON_GROUP, rates, lanes, listKeys], statuses: OK_IF_FOUND },
  upgrade: { lua: [...SCHEDULING, upgrade], statuses: OK, ifUnknown: CALL_AGAIN },
  cancelMessage: {
    lua: [...SCHEDULING, replies, add, delayed, cancelMessage],
    statuses: { ...DURABLE_IF_FOUND, ...UPGRADED },
    ifUnknown: CALL_AGAIN,
  },
  pause: {
    lua: [...ON_GROUP, pause],
    statuses: { ...DURABLE_IF_FOUND, ...UPGRADED },
    ifUnknown: CALL_AGAIN,
  },
  // A hold ends by itself, so to the caller a failure here means that nothing was written.
  holdForSeek: { lua: [...ON_GROUP, seek], statuses: { ...OK_IF_FOUND, ...UPGRADED } },
  seek: {
    lua: [...ON_GROUP, seek],
    statuses: { ...DURABLE_IF_FOUND, ...UPGRADED },
    ifUnknown: CALL_AGAIN,
  },
  deleteGroup: {
    lua: [...ON_GROUP, deleteGroup],
    statuses: { ...DURABLE, GROUP_IN_USE: 'plain' },
    ifUnknown: 'Call it again, which is GROUP_NOT_FOUND if this call worked.',
  },
  deadLetter: {
    lua: [...SETTLING, deadLetter],
    statuses: { ...DURABLE_IF_FOUND, ...UPGRADED },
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
    lua: [...ON_GROUP, join],
    statuses: { ...OK, ...UPGRADED, ORDER_MISMATCH: 'plain', REFUSED: 'plain' },
    ifUnknown: 'Joining again is safe.',
  },
  renew: {
    lua: [clockLua, renew],
    statuses: { OK: 'plain', NOT_JOINED: 'plain' },
    ifUnknown: CARRIES_ON,
  },
  step: {
    lua: [...SETTLING, settle, recover, take, step],
    statuses: { ...OK, ...UPGRADED, NOT_JOINED: 'plain', LATE: 'plain' },
    ifUnknown: CARRIES_ON,
  },
  leave: {
    lua: [...SCHEDULING, leave],
    statuses: { ...OK, ...UPGRADED },
    ifUnknown: 'The other consumers recover what this one leaves.',
  },
});
