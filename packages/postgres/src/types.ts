import type { Closable, Codec, Id, SharedOptions } from '@x/redis-core';
import type {
  DomainEvent,
  Erasure,
  HandlerContext,
  LoggedEvent,
  ProjectOptions,
  SubscriptionHandle,
} from '@x/redis-eventstore';
import type { ClientBase, PoolClient } from 'pg';

/** Writes through `tx`, whose transaction also saves the position. It must not commit. */
export type Step<Input> = (tx: PoolClient, input: Input, context: HandlerContext) => unknown;

export interface ProjectionOptions<Event extends DomainEvent> extends ProjectOptions {
  /** The name of its subscription. No other projection in the database may have it. */
  name: Id;
  apply?: Step<LoggedEvent<Event>> | undefined;
  /** In place of `apply`: gets all the events of one transaction, to write them in one statement. */
  applyBatch?: Step<LoggedEvent<Event>[]> | undefined;
  /** Drops an erased aggregate's rows. The store's `erase` needs it. */
  onErase?: Step<Erasure> | undefined;
}

export interface Projection extends Omit<SubscriptionHandle, 'reset'>, Closable {
  /** Stops it in every process, runs `clear` in a transaction, and replays from the beginning. */
  rebuild(clear: (tx: PoolClient) => unknown): Promise<void>;
}

export interface OutboxOptions {
  /** How a payload is kept until it is published. Default JSON. */
  codec?: Codec | undefined;
  /** The largest encoded payload, in bytes. Default 16 MiB. */
  maxValueBytes?: number | undefined;
  /** Receives the failures of a relay. Default `process.emitWarning`. */
  onError?: SharedOptions['onError'];
}

export interface AddOptions {
  /** The message's key on the bus. Those of one topic and key keep their order. */
  key?: Id | undefined;
}

export interface RelayOptions {
  /** How often an idle relay looks for messages, in milliseconds. Default 100. */
  pollMs?: number | undefined;
}

/** What a relay needs of a bus. That of `@x/redis-streams-bus` fits. */
export interface Publisher {
  topic(name: string): {
    /** A repeat with the same `requestId` must add nothing. */
    publish(
      payload: never,
      options: { key: string | undefined; requestId: string },
    ): Promise<unknown>;
  };
}

export type Relay = Closable;

export interface Outbox {
  /** Stores a message in the transaction that `tx` has open. */
  add(tx: ClientBase, topic: Id, payload: unknown, options?: AddOptions): Promise<void>;
  /** Publishes what is committed, until it is closed. Run it in any number of processes. */
  relay(bus: Publisher, options?: RelayOptions): Promise<Relay>;
}
