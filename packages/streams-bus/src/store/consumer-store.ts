import type { Script } from '@x/redis-core';
import { Entry } from '../entry';
import { busError } from '../errors';
import { type GroupKeys, groupKeys } from '../keys';
import type { PartitionStore, Reply } from './partition-store';
import { CARRIES_ON, EXCHANGE, JOIN, LEAVE, PATROL, RECOVER, RENEW } from './scripts';

export interface Identity {
  readonly group: string;
  readonly consumer: string;
  readonly ordered: boolean;
}

/** What a consumer says of an entry that it owns. `attempts` becomes its count in Redis. */
export type Verdict =
  | { readonly kind: 'ack' }
  | { readonly kind: 'begin'; readonly attempts: number; readonly detail: 'alone' | '' }
  | { readonly kind: 'wait'; readonly attempts: number; readonly detail: number }
  | {
      readonly kind: 'dead';
      readonly attempts: number;
      readonly detail: string;
      /** What Redis copies for it. */
      readonly bytes: number;
    };

export interface Ruling {
  readonly streamId: string;
  readonly verdict: Verdict;
}

export interface Taken {
  readonly entry: Entry;
  /** Those before this delivery. */
  readonly attempts: number;
  /** For a recovered entry. `alone`: its consumer died in an attempt that was isolated. */
  readonly crashes?: Crashes | undefined;
}

type Crashes = 'once' | 'twice' | 'alone';

/** The most that one script may give to a consumer. */
export interface Limits {
  readonly count: number;
  readonly bytes: number;
  /** Too much for the caller's connection, where other calls would wait behind it. */
  readonly isLarge: boolean;
}

export interface Recovered {
  readonly taken: Taken[];
  readonly deleted: string[];
  /** The size of an entry that did not fit, or 0. */
  readonly nextBytes: number;
  readonly hasMore: boolean;
}

export interface Exchanged {
  readonly taken: Taken[];
  readonly refused: string[];
  readonly deleted: string[];
  readonly dueInMs: number;
  /** The size of an entry that did not fit, or 0. */
  readonly nextBytes: number;
  /** The id after which the stream had nothing new, if reading got that far. */
  readonly stoppedAt: 'more' | (string & {});
}

export interface Patrolled {
  readonly members: string[];
  readonly owned: [streamId: string, owner: string, idleMs: number, attempts: number][];
  readonly dueInMs: number;
  readonly hasLargeUnread: boolean;
}

type TakenRow = [streamId: string, fields: string[], attempts: number, crashes?: Crashes];

/** Redis has lost the group, or this consumer's place in it. */
export class NotJoined extends Error {}

/** More than a consumer of the highest concurrency holds. */
const MAX_OWNED = '100000';

const flag = (value: boolean): string => (value ? '1' : '0');
const orNever = (ms: number): number => (ms < 0 ? Infinity : ms);

/** The scripts of one consumer on one partition. */
export class ConsumerStore {
  readonly #partition: PartitionStore;
  readonly #identity: Identity;
  readonly #keys: GroupKeys;
  #turn = 0;

  constructor(partition: PartitionStore, identity: Identity) {
    this.#partition = partition;
    this.#identity = identity;
    this.#keys = groupKeys(partition.keys, identity.group);
  }

  /** Gives the id after which the group started. */
  async join(leaseMs: number, start: string): Promise<string> {
    const args = [String(leaseMs), flag(this.#identity.ordered), start];
    return (await this.#run<[string]>(JOIN, args))[0];
  }

  async renew(leaseMs: number): Promise<boolean> {
    const args = [this.#identity.consumer, String(leaseMs)];
    return (await this.#partition.lifeline.run(RENEW, [this.#keys[3]], args)).reply === 1;
  }

  async patrol(isLeaving: boolean): Promise<Patrolled> {
    type Values = [string[], Patrolled['owned'], number, 0 | 1];
    const [members, owned, dueInMs, large] = await this.#run<Values>(PATROL, [
      flag(isLeaving),
      MAX_OWNED,
    ]);
    return { members, owned, dueInMs: orNever(dueInMs), hasLargeUnread: large === 1 };
  }

  /** All that an unordered group needs while nothing fails. */
  async acknowledge(rulings: readonly Ruling[]): Promise<void> {
    const { lifeline, stream } = this.#partition;
    const command = ['XACK', stream, this.#identity.group];
    for (const { streamId } of rulings) command.push(streamId);
    await lifeline.write(stream, command, CARRIES_ON);
  }

  async exchange(
    rulings: readonly Ruling[],
    limits: Limits,
    readsNew: boolean,
  ): Promise<Exchanged> {
    let acks = '';
    const verdicts: string[] = [];
    for (const { streamId, verdict } of rulings) {
      if (verdict.kind === 'ack') acks += ` ${streamId}`;
      else verdicts.push(verdict.kind, streamId, String(verdict.attempts), String(verdict.detail));
    }
    const head = [
      this.#partition.index,
      flag(this.#identity.ordered),
      ++this.#turn,
      limits.count,
      limits.bytes,
      flag(readsNew),
    ];
    const [rows, refused, deleted, nextBytes, dueInMs, stoppedAt] = await this.#run<
      [TakenRow[], string[], string[], number, number, string]
    >(EXCHANGE, [...head.map(String), acks, ...verdicts], limits);
    return {
      taken: this.#toTaken(rows),
      refused,
      deleted,
      nextBytes,
      dueInMs: orNever(dueInMs),
      stoppedAt,
    };
  }

  async recover(minIdleMs: number, limits: Limits): Promise<Recovered> {
    const args = [minIdleMs, limits.count, limits.bytes].map(String);
    type Values = [TakenRow[], string[], number, 0 | 1];
    const [rows, deleted, nextBytes, more] = await this.#run<Values>(RECOVER, args, limits);
    return { taken: this.#toTaken(rows), deleted, nextBytes, hasMore: more === 1 };
  }

  async leave(): Promise<void> {
    await this.#run(LEAVE, [MAX_OWNED]);
  }

  #toTaken(rows: readonly TakenRow[]): Taken[] {
    return rows.map(([streamId, fields, attempts, crashes]) => ({
      entry: new Entry(this.#partition.index, streamId, fields),
      attempts,
      crashes,
    }));
  }

  async #run<Values extends unknown[]>(
    script: Script,
    args: readonly string[],
    limits?: Limits,
  ): Promise<Values> {
    const { lifeline, count, topic } = this.#partition;
    const { group, consumer, ordered } = this.#identity;
    const outcome = await lifeline.run<Reply>(
      script,
      this.#keys,
      [count, group, consumer, ...args],
      limits?.isLarge ? limits.bytes : undefined,
    );
    const [status, command, answer] = outcome.reply;
    switch (status) {
      case 'NOT_JOINED':
        throw new NotJoined();
      case 'ORDER_MISMATCH':
        throw busError(
          'ORDER_MISMATCH',
          `Group "${group}" of topic "${topic}" is in use with ordered: ${!ordered}. To change that, let it finish its pending messages and close its consumers.`,
          { topic, group },
        );
      case 'REFUSED':
        throw busError(
          'UNAVAILABLE',
          `Redis refused ${command}, which a subscription to "${topic}" needs: ${answer}`,
          {},
        );
      default:
        return this.#partition.valuesOf<Values>(outcome);
    }
  }
}
