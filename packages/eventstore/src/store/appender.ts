import { answerTo, archivedRequest, headIn } from '../archive/lookups';
import { conflict } from '../errors';
import type { PartitionKeys } from '../keys';
import type { AppendOptions } from '../types';
import { type Aggregates, type Duplicate, duplicateOf, requestField } from './aggregates';
import { formatCursor, MARK_LENGTH } from './cursor';
import type { Layout } from './layout';
import { markOf, splitRecord, uuidOf } from './records';
import type { ArchivedReply, Refusal, Replies, Store } from './scripts';

export interface Append {
  readonly aggregateId: string;
  /** Each is `<id> <payload>`. With none, only the request id is stored. */
  readonly records: readonly string[];
  readonly expectedVersion: AppendOptions['expectedVersion'];
  /** The id that the event at `expectedVersion` must have. */
  readonly expectedId?: string | undefined;
  readonly requestId: string | undefined;
}

export interface Appended {
  readonly duplicate: false;
  readonly version: number;
  readonly recordedAt: string;
  readonly cursor: string;
}

/** Runs append.lua, and the look at the archive that it may ask for. */
export class Appender {
  readonly #store: Store;
  readonly #layout: Layout;
  readonly #aggregates: Aggregates;

  constructor(store: Store, layout: Layout, aggregates: Aggregates) {
    this.#store = store;
    this.#layout = layout;
    this.#aggregates = aggregates;
  }

  /**
   * `finish` gets what was written, which saves the caller a promise. `answer` is for a second attempt,
   * after a look at the archive.
   */
  append<T>(
    append: Append,
    finish: (written: Appended | Duplicate) => T | Promise<T>,
    answer = '',
  ): Promise<T> {
    if (!this.#layout.isAdopted)
      return this.#layout.adopt().then(() => this.append(append, finish, answer));
    const { aggregateId, records, expectedVersion, expectedId = '', requestId } = append;
    // With neither a version nor a request id, a resend could not find its events. So we make an id.
    const ownRequest =
      typeof expectedVersion === 'string' ? `!${uuidOf(records[0] as string)}` : '';
    const request = requestId === undefined ? ownRequest : requestField(requestId);
    const args = [answer, String(expectedVersion), expectedId, request, ...records];
    const keys = this.#store.keys.of(aggregateId);
    const aggregates = this.#aggregates;
    return this.#store.scripts
      .append(
        aggregates.keysFor(keys, aggregateId),
        aggregates.argumentsFor(keys, aggregateId, args),
      )
      .then(({ reply, resent }) => {
        const accepted = aggregates.accept(aggregateId, reply);
        return accepted[0] === 'ARCHIVED'
          ? this.#appendToArchived(append, request, accepted).then(finish)
          : finish(writtenOf(append, keys, accepted, resent));
      });
  }

  /** Does for archived events and request ids what append.lua does for the others. */
  async #appendToArchived(
    append: Append,
    request: string,
    reply: ArchivedReply,
  ): Promise<Appended | Duplicate> {
    const { aggregateId, records, expectedVersion: expected, expectedId } = append;
    const [{ version, base }, earlier] = await Promise.all([
      this.#aggregates.split(aggregateId, reply),
      request === '' ? undefined : archivedRequest(this.#store, aggregateId, request, reply),
    ]);
    const eventAt = async (at: number): Promise<{ recordedAt: number; id: string }> =>
      splitRecord((await this.#aggregates.recordsIn(aggregateId, at, at))[0] ?? '');
    if (earlier || (typeof expected === 'number' && expected < base)) {
      const from = earlier?.from ?? Number(expected) + 1;
      const { id, recordedAt } = await eventAt(from);
      if (records[0]?.startsWith(id.slice(MARK_LENGTH), MARK_LENGTH)) {
        const cursor = headIn(this.#store.keys.of(aggregateId), reply);
        const last = from + records.length - 1;
        return { duplicate: false, version: last, recordedAt: String(recordedAt), cursor };
      }
      if (earlier) return earlier;
      throw conflict(aggregateId, expected, version);
    }
    if (expectedId && expected === version && (await eventAt(version)).id !== expectedId) {
      throw conflict(aggregateId, expected, version);
    }
    return this.append(append, (written) => written, answerTo(reply, version));
  }
}

function writtenOf(
  { aggregateId, records, expectedVersion }: Append,
  keys: PartitionKeys,
  reply: Exclude<Replies['append'], Refusal | ArchivedReply>,
  resent: boolean,
): Appended | Duplicate {
  const { partition } = keys;
  if (reply[0] === 'ADDED') {
    const space = reply[1].indexOf(' ');
    const recordedAt = reply[1].slice(0, space);
    const mark = markOf(records.at(-1) as string, recordedAt);
    const cursor = formatCursor({ partition, offset: Number(reply[1].slice(space)), mark });
    const version = (expectedVersion as number) + records.length;
    return { duplicate: false, version, recordedAt, cursor };
  }
  if (reply[0] === 'CONFLICT') throw conflict(aggregateId, expectedVersion, reply[1]);
  if (reply[0] === 'DUPLICATE') {
    const earlier = duplicateOf(keys, reply);
    // With no events, a resend can know its own first attempt only by the version.
    const isOurs =
      resent &&
      records.length === 0 &&
      earlier.from > earlier.version &&
      earlier.version === expectedVersion;
    return isOurs ? { ...earlier, duplicate: false, recordedAt: '' } : earlier;
  }
  if (reply[0] === 'REMEMBERED') {
    const cursor = formatCursor({ partition, offset: reply[1], mark: reply[2] });
    return { duplicate: false, version: Number(expectedVersion), recordedAt: '', cursor };
  }
  const mark = reply[4] ?? markOf(records.at(-1) as string, reply[2]);
  const cursor = formatCursor({ partition, offset: reply[3], mark });
  return { duplicate: false, version: reply[1], recordedAt: reply[2], cursor };
}
