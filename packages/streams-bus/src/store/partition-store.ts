import { corruptData, type Outcome, type Port } from '@x/redis-core';
import { busError } from '../errors';
import { type PartitionKeys, partitionKeys, requestKeys } from '../keys';
import type { Published } from '../types';
import type { Lifeline } from './lifeline';
import { PUBLISH, STATS, TRIM } from './scripts';

/** What every script returns: 'OK' and its values, or a problem and its details. */
export type Reply = [status: string, ...values: unknown[]];

/** A message as publish.lua takes it, with '' for what it does not have. */
export interface Outgoing {
  readonly id: string;
  readonly payload: string;
  readonly key: string;
  readonly headers: string;
  readonly requestId: string;
  /** Its index in a `publishMany` whose messages share a request id. */
  readonly position: number | undefined;
}

/** -1 stands for a lag that is unknown, and for the age of nothing. */
export interface GroupRow {
  readonly name: string;
  readonly lag: number;
  readonly pending: number;
  readonly oldestPendingAgeMs: number;
}

/** The scripts on one partition of a topic. */
export class PartitionStore {
  readonly port: Port;
  readonly lifeline: Lifeline;
  readonly topic: string;
  readonly index: number;
  /** The first argument of a script, which checks it against the stored count. */
  readonly count: string;
  readonly keys: PartitionKeys;
  readonly stream: string;

  constructor(
    bus: { port: Port; lifeline: Lifeline },
    topic: string,
    index: number,
    count: number,
  ) {
    this.port = bus.port;
    this.lifeline = bus.lifeline;
    this.topic = topic;
    this.index = index;
    this.count = String(count);
    this.keys = partitionKeys(bus.port.namespace, topic, index);
    this.stream = this.keys[0];
  }

  async publish(messages: readonly Outgoing[], dedupeMs: number): Promise<(Published | Error)[]> {
    const keys: string[] = [...this.keys];
    const args = [this.count, String(dedupeMs)];
    for (const { requestId, position, id, payload, key, headers } of messages) {
      args.push(requestId && String(keys.length + 1), id, payload, key, headers);
      if (requestId) keys.push(...requestKeys(this.stream, requestId, position, key));
    }
    const outcome = await this.port.run<Reply>(PUBLISH, keys, args, this.port.durable);
    const [firstIds] = this.valuesOf<[(string | number)[]]>(outcome);
    if (outcome.notDurable) throw outcome.notDurable;
    return messages.map(({ id, requestId }) => {
      const firstId = requestId ? (firstIds.shift() as string | number) : id;
      if (typeof firstId === 'number') return corruptData(keys[firstId - 1] as string);
      return { id: firstId, duplicate: firstId !== id };
    });
  }

  async storeFormat(): Promise<void> {
    // No message is at stake yet, so to the caller a failure here means that nothing was written.
    const script = { ...PUBLISH, ifUnknown: undefined };
    this.valuesOf(await this.port.run<Reply>(script, this.keys, [this.count]));
  }

  /** True if there may be more to remove. */
  async trim(keepMs: number): Promise<boolean> {
    const outcome = await this.lifeline.run<Reply>(TRIM, this.keys, [this.count, String(keepMs)]);
    return this.valuesOf<[0 | 1]>(outcome)[0] === 1;
  }

  async stats(): Promise<{ length: number; groups: GroupRow[] }> {
    const outcome = await this.port.run<Reply>(STATS, this.keys, [this.count]);
    const [length, rows] = this.valuesOf<[number, [string, number, number, number][]]>(outcome);
    const groups = rows.map(([name, lag, pending, oldestPendingAgeMs]) => ({
      name,
      lag,
      pending,
      oldestPendingAgeMs,
    }));
    return { length, groups };
  }

  /** Throws the problems that any script can find. */
  valuesOf<Values extends unknown[]>({ reply }: Outcome<Reply>): Values {
    if (reply[0] === 'OK') return reply.slice(1) as Values;
    const [problem, key, format, count] = reply as [string, string, string, string];
    if (problem === 'CORRUPT_DATA') throw corruptData(key);
    const message =
      format === '1'
        ? `Topic "${this.topic}" has ${count} partitions, not ${this.count}. Pass partitions: ${count}, or use a new topic.`
        : `Topic "${this.topic}" is stored in format ${format}, and this version knows only format 1. Upgrade it.`;
    throw busError('FORMAT_MISMATCH', message, { key });
  }
}
