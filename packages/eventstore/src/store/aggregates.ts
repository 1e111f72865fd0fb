import { randomUUID } from 'node:crypto';
import { missingFromArchive } from '../archive/archived';
import { answerTo, archivedRecords, archivedRequest, archivedSummary } from '../archive/lookups';
import { aggregateErased, missingData } from '../errors';
import type { PartitionKeys } from '../keys';
import { formatCursor, MARK_LENGTH } from './cursor';
import type { Layout } from './layout';
import { FIRST_PAGE, PAGE_BYTES, type Page, pagesFrom } from './paging';
import type { ArchivedReply, DuplicateReply, Refusal, Replies, Store } from './scripts';

/** The versions of the events that an earlier call with the same request id appended. */
export interface Duplicate {
  readonly duplicate: true;
  readonly from: number;
  readonly version: number;
  readonly cursor: string;
}

/** Inclusive versions. `to` may be Infinity. */
export interface Span {
  readonly from: number;
  readonly to: number;
  readonly reverse: boolean;
  /** At most this many, from the end that is read first. */
  readonly limit?: number;
}

export interface RecordPage {
  readonly records: readonly string[];
  /** When it was asked for. */
  readonly checkedAt: number;
}

const MAX_PAGE = 1000;

type Accepted<Name extends keyof Replies> = Exclude<Replies[Name], Refusal>;

/** The scripts on one aggregate. Except for `read`, a partition's calls can share a command. */
export class Aggregates {
  readonly #store: Store;
  readonly #layout: Layout;

  constructor(store: Store, layout: Layout) {
    this.#store = store;
    this.#layout = layout;
  }

  /** The version of an aggregate that has archived events, and the count of those. */
  async split(id: string, reply: ArchivedReply): Promise<{ version: number; base: number }> {
    const [, version, base] = reply;
    if (version > 0) return { version, base };
    const { lastVersion } = await archivedSummary(this.#store, id, reply);
    if (lastVersion === 0) throw await this.#missing(id, 'any event');
    return { version: lastVersion, base: lastVersion };
  }

  /** Throws AGGREGATE_ERASED if that is the reason. */
  async #missing(id: string, what: string): Promise<Error> {
    await this.inspect(id);
    return missingFromArchive(this.#store.keys.of(id).events(id), what);
  }

  /** What Redis alone knows. With only archived events, `version` and `base` are 0. */
  async inspect(id: string): Promise<Accepted<'version'>> {
    await this.#layout.check();
    return this.#run('version', id, ['']);
  }

  /** The cursor of the last entry in the aggregate's partition. */
  async headCursor(aggregateId: string): Promise<string> {
    const { partition, log } = this.#store.keys.of(aggregateId);
    const [, offset, mark] = (await this.#store.scripts.head([log], [])).reply;
    return formatCursor({ partition, offset, mark });
  }

  async version(aggregateId: string): Promise<number> {
    const reply = await this.inspect(aggregateId);
    return reply[0] === 'VERSION' ? reply[1] : (await this.split(aggregateId, reply)).version;
  }

  async findRequest(aggregateId: string, requestId: string): Promise<Duplicate | undefined> {
    await this.#layout.check();
    const request = requestField(requestId);
    const reply = await this.#run('findRequest', aggregateId, [request]);
    if (reply[0] === 'ARCHIVED') return archivedRequest(this.#store, aggregateId, request, reply);
    return reply[0] === 'DUPLICATE'
      ? duplicateOf(this.#store.keys.of(aggregateId), reply)
      : undefined;
  }

  /** True if it had events. With `version`, it does nothing to an aggregate that is at another. */
  async erase(aggregateId: string, version: number | undefined): Promise<boolean | 'changed'> {
    await this.#layout.adopt();
    for (let learnt = ['', '']; ; ) {
      const args = [randomUUID(), String(version ?? ''), ...learnt];
      const reply = await this.#run('erase', aggregateId, args);
      if (reply[0] !== 'ARCHIVED') return reply[0] === 'CHANGED' ? 'changed' : reply[1] > 0;
      const { lastVersion, eventId = '' } = await archivedSummary(this.#store, aggregateId, reply);
      learnt = [answerTo(reply, reply[1] || lastVersion), eventId.slice(0, MARK_LENGTH)];
    }
  }

  /** The records of a span that is known to be short. */
  async recordsIn(id: string, from: number, to: number): Promise<string[]> {
    if (from > to) return [];
    const [, pages] = await this.read(id, { from, to, reverse: false });
    const records: string[] = [];
    for await (const page of pages) records.push(...page.records);
    return records;
  }

  /** The pages of a span, and the version of the first record that they give. */
  async read(id: string, span: Span): Promise<[number, AsyncGenerator<RecordPage>]> {
    await this.#layout.check();
    const { reverse, limit = Infinity } = span;
    const to = Math.min(span.to, reverse ? await this.version(id) : span.from + limit - 1);
    const from = reverse ? Math.max(span.from, to - limit + 1) : span.from;
    return [reverse ? to : from, pagesFrom(this.#page(id, { from, to, reverse }, FIRST_PAGE))];
  }

  async #page(id: string, span: Span, size: number): Promise<Page<RecordPage>> {
    const { from, to, reverse } = span;
    const keys = this.#store.keys.of(id);
    const key = keys.events(id);
    const count = Math.min(to - from + 1, size);
    const args = [(reverse ? to : from) - 1, reverse ? -1 : 1, count, PAGE_BYTES].map(String);
    const checkedAt = performance.now();
    const { reply } = await this.#store.scripts.read([key, keys.recent(id)], args);
    let [status, records] = reply;
    // An erased aggregate has no list either, and a read that it cuts short must not look whole.
    const found = records.length === 0 ? await this.inspect(id) : undefined;
    if (found?.[0] === 'ARCHIVED' && count > 0) {
      const { version, base } = await this.split(id, found);
      if ((reverse ? to : from) <= base) {
        const range = reverse
          ? { from: to - count + 1, to, reverse }
          : { from, to: Math.min(from + count - 1, base), reverse };
        records = await archivedRecords(this.#store, id, found, range);
        if (records.length === 0) throw await this.#missing(id, `version ${reverse ? to : from}`);
        status = reverse || from + records.length <= version ? 'PAGE' : 'END';
      }
    }
    if (reverse && status === 'END') throw missingData(key, `version ${to}`);
    const rest = reverse
      ? { ...span, to: to - records.length }
      : { ...span, from: from + records.length };
    const hasMore = status === 'PAGE' && rest.from <= rest.to;
    return {
      content: { records, checkedAt },
      next: hasMore ? () => this.#page(id, rest, MAX_PAGE) : undefined,
    };
  }

  /** Puts the arguments that partition.lua reads before a call's own. */
  argumentsFor(
    { partition, log }: PartitionKeys,
    first: string,
    rest: readonly string[],
  ): string[] {
    const { redis, keys } = this.#store;
    const isDurable = redis.mayWait(log) ? '1' : '0';
    return [this.#layout.text, isDurable, keys.logChannel, String(partition), first, ...rest];
  }

  /** The keys that partition.lua reads, for one call. */
  keysFor(keys: PartitionKeys, id: string): string[] {
    const { layout, log, ids, erased, refused } = keys;
    return [layout, log, ids, erased, refused, keys.events(id), keys.requests(id), keys.recent(id)];
  }

  /** Turns a refusal into its error. */
  accept<Reply extends readonly [string, ...unknown[]]>(
    id: string,
    reply: Reply,
  ): Exclude<Reply, Refusal> {
    if (reply[0] === 'FORMAT_MISMATCH')
      throw this.#layout.mismatch(this.#store.keys.of(id).layout, reply[1] as string);
    if (reply[0] === 'ERASED') throw aggregateErased(id);
    return reply as Exclude<Reply, Refusal>;
  }

  async #run<Name extends 'erase' | 'version' | 'findRequest'>(
    name: Name,
    id: string,
    args: readonly string[],
  ): Promise<Accepted<Name>> {
    const keys = this.#store.keys.of(id);
    const { reply } = await this.#store.scripts[name](
      this.keysFor(keys, id),
      this.argumentsFor(keys, id, args),
    );
    return this.accept(id, reply) as Accepted<Name>;
  }
}

/** The caller's ids and our own, which start with `!`, cannot collide. */
export function requestField(requestId: string): string {
  return `=${requestId}`;
}

/** The request id in a field that {@link requestField} gave. */
export function requestIdOf(field: string): string | undefined {
  return field.startsWith('=') ? field.slice(1) : undefined;
}

/** A request's record has no offset, so the cursor is the partition's head, which is never earlier. */
export function duplicateOf({ partition }: PartitionKeys, reply: DuplicateReply): Duplicate {
  const [, from, version, offset, mark] = reply;
  const cursor = formatCursor({ partition, offset, mark });
  return { duplicate: true, from: Number(from), version: Number(version), cursor };
}
