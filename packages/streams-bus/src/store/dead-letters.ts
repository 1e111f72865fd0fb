import { Entry, timeOf } from '../entry';
import { deadLettersKey } from '../keys';
import { runOnGroup } from './group';
import type { Partition } from './partition';
import type { LetterRow } from './scripts';

export interface StoredLetter {
  readonly id: string;
  readonly attempts: number;
  readonly error: string;
  /** The JSON of the error's stack and cause. A stored letter need not have it. */
  readonly failure: string | undefined;
  readonly failedAt: number;
  readonly entry: Entry;
}

/** One page of the dead letters whose stream ids are above `after`, up to `last`. */
export async function listDeadLetters(
  partition: Partition,
  group: string,
  after: string,
  last: string,
): Promise<StoredLetter[]> {
  const { store, keys } = partition;
  const outcome = await store.scripts.listDeadLetters([deadLettersKey(keys, group)], [after, last]);
  return outcome.reply[1].map((row) => letterOf(partition, row));
}

export async function getDeadLetter(
  partition: Partition,
  group: string,
  id: string,
): Promise<StoredLetter | undefined> {
  const [, row] = await runOnGroup(partition, group, 'getDeadLetter', [id]);
  return row ? letterOf(partition, row) : undefined;
}

/** False if this partition has no such letter. */
export async function takeDeadLetter(
  partition: Partition,
  group: string,
  id: string,
  purpose: 'replay' | 'remove',
): Promise<boolean> {
  const [status] = await runOnGroup(partition, group, 'takeDeadLetter', [id, purpose]);
  return status === 'OK';
}

/** Replays one page of the oldest letters, up to the stream id `last`, and gives how many. */
export async function replayDeadLetters(
  partition: Partition,
  group: string,
  last: string,
): Promise<number> {
  return (await runOnGroup(partition, group, 'replayDeadLetters', [last]))[1];
}

function letterOf({ index }: Partition, row: LetterRow): StoredLetter {
  const [streamId, id, attempts, error, fields] = row;
  return {
    id,
    attempts: Number(attempts),
    error,
    failure: fields.find((_, at) => at % 2 === 1 && fields[at - 1] === 'failure'),
    failedAt: timeOf(streamId),
    entry: new Entry(index, streamId, fields),
  };
}
