import { MAX_ARGUMENTS } from '@x/redis-core';
import { missingData, storeError } from '../errors';
import type { PartitionKeys } from '../keys';
import { ByteSemaphore } from './byte-semaphore';
import { MARK_LENGTH } from './cursor';
import { FIRST_PAGE, PAGE_BYTES, type Page, pagesFrom } from './paging';
import type { Store } from './scripts';

/** Where to read on from. With a mark, a failover that put another event at the offset is noticed. */
interface Start {
  readonly offset: number;
  readonly mark: string | undefined;
}

export interface Entry extends Start {
  readonly mark: string;
  readonly aggregateId: string;
  /** 0 for an erasure. */
  readonly version: number;
  /** The record's size if that is over 1 KiB, or else 0. */
  readonly bytes: number;
  /** Its record is larger than a page, and is fetched only by `refresh`. */
  readonly isOversized: boolean;
  /**
   * For an erasure that has one: the start of the id of the aggregate's first event, or empty. For an
   * event whose mark is not the start of its id: that start.
   */
  readonly origin: string | undefined;
  /** Absent for an erasure, and for an event that was erased since. */
  record: string | undefined;
  /** When we last asked Redis whether it was erased, or -Infinity. */
  checkedAt: number;
}

type StreamEntry = [
  id: string,
  fields: [
    name: string,
    pointer: string,
    name?: string,
    bytes?: string,
    name?: string,
    origin?: string,
  ],
];

/** Log entries whose records are not fetched yet. */
interface Pointers {
  readonly entries: Entry[];
  /** The last entry, if there may be more. */
  readonly end: Entry | undefined;
}

/** The log gives no size for a record of up to this many bytes. */
const SMALL_BYTES = 1024;
const TIME_BYTES = 20;
/** What the pages of all the partitions that are read at once add up to. */
export const ALL_PAGES: { readonly entries: number; readonly bytes: number } = {
  entries: 8192,
  bytes: 8 * 2 ** 20,
};
/** An entry can add four arguments to the command that fetches its page. */
const MAX_ENTRIES: number = Math.floor(MAX_ARGUMENTS / 4);
const BYTES_IN_FLIGHT: number = 2 ** 20;

export interface LogSource extends Store {
  /** By server address. It limits what is asked for at once, so that a narrow link delivers in time. */
  readonly bytesInFlight: Map<string | undefined, ByteSemaphore>;
}

/** Reads one partition's log, with the records that its entries point at. */
export class LogReader {
  readonly #source: LogSource;
  readonly #keys: PartitionKeys;
  readonly #signal: AbortSignal | undefined;
  readonly #pageEntries: number;
  readonly #pageBytes: number;
  /** Whether the last pointers came from the archive, so that the next are likely to. */
  #isInArchive = false;

  /** `readers` is how many may run at once, sharing the memory. `signal` drops unsent fetches. */
  constructor(source: LogSource, keys: PartitionKeys, readers: number, signal?: AbortSignal) {
    this.#source = source;
    this.#keys = keys;
    this.#signal = signal;
    this.#pageEntries = Math.min(Math.floor(ALL_PAGES.entries / readers), MAX_ENTRIES);
    this.#pageBytes = Math.min(ALL_PAGES.bytes / readers, PAGE_BYTES);
  }

  /** The entries after `cursor`, up to the log's present end. Only the last page can be empty. */
  pages(cursor: Start): AsyncGenerator<readonly Entry[]> {
    const first = this.#pointersAfter(cursor, Math.min(FIRST_PAGE, this.#pageEntries));
    return pagesFrom(first.then((pointers) => this.#page(pointers)));
  }

  async entryAt(offset: number): Promise<Entry | undefined> {
    return (await this.#pointersAfter({ offset: offset - 1, mark: undefined }, 1)).entries[0];
  }

  async markAt(offset: number): Promise<string | undefined> {
    return offset === 0 ? '' : (await this.entryAt(offset))?.mark;
  }

  /** Like `pages`, but need not fetch the records. */
  async *pointers(cursor: Start): AsyncGenerator<readonly Entry[]> {
    for (let start: Start | undefined = cursor; start; ) {
      const { entries, end }: Pointers = await this.#pointersAfter(start, this.#pageEntries);
      yield entries;
      start = end;
    }
  }

  /** For a stale entry: fetches its record if it is oversized, or else drops it if it was erased. */
  async refresh(page: readonly Entry[], entry: Entry): Promise<void> {
    if (entry.isOversized) return this.#fetchRecords([entry]);
    if (!entry.record) return;
    // The next ones are checked along with it, so that few need a round trip.
    const at = entry.offset - (page[0] as Entry).offset;
    const entries = page.slice(at, at + FIRST_PAGE).filter(({ record }) => record);
    const { erased } = this.#keys;
    const checkedAt = performance.now();
    const command = ['SMISMEMBER', erased, ...entries.map(({ aggregateId }) => aggregateId)];
    const { reply: isErased } = await this.#source.redis.send<number[]>(erased, command);
    entries.forEach((each, n) => {
      each.checkedAt = checkedAt;
      if (isErased[n]) each.record = undefined;
    });
  }

  /** Asks for the next pointers along with these records, so a page takes one round trip. */
  async #page({ entries, end }: Pointers): Promise<Page<Entry[]>> {
    let [count, bytes] = [0, 0];
    while (count < entries.length && bytes < this.#pageBytes) {
      bytes += (entries[count++] as Entry).bytes;
    }
    const content = entries.splice(0, count);
    const [following] = await Promise.all([
      entries.length > 0 ? { entries, end } : end && this.#pointersAfter(end, this.#pageEntries),
      this.#fetchRecords(
        content.filter((each) => each.version && !each.isOversized && !each.record),
      ),
    ]);
    return { content, next: following && (() => this.#page(following)) };
  }

  async #pointersAfter(cursor: Start, size: number): Promise<Pointers> {
    const first = cursor.mark ? cursor.offset : cursor.offset + 1;
    const entries = await this.#entriesFrom(first, cursor.mark ? size + 1 : size);
    if (cursor.mark && entries.shift()?.mark !== cursor.mark) throw this.#rolledBack(cursor);
    return { entries, end: entries[size - 1] };
  }

  /** From the archive as far as that goes, and then from Redis. */
  async #entriesFrom(first: number, count: number): Promise<Entry[]> {
    const { log } = this.#keys;
    const range = ['XRANGE', log, `${first}`, '+', 'COUNT', `${count}`];
    const { reply } = this.#isInArchive
      ? { reply: undefined }
      : await this.#source.redis.send<StreamEntry[]>(log, range);
    if (!reply || (reply[0] && Number.parseInt(reply[0][0], 10) > first)) {
      const archived = await this.#fromArchive(first, count);
      this.#isInArchive = archived.length === count;
      if (this.#isInArchive) return archived;
      if (!reply || archived.length > 0) {
        const rest = await this.#entriesFrom(first + archived.length, count - archived.length);
        return archived.concat(rest);
      }
    }
    return reply.map((entry, n) => this.#parseEntry(first + n, entry));
  }

  /** Small records come along. They are stale, since only Redis can say whether they are erased. */
  async #fromArchive(first: number, count: number): Promise<Entry[]> {
    const last = first + count - 1;
    const found = await this.#source.archived.entries(this.#keys, first, last, SMALL_BYTES);
    return found.map(({ offset, version, mark, aggregateId, bytes, origin, record }) => {
      const isOversized = bytes > this.#pageBytes;
      const checkedAt = -Infinity;
      return { offset, version, mark, aggregateId, bytes, isOversized, origin, record, checkedAt };
    });
  }

  #rolledBack({ offset }: Start): Error {
    const message = `"${this.#keys.log}" no longer has the entry that was read at offset ${offset}: a failover rolled it back. Read again from an earlier offset.`;
    return storeError('UNAVAILABLE', message, {});
  }

  #parseEntry(offset: number, [id, [, pointer, , bytes = '0', , origin]]: StreamEntry): Entry {
    if (Number.parseInt(id, 10) !== offset) throw missingData(this.#keys.log, `offset ${offset}`);
    const markAt = pointer.indexOf(' ') + 1;
    return {
      offset,
      version: Number(pointer.slice(0, markAt - 1)),
      mark: pointer.slice(markAt, markAt + MARK_LENGTH),
      aggregateId: pointer.slice(markAt + MARK_LENGTH + 1),
      bytes: Number(bytes),
      isOversized: Number(bytes) > this.#pageBytes,
      origin,
      record: undefined,
      checkedAt: -Infinity,
    };
  }

  /**
   * Fills in the entries' records. One is missing if a failover came after its entry was read, and a
   * resend may have appended it again since. Only otherwise is the data at fault.
   */
  async #fetchRecords(entries: readonly Entry[]): Promise<void> {
    for (let [attempt, left] = [1, entries]; left.length > 0; attempt++) {
      // An archive run moves a record through these three places in this order, so none slips by.
      left = await this.#tryToFetch(left, 'events');
      if (left.length > 0) left = await this.#tryToFetch(left, 'recent');
      if (left.length > 0) left = await this.#tryArchive(left);
      const [missing] = left;
      if (!missing) return;
      if ((await this.markAt(missing.offset)) !== missing.mark) throw this.#rolledBack(missing);
      if (attempt > 1) {
        const what = `the version ${missing.version} that the log names`;
        throw missingData(this.#keys.events(missing.aggregateId), what);
      }
    }
  }

  async #tryArchive(entries: readonly Entry[]): Promise<Entry[]> {
    const [first, last] = [(entries[0] as Entry).offset, (entries.at(-1) as Entry).offset];
    // The log's size of a record leaves out its time.
    const maxBytes = Math.max(SMALL_BYTES, ...entries.map(({ bytes }) => bytes)) + TIME_BYTES;
    const checkedAt = performance.now();
    const found = await this.#source.archived.entries(this.#keys, first, last, maxBytes);
    return entries.filter((entry) => !fill(entry, found[entry.offset - first]?.record, checkedAt));
  }

  /** Gives the entries whose records are not there. An aggregate's are neighbours in its list. */
  async #tryToFetch(entries: readonly Entry[], list: 'events' | 'recent'): Promise<Entry[]> {
    const runs = new Map<string, Entry[]>();
    let bytes = 0;
    for (const entry of entries) {
      bytes += entry.bytes || SMALL_BYTES;
      if (!runs.get(entry.aggregateId)?.push(entry)) runs.set(entry.aggregateId, [entry]);
    }
    const [lists, args]: [string[], string[]] = [[this.#keys.erased], []];
    for (const [aggregateId, run] of runs) {
      const [first, last] = [(run[0] as Entry).version, (run.at(-1) as Entry).version];
      lists.push(this.#keys[list](aggregateId));
      args.push(aggregateId, String(first - 1), String(last - 1));
    }
    if (list === 'recent') args.push(list);
    const { redis, scripts, bytesInFlight } = this.#source;
    const address = redis.addressOf(this.#keys.log);
    const inFlight = bytesInFlight.get(address) ?? new ByteSemaphore(BYTES_IN_FLIGHT);
    bytesInFlight.set(address, inFlight);
    let checkedAt = 0;
    const { reply } = await inFlight.run(bytes, this.#signal, () => {
      checkedAt = performance.now();
      return scripts.fetch(lists, args);
    });
    const missing: Entry[] = [];
    let index = 0;
    for (const run of runs.values()) {
      const records = reply[1][index++];
      if (!records) continue;
      const first = (run[0] as Entry).version;
      for (const entry of run) {
        if (!fill(entry, records[entry.version - first], checkedAt)) missing.push(entry);
      }
    }
    return missing.sort((a, b) => a.offset - b.offset);
  }
}

/** False unless it is the record that the entry points at. */
function fill(entry: Entry, record: string | undefined, checkedAt: number): boolean {
  if (!record?.startsWith(entry.origin ?? entry.mark, record.indexOf(' ') + 1)) return false;
  entry.record = record;
  entry.checkedAt = checkedAt;
  return true;
}
