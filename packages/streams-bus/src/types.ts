import type { AsJson, Closable, DurableOptions, FromJson, Id, PayloadOptions } from '@x/redis-core';

/** `durability` covers every call that writes, and a request's reply, but not acknowledgements. */
export interface BusOptions extends DurableOptions {}

/** Topics on one client. Closing it closes their subscriptions. */
export interface Bus extends Closable {
  /** Describes a topic, and does no I/O. Handlers get what JSON makes of `Payload`. */
  topic<Payload = unknown>(
    name: Id,
    options?: TopicOptions & AsJson,
  ): Topic<FromJson<Payload>, Payload>;
  /** With a codec or a schema, handlers get `Payload`, and `publish` takes `Input`. */
  topic<Payload = unknown, Input = Payload>(
    name: Id,
    options?: TopicOptions<Payload, Input>,
  ): Topic<Payload, Input>;
  /** The topics `<context>.<name>:command`, `:event` and `:state`. */
  aggregate<Command = unknown, Event = unknown, State = unknown>(
    context: Id,
    name: Id,
    options?: { [Kind in 'command' | 'event' | 'state']?: (TopicOptions & AsJson) | undefined },
  ): {
    readonly command: Topic<FromJson<Command>, Command>;
    readonly event: Topic<FromJson<Event>, Event>;
    readonly state: Topic<FromJson<State>, State>;
  };
  aggregate<Command = unknown, Event = unknown, State = unknown>(
    context: Id,
    name: Id,
    options?: AggregateOptions<Command, Event, State>,
  ): Aggregate<Command, Event, State>;
}

export interface Aggregate<Command, Event, State> {
  readonly command: Topic<Command>;
  readonly event: Topic<Event>;
  readonly state: Topic<State>;
}

export interface AggregateOptions<Command, Event, State> {
  command?: TopicOptions<Command> | undefined;
  event?: TopicOptions<Event> | undefined;
  state?: TopicOptions<State> | undefined;
}

export interface TopicOptions<Payload = unknown, Input = Payload>
  extends PayloadOptions<Payload, Input> {
  /** How many streams hold the topic, up to 256. Fixed by its first use. Default 1. */
  partitions?: number | undefined;
  /** How long a `requestId` is remembered, in milliseconds. Default 3 600 000, an hour. */
  dedupeMs?: number | undefined;
  /** Default: nothing is ever removed. */
  retention?: Retention | undefined;
}

export interface Retention {
  /** Removes the messages that every group has acknowledged. */
  acked: true;
  /** Keeps them until this many milliseconds after they were published. Default 0. */
  keepMs?: number | undefined;
}

export interface Topic<Payload = unknown, Input = Payload> {
  readonly name: string;
  publish(payload: Input, options?: PublishOptions): Promise<Published>;
  /** Checks all, then publishes them in order. Options are for all, or come from a function. */
  publishMany(
    payloads: readonly Input[],
    options?: PublishOptions | ((payload: Input, index: number) => PublishOptions),
  ): Promise<Published[]>;
  /** Removes a delayed message. True if it will never be delivered, also for a repeat of this call. */
  cancel(message: Id | PublishedAs): Promise<boolean>;
  /** The delayed messages that are due first, up to `limit`: 10 by default, and 100 at most. */
  delayed(options?: { limit?: number | undefined }): Promise<DelayedMessage<Payload>[]>;
  /** Publishes `payload` at each tick. The same again changes nothing, and a changed one replaces it. */
  schedule(name: Id, options: ScheduleOptions<Input>): Promise<void>;
  /** False if there is no such schedule. Ticks that have fired are still delivered. */
  unschedule(name: Id): Promise<boolean>;
  /** Sorted by name. */
  schedules(): Promise<Schedule<Payload>[]>;
  /** Joins `group` as one consumer. Resolves once the group exists. */
  subscribe(
    group: Id,
    handler: Handler<Payload>,
    options?: SubscribeOptions,
  ): Promise<Subscription>;
  /** As `subscribe`, with many messages in each call of the handler. */
  subscribeBatch(
    group: Id,
    handler: BatchHandler<Payload>,
    options?: BatchOptions,
  ): Promise<Subscription>;
  /** Describes a group without joining it, and does no I/O. */
  group(name: Id): Group<Input, Payload>;
  stats(): Promise<TopicStats>;
  deadLetters(group: Id): DeadLetters<Payload>;
}

/** What a publish and a request both take. */
export interface MessageOptions {
  /** Keys take turns, and by default the messages of one run in order. It also chooses the partition. */
  key?: Id | undefined;
  /** Text that travels beside the payload, 64 KiB at most. */
  headers?: Readonly<Record<string, string | undefined>> | undefined;
  /** A repeat with the same `key` within `dedupeMs` adds nothing, and gets the first `id`. */
  requestId?: Id | undefined;
}

export interface PublishOptions extends MessageOptions {
  /** Keeps it out of the stream for this many milliseconds, by the server's clock. Default 0. */
  delayMs?: number | undefined;
  /** In place of `delayMs`: a Date or epoch milliseconds. A time in the past is due at once. */
  at?: Date | number | undefined;
  /** Higher goes first, also within its key. A whole number from -1000 to 1000. Default 0. */
  priority?: number | undefined;
  /** Lets `message(id)` find it at once, and keeps its result for `dedupeMs`. Default `false`. */
  track?: boolean | undefined;
  /** Replaces the last message with this debounce `id` and `key`, if that is still delayed. */
  debounce?: Debounce | undefined;
}

export interface Debounce {
  /** It is also the message's `key`, unless that is given. */
  id: Id;
  /** The message is due once this many milliseconds have passed with no further publish. */
  ms: number;
}

/** Names a message by the options of its `publish`. */
export interface PublishedAs {
  key?: Id | undefined;
  requestId: Id;
}

export interface DelayedMessage<Payload = unknown> {
  readonly id: string;
  readonly key: string | undefined;
  /** `undefined` if it cannot be decoded. */
  readonly payload: Payload | undefined;
  /** Epoch milliseconds, by the server's clock. */
  readonly dueAt: number;
}

/** Which ticks fire after downtime. */
export type Missed = 'latest' | 'all' | 'none';

/** It needs either `cron` or `everyMs`. */
export interface ScheduleOptions<Input = unknown> {
  /** Five fields, or six with the seconds first. */
  cron?: string | undefined;
  /** The IANA time zone of `cron`. Default `'UTC'`. */
  timeZone?: string | undefined;
  /** Ticks at each multiple of this many milliseconds since the epoch. At least 10. */
  everyMs?: number | undefined;
  /** Default `'latest'`. */
  missed?: Missed | undefined;
  payload: Input;
  headers?: MessageOptions['headers'];
}

export interface Schedule<Payload = unknown> {
  readonly name: string;
  readonly cron: string | undefined;
  readonly timeZone: string | undefined;
  readonly everyMs: number | undefined;
  readonly missed: Missed;
  /** `undefined` if `rawPayload` cannot be decoded. */
  readonly payload: Payload | undefined;
  readonly rawPayload: string;
  readonly headers: Readonly<Record<string, string>>;
  /** The first tick that has not fired, in epoch milliseconds. It is in the past during downtime. */
  readonly nextAt: number | undefined;
}

export interface Published {
  readonly id: string;
  /** True if an earlier call had the same `requestId`. */
  readonly duplicate: boolean;
}

export interface Message<Payload = unknown> {
  /** Unique in the topic, and the same on every delivery. */
  readonly id: string;
  readonly payload: Payload;
  readonly key: string | undefined;
  readonly headers: Readonly<Record<string, string>>;
  /** As the publisher gave it. Messages can share one, under two keys or in a `publishMany`. */
  readonly requestId?: string | undefined;
  /** Counts from 1. */
  readonly attempt: number;
  /** When it entered the stream, in epoch milliseconds by the server's clock. */
  readonly publishedAt: number;
  /** When a delayed message was due, or the planned time of a schedule's tick. */
  readonly dueAt?: number | undefined;
}

export interface HandlerContext {
  /** Aborts with HANDLER_TIMEOUT, LEASE_LOST or CLOSED, and the message comes again, or with CANCELLED. */
  readonly signal: AbortSignal;
  /** Sets the message's `progress`, in the background: any value that the codec takes, up to 64 KiB. */
  progress(value: unknown): void;
}

/** Resolving acknowledges the message, and throwing fails the attempt. A request or a tracked message keeps the result. */
export type Handler<Payload = unknown> = (
  message: Message<Payload>,
  context: HandlerContext,
) => unknown;

export interface BatchContext extends HandlerContext {
  /** Fails this message's attempt. In an ordered group the later ones of its key come again after it. */
  fail(message: Pick<Message, 'id'>, error: unknown): void;
  /** Gives a request or a tracked message its result, which is otherwise `undefined`. */
  reply(message: Pick<Message, 'id'>, result: unknown): void;
}

/** Resolving acknowledges all but those passed to `fail`. After a throw it gets each half in turn. */
export type BatchHandler<Payload = unknown> = (
  messages: Message<Payload>[],
  context: BatchContext,
) => unknown;

/** A place in a topic. A number is epoch milliseconds. */
export type Position = 'beginning' | 'now' | Date | number;

export interface SubscribeOptions {
  /** Where a new group starts: also a Date or epoch milliseconds. Default `'beginning'`. */
  from?: Position | undefined;
  /** How many handlers run at once, up to 10 000. Default 16. */
  concurrency?: number | undefined;
  /** Handle the messages of one key one at a time, in publish order. Default `true`. */
  ordered?: boolean | undefined;
  /** Limits each key, over all processes. A `concurrency` above 1 gives up the order. */
  perKey?: Limits | undefined;
  /** Limits the whole group, over all processes. Only on a topic with one partition. */
  perGroup?: Limits | undefined;
  /** Fails an attempt after this many milliseconds. Default: no limit. */
  handlerTimeoutMs?: number | undefined;
  /** Attempts before a message is dead-lettered. `Infinity` is allowed. Default 10. */
  maxAttempts?: number | undefined;
  /** Milliseconds to wait after a failed attempt. Default 1000, doubling up to 60 000. */
  backoffMs?: number | ((attempt: number, error: unknown) => number) | undefined;
  /** `false` dead-letters the message at once. Default: every error is retried. */
  retry?: ((error: unknown) => boolean) | undefined;
  /** How to take over the messages of dead consumers. With `ordered: true` given, it always does, at once. */
  recovery?: Recovery | false | undefined;
  /**
   * Milliseconds of silence until it counts as dead. Default 30 000, or a shorter `minIdleMs` from 1000 on.
   * The keys that a killed process was running stall for this long.
   */
  leaseMs?: number | undefined;
}

export interface Limits {
  /** How many messages run at once. Default: 1 for a key of an ordered group, and otherwise no limit. */
  concurrency?: number | undefined;
  /** Default: no limit. */
  rate?: Rate | undefined;
}

/** At most `limit` attempts start in any `windowMs` milliseconds. */
export interface Rate {
  limit: number;
  windowMs: number;
}

export interface BatchOptions extends SubscribeOptions {
  /** The most messages in a batch, up to 10 000. Default 100. */
  maxSize?: number | undefined;
  /** How many milliseconds a message may wait for its batch to fill. Default 0. */
  maxWaitMs?: number | undefined;
  /** How many batches run at once. Default 1. */
  concurrency?: number | undefined;
  /** Keeps each key's messages in order, within a batch and across batches. Default `true`. */
  ordered?: boolean | undefined;
}

export interface Recovery {
  /** Milliseconds since a message was delivered before it may be claimed. Default: the lease decides. */
  minIdleMs?: number | undefined;
  /** The most milliseconds between searches, within 100 to 1000. Default 1000. */
  intervalMs?: number | undefined;
  /** The most messages claimed at a time. Default 100. */
  batchSize?: number | undefined;
}

/** One consumer of a group. It keeps the process alive until it or its client is closed. */
export interface Subscription extends Closable {}

/** A group, seen from any process. Each call is GROUP_NOT_FOUND if the group does not exist. */
export interface Group<Input = unknown, Payload = Input> {
  readonly name: string;
  /** Publishes, and resolves with what this group's handler returned. */
  request<Result = unknown>(payload: Input, options?: RequestOptions): Promise<Result>;
  /** What has become of a message. One that is not tracked has to be searched for. */
  message(id: Id, options?: LookupOptions): Promise<MessageStatus<Payload> | undefined>;
  /** It will not start, or its signal aborts. False if it is done, dead or unknown. */
  cancel(id: Id): Promise<boolean>;
  /** The stored messages that match, partition by partition. One that moves meanwhile can come twice. */
  find(options?: FindOptions): AsyncIterable<FoundMessage<Payload>>;
  /** The keys that have pending messages, in no order. A key can come twice. */
  keys(): AsyncIterable<KeyStats>;
  /** Resolves once no consumer will start a handler. Those that are running go on. */
  pause(options?: WaitOptions): Promise<void>;
  /** The consumers go on within about a second. */
  resume(): Promise<void>;
  /** Waits for the running handlers, forgets what is pending, and reads on from `to`. */
  seek(to: Position, options?: WaitOptions): Promise<void>;
  /** How many messages that wait, or wait for a retry, a `seek` to `to` would pass over now. */
  countSkipped(to: Position): Promise<number>;
  /** Makes a pending message a dead letter now. False if it is not pending. */
  deadLetter(id: Id): Promise<boolean>;
  /** Removes the group and its dead letters. It is GROUP_IN_USE while a consumer is alive. */
  delete(): Promise<void>;
  stats(): Promise<GroupStats>;
  /** Those whose lease holds, oldest first. */
  consumers(): Promise<Consumer[]>;
  /** The messages that were read and not acknowledged, partition by partition, oldest first. */
  pending(): AsyncIterable<PendingMessage>;
}

export type MessageState =
  'delayed' | 'waiting' | 'running' | 'retrying' | 'done' | 'dead' | 'cancelled';

/** A message as one group sees it. Times are epoch milliseconds, by the server's clock. */
export interface MessageStatus<Payload = unknown> {
  readonly id: string;
  readonly state: MessageState;
  readonly key: string | undefined;
  readonly requestId: string | undefined;
  readonly priority: number;
  /** `undefined` if it cannot be decoded, and from `message` once a tracked message has ended. */
  readonly payload: Payload | undefined;
  /** Empty if they cannot be decoded, and from `message` once a tracked message has ended. */
  readonly headers: Readonly<Record<string, string>>;
  /** `undefined` while it is delayed. */
  readonly publishedAt: number | undefined;
  readonly dueAt: number | undefined;
  /** Those that have begun. Of a message that is done or cancelled, known only while it is tracked. */
  readonly attempts: number | undefined;
  /** The message of its last error. Until it is dead, those of that error's causes follow. */
  readonly error: string | undefined;
  /** While it is retrying: when its next attempt is due. */
  readonly retryAt: number | undefined;
  /** While it is running: who has it, and since when. */
  readonly consumer: string | undefined;
  readonly startedAt: number | undefined;
  /** The last value that its handler gave to `progress`. */
  readonly progress: unknown;
  /** What the handler of a tracked message returned. */
  readonly result: unknown;
}

export interface FoundMessage<Payload = unknown> extends MessageStatus<Payload> {
  /** Pass it as `after`, with the same other options, to go on from here. */
  readonly cursor: string;
}

export interface LookupOptions {
  /** The message's own, if you know it. That spares the search. */
  publishedAt?: number | undefined;
}

export interface FindOptions {
  key?: Id | undefined;
  requestId?: Id | undefined;
  /** Matches a message's id, its key or its request id. */
  anyId?: Id | undefined;
  state?: MessageState | undefined;
  /** The `cursor` of the last message that an earlier search gave, or one from `onProgress`. */
  after?: string | undefined;
  /** Gets a cursor after each step of a long search, even one that has found nothing. */
  onProgress?: ((cursor: string) => void) | undefined;
  /** Ends the search after its present step. */
  signal?: AbortSignal | undefined;
}

/** A key's messages, of those that the group has read. */
export interface KeyStats {
  readonly key: string;
  readonly waiting: number;
  readonly running: number;
  readonly retrying: number;
  /** Until when its rate or a `RetryLater` holds it back, in epoch milliseconds. */
  readonly limitedUntil: number | undefined;
}

export interface RequestOptions extends MessageOptions {
  /** Milliseconds to wait for the reply, and then OUTCOME_UNKNOWN. Default 30 000. */
  timeoutMs?: number | undefined;
  /** Ends the wait. The message is still handled. */
  signal?: AbortSignal | undefined;
}

export interface WaitOptions {
  /** Milliseconds to wait for the group's consumers. Default 60 000. */
  timeoutMs?: number | undefined;
}

export interface Consumer {
  /** Has the process id between its first two hyphens. */
  readonly name: string;
  /** The messages that it runs or has buffered. */
  readonly pending: number;
  /** When it will count as dead unless it renews, in epoch milliseconds by the server's clock. */
  readonly leaseEndsAt: number;
  /** False until it has acted on the last pause or cancel. A `pause` waits for that. */
  readonly hasHeard: boolean;
}

export interface PendingMessage extends Pick<Message, 'id' | 'key' | 'publishedAt'> {
  /** Those that have begun. */
  readonly attempts: number;
  /** Who has it. `undefined` while it waits for a retry, or behind another message of its key. */
  readonly consumer: string | undefined;
  /** From when it may run again, in epoch milliseconds by the server's clock. */
  readonly retryAt: number | undefined;
}

export interface TopicStats {
  /** The messages that are stored. */
  readonly length: number;
  /** Delayed messages that have not entered the stream. They are not in `length`. */
  readonly delayed: number;
  /** For how many milliseconds a delayed message or a tick has been due and not entered the stream, or 0. */
  readonly overdueMs: number;
  /** Sorted by name. */
  readonly groups: readonly GroupStats[];
}

export interface GroupStats {
  readonly name: string;
  /** The topic's delayed messages. */
  readonly delayed: number;
  /** Messages that wait for their turn, whether the group has read them or not. */
  readonly waiting: number;
  /** Messages that a consumer has. */
  readonly running: number;
  /** Messages that wait for the time of their next attempt. */
  readonly retrying: number;
  /** A running total. */
  readonly done: number;
  readonly dead: number;
  /** A running total. */
  readonly cancelled: number;
  /** The same as `waiting`. */
  readonly lag: number;
  /** A running total of the messages that it has read, for a rate. */
  readonly read: number;
  /** Messages that were read and not acknowledged, those that wait for a retry among them. */
  readonly pending: number;
  /** Milliseconds since the oldest of those was published. */
  readonly oldestPendingAgeMs: number | undefined;
  /** For how many milliseconds a consumer has had a message, at the most. */
  readonly longestRunningMs: number | undefined;
  /** A pending message whose last attempt failed. One that keeps failing goes first. */
  readonly failure: GroupFailure | undefined;
  /** Consumers whose lease holds. */
  readonly consumers: number;
  readonly paused: boolean;
  /** The same as `dead`. */
  readonly deadLetters: number;
}

export interface GroupFailure extends Pick<Message, 'id' | 'key' | 'publishedAt'> {
  /** Those that have failed. */
  readonly attempts: number;
  /** The message of its last error, and those of that error's causes. */
  readonly error: string;
}

export interface DeadLetters<Payload = unknown> {
  /** Those that are dead now, partition by partition, oldest first. */
  list(): AsyncIterable<DeadLetter<Payload>>;
  get(id: Id): Promise<DeadLetter<Payload> | undefined>;
  /** Replays those that are dead now, oldest first, and gives how many. */
  replayAll(): Promise<number>;
  /** Sends it to this group again, from attempt 1. False if there is no such letter. */
  replay(id: Id): Promise<boolean>;
  /** False if there is no such letter. */
  remove(id: Id): Promise<boolean>;
}

export interface DeadLetter<Payload = unknown>
  extends Omit<Message<Payload | undefined>, 'attempt'> {
  /** The payload as it is stored. `payload` is `undefined` if this cannot be decoded. */
  readonly rawPayload: string | undefined;
  readonly attempts: number;
  /** The message of the last error. */
  readonly error: string;
  /** Its stack, and its `cause` as text. Like `error`, each is cut at 4096 characters. */
  readonly stack: string | undefined;
  readonly cause: string | undefined;
  /** Epoch milliseconds, by the server's clock. */
  readonly failedAt: number;
}
