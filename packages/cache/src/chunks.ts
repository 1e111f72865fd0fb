/** How many keys of a bulk call are worked on at once. A key costs kilobytes during that time. */
export const CHUNK_KEYS = 1000;
const CHUNK_BYTES: number = 2 ** 20;

/** Reads `items` no further than the chunk that it gives. `size` is asked anew for each chunk. */
export function* chunksOf<Item>(
  items: Iterable<Item>,
  size: () => number = () => CHUNK_KEYS,
): Generator<Item[]> {
  let chunk: Item[] = [];
  for (const item of items) {
    if (chunk.push(item) < size()) continue;
    yield chunk;
    chunk = [];
  }
  if (chunk.length > 0) yield chunk;
}

/** Runs `work` on the items of a chunk at once, and on one chunk after another. */
export async function forEachInChunks<Item>(
  items: Iterable<Item>,
  work: (item: Item, index: number) => unknown,
): Promise<void> {
  let index = 0;
  for (const chunk of chunksOf(items)) await Promise.all(chunk.map((item) => work(item, index++)));
}

/** The size of an entry is unknown until it is read, so chunks are sized by the recent entries. */
export class EntrySize {
  #bytes: number = 2 ** 16;

  /** How many entries make about a mebibyte. */
  readonly keysPerChunk = (): number =>
    Math.min(Math.max(Math.floor(CHUNK_BYTES / this.#bytes), 1), CHUNK_KEYS);

  /** The estimate rises at once and falls by halves, since too low a one is the costly mistake. */
  observe(meanBytes: number): void {
    this.#bytes = Math.max(meanBytes, this.#bytes / 2, 1);
  }
}
