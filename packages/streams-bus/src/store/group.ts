import { Entry } from '../entry';
import { groupKeys } from '../keys';
import { type Accepted, expectOk, flag, type Partition } from './partition';
import { storedReply } from './requests';
import type { Replies } from './scripts';

/** A group on one partition. */
export interface GroupInfo {
  readonly exists: boolean;
  readonly isPaused: boolean;
  /** Those whose lease holds. */
  readonly consumers: readonly LiveConsumer[];
  readonly deadLetters: number;
  /** The stream id of the newest dead letter, or `0-0`. */
  readonly lastLetter: string;
}

export interface LiveConsumer {
  readonly name: string;
  readonly pending: number;
  readonly leaseEndsAt: number;
  /** It has heard of a pause, and starts no handler. */
  readonly hasStopped: boolean;
}

export interface PendingEntry {
  /** Without its payload and headers. */
  readonly entry: Entry;
  readonly consumer: string | undefined;
  readonly attempts: number;
  readonly dueAt: number | undefined;
}

export interface Seek {
  /** Names this call, so that a resent step does not move the group twice. */
  readonly token: string;
  readonly holdMs: number;
  /** The stream id after which to read, or `$`. */
  readonly position: string;
}

type GroupScript =
  | 'groupInfo'
  | 'listPending'
  | 'pause'
  | 'holdForSeek'
  | 'seek'
  | 'deleteGroup'
  | 'deadLetter'
  | 'getDeadLetter'
  | 'takeDeadLetter'
  | 'replayDeadLetters';

/** Runs a script on a group, without joining it. */
export async function runOnGroup<Name extends GroupScript>(
  partition: Partition,
  group: string,
  script: Name,
  args: readonly string[] = [],
  moreKeys: readonly string[] = [],
): Promise<Accepted<Replies[Name]>> {
  const keys = [...groupKeys(partition.keys, group), ...moreKeys];
  const outcome = await partition.store.scripts[script](keys, [partition.count, group, ...args]);
  return expectOk<Replies[Name]>(partition, outcome);
}

export async function groupInfo(partition: Partition, group: string): Promise<GroupInfo> {
  const reply = await runOnGroup(partition, group, 'groupInfo');
  const [, exists, isPaused, rows, deadLetters, lastLetter] = reply;
  const consumers = rows.map(([name, pending, leaseEndsAt, hasStopped]) => {
    return { name, pending, leaseEndsAt, hasStopped: hasStopped === 1 };
  });
  return { exists: exists === 1, isPaused: isPaused === 1, consumers, deadLetters, lastLetter };
}

/** One page of the pending entries whose stream ids are above `after`. */
export async function listPending(
  partition: Partition,
  group: string,
  after: string,
): Promise<PendingEntry[]> {
  const [, rows = []] = await runOnGroup(partition, group, 'listPending', [after]);
  return rows.map(([streamId, fields, owner, attempts, dueAt]) => ({
    entry: new Entry(partition.index, streamId, fields),
    consumer: owner ?? undefined,
    attempts,
    dueAt: dueAt === null ? undefined : Number(dueAt),
  }));
}

export function setPaused(
  partition: Partition,
  group: string,
  isPaused: boolean,
): Promise<unknown> {
  return runOnGroup(partition, group, 'pause', [flag(isPaused)]);
}

/** Gives a consumer that is still busy, in which case nothing has moved. */
export async function seekStep(
  partition: Partition,
  group: string,
  step: 'hold' | 'move' | 'release',
  { token, holdMs, position }: Seek,
): Promise<string | undefined> {
  const script = step === 'move' ? 'seek' : 'holdForSeek';
  const [, busy] = await runOnGroup(partition, group, script, [
    step,
    token,
    String(holdMs),
    position,
  ]);
  return busy ?? undefined;
}

export function deleteGroup(partition: Partition, group: string): Promise<unknown> {
  return runOnGroup(partition, group, 'deleteGroup');
}

/** False if the entry was acknowledged meanwhile. */
export async function deadLetterPending(
  partition: Partition,
  group: string,
  entry: Entry,
  reason: string,
): Promise<boolean> {
  const reply =
    entry.replyGroup === group
      ? storedReply(partition, group, entry, { status: 'dead', text: reason })
      : undefined;
  const args = [String(partition.index), entry.streamId, entry.id, reason, reply?.value ?? ''];
  const [status] = await runOnGroup(partition, group, 'deadLetter', args, reply && [reply.key]);
  return status === 'OK';
}
