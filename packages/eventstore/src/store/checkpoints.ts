import type { PartitionKeys } from '../keys';
import type { Store } from './scripts';

/** A place in the log, with the mark of the entry there. */
export interface Checkpoint {
  readonly offset: number;
  readonly mark: string;
}

/** One subscription's state in Redis: a checkpoint and an owner for each partition, and its members. */
export class Checkpoints {
  readonly name: string;
  readonly leaseMs: number;
  readonly channel: string;
  readonly #scripts: Store['scripts'];
  readonly #membersKey: string;

  constructor({ scripts, keys }: Store, name: string, leaseMs: number) {
    this.name = name;
    this.leaseMs = leaseMs;
    this.channel = keys.ownersChannel(name);
    this.#scripts = scripts;
    this.#membersKey = keys.partitions[0].members(name);
  }

  /** Gives the partition's lag. With `from`, it first creates a checkpoint that is missing. */
  async open(keys: PartitionKeys, from?: 'beginning' | 'now'): Promise<number> {
    const { reply } = await this.#scripts.open(
      [keys.checkpoint(this.name), keys.log],
      [from ?? ''],
    );
    return reply[1];
  }

  /** Gives where to start, or the milliseconds after which to ask again. */
  async claim(keys: PartitionKeys, owner: string): Promise<Checkpoint | number> {
    const args = [owner, String(this.leaseMs)];
    const { reply } = await this.#scripts.claim([keys.checkpoint(this.name), keys.log], args);
    return reply[0] === 'BUSY' ? reply[1] : { offset: reply[1], mark: reply[2] };
  }

  /** False if the partition is no longer `owner`'s, or the log no longer has the entry `read`. */
  async commitOffset(
    keys: PartitionKeys,
    owner: string,
    handled: number,
    read: Checkpoint,
  ): Promise<boolean> {
    const args = [owner, String(this.leaseMs), String(handled), String(read.offset), read.mark];
    const { reply } = await this.#scripts.commitOffset(
      [keys.checkpoint(this.name), keys.log],
      args,
    );
    return reply[0] === 'OK';
  }

  async release(keys: PartitionKeys, owner: string): Promise<void> {
    const args = [owner, this.channel, String(keys.partition)];
    await this.#scripts.release([keys.checkpoint(this.name)], args);
  }

  /** Gives how long the former owner may still be at work. */
  async reset(keys: PartitionKeys, resetId: string, pauseMs: number): Promise<number> {
    const args = [resetId, String(pauseMs), this.channel, String(keys.partition)];
    return (await this.#scripts.reset([keys.checkpoint(this.name)], args)).reply[1];
  }

  /** Gives the live members. With a `leaseMs` of 0, `member` leaves. */
  async heartbeat(member: string, leaseMs: number): Promise<string[]> {
    const args = [member, String(leaseMs), this.channel];
    return (await this.#scripts.heartbeat([this.#membersKey], args)).reply[1];
  }
}
