import { setImmediate } from 'node:timers/promises';
import { withCallerStack } from '@x/redis-core';

/** Short, so that a caller who wants only the first few events gets them soon. */
export const FIRST_PAGE = 128;

/** A page ends with the record that reaches this size. */
export const PAGE_BYTES: number = 2 ** 19;

/** A pub/sub message can be lost, so whoever follows the log also looks this often. */
export const POLL_MS = 1000;

/** An erased event is handed out for at most this long. The README promises it. */
const FRESH_MS = 1000;

/** Whether a record that was asked for at `checkedAt` must be checked for an erasure before use. */
export function isStale(checkedAt: number): boolean {
  return performance.now() - checkedAt >= FRESH_MS;
}

export interface Page<Content> {
  readonly content: Content;
  /** Fetches the page after this one, if there may be one. */
  readonly next: (() => Promise<Page<Content>>) | undefined;
}

/** Fetches each page while the caller works on the one before. */
export async function* pagesFrom<Content>(first: Promise<Page<Content>>): AsyncGenerator<Content> {
  for (let coming: Promise<Page<Content>> | undefined = first; coming; ) {
    let page: Page<Content>;
    try {
      page = await coming;
    } catch (error) {
      throw withCallerStack(error);
    }
    coming = page.next?.();
    // The caller may stop before it gets there.
    coming?.catch(() => undefined);
    // node-redis writes only when the event loop turns, which a quick caller would not let it do.
    if (coming) await setImmediate();
    yield page.content;
  }
}
