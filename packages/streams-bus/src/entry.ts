import {
  type Codec,
  checkOptions,
  checkText,
  invalidArgument,
  type Payloads,
  type TraceContext,
} from '@x/redis-core';
import type { Message } from './types';

type Headers = Message['headers'];

const MAX_HEADERS_BYTES: number = 64 * 1024;

/** A stream entry, with the fields that docs/formats.md lists. Others are ignored. */
export class Entry {
  readonly streamId: string;
  readonly id: string;
  readonly payload: string | undefined;
  readonly key: string | undefined;
  readonly headers: string | undefined;
  readonly requestId: string | undefined;
  /** Set on a request: the group whose result is its reply. */
  readonly replyGroup: string | undefined;
  readonly publishedAt: number;
  readonly dueAt: number | undefined;
  readonly priority: number = 0;
  readonly isTracked: boolean = false;
  /** Its size, counted in UTF-16 units, which take two bytes of heap at most. */
  readonly bytes: number = 0;

  constructor(partition: number, streamId: string, fields: readonly string[]) {
    let id: string | undefined;
    let publishedAt: string | undefined;
    for (let index = 0; index < fields.length; index += 2) {
      const name = fields[index];
      const value = fields[index + 1];
      this.bytes += value?.length ?? 0;
      if (name === 'payload') this.payload = value;
      // Many languages write '' for what they do not have.
      else if (value === '') continue;
      else if (name === 'id') id = value;
      else if (name === 'key') this.key = value;
      else if (name === 'headers') this.headers = value;
      else if (name === 'publishedAt') publishedAt = value;
      else if (name === 'requestId') this.requestId = value;
      else if (name === 'replyGroup') this.replyGroup = value;
      else if (name === 'dueAt') this.dueAt = Number(value);
      else if (name === 'priority') this.priority = Number(value) || 0;
      else if (name === 'track') this.isTracked = true;
    }
    this.streamId = streamId;
    this.id = id ?? `${partition}-${streamId}`;
    this.publishedAt = (publishedAt && Number(publishedAt)) || timeOf(streamId);
  }

  decodePayload<Payload>(payloads: Payloads<Payload>): Payload | Promise<Payload> {
    if (this.payload === undefined) throw new Error('it has no field "payload".');
    return payloads.decode(this.payload);
  }

  /** Throws if the headers cannot be decoded. */
  toMessage(payload: unknown, attempt: number): Message {
    const { id, key, requestId, publishedAt, dueAt } = this;
    const message = { id, payload, key, headers: this.decodeHeaders(), attempt, publishedAt };
    return requestId === undefined && dueAt === undefined
      ? message
      : { ...message, requestId, dueAt };
  }

  /** Whether it can be read at all, whatever a schema says of it. */
  async isDecodable(codec: Codec): Promise<boolean> {
    if (this.payload === undefined) return false;
    try {
      this.decodeHeaders();
      await codec.parse(this.payload);
      return true;
    } catch {
      return false;
    }
  }

  decodeHeaders(): Headers {
    if (this.headers === undefined) return {};
    const headers: unknown = JSON.parse(this.headers);
    if (
      isPlainObject(headers) &&
      Object.values(headers).every((each) => typeof each === 'string')
    ) {
      return headers as Headers;
    }
    throw new Error('its field "headers" is not a JSON object of strings.');
  }
}

export function timeOf(streamId: string): number {
  return Number(streamId.slice(0, streamId.indexOf('-')));
}

export function encodeHeaders(headers: object): string {
  if (!isPlainObject(checkOptions('headers', headers))) {
    throw invalidArgument('headers', 'a plain object of strings', headers);
  }
  for (const [name, value] of Object.entries(headers)) {
    if (value !== undefined) checkText(`headers.${name}`, value, MAX_HEADERS_BYTES);
  }
  return checkText('headers', JSON.stringify(headers), MAX_HEADERS_BYTES);
}

/** Adds the trace context to encoded headers, unless the caller gave a `traceparent` of their own. */
export function addTraceContext(encoded: string, context: TraceContext): string {
  const headers: Headers = encoded === '' ? {} : JSON.parse(encoded);
  return 'traceparent' in headers ? encoded : JSON.stringify({ ...context, ...headers });
}

/** JSON would empty a Map, or the Headers of `fetch`. */
function isPlainObject(value: unknown): value is object {
  return Object.prototype.toString.call(value) === '[object Object]';
}

/** For a listing, which must also show what cannot be decoded. */
export async function unlessBroken<T>(read: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await read();
  } catch {
    return undefined;
  }
}
