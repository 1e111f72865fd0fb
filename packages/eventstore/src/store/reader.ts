import { clockLua, type Port, readScript } from '@x/redis-core';
import { missingData } from '../errors';
import type { StoreKeys } from '../keys';
import readLua from '../lua/read.lua';
import type { Aggregates } from './aggregates';
import type { Layout } from './layout';
import { FIRST_PAGE, PAGE_BYTES, type Page, pagesFrom } from './paging';

/** Inclusive versions. `to` may be Infinity. */
export interface Span {
  readonly from: number;
  readonly to: number;
  readonly reverse: boolean;
}

export interface RecordPage {
  readonly records: readonly string[];
  /** When it was asked for. */
  readonly checkedAt: number;
}

const READ = readScript([clockLua, readLua]);
const MAX_PAGE = 1000;

/** Reads one aggregate's records. */
export class Reader {
  readonly #port: Port;
  readonly #keys: StoreKeys;
  readonly #layout: Layout;
  readonly #aggregates: Aggregates;

  constructor(port: Port, keys: StoreKeys, layout: Layout, aggregates: Aggregates) {
    this.#port = port;
    this.#keys = keys;
    this.#layout = layout;
    this.#aggregates = aggregates;
  }

  /** The pages of a span, and the version of the first record that they give. */
  async open(id: string, span: Span): Promise<[number, AsyncGenerator<RecordPage>]> {
    await this.#layout.check();
    const to = span.reverse ? Math.min(span.to, await this.#aggregates.version(id)) : span.to;
    const pages = pagesFrom(this.#page(id, { ...span, to }, FIRST_PAGE));
    return [span.reverse ? to : span.from, pages];
  }

  async #page(id: string, span: Span, size: number): Promise<Page<RecordPage>> {
    const { from, to, reverse } = span;
    const key = this.#keys.of(id).events(id);
    const count = Math.min(to - from + 1, size);
    const args = [(reverse ? to : from) - 1, reverse ? -1 : 1, count, PAGE_BYTES].map(String);
    const checkedAt = performance.now();
    const { reply } = await this.#port.run<['page' | 'end', string[]]>(READ, [key], args);
    const [status, records] = reply;
    // An erased aggregate has no list either, and a read that it cuts short must not look whole.
    if (records.length === 0) await this.#aggregates.version(id);
    if (reverse && status === 'end') throw missingData(key, `version ${to}`);
    const rest = reverse
      ? { ...span, to: to - records.length }
      : { ...span, from: from + records.length };
    const hasMore = status === 'page' && rest.from <= rest.to;
    return {
      content: { records, checkedAt },
      next: hasMore ? () => this.#page(id, rest, MAX_PAGE) : undefined,
    };
  }
}
