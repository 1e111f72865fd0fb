import type { ServerResponse } from 'node:http';
import type { Answer } from './answers';

/** A handler whose client has gone may never end its response. After this long it counts as done. */
const ABANDONED_MS = 300_000;

type Method = (...args: unknown[]) => unknown;

/**
 * Copies what a handler writes. It holds back the response's end until `release`, so that a client
 * which has its answer finds the key settled.
 */
export class Recorder {
  readonly answer: Promise<Answer>;
  readonly #maxBytes: number;
  readonly #headers = new Headers();
  #chunks: Buffer[] | undefined = [];
  #size = 0;
  #end: (() => void) | undefined;
  #isReleased = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(response: ServerResponse, maxBytes: number) {
    this.#maxBytes = maxBytes;
    const methods = response as unknown as Record<'writeHead' | 'write' | 'end', Method>;
    const { writeHead, write, end } = methods;
    // Read first, since a compressor beneath us adds headers that do not fit the bytes that we see.
    methods.writeHead = (...args) => {
      this.#noteHeaders(response.getHeaders());
      this.#noteHeaders(args.at(-1));
      return writeHead.apply(response, args);
    };
    methods.write = (...args) => {
      if (!this.#isReleased) this.#noteChunk(args);
      return write.apply(response, args);
    };
    this.answer = new Promise((resolve) => {
      const answer = (body: Buffer | undefined): void =>
        resolve({ status: response.statusCode, headers: this.#headers, body });
      methods.end = (...args) => {
        if (this.#isReleased) return end.apply(response, args);
        if (this.#end) return response;
        this.#noteChunk(args);
        // To later code the response must look sent.
        if (!response.headersSent) response.writeHead(response.statusCode);
        this.#end = () => end.apply(response, args);
        answer(this.#chunks && Buffer.concat(this.#chunks));
        return response;
      };
      const abandon = (): void => {
        if (!this.#isReleased)
          this.#timer = setTimeout(() => answer(undefined), ABANDONED_MS).unref();
      };
      if (response.closed) abandon();
      else response.once('close', abandon);
    });
  }

  release(): void {
    this.#isReleased = true;
    clearTimeout(this.#timer);
    this.#end?.();
  }

  /** `writeHead` takes an object, pairs, or a flat list of names and values. */
  #noteHeaders(given: unknown): void {
    if (typeof given !== 'object' || given === null) return;
    const list: unknown[] = Array.isArray(given) ? given : Object.entries(given);
    const flat = Array.isArray(list[0]) ? list.flat() : list;
    for (let at = 0; at < flat.length; at += 2)
      if (!String(flat[at]).startsWith(':'))
        this.#headers.set(String(flat[at]), String(flat[at + 1]));
  }

  #noteChunk([chunk, encoding]: unknown[]): void {
    if (!chunk || typeof chunk === 'function' || !this.#chunks) return;
    const bytes =
      typeof chunk === 'string'
        ? Buffer.from(chunk, typeof encoding === 'string' ? (encoding as BufferEncoding) : 'utf8')
        : Buffer.from(chunk as Uint8Array);
    this.#size += bytes.length;
    if (this.#size > this.#maxBytes) this.#chunks = undefined;
    else this.#chunks.push(bytes);
  }
}
