import { Entry, timeOf } from '../entry';
import { type GroupKeys, groupKeys } from '../keys';
import type { PartitionStore, Reply } from './partition-store';
import { CENSUS, EXHUME, LETTERS } from './scripts';

export interface Census {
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

/** The scripts on one group of a partition that need no consumer. */
export class GroupStore {
  readonly #partition: PartitionStore;
  readonly #keys: GroupKeys;
  readonly #args: readonly string[];

  constructor(partition: PartitionStore, group: string) {
    this.#partition = partition;
    this.#keys = groupKeys(partition.keys, group);
    this.#args = [partition.count, group];
  }

  async census(): Promise<Census> {
    const outcome = await this.#partition.port.run<Reply>(CENSUS, this.#keys, this.#args);
    const [consumers, deadLetters, lastLetter] =
      this.#partition.valuesOf<[string[], number, string]>(outcome);
    return { consumers, deadLetters, lastLetter };
  }

  /** One page of the dead letters behind `after`, up to `last`. */
  async letters(after: string, last: string): Promise<StoredLetter[]> {
    const { port, index } = this.#partition;
    const outcome = await port.run<Reply>(LETTERS, [this.#keys[6]], [after, last]);
    const [rows] = this.#partition.valuesOf<[[string, string[]][]]>(outcome);
    return rows.map(([streamId, [, id = '', , , , attempts, , error = '', ...fields]]) => ({
      id,
      attempts: Number(attempts),
      error,
      failedAt: timeOf(streamId),
      entry: new Entry(index, streamId, fields),
    }));
  }

  /** False if this partition has no such letter. */
  async exhume(purpose: 'replay' | 'remove', id: string): Promise<boolean> {
    const { port } = this.#partition;
    const isReplay = purpose === 'replay';
    const args = [...this.#args, id, isReplay ? '1' : '0'];
    const outcome = await port.run<Reply>(EXHUME, this.#keys, args, isReplay ? port.durable : {});
    const [found] = this.#partition.valuesOf<[0 | 1]>(outcome);
    if (found && outcome.notDurable) throw outcome.notDurable;
    return found === 1;
  }
}
