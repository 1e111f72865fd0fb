import {
  clockLua,
  defineScripts,
  eachCallLua,
  type Redis,
  type ScriptCall,
  type Scripts,
} from '@x/redis-core';
import type { StoreKeys } from '../keys';
import adoptLayout from '../lua/adopt-layout.lua';
import append from '../lua/append.lua';
import erase from '../lua/erase.lua';
import fetch from '../lua/fetch.lua';
import inspect from '../lua/inspect.lua';
import partition from '../lua/partition.lua';
import read from '../lua/read.lua';
import checkpoint from '../lua/subscription/checkpoint.lua';
import claim from '../lua/subscription/claim.lua';
import commitOffset from '../lua/subscription/commit-offset.lua';
import heartbeat from '../lua/subscription/heartbeat.lua';
import open from '../lua/subscription/open.lua';
import release from '../lua/subscription/release.lua';
import reset from '../lua/subscription/reset.lua';

type Mismatch = [status: 'FORMAT_MISMATCH', stored: string];
export type Refusal = Mismatch | [status: 'ERASED'];
export type DuplicateReply = [status: 'DUPLICATE', from: string, to: string];
type Version = [status: 'VERSION', version: number];

/** Each script's header says what its fields mean. */
export interface Replies {
  adoptLayout: [status: 'OK', stored: string];
  append:
    | [status: 'APPENDED', version: number, recordedAt: string]
    | [status: 'CONFLICT', version: number]
    | DuplicateReply
    | Refusal;
  erase: [status: 'OK', versionBefore: number] | Mismatch;
  version: Version | Refusal;
  findRequest: Version | DuplicateReply | Refusal;
  read: [status: 'PAGE' | 'END', records: string[]];
  fetch: [status: 'OK', lists: (string[] | 0)[]];
  open: [status: 'OK', lag: number];
  claim: [status: 'CLAIMED', offset: number, mark: string] | [status: 'BUSY', waitMs: number];
  commitOffset: [status: 'OK' | 'LOST'];
  release: [status: 'OK'];
  reset: [status: 'OK', ownerLeftMs: number];
  heartbeat: [status: 'OK', members: string[]];
}

/** How one store reaches Redis. */
export interface Store {
  readonly redis: Redis;
  readonly scripts: Scripts<Replies>;
  readonly keys: StoreKeys;
}

/** A call starts with four keys and four arguments of its partition, which a batch sends only once. */
function pack(calls: readonly ScriptCall[]): ScriptCall {
  const first = calls[0] as ScriptCall;
  const [keys, args] = [first.keys.slice(0, 4), first.args.slice(0, 4)];
  for (const call of calls) {
    keys.push(...call.keys.slice(4));
    args.push(String(call.args.length - 4), ...call.args.slice(4));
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
const REFUSALS = { FORMAT_MISMATCH: 'plain', ERASED: 'plain' } as const;
const ifUnknown = 'It is safe to make the same call again.';

const onAggregate = (lua: string) => ({
  lua: [eachCallLua, clockLua, partition, lua],
  batch: BY_PARTITION,
});
const onCheckpoint = (lua: string) => ({
  lua: [eachCallLua, clockLua, checkpoint, lua],
  batch: {},
  ifUnknown,
});

export const loadScripts: ReturnType<typeof defineScripts<Replies>> = defineScripts<Replies>({
  adoptLayout: {
    lua: [adoptLayout],
    statuses: { OK: 'plain' },
    ifUnknown: 'No event was written. Make the same call again.',
  },
  append: {
    ...onAggregate(append),
    statuses: { APPENDED: 'durable', DUPLICATE: 'durable', CONFLICT: 'plain', ...REFUSALS },
    ifUnknown: 'Repeat the call with the same requestId. Without one, read the aggregate first.',
  },
  erase: {
    ...onAggregate(erase),
    statuses: { OK: 'durable', FORMAT_MISMATCH: 'plain' },
    ifUnknown: 'It is safe to erase it again.',
  },
  version: { ...onAggregate(inspect), statuses: { VERSION: 'plain', ...REFUSALS } },
  findRequest: {
    ...onAggregate(inspect),
    statuses: { VERSION: 'plain', DUPLICATE: 'durable', ...REFUSALS },
  },
  read: { lua: [clockLua, read], statuses: { PAGE: 'plain', END: 'plain' } },
  fetch: { lua: [fetch], statuses: { OK: 'plain' } },
  open: { ...onCheckpoint(open), statuses: { OK: 'plain' } },
  claim: { ...onCheckpoint(claim), statuses: { CLAIMED: 'durable', BUSY: 'plain' } },
  commitOffset: {
    ...onCheckpoint(commitOffset),
    statuses: { OK: 'durable', LOST: 'plain' },
    isUrgent: true,
  },
  release: { ...onCheckpoint(release), statuses: { OK: 'plain' } },
  reset: { ...onCheckpoint(reset), statuses: { OK: 'durable' }, isUrgent: true },
  heartbeat: { lua: [clockLua, heartbeat], statuses: { OK: 'plain' }, ifUnknown, isUrgent: true },
});
