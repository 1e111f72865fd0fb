import type { Position } from '../position';

export interface WaitOptions {
  /** Rejects with WAIT_TIMEOUT after this many milliseconds. Default 10 000. */
  timeoutMs?: number | undefined;
  signal?: AbortSignal | undefined;
}

/** What holds a partition up. If the log cannot be read, it names no aggregate. */
export interface PartitionFailure {
  /** What `skip` takes. */
  position: Position;
  aggregateId?: string | undefined;
  /** 0 for an erasure. */
  version?: number | undefined;
  /** Absent for an erasure, and for an event that does not decode. */
  type?: string | undefined;
  /** The first 1000 characters of the latest error's message. */
  error: string;
  /** That error's stack, and its causes as text. Each has up to 4096 characters, and no secrets. */
  stack?: string | undefined;
  cause?: string | undefined;
  /** When it first failed, in epoch milliseconds on the server's clock. */
  since: number;
  attempts: number;
}

/** A call of a handler that has run for over a second, or that follows the death of an owner. */
export interface RunningCall {
  /** Of its first event, as are `aggregateId`, `version` and `type`. */
  position: Position;
  aggregateId: string;
  /** 0 for an erasure. */
  version: number;
  type?: string | undefined;
  /** How many events it has. `skip` takes only a call that has one. */
  count: number;
  /** When it began, in epoch milliseconds on the server's clock. */
  since: number;
  runningMs: number;
}

/** `type` and `error` are those of the failure, if there was one. */
export interface SkippedEvent {
  position: Position;
  aggregateId: string;
  version: number;
  type?: string | undefined;
  error?: string | undefined;
  /** Epoch milliseconds, on the server's clock. */
  skippedAt: number;
}

export interface PartitionStatus {
  partition: number;
  /** The checkpoint: the last offset that is known to be handled. */
  offset: number;
  lag: number;
  paused: boolean;
  /** `<host name>:<process id>` of the process that holds the lease, or `unknown`. */
  owner: string | undefined;
  failure: PartitionFailure | undefined;
  /** As of the owner's last renewal, which comes every third of `leaseMs`. */
  handling: RunningCall | undefined;
  /** The last 20, in the log's order. */
  skipped: SkippedEvent[];
}

export interface SubscriptionStatus {
  name: string;
  /** False until a process first subscribes under the name. Its lag is then the whole log. */
  exists: boolean;
  /** How many log entries follow the checkpoints. */
  lag: number;
  /** Whether `pause` holds any partition. */
  paused: boolean;
  /** Whether a `reset` or a `seek` is running, or the `clear` of a reset has not succeeded. */
  resetting: boolean;
  /** Whether a partition is stopped with LOG_REWOUND. Its `failure` says more. */
  rewound: boolean;
  /** How many processes run it, also while it is paused. */
  processes: number;
  partitions: PartitionStatus[];
}

/** Watches and operates a subscription from any process. It handles no events. */
export interface SubscriptionHandle {
  readonly name: string;
  /** Resolves once the subscription has handled the event of a cursor from `append` or `execute`. */
  waitFor(cursor: string, options?: WaitOptions): Promise<void>;
  status(): Promise<SubscriptionStatus>;
  /** How many log entries follow the checkpoints. */
  lag(): Promise<number>;
  /** Starts no handler until `resume`. It waits up to a second for those that are running. */
  pause(): Promise<void>;
  resume(): Promise<void>;
  /** Passes over the entry that a partition fails or hangs on, and records that. */
  skip(position: Position): Promise<void>;
  /** Goes back or forward to the first event that was recorded at or after `time`. */
  seek(time: Date | number): Promise<void>;
  /** Stops the handlers of every process, runs `clear`, and starts again from the beginning. */
  reset(clear?: () => unknown): Promise<void>;
  /** Removes the checkpoints, unless a process runs the subscription. True if there were any. */
  delete(): Promise<boolean>;
}
