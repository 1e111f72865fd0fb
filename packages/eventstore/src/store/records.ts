import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import {
  checkName,
  checkOptions,
  checkSynchronous,
  checkSynchronousFunction,
  invalidArgument,
  jsonCodec,
  Payloads,
  type TraceContext,
  type Traced,
  traceContextIn,
  undecodable,
} from '@x/redis-core';
import { storeError } from '../errors';
import type { StoreKeys } from '../keys';
import type {
  Cause,
  DomainEvent,
  EventStoreOptions,
  LoggedEvent,
  Metadata,
  NewEvent,
  RecordedEvent,
  StoredEvent,
} from '../types';
import { MARK_LENGTH } from './cursor';
import type { Entry } from './log-reader';

/** Lua can pass about 8000 values to one command. */
const MAX_EVENTS = 1000;
const ID_LENGTH = 36;

type Stored = NewEvent<DomainEvent>;

/** Turns events into records and back. A record is `<recordedAt> <id> <payload>`. */
export class Records<Event extends DomainEvent> {
  readonly #keys: StoreKeys;
  /** Encodes whole events. It leaves out the schema, which describes only `{ type, data }`. */
  readonly #plain: Payloads<Stored>;
  readonly #checked: Payloads<Event> | undefined;
  readonly upcast: ((event: StoredEvent) => unknown) | undefined;

  constructor(keys: StoreKeys, options: EventStoreOptions<Event, unknown>) {
    this.#keys = keys;
    this.#plain = new Payloads({ ...options, schema: undefined }, jsonCodec);
    this.#checked = options.schema === undefined ? undefined : new Payloads(options, jsonCodec);
    const { upcast } = options;
    this.upcast = upcast === undefined ? undefined : checkSynchronousFunction('upcast', upcast);
  }

  get maxBytes(): number {
    return this.#plain.maxBytes;
  }

  /** Gives records without their time and their mark, which are the server's to set. */
  encode(events: readonly Stored[], traced: Traced | undefined): string[] | Promise<string[]> {
    if (!Array.isArray(events) || events.length === 0) {
      throw invalidArgument('events', 'an array of at least one event', events);
    }
    checkLimit(events.length, MAX_EVENTS, 'events');
    const context = traceContextIn(traced?.traceContext);
    let bytes = 0;
    const records = Array.from(events, (event, n) => {
      const record = this.#encodeOne(`events[${n}]`, event, context);
      // Checked as it grows, since all the events of a huge append would not fit into the heap.
      if (events.length > 1) bytes += Buffer.byteLength(record) - ID_LENGTH - 1;
      checkLimit(bytes, this.#plain.maxBytes, 'bytes');
      return record;
    });
    const checked = this.#checked;
    if (!checked) return records;
    const checks = events.map(async ({ type, data }, n) =>
      checked.encode(`events[${n}]`, { type, data }),
    );
    return Promise.all(checks).then(() => records);
  }

  /** Gives a promise only with a schema. */
  decode(
    aggregateId: string,
    version: number,
    record: string,
  ): RecordedEvent<Event> | Promise<RecordedEvent<Event>> {
    const event = this.#parse(aggregateId, version, record);
    if (this.upcast) {
      const next = checkSynchronous('upcast', this.upcast(event as StoredEvent)) as Stored;
      if (typeof next?.type !== 'string') {
        throw invalidArgument("upcast's result", 'one event', next);
      }
      event.type = next.type;
      event.data = next.data;
      event.metadata = (next.metadata as Metadata | undefined) ?? event.metadata;
    }
    return this.#checked ? this.#validate(this.#checked, event) : (event as RecordedEvent<Event>);
  }

  /** Whether a record of `encode` has the type and data of a stored one. Metadata may differ. */
  isRepeatOf(record: string, stored: string): boolean {
    const [ours, theirs] = [record.slice(ID_LENGTH + 1), splitRecord(stored).payload];
    if (ours === theirs) return true;
    const [a, b] = [ours, theirs].map((text) => this.#plain.decode(text)) as [Stored, Stored];
    return a.type === b.type && isDeepStrictEqual(a.data, b.data);
  }

  /** Decodes a log entry's record and drops it, since the entry may outlive a large event. */
  takeEvent(partition: number, entry: Entry): LoggedEvent<Event> | Promise<LoggedEvent<Event>> {
    const addPosition = (event: RecordedEvent<Event>): LoggedEvent<Event> => {
      (event as LoggedEvent<Event>).position = { partition, offset: entry.offset };
      return event as LoggedEvent<Event>;
    };
    const event = this.decode(entry.aggregateId, entry.version, entry.record as string);
    entry.record = undefined;
    return event instanceof Promise ? event.then(addPosition) : addPosition(event);
  }

  #encodeOne(argument: string, event: Stored, context: TraceContext | undefined): string {
    const { type, data, metadata } = checkOptions(argument, event);
    if (typeof type !== 'string') throw invalidArgument(`${argument}.type`, 'a string', type);
    checkName(`${argument}.type`, type);
    for (const field in event) {
      if (field === 'type' || field === 'data' || field === 'metadata') continue;
      const expected = `{ type, data, metadata }, with "${field}" inside data or metadata`;
      throw invalidArgument(argument, expected, event);
    }
    if (metadata !== undefined) checkOptions(`${argument}.metadata`, metadata);
    const stored = {
      type,
      data,
      metadata: context ? addTraceContext(metadata, context) : metadata,
    };
    return `${randomUUID()} ${this.#plain.encode(argument, stored)}`;
  }

  #parse(aggregateId: string, version: number, record: string): RecordedEvent {
    const { recordedAt, id, payload } = splitRecord(record);
    try {
      const stored = checkSynchronous('codec.parse', this.#plain.decode(payload));
      const { type, data, metadata } = stored as RecordedEvent;
      if (typeof type !== 'string' || !(recordedAt > 0)) throw new Error('it is no event.');
      return { id, aggregateId, version, type, data, metadata, recordedAt };
    } catch (cause) {
      throw this.#undecodable({ aggregateId, version }, cause);
    }
  }

  async #validate(checked: Payloads<Event>, event: RecordedEvent): Promise<RecordedEvent<Event>> {
    try {
      const { type, data } = await checked.validate({ type: event.type, data: event.data });
      return { ...event, type, data } as RecordedEvent<Event>;
    } catch (cause) {
      throw this.#undecodable(event, cause);
    }
  }

  #undecodable(event: { aggregateId: string; version: number }, cause: unknown): Error {
    const error = undecodable(this.#keys.of(event.aggregateId).events(event.aggregateId), cause);
    error.message += ` It is version ${event.version}, which upcast may be able to mend.`;
    return error;
  }
}

/** The metadata that ties an event to its cause, and to the start of their chain. */
export function causeOf(causedBy: Cause | undefined): object | undefined {
  if (causedBy === undefined) return undefined;
  const causationId = checkName('causedBy.id', checkOptions('causedBy', causedBy).id);
  const { correlationId = causationId } = (causedBy.metadata ?? {}) as Metadata;
  return { correlationId, causationId };
}

/** An event's own fields win. What is no event is left for `encode` to refuse. */
export function withMetadata(
  events: readonly Stored[],
  metadata: object | undefined,
): readonly Stored[] {
  if (!metadata || !Array.isArray(events)) return events;
  return events.map((event, n) => {
    const { metadata: own = {} } = checkOptions(`events[${n}]`, event);
    return { ...event, metadata: { ...metadata, ...checkOptions(`events[${n}].metadata`, own) } };
  });
}

/** The caller's own `traceparent` wins. Metadata of a class is left alone, since a copy would lose it. */
function addTraceContext(metadata: object = {}, context: TraceContext): object {
  const isPlain = Object.getPrototypeOf(Object.getPrototypeOf(metadata) ?? metadata) === null;
  return isPlain && !('traceparent' in metadata) ? { ...context, ...metadata } : metadata;
}

export function splitRecord(record: string): { recordedAt: number; id: string; payload: string } {
  const idAt = record.indexOf(' ') + 1;
  return {
    recordedAt: Number(record.slice(0, idAt - 1)),
    id: record.slice(idAt, idAt + ID_LENGTH),
    payload: record.slice(idAt + ID_LENGTH + 1),
  };
}

/** The random UUID of a record that `encode` gave. */
export function uuidOf(record: string): string {
  return record.slice(0, ID_LENGTH);
}

/** The mark that a record of `encode` got at that time. `newMark` in partition.lua says why. */
export function markOf(record: string, recordedAt: string): string {
  const sum = Number.parseInt(record.slice(0, MARK_LENGTH), 16) + Number(recordedAt);
  return (sum % 2 ** 32).toString(16).padStart(MARK_LENGTH, '0');
}

/** A record of `encode`, as the server stored it at that time. */
export function asStored(record: string, recordedAt: string): string {
  return `${recordedAt} ${markOf(record, recordedAt)}${record.slice(MARK_LENGTH)}`;
}

function checkLimit(size: number, limit: number, unit: string): void {
  if (size <= limit) return;
  const message = `One append takes ${limit} ${unit} at most, and this has ${size}. Split it.`;
  throw storeError('TOO_LARGE', message, { argument: 'events', size, limit });
}
