import { Entry, timeOf } from '../entry';
import { deadLettersKey, groupKeys } from '../keys';
import { expectOk, type Partition } from './partition';

export interface GroupInfo {
  /** Those whose lease holds. */
  readonly consumers: readonly string[];
  readonly deadLetters: number;
  /** The stream id of the newest dead letter, or `0-0`. */
  readonly lastLetter: string;
}

export interface StoredLetter {
  readonly id: string;
  readonly attempts: number;
  readonly error: string;
  readonly failedAt: number;
  readonly entry: Entry;
}

export async function groupInfo(partition: Partition, group: string): Promise<GroupInfo> {
  const { store, keys, count } = partition;
  const outcome = await store.scripts.groupInfo(groupKeys(keys, group), [count, group]);
  const [, consumers, deadLetters, lastLetter] = expectOk(partition, outcome);
  return { consumers, deadLetters, lastLetter };
}

/** One page of the dead letters whose stream ids are above `after`, up to `last`. */
export async function listDeadLetters(
  partition: Partition,
  group: string,
  after: string,
  last: string,
): Promise<StoredLetter[]> {
  const { store, keys, index } = partition;
  const outcome = await store.scripts.listDeadLetters([deadLettersKey(keys, group)], [after, last]);
  const [, letters] = outcome.reply;
  return letters.map(([streamId, id, attempts, error, fields]) => ({
    id,
    attempts: Number(attempts),
    error,
    failedAt: timeOf(streamId),
    entry: new Entry(index, streamId, fields),
  }));
}

/** False if this partition has no such letter. */
export async function takeDeadLetter(
  partition: Partition,
  group: string,
  id: string,
  purpose: 'replay' | 'remove',
): Promise<boolean> {
  const { store, keys, count } = partition;
  const script = store.scripts[`${purpose}DeadLetter`];
  const [status] = expectOk(
    partition,
    await script(groupKeys(keys, group), [count, group, id, purpose]),
  );
  return status === 'OK';
}
