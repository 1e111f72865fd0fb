import type { Closable, Id } from '@x/redis-core';
import type {
  Cause,
  DomainEvent,
  EraseOptions,
  HandlerContext,
  LoggedEvent,
  NewEvent,
  RecordedEvent,
  SubscribeOptions,
  Subscription,
} from '../types';

/** What a repository needs of a snapshot store. `@x/redis-snapshot` fits. */
export interface Snapshots<State> {
  /** `maxVersion` asks for an earlier snapshot, and may be ignored. */
  load(
    id: string,
    options?: { maxVersion: number },
  ): Promise<{ version: number; state: State; eventId?: string | undefined } | undefined>;
  /** `eventId` is text of up to 600 characters, which `load` must give back. */
  save(id: string, snapshot: { version: number; state: State; eventId: string }): Promise<unknown>;
  delete(id: string): Promise<unknown>;
  /** Whether `load` would give this state back unchanged. Without it, each load checks a digest. */
  keepsExactly?(state: State): Promise<boolean>;
  /** From `@x/redis-snapshot`. It lets a process with no repository erase a snapshot. */
  readonly keyPrefix?: string;
}

export interface RepositoryOptions<State, Event extends DomainEvent> {
  /** A new state, for an aggregate with no events. */
  initial(): State;
  /** The state after one more event. It must be synchronous, and depend on nothing else. */
  evolve(state: State, event: RecordedEvent<Event>): State;
  snapshots?: Snapshots<NoInfer<State>> | undefined;
  /** Saves a snapshot once this many events follow the last one. Default 100. */
  snapshotEvery?: number | undefined;
  /** How often `execute` decides before a conflict is its error. Default 20. */
  maxAttempts?: number | undefined;
}

export interface LoadOptions {
  /** The state just after this version, or after the last if there are fewer. Default: the last. */
  version?: number | undefined;
}

export interface Loaded<State> {
  state: State;
  /** 0 when the aggregate has no events. */
  version: number;
}

export interface Executed<State, Event extends DomainEvent> extends Loaded<State> {
  /** What the request appended, as a read gives it. */
  events: RecordedEvent<Event>[];
  /** Whether an earlier call with this `requestId` appended them. */
  duplicate: boolean;
  /** For a subscription's `waitFor`. Opaque, and safe in a URL. */
  cursor: string;
}

export interface DecisionContext {
  readonly version: number;
  /** Aborts with the call's `signal`, or when `close` stops waiting. */
  readonly signal: AbortSignal;
}

/** Gives the events that a command causes, or none. It may run again. */
export type Decision<State, Input extends DomainEvent> = (
  state: Readonly<State>,
  context: DecisionContext,
) => readonly NewEvent<Input>[] | Promise<readonly NewEvent<Input>[]>;

export interface ExecuteOptions {
  /** A repeat does not run the decision, and gets the first answer, even one of no events. */
  requestId?: Id | undefined;
  /** Added to each event's metadata. An event's own fields win. */
  metadata?: object | undefined;
  /** Puts `causationId` and `correlationId` into each event's metadata. */
  causedBy?: Cause | undefined;
  /** Stops it before its next decision or append. An append that was sent is awaited. */
  signal?: AbortSignal | undefined;
}

export interface StateContext<State> extends HandlerContext {
  /** The aggregate's state just after the event. It is a copy, unless it has class instances. */
  readonly state: Readonly<State>;
}

export type StateHandler<State, Event extends DomainEvent> = (
  event: LoggedEvent<Event>,
  context: StateContext<State>,
) => unknown;

export interface SubscribeStateOptions extends SubscribeOptions {
  /** How many states are kept between events, shared out over the partitions. Default 10 000. */
  maxStates?: number | undefined;
}

/** Aggregates as states, built from their events. */
export interface Repository<State, Event extends DomainEvent, Input extends DomainEvent = Event>
  extends Closable {
  load(id: Id, options?: LoadOptions): Promise<Loaded<State>>;
  /** Loads, decides and appends. After a conflict it backs off, and starts again. */
  execute(
    id: Id,
    decide: Decision<State, Input>,
    options?: ExecuteOptions,
  ): Promise<Executed<State, Event>>;
  /** Follows the log as the store's `subscribe` does, with the state after each event. */
  subscribe(
    name: Id,
    handler: StateHandler<State, Event>,
    options?: SubscribeStateOptions,
  ): Promise<Subscription>;
  /** The same as the store's `erase`. */
  erase(id: Id, options?: EraseOptions): Promise<boolean>;
}
