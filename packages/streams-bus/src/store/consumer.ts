import { MAX_TIMER_MS } from '@x/redis-core';
import { type GroupKeys, leasesKey } from '../keys';
import { upgrading } from './group';
import { type Accepted, flag, type Partition } from './partition';
import type { StoredReply } from './requests';
import { type FetchedRow, loadScripts, type Replies } from './scripts';

/** One consumer of a group, on one partition. */
export interface Member {
  readonly partition: Partition;
  readonly group: string;
  readonly name: string;
  readonly keys: GroupKeys;
}

/** What a consumer asks Redis to do with an entry that it owns. settle.lua applies it. */
export interface Disposition {
  /**
   * `ack`: it is done. `back`: it did not run, and keeps its attempts. `retry` and `pause-key`: it runs
   * again after `detail` ms. `dead`: it fails with the error `detail`. `begin`: a recovered entry starts,
   * with the `detail` 'alone' if it is isolated. `progress`: it is still running.
   */
  readonly kind: 'ack' | 'back' | 'retry' | 'pause-key' | 'dead' | 'begin' | 'progress';
  /** Becomes its count of attempts. */
  readonly attempts?: number;
  readonly detail?: string | number;
  /** A retry's error, a dead letter's stack and cause, or the progress. */
  readonly text?: string;
  readonly reply?: StoredReply | undefined;
  /** Of a tracked message. */
  readonly status?: StoredReply | undefined;
}

/** The two acknowledgements that go in bulk. An entry with no key needs no check of its owner. */
export const ACK: Disposition = { kind: 'ack' };
export const KEYED_ACK: Disposition = { kind: 'ack' };

export interface Settlement {
  readonly streamId: string;
  readonly disposition: Disposition;
}

/** `perKey` or `perGroup`. What is absent has no limit. */
export interface Limit {
  readonly concurrency?: number | undefined;
  readonly limit?: number | undefined;
  readonly windowMs?: number | undefined;
}

/** The most that one step may return. */
export interface Grant {
  readonly count: number;
  readonly bytes: number;
  /** The reply comes on a connection of our own, and has more time to arrive. */
  readonly isBulk: boolean;
}

export const NO_GRANT: Grant = { count: 0, bytes: 0, isBulk: false };

export interface Step {
  /** It must grow with each step, so that Redis can ignore one that arrives late. */
  readonly sequence: number;
  readonly perKey: Limit;
  readonly perGroup: Limit;
  /** Whether one key may give several entries at once, for a batch. */
  readonly takesRuns: boolean;
  /** How many entries of each key are in a batch that has not started. */
  readonly open: Readonly<Record<string, number>> | undefined;
  /** Whether the handlers leave time to read ahead. */
  readonly isSlow: boolean;
  /** Whether it is waiting for the `dueInMs` of an earlier step. */
  readonly keepsTime: boolean;
  /** Whether to list what the consumer owns, and recover up to `recoverCount` of dead consumers' entries. */
  readonly isSync: boolean;
  readonly minIdleMs: number;
  readonly recoverCount: number;
  /** The last `notice`, which the consumer has acted on. */
  readonly heard: string | undefined;
  readonly statusMs: number;
}

/** What a step says of the group. A list that would be empty is absent. */
export interface View {
  /** The server's time. */
  readonly now: number;
  /** Nothing more can start now, and the consumer will be woken when something can. */
  readonly isIdle: boolean;
  /** Until a retry or a limited key is due, if this consumer is to keep that time. */
  readonly dueInMs?: number;
  /** Unread entries may have keys that are waiting for their first turn. */
  readonly readsAhead?: true;
  readonly hasOrphans?: true;
  readonly isPaused?: true;
  /** The size of an entry that did not fit in the grant. */
  readonly nextBytes?: number;
  /** Stream ids whose settlements were not applied. */
  readonly refused?: readonly string[];
  /** Stream ids of pending entries that someone has deleted. */
  readonly deleted?: readonly string[];
  /** Someone waits for the consumer to act on this view. */
  readonly notice?: string;
  /** With a sync or a notice: the stream ids that it owned before this step's, with spaces between. */
  readonly owned?: string;
  readonly cancelled?: readonly string[];
  /** Until a delayed message or a schedule is due. */
  readonly promoteInMs?: number;
}

const BULK_BYTES_PER_TIMEOUT: number = 4 * 2 ** 20;

/** Gives the stream id after which the group started. */
export async function join(
  member: Member,
  leaseMs: number,
  ordered: boolean,
  start: string,
): Promise<string> {
  return (await run(member, 'join', [String(leaseMs), flag(ordered), start])).reply[1];
}

/** False if Redis no longer has the lease. */
export async function renew({ partition, group, name }: Member, ms: number): Promise<boolean> {
  const leases = leasesKey(partition.keys, group);
  const { reply } = await partition.store.backgroundScripts.renew([leases], [name, String(ms)]);
  return reply[0] === 'OK';
}

/** If it was `resent`, an earlier reply with other entries may have been lost. */
export async function step(
  member: Member,
  given: Step,
  settlements: readonly Settlement[],
  grant: Grant,
): Promise<{ view: View; rows: FetchedRow[]; resent: boolean }> {
  const [acks, keyedAcks, others, keys]: [string[], string[], string[], string[]] = [
    [],
    [],
    [],
    [],
  ];
  for (const { streamId, disposition } of settlements) {
    if (disposition === ACK) acks.push(streamId);
    else if (disposition === KEYED_ACK) keyedAcks.push(streamId);
    else {
      const { kind, attempts = 0, detail = 0, text = '', reply, status } = disposition;
      others.push(kind, streamId, `${attempts}`, `${detail}`, text);
      others.push(reply?.value ?? '', status?.value ?? '');
      if (reply) keys.push(reply.key);
      if (status) keys.push(status.key);
    }
  }
  const header = JSON.stringify({ ...given, ...grant, acks, keyedAcks });
  const { reply, resent } = await run(member, 'step', [header, ...others], grant, keys);
  const [, view, rows] = reply;
  return {
    view: JSON.parse(view),
    rows: typeof rows === 'string' ? JSON.parse(rows) : rows,
    resent,
  };
}

export function leave(member: Member): Promise<unknown> {
  return run(member, 'leave', []);
}

function run<Name extends 'join' | 'step' | 'leave'>(
  { partition, group, name, keys }: Member,
  script: Name,
  args: readonly string[],
  { isBulk, bytes }: Grant = NO_GRANT,
  moreKeys: readonly string[] = [],
): Promise<{ reply: Accepted<Replies[Name]>; resent: boolean }> {
  const { redis, backgroundScripts, bulkConnections: connections } = partition.store;
  const timeouts = Math.ceil(bytes / BULK_BYTES_PER_TIMEOUT);
  const timeoutMs = Math.min(timeouts * redis.commandTimeoutMs, MAX_TIMER_MS);
  const scripts = isBulk ? loadScripts(redis, { connections, timeoutMs }) : backgroundScripts;
  return upgrading<Replies[Name]>(partition, group, () =>
    scripts[script]([...keys, ...moreKeys], [partition.count, group, name, ...args]),
  );
}
