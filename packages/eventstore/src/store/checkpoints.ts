import type { PartitionKeys } from '../keys';
import type { Replies, Store } from './scripts';
import type { FailureDetails } from './status';

/** A place in the log, with the mark of the entry there. */
export interface Checkpoint {
  readonly offset: number;
  readonly mark: string;
}

export const DEFAULT_LEASE_MS = 10_000;

/** One subscription's state in Redis: a checkpoint and an owner for each partition, and its members. */
export class Checkpoints {
  readonly name: string;
  readonly leaseMs: number;
  readonly channel: string;
  readonly #scripts: Store['scripts'];
  readonly #membersKey: string;
  readonly #progressChannel: string;

  constructor({ scripts, keys }: Store, name: string, leaseMs: number = DEFAULT_LEASE_MS) {
    this.name = name;
    this.leaseMs = leaseMs;
    this.channel = keys.ownersChannel(name);
    this.#scripts = scripts;
    this.#membersKey = keys.partitions[0].members(name);
    this.#progressChannel = keys.progressChannel;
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

  /**
   * LOST if the partition is no longer `owner`'s, or the log no longer has the entry `read`. With
   * `isAwaited`, it wakes those who wait for an entry up to `handled`.
   */
  async commitOffset(
    keys: PartitionKeys,
    owner: string,
    { handled, read, isAwaited }: { handled: number; read: Checkpoint; isAwaited: boolean },
  ): Promise<'OK' | 'PAUSED' | 'LOST'> {
    const args = [owner, String(this.leaseMs), String(handled), String(read.offset), read.mark];
    args.push(this.#progressChannel, isAwaited ? `${keys.partition} ${handled} ${this.name}` : '');
    const { reply } = await this.#scripts.commitOffset(
      [keys.checkpoint(this.name), keys.log],
      args,
    );
    return reply[0];
  }

  async recordFailure(
    keys: PartitionKeys,
    owner: string,
    offset: number,
    details: FailureDetails,
  ): Promise<void> {
    const args = [owner, String(offset), JSON.stringify(details)];
    await this.#scripts.recordFailure([keys.checkpoint(this.name)], args);
  }

  async setPaused(keys: PartitionKeys, isPaused: boolean): Promise<void> {
    const args = [isPaused ? '1' : '0', this.channel, String(keys.partition)];
    await this.#scripts.pause([keys.checkpoint(this.name)], args);
  }

  async skip(keys: PartitionKeys, offset: number): Promise<Replies['skip']> {
    const args = [String(offset), this.channel, String(keys.partition)];
    return (await this.#scripts.skip([keys.checkpoint(this.name), keys.log], args)).reply;
  }

  async delete(keys: PartitionKeys, isTrial: boolean): Promise<Replies['deleteCheckpoint'][0]> {
    const both = [keys.checkpoint(this.name), keys.members(this.name)];
    return (await this.#scripts.deleteCheckpoint(both, [isTrial ? '1' : '0'])).reply[0];
  }

  async isHandled(
    keys: PartitionKeys,
    { offset, mark }: Checkpoint,
  ): Promise<Replies['isHandled']> {
    const args = [String(offset), mark, this.channel, String(keys.partition)];
    return (await this.#scripts.isHandled([keys.checkpoint(this.name), keys.log], args)).reply;
  }

  async release(keys: PartitionKeys, owner: string): Promise<void> {
    const args = [owner, this.channel, String(keys.partition)];
    await this.#scripts.release([keys.checkpoint(this.name)], args);
  }

  /** Gives how long the former owner may still be at work. */
  async reset(
    keys: PartitionKeys,
    offset: number,
    resetId: string,
    pauseMs: number,
  ): Promise<number> {
    const args = [String(offset), resetId, String(pauseMs), this.channel, String(keys.partition)];
    return (await this.#scripts.reset([keys.checkpoint(this.name), keys.log], args)).reply[1];
  }

  /** Gives the live members. With a `leaseMs` of 0, `member` leaves. */
  async heartbeat(member: string, leaseMs: number): Promise<string[]> {
    const args = [member, String(leaseMs), this.channel];
    return (await this.#scripts.heartbeat([this.#membersKey], args)).reply[1];
  }
}
