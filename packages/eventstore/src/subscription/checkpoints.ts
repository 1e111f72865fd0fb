import {
  type BatchedScript,
  batchedScript,
  type CallOptions,
  clockLua,
  eachCallLua,
  type Port,
  writeScript,
} from '@x/redis-core';
import type { PartitionKeys, StoreKeys } from '../keys';
import attendLua from '../lua/subscription/attend.lua';
import checkpointLua from '../lua/subscription/checkpoint.lua';
import claimLua from '../lua/subscription/claim.lua';
import keepLua from '../lua/subscription/keep.lua';
import openLua from '../lua/subscription/open.lua';
import releaseLua from '../lua/subscription/release.lua';
import resetLua from '../lua/subscription/reset.lua';

/** A place in the log, with the mark of the entry there. */
export interface Checkpoint {
  readonly offset: number;
  readonly mark: string;
}

const AGAIN = 'It is safe to make the same call again.';
const ATTEND = writeScript([clockLua, attendLua], AGAIN);

/** One subscription's scripts. */
export class Checkpoints {
  readonly name: string;
  readonly leaseMs: number;
  readonly channel: string;
  readonly #port: Port;
  readonly #membersKey: string;
  readonly #open: BatchedScript<number>;
  readonly #claim: BatchedScript<number | [offset: number, mark: string]>;
  readonly #keep: BatchedScript<0 | 1>;
  readonly #release: BatchedScript<0 | 1>;
  readonly #reset: BatchedScript<number>;

  constructor(port: Port, keys: StoreKeys, name: string, leaseMs: number) {
    const load = <Reply>(lua: string, options?: CallOptions): BatchedScript<Reply> =>
      batchedScript(port, writeScript([eachCallLua, clockLua, checkpointLua, lua], AGAIN), options);
    this.name = name;
    this.leaseMs = leaseMs;
    this.channel = keys.ownersChannel(name);
    this.#port = port;
    this.#membersKey = keys.partitions[0].members(name);
    this.#open = load(openLua);
    this.#claim = load(claimLua, port.durable);
    this.#keep = load(keepLua, { ...port.durable, isUrgent: true });
    this.#release = load(releaseLua);
    this.#reset = load(resetLua, { ...port.durable, isUrgent: true });
  }

  /** Gives the partition's lag. With `from`, it first creates a checkpoint that is missing. */
  async open(keys: PartitionKeys, from: 'beginning' | 'now' | ''): Promise<number> {
    return (await this.#open([keys.checkpoint(this.name), keys.log], [from])).reply;
  }

  /** Gives where to start, or the milliseconds after which to ask again. */
  async claim(keys: PartitionKeys, owner: string): Promise<Checkpoint | number> {
    const args = [owner, String(this.leaseMs)];
    const { reply, notDurable } = await this.#claim([keys.checkpoint(this.name), keys.log], args);
    if (typeof reply === 'number') return reply;
    if (notDurable) throw notDurable;
    return { offset: reply[0], mark: reply[1] };
  }

  /** False if the partition is no longer `owner`'s, or the log no longer has the entry `read`. */
  async keep(
    keys: PartitionKeys,
    owner: string,
    handled: number,
    read: Checkpoint,
  ): Promise<boolean> {
    const args = [owner, String(this.leaseMs), String(handled), String(read.offset), read.mark];
    const { reply, notDurable } = await this.#keep([keys.checkpoint(this.name), keys.log], args);
    if (reply === 1 && notDurable) throw notDurable;
    return reply === 1;
  }

  async release(keys: PartitionKeys, owner: string): Promise<void> {
    await this.#release(
      [keys.checkpoint(this.name)],
      [owner, this.channel, String(keys.partition)],
    );
  }

  /** Gives how long a deposed owner may still be at work. */
  async reset(keys: PartitionKeys, resetId: string, pauseMs: number): Promise<number> {
    const args = [resetId, String(pauseMs), this.channel, String(keys.partition)];
    const { reply, notDurable } = await this.#reset([keys.checkpoint(this.name)], args);
    if (notDurable) throw notDurable;
    return reply;
  }

  /** Gives the live members. A `leaseMs` of 0 leaves. */
  async attend(member: string, leaseMs: number): Promise<string[]> {
    const args = [member, String(leaseMs), this.channel];
    return (await this.#port.run<string[]>(ATTEND, [this.#membersKey], args, { isUrgent: true }))
      .reply;
  }
}
