import { type Connections, clockLua, defineScripts, type Redis, type Scripts } from '@x/redis-core';
import fetch from '../lua/group/fetch.lua';
import groupInfo from '../lua/group/group-info.lua';
import join from '../lua/group/join.lua';
import leave from '../lua/group/leave.lua';
import listDeadLetters from '../lua/group/list-dead-letters.lua';
import recover from '../lua/group/recover.lua';
import renew from '../lua/group/renew.lua';
import settle from '../lua/group/settle.lua';
import syncGroup from '../lua/group/sync-group.lua';
import takeDeadLetter from '../lua/group/take-dead-letter.lua';
import entries from '../lua/shared/entries.lua';
import fetched from '../lua/shared/fetched.lua';
import group from '../lua/shared/group.lua';
import keyQueues from '../lua/shared/key-queues.lua';
import lease from '../lua/shared/lease.lua';
import partition from '../lua/shared/partition.lua';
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
  | [status: 'LATE'];

type FormatMismatch = [status: 'FORMAT_MISMATCH', key: string, format: string, partitions: string];
type NotJoined = [status: 'NOT_JOINED', group: string];
type Ok<Fields extends unknown[] = []> = [status: 'OK', ...Fields] | FormatMismatch;
type Flag = 1 | null;
type Count = number | null;

/** How often consumers have died with an entry. `alone`: last in an attempt that was isolated. */
export type Crashes = 'once' | 'twice' | 'alone';
export type FetchedRow = [streamId: string, fields: string[], attempts: number, crashes?: Crashes];
export type PendingRow = [streamId: string, attempts: number];
type GroupRow = [name: string, lag: Count, pending: number, oldestPendingAgeMs: Count];
type LetterRow = [streamId: string, id: string, attempts: string, error: string, fields: string[]];
type Fetch = [rows: FetchedRow[], deleted: string[], nextBytes: Count];

/** Each script's header says what its fields mean. Lua's `false` arrives as `null`. */
export interface Replies {
  publish: Ok<[firstIds: (string | number)[]]>;
  storeFormat: Ok<[firstIds: []]>;
  trim: Ok<[hasMore: Flag]>;
  stats: Ok<[length: number, groups: GroupRow[]]>;
  groupInfo: Ok<[consumers: string[], deadLetters: number, lastLetter: string]>;
  listDeadLetters: [status: 'OK', letters: LetterRow[]];
  replayDeadLetter: Ok | [status: 'NOT_FOUND'];
  removeDeadLetter: Ok | [status: 'NOT_FOUND'];
  join: Ok<[start: string]> | Extract<Refusal, { 0: 'ORDER_MISMATCH' | 'REFUSED' }>;
  renew: [status: 'OK' | 'NOT_JOINED'];
  syncGroup:
    | Ok<[members: string[], owned: PendingRow[], dueInMs: Count, hasLarge: Flag]>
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
const PUBLISH: readonly string[] = [entries, partition, publish];
const TAKE_DEAD_LETTER = {
  lua: [...ON_GROUP, takeDeadLetter],
  ifUnknown: 'Call it again, which gives false if this call worked.',
} as const;

export const loadScripts: ReturnType<typeof defineScripts<Replies>> = defineScripts<Replies>({
  publish: {
    lua: PUBLISH,
    statuses: { ...OK, OK: 'durable' },
    ifUnknown: 'Publish again. With the same requestId, that adds nothing twice.',
  },
  // No message is at stake yet, so to the caller a failure here means that nothing was written.
  storeFormat: { lua: PUBLISH, statuses: OK },
  trim: { lua: [...ON_PARTITION, trim], statuses: OK, ifUnknown: 'It will be trimmed later.' },
  stats: { lua: [...ON_PARTITION, stats], statuses: OK },
  groupInfo: { lua: [...ON_GROUP, groupInfo], statuses: OK },
  listDeadLetters: { lua: [entries, listDeadLetters], statuses: { OK: 'plain' } },
  replayDeadLetter: { ...TAKE_DEAD_LETTER, statuses: { ...OK, OK: 'durable', NOT_FOUND: 'plain' } },
  removeDeadLetter: { ...TAKE_DEAD_LETTER, statuses: { ...OK, NOT_FOUND: 'plain' } },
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
  syncGroup: { lua: [...ON_GROUP, syncGroup], statuses: OK_IF_JOINED, ifUnknown: CARRIES_ON },
  settleAndFetch: {
    lua: [...ON_GROUP, keyQueues, fetched, settle, fetch],
    statuses: { ...OK_IF_JOINED, LATE: 'plain' },
    ifUnknown: CARRIES_ON,
  },
  recover: {
    lua: [...ON_GROUP, keyQueues, fetched, recover],
    statuses: OK_IF_JOINED,
    ifUnknown: CARRIES_ON,
  },
  leave: {
    lua: [...ON_GROUP, leave],
    statuses: OK,
    ifUnknown: 'The other consumers recover what this one leaves.',
  },
});
