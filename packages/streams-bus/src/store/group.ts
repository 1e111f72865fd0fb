import type { Entry } from '../entry';
import { groupKeys } from '../keys';
import type { GroupStats, KeyStats, MessageState } from '../types';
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
  /** It has acted on every pause, cancel and dead letter so far. */
  readonly hasHeard: boolean;
}

export type Counts = Pick<GroupStats, MessageState | 'read' | 'pending'>;

type Health = Pick<GroupStats, 'oldestPendingAgeMs' | 'longestRunningMs' | 'failure' | 'paused'>;

export interface Seek {
  /** Names this call, so that a resent step does not move the group twice. */
  readonly token: string;
  readonly holdMs: number;
  /** The stream id after which to read, or `$`. */
  readonly position: string;
}

type GroupScript =
  | 'groupInfo'
  | 'groupStats'
  | 'find'
  | 'listKeys'
  | 'countSkipped'
  | 'cancelMessage'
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
  const send = (): Promise<Sent<Replies[Name]>> =>
    partition.store.scripts[script](keys, [partition.count, group, ...args]);
  return (await upgrading<Replies[Name]>(partition, group, send)).reply;
}

interface Sent<Reply> {
  readonly reply: Reply;
  readonly resent: boolean;
}

/** Sends a script on a group. If that needs the group in format 2, it upgrades it and sends it again. */
export async function upgrading<Reply extends Parameters<typeof expectOk>[1]['reply']>(
  partition: Partition,
  group: string,
  send: () => Promise<Sent<Reply>>,
): Promise<Sent<Accepted<Reply>>> {
  let outcome = await send();
  if (outcome.reply[0] === 'FORMAT_1') {
    const { store, keys, count } = partition;
    while (
      expectOk(partition, await store.scripts.upgrade(groupKeys(keys, group), [count, group]))[1]
    );
    outcome = await send();
  }
  return { reply: expectOk(partition, outcome), resent: outcome.resent };
}

export async function groupInfo(partition: Partition, group: string): Promise<GroupInfo> {
  const reply = await runOnGroup(partition, group, 'groupInfo');
  const [, exists, isPaused, rows, deadLetters, lastLetter] = reply;
  const consumers = rows.map(([name, pending, leaseEndsAt, hasHeard]) => {
    return { name, pending, leaseEndsAt, hasHeard: hasHeard === 1 };
  });
  return { exists: exists === 1, isPaused: isPaused === 1, consumers, deadLetters, lastLetter };
}

/** Nothing if the partition lacks the group. */
export async function countGroup(
  partition: Partition,
  group: string,
): Promise<{ counts: Counts & Health; consumers: string[] } | undefined> {
  for (let progress = ['', '0']; ; ) {
    const reply = await runOnGroup(partition, group, 'groupStats', progress);
    if (reply[0] === 'NOT_FOUND') return undefined;
    const [, goOnAfter, unread, counts, consumers] = reply;
    if (goOnAfter === null) return { counts: JSON.parse(counts), consumers };
    progress = [goOnAfter, String(unread)];
  }
}

/** The messages that wait, up to the stream id `position`. */
export async function countWaitingUpTo(
  partition: Partition,
  group: string,
  position: string,
): Promise<number> {
  let total = 0;
  for (let after: string | null = '0-0'; after !== null; ) {
    const reply: Accepted<Replies['countSkipped']> = await runOnGroup(
      partition,
      group,
      'countSkipped',
      [after, position],
    );
    total += reply[2] ?? 0;
    after = reply[1] ?? null;
  }
  return total;
}

/** One page of HSCAN. The next cursor is '0' after the last. */
export async function listKeys(
  partition: Partition,
  group: string,
  cursor: string,
): Promise<{ next: string; keys: KeyStats[] }> {
  const [, next = '0', rows = []] = await runOnGroup(partition, group, 'listKeys', [cursor]);
  const keys = rows.map(([key, waiting, running, retrying, limitedUntil]) => {
    return { key, waiting, running, retrying, limitedUntil: limitedUntil ?? undefined };
  });
  return { next, keys };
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
  const args = [entry.streamId, entry.id, reason, reply?.value ?? ''];
  const [status] = await runOnGroup(partition, group, 'deadLetter', args, reply && [reply.key]);
  return status === 'OK';
}
