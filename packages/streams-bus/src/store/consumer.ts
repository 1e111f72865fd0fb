import { MAX_TIMER_MS } from '@x/redis-core';
import { Entry } from '../entry';
import { type GroupKeys, leasesKey } from '../keys';
import { type Accepted, expectOk, flag, type Partition } from './partition';
import type { StoredReply } from './requests';
import {
  CARRIES_ON,
  type Crashes,
  type FetchedRow,
  loadScripts,
  type PendingRow,
  type Replies,
} from './scripts';

/** One consumer of a group, on one partition. */
export interface Member {
  readonly partition: Partition;
  readonly group: string;
  readonly name: string;
  readonly isOrdered: boolean;
  readonly keys: GroupKeys;
}

/** What a consumer asks Redis to do with an entry that it owns. `attempts` becomes its count there. */
export type Disposition =
  | { readonly kind: 'ack'; readonly reply?: StoredReply }
  | { readonly kind: 'begin'; readonly attempts: number; readonly isIsolated: boolean }
  | { readonly kind: 'wait'; readonly attempts: number; readonly delayMs: number }
  | {
      readonly kind: 'dead';
      readonly attempts: number;
      readonly error: string;
      /** The JSON of the error's stack and cause. */
      readonly failure: string;
      readonly bytes: number;
      readonly reply: StoredReply | undefined;
    };

export interface Settlement {
  readonly streamId: string;
  readonly disposition: Disposition;
}

export interface FetchedEntry {
  readonly entry: Entry;
  /** Those before this delivery. */
  readonly attempts: number;
  /** Present if it was recovered from a dead consumer. */
  readonly crashes?: Crashes | undefined;
}

/** The most that one script may return. */
export interface Limits {
  readonly count: number;
  readonly bytes: number;
  /** The reply comes on a connection of our own, and has more time to arrive. */
  readonly isBulk: boolean;
}

/** What a script fetches beside the entries that are due. */
export interface FetchMode {
  readonly readsNew: boolean;
  /** Several entries of one key at once, for a batch. */
  readonly takesRuns: boolean;
}

interface Fetch {
  readonly fetched: FetchedEntry[];
  /** The stream ids of pending entries that someone has deleted. */
  readonly deleted: string[];
  /** The size of an entry that did not fit in the limits. */
  readonly nextBytes: number | null;
}

export interface SettleResult extends Fetch {
  /** The stream ids whose entries are no longer this consumer's. */
  readonly refused: string[];
  /** Until the next retry or requeued entry may be fetched, if there is one. */
  readonly dueInMs: number | null;
  /** The stream id after which nothing is unread, if reading got to the end. */
  readonly drainedAfter: string | null;
}

export interface Claim extends Fetch {
  readonly hasMore: boolean;
}

export interface GroupView {
  /** The consumers that take work. */
  readonly members: string[];
  /** What Redis has as pending with this consumer. */
  readonly owned: PendingRow[];
  readonly dueInMs: number | null;
  readonly hasLargeUnread: boolean;
  readonly isPaused: boolean;
  /** Until a delayed message or a schedule is due, if there is one. */
  readonly promoteInMs: number | null;
}

export const ACK: Disposition = { kind: 'ack' };
export const FETCH_NOTHING: Limits = { count: 0, bytes: 0, isBulk: false };

/** More than a consumer of the highest concurrency holds. */
const MAX_OWNED = 100_000;
const BULK_BYTES_PER_TIMEOUT: number = 4 * 2 ** 20;

/** Makes an entry due for any consumer, with the attempts that it had when it came. */
export function requeue(attempts: number): Disposition {
  return { kind: 'wait', attempts, delayMs: 0 };
}

/** Gives the stream id after which the group started. */
export async function join(member: Member, leaseMs: number, start: string): Promise<string> {
  const [, started] = await run(member, 'join', [leaseMs, flag(member.isOrdered), start]);
  return started;
}

/** False if Redis no longer has the lease. */
export async function renew({ partition, group, name }: Member, ms: number): Promise<boolean> {
  const leases = leasesKey(partition.keys, group);
  const { reply } = await partition.store.backgroundScripts.renew([leases], [name, String(ms)]);
  return reply[0] === 'OK';
}

export async function syncGroup(
  member: Member,
  isLeaving: boolean,
  hasStopped: boolean,
): Promise<GroupView> {
  const reply = await run(member, 'syncGroup', [flag(isLeaving), flag(hasStopped), MAX_OWNED]);
  const [, members, owned, dueInMs, hasLarge, paused, promoteInMs] = reply;
  return {
    members,
    owned,
    dueInMs,
    hasLargeUnread: hasLarge === 1,
    isPaused: paused === 1,
    promoteInMs,
  };
}

/** A plain XACK, which is all that an unordered group needs while nothing fails. */
export function acknowledge(member: Member, acks: readonly Settlement[]): Promise<unknown> {
  const { store, stream } = member.partition;
  const command = ['XACK', stream, member.group];
  for (const { streamId } of acks) command.push(streamId);
  const options = { isUrgent: true, ifUnknown: CARRIES_ON };
  return store.redis.send(stream, command, options);
}

/** `sequence` must grow with each call, so that Redis can ignore one that arrives late. */
export async function settleAndFetch(
  member: Member,
  sequence: number,
  settlements: readonly Settlement[],
  limits: Limits,
  { readsNew, takesRuns }: FetchMode,
): Promise<SettleResult> {
  let acks = '';
  const others: (string | number)[] = [];
  const replyKeys: string[] = [];
  for (const { streamId, disposition } of settlements) {
    // The list is applied first, and in an ordered group nothing may overtake an earlier settlement.
    if (disposition === ACK && !(member.isOrdered && others.length > 0)) {
      acks += ` ${streamId}`;
      continue;
    }
    const reply = 'reply' in disposition ? disposition.reply : undefined;
    others.push(disposition.kind, streamId, ...detailsOf(disposition), reply?.value ?? '');
    if (reply) replyKeys.push(reply.key);
  }
  const header = [member.partition.index, flag(member.isOrdered), sequence];
  const fetching = [limits.count, limits.bytes, flag(readsNew), flag(takesRuns)];
  const args = [...header, ...fetching, acks, ...others];
  const reply = await run(member, 'settleAndFetch', args, limits, replyKeys);
  const [, rows, deleted, nextBytes, refused, dueInMs, drainedAfter] = reply;
  return { fetched: entriesOf(member, rows), deleted, nextBytes, refused, dueInMs, drainedAfter };
}

export async function recover(member: Member, minIdleMs: number, limits: Limits): Promise<Claim> {
  const args = [minIdleMs, limits.count, limits.bytes];
  const [, rows, deleted, nextBytes, hasMore] = await run(member, 'recover', args, limits);
  return { fetched: entriesOf(member, rows), deleted, nextBytes, hasMore: hasMore === 1 };
}

export function leave(member: Member): Promise<unknown> {
  return run(member, 'leave', [MAX_OWNED]);
}

async function run<Name extends 'join' | 'syncGroup' | 'settleAndFetch' | 'recover' | 'leave'>(
  { partition, group, name, keys }: Member,
  script: Name,
  args: readonly (string | number)[],
  { isBulk, bytes }: Limits = FETCH_NOTHING,
  moreKeys: readonly string[] = [],
): Promise<Accepted<Replies[Name]>> {
  const { redis, backgroundScripts, bulkConnections: connections } = partition.store;
  const timeouts = Math.ceil(bytes / BULK_BYTES_PER_TIMEOUT);
  const timeoutMs = Math.min(timeouts * redis.commandTimeoutMs, MAX_TIMER_MS);
  const scripts = isBulk ? loadScripts(redis, { connections, timeoutMs }) : backgroundScripts;
  const outcome = await scripts[script](
    [...keys, ...moreKeys],
    [partition.count, group, name, ...args.map(String)],
  );
  return expectOk<Replies[Name]>(partition, outcome);
}

function detailsOf(
  disposition: Disposition,
): [attempts: number, detail: string | number, failure: string] {
  switch (disposition.kind) {
    case 'ack':
      return [0, '', ''];
    case 'begin':
      return [disposition.attempts, disposition.isIsolated ? 'alone' : '', ''];
    case 'wait':
      return [disposition.attempts, disposition.delayMs, ''];
    case 'dead':
      return [disposition.attempts, disposition.error, disposition.failure];
  }
}

function entriesOf({ partition }: Member, rows: readonly FetchedRow[]): FetchedEntry[] {
  return rows.map(([streamId, fields, attempts, crashes]) => ({
    entry: new Entry(partition.index, streamId, fields),
    attempts,
    crashes,
  }));
}
