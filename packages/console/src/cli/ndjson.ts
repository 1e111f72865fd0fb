import { createReadStream } from 'node:fs';
import { messageOf } from '@x/redis-core';

/** Far more than an event needs. A file with no line breaks must not fill the heap. */
const MAX_LINE_BYTES: number = 2 ** 28;

/** The JSON values of a file, one on each line that is not blank. */
export class NdjsonFile implements AsyncIterable<unknown> {
  /** The line that is being read, or whose value was given last. */
  line = 0;
  readonly #path: string;

  constructor(path: string) {
    this.#path = path;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<unknown> {
    // It drops a byte order mark, and refuses bytes that a lenient decoder would change.
    const decoder = new TextDecoder('utf-8', { fatal: true });
    for await (const bytes of this.#lines()) {
      let value: unknown;
      try {
        const text = decoder.decode(bytes).trim();
        if (text === '') continue;
        value = JSON.parse(text);
      } catch (cause) {
        throw new Error(`it is not one JSON value in UTF-8 (${messageOf(cause)}).`);
      }
      yield value;
    }
  }

  async *#lines(): AsyncGenerator<Buffer> {
    let [parts, size]: [Buffer[], number] = [[], 0];
    this.line = 1;
    for await (const chunk of createReadStream(this.#path) as AsyncIterable<Buffer>) {
      let start = 0;
      for (let end = chunk.indexOf(10); end >= 0; end = chunk.indexOf(10, start)) {
        yield Buffer.concat([...parts, chunk.subarray(start, end)]);
        [parts, size, start] = [[], 0, end + 1];
        this.line++;
      }
      parts.push(chunk.subarray(start));
      size += chunk.length - start;
      if (size > MAX_LINE_BYTES) throw new Error(`it is longer than ${MAX_LINE_BYTES} bytes.`);
    }
    yield Buffer.concat(parts);
  }
}
