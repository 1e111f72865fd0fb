import type { Closable, DurableOptions, Id, PayloadOptions } from '@x/redis-core';
import type { Archive, ArchiveOptions, ArchiveResult } from './archive/types';
import type { SubscriptionHandle, SubscriptionStatus } from './operator/types';
import type { Position, Rewind } from './position';
import type { ExportOptions, ExportRecord, ImportOptions, ImportResult } from './transfer/types';

/** What a store's events have in common. Give the store a union of your own such types. */
export interface DomainEvent {
  type: string;
  data?: unknown;
}

/** Facts about an event that are no part of it, such as who caused it. */
export type Metadata = Record<string, unknown>;

/** An event to append. It may have no other field. */
export type NewEvent<Event extends DomainEvent> = Event & { metadata?: object | undefined };

export type RecordedEvent<Event extends DomainEvent = DomainEvent> = Event & {
  /** A random UUID. */
  id: string;
  aggregateId: string;
  /** Counts the aggregate's events from 1. */
  version: number;
  metadata: Metadata | undefined;
  /** Epoch milliseconds, on the server's clock. */
  recordedAt: number;
};

export type LoggedEvent<Event extends DomainEvent = DomainEvent> = RecordedEvent<Event> & {
  position: Position;
};

export type WatchedEvent<Event extends DomainEvent = DomainEvent> = RecordedEvent<Event> & {
  /** As `after`, it makes a watch go on from here. Opaque, and safe in a URL. */
  cursor: string;
};

/** A spread leaves out a private member, so only the very event that `upcast` got has this type. */
declare class Unchanged {
  private readonly isUnchanged: true;
}

/** What `upcast` gets: an event as some earlier release of your code wrote it. */
export type StoredEvent = RecordedEvent & Unchanged;

/** An event, or anything else that has an id. */
export interface Cause {
  readonly id: Id;
  readonly metadata?: object | undefined;
}

/** The default codec is JSON. A `schema` describes `{ type, data }`, and on a read follows `upcast`. */
export interface EventStoreOptions<Event = DomainEvent, Input = Event>
  extends DurableOptions,
    PayloadOptions<Event, Input> {
  /** The kind of aggregate, such as `order`. */
  name: Id;
  /** From 1 to 1024, fixed by the first write. Default 1. Required on Cluster, where 128 is good. */
  partitions?: number | undefined;
  /** On every read, gives one of today's events for a stored one, or that one itself. Synchronous. */
  upcast?:
    | ((event: StoredEvent) => (NoInfer<Input> & { metadata?: object | undefined }) | StoredEvent)
    | undefined;
  /** Where `archive` moves old events to. Every process that may read them needs it. */
  archive?: Archive | undefined;
}

export interface AppendOptions {
  /** The version that the aggregate must be at: 0 to create it. `'exists'` is any but 0. */
  expectedVersion: number | 'any' | 'exists';
  /**
   * A repeat for this aggregate, at any later time, appends nothing and gets the first answer.
   * With other events it is REQUEST_MISMATCH.
   */
  requestId?: Id | undefined;
  /** Puts `causationId` and `correlationId` into each event's metadata. */
  causedBy?: Cause | undefined;
}

export interface AppendResult {
  /** The version of the request's last event. */
  version: number;
  /** Whether an earlier call with this `requestId` appended them. */
  duplicate: boolean;
  /** For a subscription's `waitFor`. Opaque, and safe in a URL. */
  cursor: string;
}

/** `from` is the lower bound and `to` the upper, in either direction. Both are inclusive. */
export interface ReadOptions {
  /** Default 1. */
  from?: number | undefined;
  /** Default: the last. */
  to?: number | undefined;
  /** Newest first. */
  reverse?: boolean | undefined;
  /** At most this many: the oldest, or with `reverse` the newest. Default: all. */
  limit?: number | undefined;
}

export interface IdsOptions {
  /** Starts after this id, which need not exist. */
  after?: Id | undefined;
  prefix?: string | undefined;
}

export interface ReadAllOptions {
  /** Default: every partition, one after another. */
  partition?: number | undefined;
  /** Starts after this offset. With several partitions it needs `partition`. Default 0. */
  after?: number | undefined;
}

export interface WatchOptions {
  /** Only this aggregate's events. Default: all. */
  id?: Id | undefined;
  /** The cursor of a watched event or of an append. Default: from the first event. */
  after?: string | null | undefined;
  /** Ends the watch, with its reason. */
  signal?: AbortSignal | undefined;
}

export interface HandlerContext {
  /** Aborts with LEASE_LOST, HANDLER_TIMEOUT or CLOSED. The event then comes again. */
  readonly signal: AbortSignal;
}

export type Handler<Event extends DomainEvent> = (
  event: LoggedEvent<Event>,
  context: HandlerContext,
) => unknown;

/** Gets consecutive events of one partition, and at least one. */
export type BatchHandler<Event extends DomainEvent> = (
  events: LoggedEvent<Event>[],
  context: HandlerContext,
) => unknown;

export interface Erasure {
  aggregateId: string;
  position: Position;
}

export interface EraseOptions {
  /** How long to wait for subscriptions to handle the aggregate's events. Default 5000 ms. */
  waitMs?: number | undefined;
  /** Erases at once, whatever would block it. Default false. */
  force?: boolean | undefined;
}

export interface SubscribeOptions {
  /** Where a new subscription starts: `beginning` (the default), `now`, or after a cursor of the log. */
  from?: 'beginning' | 'now' | (string & {}) | undefined;
  /** Hears of each `erase`, in the log's order and with the handler's guarantees. `erase` needs it. */
  onErase?: ((erasure: Erasure, context: HandlerContext) => unknown) | undefined;
  /** Undoes what was done for events that the log has lost. Without it, that is LOG_REWOUND. */
  onRewind?: ((rewind: Rewind, context: HandlerContext) => unknown) | undefined;
  /** How long a dead process keeps its partitions, in milliseconds. Default 10 000. */
  leaseMs?: number | undefined;
  /** A handler that runs for this many milliseconds has failed, and its signal aborts. Default: no limit. */
  handlerTimeoutMs?: number | undefined;
}

export interface SubscribeBatchOptions extends SubscribeOptions {
  /** The most events in a batch, up to 10 000. Default 100. */
  maxSize?: number | undefined;
  /** How long a batch that is not full waits for more events, in milliseconds. Default 0. */
  maxWaitMs?: number | undefined;
}

/** A step of one partition. With neither events nor an erasure, only the position moves. */
export interface SinkChange<Event extends DomainEvent> {
  readonly events: LoggedEvent<Event>[];
  readonly erasure?: Erasure | undefined;
  /** The position after it. */
  readonly cursor: string;
}

/** One partition's position, as it was when it was opened. */
export interface SinkPosition<Event extends DomainEvent> {
  /** Absent if none was saved. */
  readonly cursor: string | undefined;
  /** Whether the sink has positions that were saved for another `source`. */
  readonly isForeign: boolean;
  /** Applies a change and saves its cursor, both or neither. Rejects unless the position `isCurrent`. */
  commit(change: SinkChange<Event>, context: HandlerContext): Promise<void>;
  /** False if the saved position has changed, other than by a `commit` here that resolved. */
  isCurrent(): Promise<boolean>;
}

/** A database that saves a subscription's position along with its effects. `@x/redis-postgres` has one. */
export interface Sink<Event extends DomainEvent> {
  /** Whether it drops an erased aggregate, as an `onErase` would. */
  readonly erases: boolean;
  /** `source` names the store and its count of partitions. */
  open(place: { source: string; partition: number }): Promise<SinkPosition<Event>>;
}

export type ProjectOptions = Omit<SubscribeBatchOptions, 'onErase' | 'onRewind'>;

export interface Subscription extends Closable {
  /** How many log entries follow the checkpoints, over all partitions and processes. */
  lag(): Promise<number>;
  /**
   * Stops the handlers of every process, runs `clear`, and starts again from the beginning. Empty
   * the projection in `clear`, when nothing is writing to it. If `clear` fails, they stay stopped.
   */
  reset(clear?: () => unknown): Promise<void>;
}

/** The events of one kind of aggregate. A write takes `Input`, and a read gives `Event`. */
export interface EventStore<Event extends DomainEvent, Input extends DomainEvent = Event>
  extends Closable {
  readonly partitions: number;
  /** Appends 1 to 1000 events, all or none. */
  append(id: Id, events: readonly NewEvent<Input>[], options: AppendOptions): Promise<AppendResult>;
  /** An aggregate's events, a page at a time. */
  read(id: Id, options?: ReadOptions): AsyncIterable<RecordedEvent<Event>>;
  /** 0 when there is no such aggregate. */
  version(id: Id): Promise<number>;
  /** The ids of the aggregates, in the order of their UTF-8 bytes. */
  ids(options?: IdsOptions): AsyncIterable<string>;
  /** The log, up to its present end. */
  readAll(options?: ReadAllOptions): AsyncIterable<LoggedEvent<Event>>;
  /** Follows the log under a name, at least once and in order. Resolves once the name exists. */
  subscribe(name: Id, handler: Handler<Event>, options?: SubscribeOptions): Promise<Subscription>;
  /** Like `subscribe`, with several events in each call. After a failure they come one at a time. */
  subscribeBatch(
    name: Id,
    handler: BatchHandler<Event>,
    options?: SubscribeBatchOptions,
  ): Promise<Subscription>;
  /** A subscription whose position `sink` saves along with its effects, so each takes effect once. */
  project(name: Id, sink: Sink<Event>, options?: ProjectOptions): Promise<Subscription>;
  /** Past events and then new ones, with no checkpoint. It ends only when you stop it. */
  watch(options?: WatchOptions): AsyncIterable<WatchedEvent<Event>>;
  /** Moves old events to the store's archive. It is safe to repeat, from several processes at once. */
  archive(options: ArchiveOptions): Promise<ArchiveResult>;
  /** A handle on the subscription of this name. It joins nothing, and does no I/O until used. */
  subscription(name: Id): SubscriptionHandle;
  /** The status of every subscription, by name. It scans the servers' keys to find them. */
  subscriptions(): Promise<SubscriptionStatus[]>;
  /** The events, request ids and erasures as they are stored, in each partition's order. */
  export(options?: ExportOptions): AsyncIterable<ExportRecord>;
  /** Stores what an `export` gave. It is safe to repeat. */
  import(
    records: AsyncIterable<ExportRecord> | Iterable<ExportRecord>,
    options?: ImportOptions,
  ): Promise<ImportResult>;
  /**
   * Removes an aggregate's events and snapshots, and bars its id permanently. True if it had events.
   * ERASE_BLOCKED if a subscription has not had its events in time, or has no `onErase`.
   */
  erase(id: Id, options?: EraseOptions): Promise<boolean>;
}
