import { type Codec, devalueCodec, type PayloadOptions, Payloads } from '@x/redis-core';

/** `Payloads` for values that may be `undefined`, which is stored as no text, whatever the codec. */
export class Values {
  readonly maxBytes: number;
  readonly #codec: Codec | undefined;
  readonly #payloads: Payloads<unknown>;

  constructor(options: PayloadOptions<unknown, unknown>) {
    this.#payloads = new Payloads(options, devalueCodec);
    this.#codec = options.codec;
    this.maxBytes = this.#payloads.maxBytes;
  }

  with(schema: PayloadOptions<unknown, unknown>['schema']): Values {
    if (schema === undefined) return this;
    return new Values({ codec: this.#codec, maxValueBytes: this.maxBytes, schema });
  }

  async encode(argument: string, value: unknown): Promise<string | undefined> {
    if (value !== undefined) return this.#payloads.encode(argument, value);
    try {
      await this.#payloads.validate(value);
      return undefined;
    } catch {
      // It fails again, with the error that names the argument.
      return this.#payloads.encode(argument, value);
    }
  }

  async decode(text: string | undefined): Promise<unknown> {
    return text === undefined ? this.#payloads.validate(text) : this.#payloads.decode(text);
  }
}
