import { STATUS_CODES } from 'node:http';
import type { XRedisError } from '@x/redis-core';

export interface Answer {
  readonly status: number;
  readonly headers: Headers;
  readonly body: Buffer | undefined;
}

/** Any codec can hold it. */
export interface Stored {
  readonly status: number;
  readonly headers: [name: string, value: string][];
  readonly base64: string;
}

const NOT_KEPT = 'The request was carried out, but its response was not kept.';
const AWAY = 'The request was not carried out, since its key could not be checked. Try again.';
const PROBLEMS: Record<string, [status: number, detail: string]> = {
  IN_PROGRESS: [409, 'A request with this Idempotency-Key is still running. Try again.'],
  REQUEST_MISMATCH: [422, 'This Idempotency-Key was used for another request.'],
  RESULT_NOT_STORED: [410, NOT_KEPT],
  UNAVAILABLE: [503, AWAY],
  OUTCOME_UNKNOWN: [503, AWAY],
  NOT_DURABLE: [503, AWAY],
  LEASE_LOST: [503, AWAY],
  CLOSED: [503, AWAY],
};

/** In the form of RFC 9457. */
export function problem(status: number, detail: string): Answer {
  const headers = new Headers({ 'content-type': 'application/problem+json' });
  if (status === 409 || status === 503) headers.set('retry-after', '1');
  const body = Buffer.from(JSON.stringify({ title: STATUS_CODES[status], status, detail }));
  return { status, headers, body };
}

/** Throws an error that only the service's owner can mend, such as UNSAFE_SERVER. */
export function problemFor(error: XRedisError): Answer {
  const known = PROBLEMS[error.code];
  if (!known) throw error;
  return problem(...known);
}

export function toStored({ status, headers, body }: Answer, names: string[]): Stored | undefined {
  const kept = [...headers].filter(([name]) => names.includes(name));
  return body && { status, headers: kept, base64: body.toString('base64') };
}

export function replayOf(stored: Stored | undefined): Answer {
  if (!stored) return problem(410, NOT_KEPT);
  const headers = new Headers([...stored.headers, ['idempotent-replayed', 'true']]);
  return { status: stored.status, headers, body: Buffer.from(stored.base64, 'base64') };
}
