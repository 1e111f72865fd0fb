import { missingData } from '../errors';
import type { PartitionKeys } from '../keys';
import type { Checkpoint } from './cursor';
import { noteField } from './notes';
import type { AskArchive, Replies, Store } from './scripts';
import type { FailureDetails, Handling } from './status';

/** The furthest entry that a process knows a handler to have had, and when it last claimed. */
export interface Seen extends Checkpoint {
  readonly claimedAt: number;
}

interface Progress {
  readonly handled: number;
  readonly read: Checkpoint;
  readonly isAwaited: boolean;
  readonly handling?: Handling | undefined;
}

/** `unfinished` keeps the subscription stopped until a later call says `finished`. */
export type Clearing = 'unfinished' | 'finished' | '';

export type Claimed = Extract<Replies['claim'], { 0: 'CLAIMED' }>;

export const DEFAULT_LEASE_MS = 10_000;

/** One subscription's state in Redis: a checkpoint and an owner for each partition, and its members. */
export class Checkpoints {
  readonly name: string;
  readonly leaseMs: number;
  readonly channel: string;
  readonly #scripts: Store['scripts'];
  readonly #archived: Store['archived'];
  readonly #membersKey: string;
  readonly #progressChannel: string;

  constructor(
    { scripts, keys, archived }: Store,
    name: string,
    leaseMs: number = DEFAULT_LEASE_MS,
  ) {
    this.name = name;
    this.leaseMs = leaseMs;
    this.channel = keys.ownersChannel(name);
    this.#scripts = scripts;
    this.#archived = archived;
    this.#membersKey = keys.partitions[0].members(name);
    this.#progressChannel = keys.progressChannel;
  }

  /** Creates the checkpoint if it is missing. */
  async open(
    keys: PartitionKeys,
    from: number | 'now',
    hasOnErase: boolean,
    hasSink: boolean,
  ): Promise<void> {
    await this.#scripts.open(
      [keys.checkpoint(this.name), keys.log, keys.subscriptions],
      [String(from), noteField(this.name), hasOnErase ? '1' : '0', hasSink ? '1' : '0'],
    );
  }

  async claim(
    keys: PartitionKeys,
    owner: string,
    seen: Seen,
    canRewind: boolean,
  ): Promise<Exclude<Replies['claim'], AskArchive>> {
    const reply = await this.#archived.withMark(keys, seen, (mark) =>
      this.#scripts.claim(
        [keys.checkpoint(this.name), keys.log],
        [owner, String(this.leaseMs), formatSeen({ ...seen, mark }), canRewind ? '1' : '0'],
      ),
    );
    if (reply[0] === 'CLAIMED' && reply[2] === '?') {
      const entry = await this.#archived.entryAt(keys, reply[1]);
      if (!entry) throw missingData(keys.log, `offset ${reply[1]}`);
      reply[2] = entry.mark;
    }
    return reply;
  }

  /** False if the partition is no longer `owner`'s. */
  async followSink(keys: PartitionKeys, owner: string, offset: number): Promise<boolean> {
    const args = [owner, String(offset)];
    return (await this.#scripts.followSink([keys.checkpoint(this.name)], args)).reply[0] === 'OK';
  }

  async endRewind(keys: PartitionKeys, owner: string): Promise<void> {
    await this.#scripts.endRewind([keys.checkpoint(this.name)], [owner]);
  }

  /**
   * LOST if the partition is no longer `owner`'s, or the log no longer has the entry `read`. With
   * `isAwaited`, it wakes those who wait for an entry up to `handled`.
   */
  async commitOffset(
    keys: PartitionKeys,
    owner: string,
    { handled, read, isAwaited, handling }: Progress,
  ): Promise<'OK' | 'PAUSED' | 'LOST' | 'SKIPPED'> {
    const args = [owner, String(this.leaseMs), String(handled), String(read.offset)];
    const progress = isAwaited ? `${keys.partition} ${handled} ${this.name}` : '';
    const call = handling
      ? `${Math.floor(handling.elapsedMs)} ${JSON.stringify(handling.details)}`
      : '';
    const [status] = await this.#archived.withMark(keys, read, (mark) =>
      this.#scripts.commitOffset(
        [keys.checkpoint(this.name), keys.log],
        [...args, mark, this.#progressChannel, progress, call],
      ),
    );
    return status;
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
    const entry = await this.#archived.entryAt(keys, offset);
    const pointer = entry ? `${entry.version} ${entry.mark} ${entry.aggregateId}` : '';
    const args = [String(offset), pointer, this.channel, String(keys.partition)];
    return (await this.#scripts.skip([keys.checkpoint(this.name), keys.log], args)).reply;
  }

  async delete(keys: PartitionKeys, isTrial: boolean): Promise<Replies['deleteCheckpoint'][0]> {
    const both = [keys.checkpoint(this.name), keys.members(this.name)];
    const args = [noteField(this.name), isTrial ? '1' : '0'];
    return (await this.#scripts.deleteCheckpoint([...both, keys.subscriptions], args)).reply[0];
  }

  /** See progress.lua. */
  async progress(
    keys: PartitionKeys,
    anchor: Checkpoint,
    cursors: readonly Checkpoint[],
    wanted: number,
  ): Promise<Replies['progress']> {
    const list = cursors.map(({ offset, mark }) => `${offset} ${mark},`).join('');
    const args = [anchor.offset, anchor.mark, list, wanted, this.channel, keys.partition].map(
      String,
    );
    const { reply } = await this.#scripts.progress([keys.checkpoint(this.name), keys.log], args);
    if (reply[0] === 'ANCHOR_LOST') return reply;
    for (const index of reply[3].splice(0)) {
      const { offset, mark } = cursors[index] as Checkpoint;
      if ((await this.#archived.entryAt(keys, offset))?.mark !== mark) reply[3].push(index);
    }
    return reply;
  }

  async release(keys: PartitionKeys, owner: string, seen: Seen): Promise<'OK' | 'NOTED'> {
    const [status] = await this.#archived.withMark(keys, seen, (mark) =>
      this.#scripts.release(
        [keys.checkpoint(this.name), keys.log],
        [owner, formatSeen({ ...seen, mark }), this.channel, String(keys.partition)],
      ),
    );
    return status;
  }

  /** Gives how long the former owner may still be at work. */
  async reset(
    keys: PartitionKeys,
    offset: number,
    resetId: string,
    pauseMs: number,
    clearing: Clearing,
    movesSink: boolean,
  ): Promise<number> {
    const args = [
      String(offset),
      resetId,
      String(pauseMs),
      clearing,
      movesSink ? '1' : '0',
      this.channel,
      String(keys.partition),
    ];
    return (await this.#scripts.reset([keys.checkpoint(this.name), keys.log], args)).reply[1];
  }

  /** Gives the live members. With a `leaseMs` of 0, `member` leaves. */
  async heartbeat(member: string, leaseMs: number): Promise<string[]> {
    const args = [member, String(leaseMs), this.channel];
    return (await this.#scripts.heartbeat([this.#membersKey], args)).reply[1];
  }
}

function formatSeen({ offset, mark, claimedAt }: Seen): string {
  return `${offset} ${mark} ${claimedAt}`;
}
