import { clockLua, defineScripts, eachCallLua, type Redis, type Scripts } from '@x/redis-core';
import announce from '../lua/announce.lua';
import abandonRebuild from '../lua/bloom/abandon.lua';
import addToFilter from '../lua/bloom/add.lua';
import beginRebuild from '../lua/bloom/begin.lua';
import checkFilter from '../lua/bloom/check.lua';
import finishRebuild from '../lua/bloom/finish.lua';
import renewRebuild from '../lua/bloom/renew.lua';
import bloomHelpers from '../lua/bloom/shared.lua';
import uploadFilter from '../lua/bloom/upload.lua';
import claim from '../lua/entry/claim.lua';
import commit from '../lua/entry/commit.lua';
import remove from '../lua/entry/delete.lua';
import markStale from '../lua/entry/mark-stale.lua';
import release from '../lua/entry/release.lua';
import renew from '../lua/entry/renew.lua';
import set from '../lua/entry/set.lua';
import entryHelpers from '../lua/entry/shared.lua';
import notify from '../lua/notify.lua';
import issueStamp from '../lua/stamp/issue.lua';
import revokeStamp from '../lua/stamp/revoke.lua';

export type ClaimReply =
  | [status: 'granted', failures: number]
  | [status: 'held', msLeft: number, holder: string, stamps: string, isRetry: 0 | 1]
  | [status: 'backoff', msLeft: number]
  | [status: 'changed' | 'absent'];

type Ok = [status: 'ok'];
/** `lost` means that the lease, or the rebuild, is no longer the caller's. */
type OkOrLost = [status: 'ok' | 'lost'];

interface Replies {
  claim: ClaimReply;
  renew: OkOrLost;
  commit: OkOrLost;
  release: OkOrLost;
  set: Ok;
  delete: [status: 'deleted', stamps: string] | [status: 'none'];
  markStale: Ok;
  announce: Ok;
  issueStamp: [status: 'ok', stamp: string];
  revokeStamp: Ok;
  checkFilter: [status: 'maybe' | 'absent'];
  addToFilter: Ok;
  beginRebuild: [status: 'ok' | 'running'];
  renewRebuild: OkOrLost;
  uploadFilter: OkOrLost;
  finishRebuild: OkOrLost;
  abandonRebuild: OkOrLost;
}

export type CacheScripts = Scripts<Replies>;

export const SAFE_TO_REPEAT = 'Repeating the call is safe.';

const OK = { ok: 'plain' } as const;
/** For what makes an entry out of date. A load stays `plain`: if a failover loses it, that is a miss. */
const DURABLE = { ok: 'durable' } as const;
const OK_OR_LOST = { ok: 'plain', lost: 'plain' } as const;

/** A script that writes, and whose calls can share a command. */
function write<const Statuses>(
  statuses: Statuses,
  ...lua: string[]
): { lua: string[]; statuses: Statuses; ifUnknown: string; batch: object } {
  const all = [clockLua, eachCallLua, notify, ...lua];
  return { lua: all, statuses, ifUnknown: SAFE_TO_REPEAT, batch: {} };
}

export const loadScripts: (redis: Redis) => CacheScripts = defineScripts<Replies>({
  claim: write(
    { granted: 'plain', held: 'plain', backoff: 'plain', changed: 'plain', absent: 'plain' },
    entryHelpers,
    claim,
  ),
  renew: { ...write(OK_OR_LOST, entryHelpers, renew), isUrgent: true },
  commit: write(OK_OR_LOST, entryHelpers, commit),
  release: write(OK_OR_LOST, entryHelpers, release),
  set: write(DURABLE, entryHelpers, set),
  delete: write({ deleted: 'durable', none: 'durable' }, entryHelpers, remove),
  markStale: write(DURABLE, entryHelpers, markStale),
  announce: write(OK, announce),
  issueStamp: write(OK, issueStamp),
  revokeStamp: write(DURABLE, revokeStamp),
  checkFilter: {
    lua: [eachCallLua, bloomHelpers, checkFilter],
    statuses: { maybe: 'plain', absent: 'plain' },
    batch: {},
  },
  addToFilter: write(DURABLE, bloomHelpers, addToFilter),
  beginRebuild: write({ ok: 'plain', running: 'plain' }, bloomHelpers, beginRebuild),
  renewRebuild: { ...write(OK_OR_LOST, bloomHelpers, renewRebuild), isUrgent: true },
  uploadFilter: write(OK_OR_LOST, bloomHelpers, uploadFilter),
  finishRebuild: write({ ...DURABLE, lost: 'plain' }, bloomHelpers, finishRebuild),
  abandonRebuild: write(OK_OR_LOST, bloomHelpers, abandonRebuild),
});

export async function isOk(call: Promise<{ readonly reply: [status: string] }>): Promise<boolean> {
  return (await call).reply[0] === 'ok';
}
