import {
  checkInteger,
  checkName,
  createTrace,
  invalidArgument,
  type Lifecycle,
  type Port,
  type Trace,
} from '@x/redis-core';
import { StoreKeys } from '../keys';
import { Turns } from '../repository/turns';
import type { DomainEvent, EventStoreOptions, LoggedEvent, RecordedEvent } from '../types';
import { Aggregates } from './aggregates';
import { Layout } from './layout';
import { type Entry, FetchLimiter } from './log';
import { Reader } from './reader';
import { Records } from './records';

const MAX_PARTITIONS = 1024;

/** The parts of one store, which its subscriptions and repositories share. */
export class Store<Event extends DomainEvent> {
  readonly name: string;
  readonly port: Port;
  readonly lifecycle: Lifecycle;
  readonly keys: StoreKeys;
  readonly layout: Layout;
  readonly records: Records<Event>;
  readonly aggregates: Aggregates;
  readonly reader: Reader;
  readonly fetchLimiter: FetchLimiter;
  readonly turns: Turns = new Turns();
  readonly trace: Trace = createTrace('eventstore');

  constructor(port: Port, options: EventStoreOptions<Event, unknown>, lifecycle: Lifecycle) {
    this.port = port;
    this.name = checkName('name', options.name);
    if (this.port.isCluster && options.partitions === undefined) {
      const expected = 'given on Cluster, where each partition is one slot (128 is a good value)';
      throw invalidArgument('partitions', expected, undefined);
    }
    const count = checkInteger('partitions', options.partitions ?? 1, {
      min: 1,
      max: MAX_PARTITIONS,
    });
    this.lifecycle = lifecycle;
    this.keys = new StoreKeys(this.port.namespace, this.name, count);
    this.layout = new Layout(this.port, this.keys);
    this.records = new Records(this.keys, options, port.mistakes);
    this.fetchLimiter = new FetchLimiter(port);
    this.aggregates = new Aggregates(this.port, this.keys, this.layout);
    this.reader = new Reader(this.port, this.keys, this.layout, this.aggregates);
  }

  /** One public call. */
  operate<T>(operation: string, work: () => Promise<T>): Promise<T> {
    return this.lifecycle.run(() => this.trace(operation, this.name, work));
  }

  /** The event of a log entry that has a record. Gives a promise only with a schema. */
  eventAt(partition: number, entry: Entry): LoggedEvent<Event> | Promise<LoggedEvent<Event>> {
    const place = (event: RecordedEvent<Event>): LoggedEvent<Event> => {
      (event as LoggedEvent<Event>).position = { partition, offset: entry.offset };
      return event as LoggedEvent<Event>;
    };
    const event = this.records.decode(entry.aggregateId, entry.version, entry.record as string);
    return event instanceof Promise ? event.then(place) : place(event);
  }
}

/** The parts behind each public store object. */
export const storeBehind: WeakMap<object, Store<DomainEvent>> = new WeakMap();
