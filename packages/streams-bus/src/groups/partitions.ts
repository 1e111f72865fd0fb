import { mayHaveWritten, messageOf } from '@x/redis-core';
import type { TopicContext } from '../context';
import { busError, groupNotFound, isXRedisError } from '../errors';
import { type GroupInfo, groupInfo } from '../store/group';
import type { Partition } from '../store/partition';

export interface GroupPart extends GroupInfo {
  readonly partition: Partition;
}

/** The group on each partition that has it. A join or a delete that failed half way leaves it on some. */
export async function partsOf(
  { name, partitions }: TopicContext,
  group: string,
): Promise<GroupPart[]> {
  const all = await Promise.all(
    partitions.map(async (partition) => ({ ...(await groupInfo(partition, group)), partition })),
  );
  const parts = all.filter(({ exists }) => exists);
  if (parts.length === 0) throw groupNotFound({ topic: name, group });
  return parts;
}

/** Makes a change on each partition. A refusal must not claim that nothing changed if others took it. */
export async function changeEach(
  parts: readonly GroupPart[],
  change: (part: GroupPart) => Promise<unknown>,
): Promise<void> {
  const results = await Promise.allSettled(parts.map(change));
  const failures = results.flatMap((each) => (each.status === 'rejected' ? [each.reason] : []));
  if (failures.length === 0) return;
  const cause = failures.find((each) => !isXRedisError(each, 'NOT_DURABLE')) ?? failures[0];
  const isUnchanged = failures.length === parts.length && !failures.some(mayHaveWritten);
  throw isUnchanged ? cause : partlyDone(cause);
}

/** The error of a call that has changed something, and then failed. */
export function partlyDone(cause: unknown): unknown {
  if (mayHaveWritten(cause)) return cause;
  const message = `The call has done only part of its work. Call it again. It met: ${messageOf(cause)}`;
  return busError('OUTCOME_UNKNOWN', message, { cause });
}
