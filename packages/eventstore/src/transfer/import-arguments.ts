import { randomUUID } from 'node:crypto';
import { checkInteger, checkName, checkText, invalidArgument } from '@x/redis-core';
import { requestField } from '../store/aggregates';
import { MARK_LENGTH } from '../store/cursor';
import { MAX_REQUESTS } from './requests';
import type { ExportedErasure, ExportedEvent, ExportedRequests } from './types';

const UUID = /^[\da-f]{8}-[\da-f]{4}-[\da-f]{4}-[\da-f]{4}-[\da-f]{12}$/;
const ORIGIN = /^([\da-f]{8})?$/;

/** Checks a record, which may come from any file, and gives its four arguments for import.lua. */
export function argumentsOf(
  record: ExportedEvent | ExportedRequests | ExportedErasure,
  aggregateId: string,
  maxValueBytes: number,
): string[] {
  switch (record.kind) {
    case 'event':
      return eventArguments(record, aggregateId, maxValueBytes);
    case 'requests':
      return requestArguments(record, aggregateId);
    case 'erasure': {
      const { origin } = record;
      const known = origin === undefined ? '?' : checkForm('origin', origin, ORIGIN, 'as exported');
      return ['erasure', aggregateId, randomUUID(), known];
    }
    default: {
      const { kind } = record as { kind: unknown };
      throw invalidArgument('kind', "'event', 'requests', 'erasure' or 'progress'", kind);
    }
  }
}

function eventArguments(
  event: ExportedEvent,
  aggregateId: string,
  maxValueBytes: number,
): string[] {
  const version = checkInteger('version', event.version, { min: 1 });
  const id = checkForm('id', event.id, UUID, 'a UUID');
  const recordedAt = checkInteger('recordedAt', event.recordedAt, { min: 1 });
  return [
    String(version),
    `${version} ${id.slice(0, MARK_LENGTH)} ${aggregateId}`,
    version === 1 ? '' : checkForm('previousId', event.previousId, UUID, 'a UUID'),
    `${recordedAt} ${id} ${checkText('payload', event.payload, maxValueBytes)}`,
  ];
}

function requestArguments({ requests }: ExportedRequests, aggregateId: string): string[] {
  if (!Array.isArray(requests) || requests.length === 0 || requests.length > MAX_REQUESTS) {
    throw invalidArgument('requests', `an array of 1 to ${MAX_REQUESTS} requests`, requests);
  }
  const fields: string[] = [];
  let last = 0;
  for (const request of requests) {
    const from = checkInteger('from', request?.from, { min: 1 });
    const to = checkInteger('to', request.to, { min: from - 1 });
    fields.push(requestField(checkName('id', request.id)), `${from} ${to}`);
    last = Math.max(last, to);
  }
  return ['requests', aggregateId, String(last), JSON.stringify(fields)];
}

function checkForm(argument: string, value: unknown, form: RegExp, expected: string): string {
  if (typeof value === 'string' && form.test(value)) return value;
  throw invalidArgument(argument, expected, value);
}
