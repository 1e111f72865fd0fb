import { storeError } from '../errors';

/**
 * A place in the log. The mark is that of the entry there, and empty at offset 0. It
 * shows when a failover has given the offset to another event.
 */
export interface Cursor {
  readonly partition: number;
  readonly offset: number;
  readonly mark: string;
}

/** A place in one partition's log, with the mark of the entry there. */
export type Checkpoint = Omit<Cursor, 'partition'>;

export const MARK_LENGTH = 8;

// Cursors travel in URLs and files, so every later release must read this form.
const CURSOR = /^(\d{1,4})-(?:0-|([1-9]\d{0,14})-([\da-f]{8}))$/;

export function formatCursor({ partition, offset, mark }: Cursor): string {
  return `${partition}-${offset}-${mark}`;
}

export function parseCursor(argument: string, text: unknown, partitions: number): Cursor {
  const [, partition, offset = 0, mark = ''] =
    (typeof text === 'string' && CURSOR.exec(text)) || [];
  if (!(Number(partition) < partitions)) throw invalidCursor(argument);
  return { partition: Number(partition), offset: Number(offset), mark };
}

/** A resume token has the count of partitions, and a cursor for each that has been read. */
export function formatResumeToken(cursors: readonly Cursor[]): string {
  return [cursors.length, ...cursors.filter(({ offset }) => offset > 0).map(formatCursor)].join(
    '.',
  );
}

/** Gives a cursor for each partition. With no token, they are at the beginning. */
export function parseResumeToken(token: unknown, partitions: number, argument = 'after'): Cursor[] {
  const cursors = Array.from({ length: partitions }, (_, n) => ({
    partition: n,
    offset: 0,
    mark: '',
  }));
  if (token === undefined) return cursors;
  const [count, ...texts] = typeof token === 'string' ? token.split('.', partitions + 2) : [];
  if (count !== String(partitions)) throw invalidCursor(argument);
  for (const text of texts) {
    const cursor = parseCursor(argument, text, partitions);
    cursors[cursor.partition] = cursor;
  }
  return cursors;
}

/** As `parseLayout` in layout.lua. In format 2, `end` is the last archived entry. */
export function parseLayout(stored: string): { plain: string; end?: Checkpoint } {
  const [, count, offset, mark = ''] =
    /^format 2, partitions (\d+), archived to (\d+)-([\da-f]*)$/.exec(stored) ?? [];
  if (!count) return { plain: stored };
  return { plain: `format 1, partitions ${count}`, end: { offset: Number(offset), mark } };
}

export function cursorLost({ partition, offset }: Cursor, remedy: string): Error {
  const message = `The log does not have that entry at offset ${offset} of partition ${partition}: a failover took it back, or it is another store's. ${remedy}`;
  return storeError('CURSOR_LOST', message, { partition, offset });
}

export function invalidCursor(argument: string): Error {
  const message = `${argument} is not one that this store gave. Pass it on unchanged.`;
  return storeError('INVALID_CURSOR', message, { argument });
}
