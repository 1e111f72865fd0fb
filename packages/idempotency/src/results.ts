import { describeThrown, type Payloads, type Report } from '@x/redis-core';
import { idempotencyError } from './errors';

const VALUE = '=';
const NOT_STORED = '!';
const MAX_REASON_LENGTH = 500;

function notStored(key: string, reason: string): Error {
  const message = `The work of "${key}" was done, but its result was not stored: ${reason}`;
  return idempotencyError('RESULT_NOT_STORED', message, { key });
}

/**
 * The text to store, and the value as a repeat will get it. One that cannot be encoded still leaves a
 * record, since the work is done and must not be done again.
 */
export function encodeResult(
  payloads: Payloads<unknown>,
  key: string,
  value: unknown,
  report: Report,
): [text: string, value: unknown] {
  if (value === undefined) return ['', value];
  try {
    const text = payloads.encode('result', value) as string;
    return [VALUE + text, payloads.decode(text)];
  } catch (error) {
    const reason = describeThrown(error).slice(0, MAX_REASON_LENGTH).toWellFormed();
    report(notStored(key, reason));
    return [NOT_STORED + reason, value];
  }
}

export function decodeResult(payloads: Payloads<unknown>, key: string, text: string): unknown {
  if (text.startsWith(NOT_STORED)) throw notStored(key, text.slice(1));
  return text === '' ? undefined : payloads.decodeStored(key, text.slice(1));
}
