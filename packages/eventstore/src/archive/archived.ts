import { checkFunction, messageOf, type Redis, withDeadline } from '@x/redis-core';
import { storeError } from '../errors';
import type { PartitionKeys } from '../keys';
import { type Checkpoint, parseLayout } from '../store/cursor';
import type { Archive, ArchivedEntry, ArchivedRequest, RequestQuery } from './types';

const METHODS: readonly (keyof Archive)[] = [
  'last',
  'append',
  'entries',
  'records',
  'aggregates',
  'addRequests',
  'sweeps',
  'requests',
  'erase',
];

/** A call that has timed out still waits in the archive's queue, and holds memory there. */
const MAX_OVERDUE = 1000;

/** The store's way to its archive: under a deadline, and only as far as Redis has handed over. */
export class Archived {
  readonly #redis: Redis;
  readonly #archive: Archive | undefined;
  #overdue = 0;

  constructor(redis: Redis, archive: Archive | undefined) {
    if (archive !== undefined) {
      for (const method of METHODS) checkFunction(`archive.${method}`, archive?.[method]);
    }
    this.#redis = redis;
    this.#archive = archive;
  }

  get isGiven(): boolean {
    return this.#archive !== undefined;
  }

  assertGiven(): Archive {
    if (this.#archive) return this.#archive;
    const message =
      'This call needs the archive of the store. Pass it as the option archive, as in postgresArchive(pool).';
    throw storeError('ARCHIVE_REQUIRED', message, {});
  }

  async call<T>(work: (archive: Archive) => Promise<T>): Promise<T> {
    const archive = this.assertGiven();
    let answer: Promise<T> | undefined;
    try {
      if (this.#overdue >= MAX_OVERDUE) throw new Error('It has left earlier calls unanswered.');
      answer = work(archive);
      return await withDeadline(answer, this.#redis.commandTimeoutMs, 'It');
    } catch (cause) {
      this.#overdue++;
      void Promise.allSettled([answer]).then(() => this.#overdue--);
      throw storeError('UNAVAILABLE', `The archive is unavailable: ${messageOf(cause)}`, { cause });
    }
  }

  /** The last entry that Redis has handed over. Nothing in format 1. */
  async end({ layout }: PartitionKeys): Promise<Checkpoint | undefined> {
    const { reply } = await this.#redis.send<string | null>(layout, ['GET', layout]);
    return parseLayout(reply ?? '').end;
  }

  /** An answer counts only if the archive has `end`. Otherwise it could be short, or another's. */
  async read<T>(
    keys: PartitionKeys,
    { offset, mark }: Checkpoint,
    work: (archive: Archive) => Promise<T>,
  ): Promise<T> {
    const range = { from: offset, to: offset, maxBytes: 0 };
    const answer = await this.call(work);
    const [entry] = await this.call((archive) => archive.entries(keys.log, range));
    if ((entry?.mark ?? '') !== mark) throw archiveMismatch(keys, offset);
    return answer;
  }

  async requests(
    keys: PartitionKeys,
    end: Checkpoint,
    query: RequestQuery,
  ): Promise<ArchivedRequest[]> {
    const rows = await this.read(keys, end, (archive) =>
      archive.requests(keys.log, end.offset, query),
    );
    await this.assertHasRequests(keys, end.offset);
    return rows;
  }

  /** Request ids move after their events, so an archive that has all the events can still lack some. */
  async assertHasRequests(keys: PartitionKeys, offset: number): Promise<void> {
    const { reply } = await this.#redis.send<string | null>(keys.sweeps, ['GET', keys.sweeps]);
    if ((await this.call((archive) => archive.sweeps(keys.log))) >= Number(reply)) return;
    const message = `The archive lacks request ids that "${keys.log}" has handed over. Recover it to a later time. Or delete "${keys.sweeps}", after which a repeat of those requests appends again.`;
    throw storeError('ARCHIVE_MISMATCH', message, { partition: keys.partition, offset });
  }

  /** Those of these entries that are archived, with the records of up to `maxBytes`. */
  async entries(
    keys: PartitionKeys,
    from: number,
    last: number,
    maxBytes: number,
  ): Promise<ArchivedEntry[]> {
    const end = await this.end(keys);
    if (!end || end.offset < from) return [];
    const range = { from, to: Math.min(last, end.offset), maxBytes };
    const entries = await this.read(keys, end, (archive) => archive.entries(keys.log, range));
    if (entries.length === range.to - from + 1) return entries;
    throw missingFromArchive(keys.log, `entries between the offsets ${from} and ${range.to}`);
  }

  /** Nothing unless it is archived. */
  async entryAt(keys: PartitionKeys, offset: number): Promise<ArchivedEntry | undefined> {
    return (await this.entries(keys, offset, offset, 0))[0];
  }

  /** Sends a script that looks for `entry`. See `hasEntry` in log.lua. */
  async withMark<Reply extends readonly [string, ...unknown[]]>(
    keys: PartitionKeys,
    entry: Checkpoint,
    send: (mark: string) => Promise<{ reply: Reply }>,
  ): Promise<Exclude<Reply, ['ASK_ARCHIVE']>> {
    let { reply } = await send(entry.mark);
    if (reply[0] === 'ASK_ARCHIVE') {
      const found = await this.entryAt(keys, entry.offset);
      ({ reply } = await send(found?.mark === entry.mark ? 'yes' : 'no'));
    }
    return reply as Exclude<Reply, ['ASK_ARCHIVE']>;
  }
}

export function archiveMismatch({ partition, log }: PartitionKeys, offset: number): Error {
  const message = `The archive and "${log}" disagree at offset ${offset}. It is the archive of another history, or one of the two was restored from a backup. Nothing was changed.`;
  return storeError('ARCHIVE_MISMATCH', message, { partition, offset });
}

export function missingFromArchive(key: string, what: string): Error {
  const message = `Neither "${key}" nor the archive has ${what}. Restore what was removed from a backup.`;
  return storeError('CORRUPT_DATA', message, { key });
}
