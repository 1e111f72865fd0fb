import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { corruptData } from '@x/redis-core';
import { logRewound } from '../errors';
import type { PartitionKeys } from '../keys';
import type {
  PartitionStatus,
  RunningCall,
  SkippedEvent,
  SubscriptionStatus,
} from '../operator/types';
import type { Store } from './scripts';

/** The JSON in a checkpoint's `failure`. A failure to read the log has only `error`. */
export interface FailureDetails {
  readonly aggregateId?: string | undefined;
  readonly version?: number | undefined;
  readonly type?: string | undefined;
  readonly error: string;
  readonly stack?: string | undefined;
  readonly cause?: string | undefined;
}

/** A call of a handler that is to be on record. `details` is the JSON in a checkpoint's `handling`. */
export interface Handling {
  readonly elapsedMs: number;
  readonly details: Pick<RunningCall, 'aggregateId' | 'version' | 'type' | 'count'>;
}

/** The error of a failure that was made from `handling`, and so has none of its own. */
const DIED = 'A process died, or froze until its lease ended, while it was handling this event.';

const MANUAL_PAUSE = 'paused:manually';

/** lease.lua says why it has the length of the lease. */
export function newHolderId(leaseMs: number): string {
  return `${randomUUID()}:${leaseMs}ms:`;
}

/** Members sort by age, so a newcomer does not take the only partition from a working owner. */
export function newMemberId(leaseMs: number): string {
  return `${Date.now()}:${newHolderId(leaseMs)}${hostname()}:${process.pid}`;
}

/** An owner is a member's id and the number of its lease. A stored id need not name a process. */
function processOf(owner: string): string {
  return /([^:]*:\d+):\d+$/.exec(owner)?.[1] ?? 'unknown';
}

export async function readStatus(store: Store, name: string): Promise<SubscriptionStatus> {
  const all = await Promise.all(
    store.keys.partitions.map((keys) => readPartition(store, keys, name)),
  );
  const partitions = all.map(({ status }) => status);
  const members = store.keys.partitions[0].members(name);
  const alive = ['ZCOUNT', members, `(${all[0]?.nowMs}`, '+inf'];
  const { reply: processes } = await store.redis.send<number>(members, alive);
  return {
    name,
    exists: all.some(({ exists }) => exists),
    lag: partitions.reduce((sum, { lag }) => sum + lag, 0),
    paused: partitions.some(({ paused }) => paused),
    resetting: all.some(({ isResetting }) => isResetting),
    rewound: all.some(({ isRewound }) => isRewound),
    processes,
    partitions,
  };
}

export async function readPartition(
  { scripts }: Store,
  keys: PartitionKeys,
  name: string,
): Promise<{
  status: PartitionStatus;
  exists: boolean;
  isResetting: boolean;
  isRewound: boolean;
  nowMs: number;
}> {
  const { partition } = keys;
  const key = keys.checkpoint(name);
  const [, nowMs, head, ...flat] = (await scripts.status([key, keys.log], [])).reply;
  const fields = new Map<string, string>();
  for (let n = 0; n < flat.length; n += 2) fields.set(flat[n] as string, flat[n + 1] as string);
  const offset = Number(fields.get('offset') ?? 0);
  const owner = Number(fields.get('until')) > nowMs ? fields.get('owner') : undefined;
  const status: PartitionStatus = {
    partition,
    offset,
    lag: head - offset,
    paused: fields.has(MANUAL_PAUSE),
    owner: owner && processOf(owner),
    failure: undefined,
    handling: undefined,
    skipped: [],
  };
  const next = { partition, offset: offset + 1 };
  let isResetting = false;
  // A checkpoint may still have a failure or a skip that its offset has made stale.
  for (const [field, value] of fields) {
    if (field === 'failure') {
      const [[at, since = 0, attempts = 0], { count: _count, ...details }] = parseField(key, value);
      if (at === next.offset)
        status.failure = { position: next, error: DIED, ...details, since, attempts };
    } else if (field === 'handling') {
      const [[at, since = 0], details] = parseField(key, value);
      const call = { position: next, ...details, since, runningMs: Math.max(nowMs - since, 0) };
      if (at === next.offset) status.handling = call as RunningCall;
    } else if (field.startsWith('skipped:')) {
      const [[skippedAt = 0], details] = parseField(key, value);
      const position = { partition, offset: Number(field.slice('skipped:'.length)) };
      const skip = { position, ...details, skippedAt } as SkippedEvent;
      if (position.offset <= offset) status.skipped.push(skip);
    } else if (field.startsWith('paused:') && field !== MANUAL_PAUSE) {
      isResetting ||= Number(value) > nowMs;
    }
  }
  if (status.handling && !owner) {
    const { count, runningMs: _runningMs, ...event } = status.handling;
    if (count === 1) status.failure ??= { ...event, error: DIED, attempts: 1 };
    status.handling = undefined;
  }
  const [lostOffset, since = 0] = fields.get('rewound')?.split(' ').map(Number) ?? [];
  if (lostOffset !== undefined) {
    const { message: error } = logRewound(name, { partition, offset, lostOffset });
    status.failure = { position: next, error, since, attempts: 1 };
  }
  status.skipped.sort((a, b) => a.position.offset - b.position.offset);
  return { status, exists: fields.size > 0, isResetting, isRewound: fields.has('rewound'), nowMs };
}

/** Splits a value into the numbers that it starts with, and its JSON. */
function parseField(
  key: string,
  value: string,
): [numbers: number[], details: Partial<FailureDetails> & { count?: number }] {
  const jsonAt = value.indexOf(' {');
  try {
    return [value.slice(0, jsonAt).split(' ').map(Number), JSON.parse(value.slice(jsonAt))];
  } catch (cause) {
    throw corruptData(key, cause);
  }
}
