import type { Closable, DurableOptions, Id, PayloadOptions } from '@x/redis-core';

/** The default codec is devalue. `durability` covers `delete`. */
export interface SnapshotStoreOptions<State = unknown, Input = State>
  extends DurableOptions,
    PayloadOptions<State, Input> {
  /** The kind of aggregate, such as `order`. */
  name: Id;
  /** Raise it when the shape of the state, or how events build it, changes. Default 1. */
  schemaVersion?: number | undefined;
}

/** An aggregate's state after the event numbered `version`. */
export interface NewSnapshot<State> {
  version: number;
  state: State;
  /** That event's id, by which a reader can tell that the event still exists. */
  eventId?: string | undefined;
}

export interface Snapshot<State> extends NewSnapshot<State> {
  eventId: string | undefined;
  /** Epoch milliseconds, on the server's clock. */
  savedAt: number;
}

export interface LoadOptions {
  /** If the latest snapshot is of a later version, gives the one before it, unless that is too. */
  maxVersion?: number | undefined;
}

/** Keeps the last two snapshots of each aggregate. A write takes `Input`, and a read gives `State`. */
export interface SnapshotStore<State, Input = State> extends Closable {
  /** What its keys start with. By it, an event store erases a snapshot from any process. */
  readonly keyPrefix: string;
  /** Whether `load` would give this state back unchanged. It does no I/O. */
  keepsExactly(state: Input): Promise<boolean>;
  /** True if it was stored. False if Redis has a later version, or a newer schema's snapshot. */
  save(id: Id, snapshot: NewSnapshot<Input>): Promise<boolean>;
  /** A snapshot of another `schemaVersion` counts as absent. */
  load(id: Id, options?: LoadOptions): Promise<Snapshot<State> | undefined>;
  /** The version that `load` would give, without fetching the state. */
  version(id: Id): Promise<number | undefined>;
  /** Removes the snapshot, of any `schemaVersion`. True if there was one. */
  delete(id: Id): Promise<boolean>;
}
