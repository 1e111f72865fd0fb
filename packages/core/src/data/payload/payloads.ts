import {
  checkInteger,
  checkSynchronousFunction,
  checkText,
  invalidArgument,
  type OptionNames,
} from '../arguments';
import { messageOf, sharedError, type XRedisError } from '../errors';
import { type Schema, validate } from './schema';

/** Turns values into text and back. `JSON`, `devalue` and `superjson` fit as they are. */
export interface Codec {
  stringify(value: unknown): string;
  parse(text: string): unknown;
}

/** Counts bytes that the text will surely have, and throws once they pass the limit. */
export type Spend = (bytes: number) => void;

/** Stops at a value that is too large before it has made the text, which could fill the heap. */
export interface BoundedCodec extends Codec {
  readonly isBounded: true;
  stringify(value: unknown, spend?: Spend): string;
}

/** How a package stores values. A write takes `Input`, and a read gives `Output`. */
export interface PayloadOptions<Output = unknown, Input = Output> {
  /** Replaces the package's default codec. */
  codec?: Codec | undefined;
  /** Any Standard Schema, such as zod's or valibot's. Checked on every write and read. */
  schema?: Schema<Input, Output> | undefined;
  /** The largest encoded value, in bytes. Default 16 MiB. */
  maxValueBytes?: number | undefined;
}

export const PAYLOAD_OPTIONS: OptionNames<PayloadOptions> = {
  codec: true,
  schema: true,
  maxValueBytes: true,
};

/** Encodes and decodes values. Its methods give a promise only when the schema is asynchronous. */
export class Payloads<Output> {
  readonly maxBytes: number;
  readonly #codec: Codec;
  readonly #schema: Schema<unknown, Output> | undefined;

  constructor(options: PayloadOptions<Output, unknown>, defaultCodec: Codec) {
    const { codec = defaultCodec, schema, maxValueBytes = 16 * 2 ** 20 } = options;
    checkSynchronousFunction('codec.stringify', codec?.stringify);
    checkSynchronousFunction('codec.parse', codec.parse);
    if (schema !== undefined && typeof schema?.['~standard']?.validate !== 'function') {
      throw invalidArgument('schema', 'a Standard Schema, such as one of zod or valibot', schema);
    }
    this.#codec = codec;
    this.#schema = schema;
    this.maxBytes = checkInteger('maxValueBytes', maxValueBytes, { min: 1 });
  }

  /** Fails with INVALID_ARGUMENT or TOO_LARGE, naming `argument`. */
  encode(argument: string, value: unknown): string | Promise<string> {
    const [codec, limit] = [this.#codec as Codec | BoundedCodec, this.maxBytes];
    let [text, size] = ['', 0];
    const spend: Spend = (bytes) => {
      size += bytes;
      if (size <= limit) return;
      const message = `${argument} is at least ${size} bytes, and the limit is ${limit}.`;
      throw sharedError('TOO_LARGE', message, { argument, size, limit });
    };
    try {
      text = 'isBounded' in codec ? codec.stringify(value, spend) : codec.stringify(value);
      if (typeof text !== 'string') throw new Error('the codec gave no text for it.');
    } catch (cause) {
      throw size > limit ? cause : unstorable(argument, cause);
    }
    checkText(argument, text, this.maxBytes);
    if (!this.#schema) return text;
    // The round trip is what a reader will see: a Date that JSON made text must fail here.
    try {
      const checked = this.decode(text);
      if (!(checked instanceof Promise)) return text;
      return checked.then(
        () => text,
        (cause: unknown) => Promise.reject(unstorable(argument, cause)),
      );
    } catch (cause) {
      throw unstorable(argument, cause);
    }
  }

  /** Fails with the codec's error, or one that lists the schema's complaints. */
  decode(text: string): Output | Promise<Output> {
    return this.validate(this.#codec.parse(text));
  }

  /** The schema's half of `decode`. */
  validate(value: unknown): Output | Promise<Output> {
    return this.#schema ? validate(this.#schema, value) : (value as Output);
  }

  /** Fails with CORRUPT_DATA, naming `key`. */
  async decodeStored(key: string, text: string): Promise<Output> {
    try {
      return await this.decode(text);
    } catch (cause) {
      throw undecodable(key, cause);
    }
  }
}

export function undecodable(key: string, cause: unknown): XRedisError {
  const message = `A value in "${key}" cannot be read with this codec and schema: ${messageOf(cause)}`;
  return sharedError('CORRUPT_DATA', message, { key, cause });
}

function unstorable(argument: string, cause: unknown): XRedisError {
  const message = `${argument} cannot be stored: ${messageOf(cause)}`;
  return sharedError('INVALID_ARGUMENT', message, { argument, cause });
}
