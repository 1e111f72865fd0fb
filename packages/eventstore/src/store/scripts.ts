import {
  clockLua,
  defineScripts,
  eachCallLua,
  type Redis,
  type ScriptCall,
  type Scripts,
} from '@x/redis-core';
import type { Archived } from '../archive/archived';
import type { StoreKeys } from '../keys';
import adoptLayout from '../lua/adopt-layout.lua';
import append from '../lua/append.lua';
import beginArchive from '../lua/archive/begin.lua';
import removeArchived from '../lua/archive/remove.lua';
import sweep from '../lua/archive/sweep.lua';
import unswept from '../lua/archive/unswept.lua';
import deleteSnapshot from '../lua/delete-snapshot.lua';
import erase from '../lua/erase.lua';
import erasure from '../lua/erasure.lua';
import fetch from '../lua/fetch.lua';
import head from '../lua/head.lua';
import hotAppend from '../lua/hot-append.lua';
import inspect from '../lua/inspect.lua';
import layout from '../lua/layout.lua';
import log from '../lua/log.lua';
import note from '../lua/note.lua';
import partition from '../lua/partition.lua';
import read from '../lua/read.lua';
import checkpoint from '../lua/subscription/checkpoint.lua';
import claim from '../lua/subscription/claim.lua';
import commitOffset from '../lua/subscription/commit-offset.lua';
import deleteCheckpoint from '../lua/subscription/delete.lua';
import endRewind from '../lua/subscription/end-rewind.lua';
import followSink from '../lua/subscription/follow-sink.lua';
import heartbeat from '../lua/subscription/heartbeat.lua';
import lease from '../lua/subscription/lease.lua';
import open from '../lua/subscription/open.lua';
import pause from '../lua/subscription/pause.lua';
import progress from '../lua/subscription/progress.lua';
import recordFailure from '../lua/subscription/record-failure.lua';
import release from '../lua/subscription/release.lua';
import reset from '../lua/subscription/reset.lua';
import rewind from '../lua/subscription/rewind.lua';
import skip from '../lua/subscription/skip.lua';
import status from '../lua/subscription/status.lua';
import importRecords from '../lua/transfer/import.lua';
import inspectPage from '../lua/transfer/inspect-page.lua';
import requests from '../lua/transfer/requests.lua';

type Mismatch = [status: 'FORMAT_MISMATCH', stored: string];
export type Refusal = Mismatch | [status: 'ERASED'];
export type DuplicateReply = [
  status: 'DUPLICATE',
  from: string,
  to: string,
  head: number,
  mark: string,
];
/** See `askArchive` in partition.lua. */
export type ArchivedReply = [
  status: 'ARCHIVED',
  version: number,
  base: number,
  layout: string,
  head: number,
  mark: string,
  from?: string,
  to?: string,
];
/** See `hasEntry` in log.lua. */
export type AskArchive = [status: 'ASK_ARCHIVE'];
/** See checkpoint.lua. */
export type SinkState = '' | 'kept' | 'new' | `skipped ${number}` | 'moved';
export type Delay =
  'absent' | 'resetting' | 'uncleared' | 'rewound' | 'paused' | 'unowned' | 'failing' | 'behind';
type Version = [status: 'VERSION', version: number];

/** Each script's header says what its fields mean. */
export interface Replies {
  adoptLayout: [status: 'OK', stored: string];
  append:
    | [status: 'APPENDED', version: number, recordedAt: string, offset: number, mark?: string]
    | [status: 'ADDED', recordedAtAndOffset: string]
    | [status: 'REMEMBERED', head: number, mark: string]
    | [status: 'CONFLICT', version: number]
    | DuplicateReply
    | ArchivedReply
    | Refusal;
  erase: [status: 'OK', versionBefore: number] | [status: 'CHANGED'] | ArchivedReply | Mismatch;
  beginArchive: [status: 'OK', nowMs: number, head: number] | Mismatch;
  removeArchived: [status: 'OK', archivedBefore: number] | [status: 'LOST'];
  unswept: [status: 'OK', layout: string, aggregates: string[]];
  sweep: [status: 'OK'];
  note: [status: 'OK'];
  deleteSnapshot: [status: 'OK'];
  version: Version | ArchivedReply | Refusal;
  findRequest: Version | DuplicateReply | ArchivedReply | Refusal;
  read: [status: 'PAGE' | 'END', records: string[]];
  fetch: [status: 'OK', lists: (string[] | 0)[]];
  head: [status: 'OK', offset: number, mark: string];
  inspectPage: [status: 'OK', fields: (number | string)[]] | [status: 'LOST'] | AskArchive;
  requests: [status: 'OK', hashes: string[], cursor: string];
  importRecords:
    | [status: 'OK', added: number]
    | [
        status: 'DIVERGED' | 'GAP' | 'ARCHIVED',
        aggregateId: string,
        version: number,
        stored: number,
      ]
    | Mismatch;
  open: [status: 'OK'];
  claim:
    | [
        status: 'CLAIMED',
        offset: number,
        mark: string,
        nowMs: number,
        lostOffset: number,
        sink: SinkState,
        suspectsUpTo: number,
        deaths: number,
      ]
    | [status: 'BUSY', waitMs: number]
    | [status: 'NOTED']
    | AskArchive
    | [status: 'REWOUND', offset: number, lostOffset: number];
  endRewind: [status: 'OK'];
  commitOffset: [status: 'OK' | 'PAUSED' | 'LOST' | 'SKIPPED'] | AskArchive;
  followSink: [status: 'OK' | 'LOST'];
  recordFailure: [status: 'OK'];
  status: [status: 'OK', nowMs: number, head: number, ...fields: string[]];
  progress:
    | [status: 'OK', handled: number, why: Delay, lost: number[], head: number, mark: string]
    | [status: 'ANCHOR_LOST'];
  pause: [status: 'OK'];
  skip: [status: 'OK'] | [status: 'REFUSED', offset: number];
  deleteCheckpoint: [status: 'IN_USE' | 'FREE' | 'DELETED' | 'ABSENT'];
  release: [status: 'OK' | 'NOTED'] | AskArchive;
  reset: [status: 'OK', ownerLeftMs: number];
  heartbeat: [status: 'OK', members: string[]];
}

/** How one store reaches Redis. */
export interface Store {
  readonly redis: Redis;
  readonly scripts: Scripts<Replies>;
  readonly keys: StoreKeys;
  readonly archived: Archived;
}

/** A call starts with five keys and four arguments of its partition, which a batch sends only once. */
function pack(calls: readonly ScriptCall[]): ScriptCall {
  const first = calls[0] as ScriptCall;
  const [keys, args] = [first.keys.slice(0, 5), first.args.slice(0, 4)];
  for (const call of calls) {
    for (let n = 5; n < call.keys.length; n++) keys.push(call.keys[n] as string);
    args.push(String(call.args.length - 4));
    for (let n = 4; n < call.args.length; n++) args.push(call.args[n] as string);
  }
  return { keys, args };
}

// With 32 calls in a command, we work on one command's replies while Redis runs the next.
const BY_PARTITION = {
  maxCalls: 32,
  isStaggered: true,
  groupOf: ({ keys }: ScriptCall) => keys[0],
  pack,
};
const REFUSALS = { FORMAT_MISMATCH: 'plain', ERASED: 'plain', ARCHIVED: 'plain' } as const;
const ifUnknown = 'It is safe to make the same call again.';

const onAggregate = (...lua: string[]) => ({
  lua: [eachCallLua, clockLua, log, layout, partition, ...lua],
  batch: BY_PARTITION,
});
const readsCheckpoint = (...lua: string[]) => ({
  lua: [eachCallLua, clockLua, log, lease, checkpoint, ...lua],
  batch: {},
});
const onCheckpoint = (...lua: string[]) => ({ ...readsCheckpoint(...lua), ifUnknown });

export const loadScripts: ReturnType<typeof defineScripts<Replies>> = defineScripts<Replies>({
  adoptLayout: {
    lua: [adoptLayout],
    statuses: { OK: 'plain' },
    ifUnknown: 'No event was written. Make the same call again.',
  },
  append: {
    ...onAggregate(append),
    hot: hotAppend,
    bareNumber: 'ADDED',
    statuses: {
      ADDED: 'durable',
      APPENDED: 'durable',
      REMEMBERED: 'durable',
      DUPLICATE: 'durable',
      CONFLICT: 'plain',
      ...REFUSALS,
    },
    ifUnknown: 'Repeat the call with the same requestId. Without one, read the aggregate first.',
  },
  erase: {
    ...onAggregate(erasure, erase),
    statuses: { OK: 'durable', CHANGED: 'plain', ARCHIVED: 'plain', FORMAT_MISMATCH: 'plain' },
    ifUnknown: 'It is safe to erase it again.',
  },
  beginArchive: {
    lua: [eachCallLua, clockLua, log, layout, beginArchive],
    batch: {},
    statuses: { OK: 'durable', FORMAT_MISMATCH: 'plain' },
    ifUnknown,
  },
  removeArchived: {
    lua: [clockLua, log, layout, removeArchived],
    statuses: { OK: 'durable', LOST: 'plain' },
    ifUnknown,
  },
  unswept: { lua: [unswept], statuses: { OK: 'plain' } },
  sweep: { lua: [sweep], statuses: { OK: 'plain' }, ifUnknown },
  note: { lua: [eachCallLua, note], batch: {}, statuses: { OK: 'durable' }, ifUnknown },
  deleteSnapshot: {
    lua: [eachCallLua, deleteSnapshot],
    batch: {},
    statuses: { OK: 'durable' },
    ifUnknown,
  },
  version: { ...onAggregate(inspect), statuses: { VERSION: 'plain', ...REFUSALS } },
  findRequest: {
    ...onAggregate(inspect),
    statuses: { VERSION: 'plain', DUPLICATE: 'durable', ...REFUSALS },
  },
  read: { lua: [clockLua, read], statuses: { PAGE: 'plain', END: 'plain' } },
  fetch: { lua: [fetch], statuses: { OK: 'plain' } },
  head: { lua: [eachCallLua, log, head], batch: {}, statuses: { OK: 'plain' } },
  inspectPage: {
    lua: [clockLua, log, inspectPage],
    statuses: { OK: 'durable', LOST: 'plain', ASK_ARCHIVE: 'plain' },
  },
  requests: { lua: [requests], statuses: { OK: 'plain' } },
  importRecords: {
    ...onAggregate(erasure, importRecords),
    // Its one call is a whole batch already.
    batch: { maxCalls: 1 },
    statuses: {
      OK: 'durable',
      DIVERGED: 'plain',
      GAP: 'plain',
      ARCHIVED: 'plain',
      FORMAT_MISMATCH: 'plain',
    },
    ifUnknown: 'It is safe to import the same records again.',
  },
  open: { ...onCheckpoint(open), statuses: { OK: 'durable' } },
  claim: {
    ...onCheckpoint(rewind, claim),
    statuses: {
      CLAIMED: 'durable',
      BUSY: 'plain',
      NOTED: 'durable',
      REWOUND: 'plain',
      ASK_ARCHIVE: 'plain',
    },
  },
  endRewind: { ...onCheckpoint(endRewind), statuses: { OK: 'plain' } },
  commitOffset: {
    ...onCheckpoint(commitOffset),
    statuses: {
      OK: 'durable',
      PAUSED: 'durable',
      LOST: 'plain',
      SKIPPED: 'plain',
      ASK_ARCHIVE: 'plain',
    },
    isUrgent: true,
  },
  followSink: { ...onCheckpoint(followSink), statuses: { OK: 'durable', LOST: 'plain' } },
  recordFailure: { ...onCheckpoint(recordFailure), statuses: { OK: 'plain' } },
  status: { ...readsCheckpoint(status), statuses: { OK: 'plain' } },
  progress: { ...readsCheckpoint(progress), statuses: { OK: 'plain', ANCHOR_LOST: 'plain' } },
  pause: { ...onCheckpoint(pause), statuses: { OK: 'durable' } },
  skip: { ...onCheckpoint(skip), statuses: { OK: 'durable', REFUSED: 'plain' } },
  deleteCheckpoint: {
    ...onCheckpoint(deleteCheckpoint),
    statuses: { IN_USE: 'plain', FREE: 'plain', DELETED: 'durable', ABSENT: 'plain' },
  },
  release: {
    ...onCheckpoint(rewind, release),
    statuses: { OK: 'plain', NOTED: 'plain', ASK_ARCHIVE: 'plain' },
  },
  reset: { ...onCheckpoint(reset), statuses: { OK: 'durable' }, isUrgent: true },
  heartbeat: {
    lua: [clockLua, lease, heartbeat],
    statuses: { OK: 'plain' },
    ifUnknown,
    isUrgent: true,
  },
});
