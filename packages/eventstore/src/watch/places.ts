import type { StoreContext } from '../context';
import { aggregateErased, storeError } from '../errors';
import type { PartitionKeys } from '../keys';
import { cursorsAfter } from '../operator/seek';
import {
  type Cursor,
  cursorLost,
  formatCursor,
  formatResumeToken,
  invalidCursor,
  MARK_LENGTH,
  parseCursor,
} from '../store/cursor';
import { type Entry, LogReader } from '../store/log-reader';
import { isStale } from '../store/paging';
import { splitRecord } from '../store/records';
import { confirm } from '../transfer/runs';
import type { DomainEvent, WatchedEvent } from '../types';

/** How far a watcher has got. */
export interface Place<Event extends DomainEvent> {
  /** Anything but `earlier` and `next` calls for a `read`. */
  compare(partition: number, entry: Entry): 'earlier' | 'next' | 'other';
  /** Moves to the next entry. */
  take(partition: number, entry: Entry): Promise<WatchedEvent<Event>>;
  /** Moves through what the store has now. */
  read(keys: PartitionKeys): AsyncGenerator<WatchedEvent<Event>>;
}

const RESTART = 'Watch it again with no cursor.';
// Cursors travel in URLs and headers, so every later release must read this form.
const VERSION_CURSOR = /^v([1-9]\d{0,14})-([\da-f]{8})$/;

/** A place in the whole log: a cursor for each partition. */
export class LogPlace<Event extends DomainEvent> implements Place<Event> {
  readonly #store: StoreContext<Event>;
  readonly #cursors: Cursor[];

  static async at<Event extends DomainEvent>(
    store: StoreContext<Event>,
    after: unknown,
  ): Promise<Place<Event>> {
    return new LogPlace(store, await cursorsAfter(store, 'after', after));
  }

  private constructor(store: StoreContext<Event>, cursors: Cursor[]) {
    this.#store = store;
    this.#cursors = cursors;
  }

  compare(partition: number, entry: Entry): 'earlier' | 'next' | 'other' {
    const { offset, mark } = this.#cursors[partition] as Cursor;
    if (entry.offset === offset + 1) return 'next';
    return entry.offset < offset || entry.mark === mark ? 'earlier' : 'other';
  }

  async take(partition: number, entry: Entry): Promise<WatchedEvent<Event>> {
    const { aggregateId, version, record, offset, mark } = entry;
    const cursors = this.#cursors;
    cursors[partition] = { partition, offset, mark };
    const cursor =
      cursors.length > 1 ? formatResumeToken(cursors) : formatCursor({ partition, offset, mark });
    return { ...(await this.#store.records.decode(aggregateId, version, record ?? '')), cursor };
  }

  async *read(keys: PartitionKeys): AsyncGenerator<WatchedEvent<Event>> {
    const [store, { partition }] = [this.#store, keys];
    const log = new LogReader(store, keys, 1);
    const start = this.#cursors[partition] as Cursor;
    if ((await log.markAt(start.offset)) !== start.mark) throw cursorLost(start, RESTART);
    for await (const page of log.pages(start)) {
      const last = page.at(-1);
      if (last && store.redis.mayWait(keys.log) && !(await confirm(store, keys, last)))
        return yield* this.read(keys);
      for (const entry of page) {
        if (isStale(entry.checkedAt)) await log.refresh(page, entry);
        if (entry.record) yield this.take(partition, entry);
        this.#cursors[partition] = { partition, offset: entry.offset, mark: entry.mark };
        entry.record = undefined;
      }
    }
  }
}

/** A place in one aggregate. Nothing leads from an event to its offset, so it goes by version. */
export class AggregatePlace<Event extends DomainEvent> implements Place<Event> {
  readonly #store: StoreContext<Event>;
  readonly #id: string;
  #version = 0;
  /** The start of the id of the event at that version, if we have seen it. */
  #mark = '';

  static async at<Event extends DomainEvent>(
    store: StoreContext<Event>,
    id: string,
    after: unknown,
  ): Promise<Place<Event>> {
    const place = new AggregatePlace(store, id);
    const [, version, mark = ''] = VERSION_CURSOR.exec(String(after)) ?? [];
    if (after !== undefined)
      place.#version = Number(version ?? (await versionAt(store, id, after)));
    place.#mark = mark;
    return place;
  }

  private constructor(store: StoreContext<Event>, id: string) {
    this.#store = store;
    this.#id = id;
  }

  compare(_: number, { version, origin, mark }: Entry): 'earlier' | 'next' | 'other' {
    if (version === 0) throw aggregateErased(this.#id);
    if (version === this.#version + 1) return 'next';
    return version < this.#version || (origin ?? mark) === this.#mark ? 'earlier' : 'other';
  }

  take(_: number, { record = '' }: Entry): Promise<WatchedEvent<Event>> {
    return this.#next(record);
  }

  async *read(keys: PartitionKeys): AsyncGenerator<WatchedEvent<Event>> {
    const store = this.#store;
    const span = { from: Math.max(this.#version, 1), to: Infinity, reverse: false };
    const [, pages] = await store.aggregates.read(this.#id, span);
    let isVerified = this.#version === 0;
    for await (let { records, checkedAt } of pages) {
      if (records.length > 0 && store.redis.mayWait(keys.log)) {
        const [, offset, mark] = (await store.scripts.head([keys.log], [])).reply;
        if (!(await confirm(store, keys, { offset, mark }))) return yield* this.read(keys);
      }
      for (const record of records) {
        if (isStale(checkedAt)) {
          checkedAt = performance.now();
          await store.aggregates.inspect(this.#id);
        }
        if (isVerified) yield this.#next(record);
        else if (!splitRecord(record).id.startsWith(this.#mark)) throw this.#lost(keys);
        isVerified = true;
      }
    }
    if (!isVerified) throw this.#lost(keys);
  }

  async #next(record: string): Promise<WatchedEvent<Event>> {
    const event = await this.#store.records.decode(this.#id, ++this.#version, record);
    this.#mark = event.id.slice(0, MARK_LENGTH);
    return { ...event, cursor: `v${this.#version}-${this.#mark}` };
  }

  #lost({ partition }: PartitionKeys): Error {
    const message = `Aggregate "${this.#id}" does not have that event at version ${this.#version}: Redis lost it, or it is another's. ${RESTART}`;
    return storeError('CURSOR_LOST', message, { partition, offset: 0 });
  }
}

/** The version that an aggregate had at the cursor of an append. */
async function versionAt(
  store: StoreContext<DomainEvent>,
  id: string,
  text: unknown,
): Promise<number> {
  const keys = store.keys.of(id);
  const cursor = parseCursor('after', text, store.keys.partitions.length);
  if (cursor.partition !== keys.partition) throw invalidCursor('after');
  if (cursor.offset === 0) return 0;
  const log = new LogReader(store, keys, 1);
  const entry = await log.entryAt(cursor.offset);
  if (entry?.mark !== cursor.mark) throw cursorLost(cursor, RESTART);
  if (entry.aggregateId === id) return entry.version;
  const version = await store.aggregates.version(id);
  for await (const page of log.pointers(cursor)) {
    const next = page.find(({ aggregateId }) => aggregateId === id);
    if (next) return Math.max(next.version - 1, 0);
  }
  return version;
}
