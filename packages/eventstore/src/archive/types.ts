/** An entry of one partition's log. */
export interface ArchivedEntry {
  offset: number;
  /** Eight characters that tell it from another entry at the same offset. */
  mark: string;
  aggregateId: string;
  /** 0 for an erasure. */
  version: number;
  bytes: number;
  origin: string | undefined;
  /** `<recordedAt> <event id> <payload>`. Absent for an erasure, and once the aggregate is erased. */
  record: string | undefined;
}

/** A request id, with the versions that it appended. */
export interface ArchivedRequest {
  aggregateId: string;
  request: string;
  from: number;
  to: number;
}

export interface RequestQuery {
  aggregateIds: readonly string[];
  /** Only this one. */
  request?: string | undefined;
  /** The last of the page before. */
  after?: ArchivedRequest | undefined;
  limit: number;
}

/**
 * Where a store keeps its old events. `@x/redis-postgres` has one. `log` names a partition, and `upTo`
 * is an offset: what was stored for a later one does not count. Ranges include both ends. Text comes
 * back unchanged, and a write resolves only once it is durable.
 */
export interface Archive {
  /** The entry with the highest offset. */
  last(log: string): Promise<{ offset: number; mark: string } | undefined>;
  /**
   * Stores consecutive entries, all or none, without the records of erased aggregates. Does nothing
   * unless the first of them follows `last`.
   */
  append(log: string, entries: readonly ArchivedEntry[]): Promise<void>;
  /** By offset. It leaves out a record of more than `maxBytes`. */
  entries(
    log: string,
    range: { from: number; to: number; maxBytes: number },
  ): Promise<ArchivedEntry[]>;
  /** An aggregate's records by version, up to the one that reaches `maxBytes`. */
  records(
    log: string,
    aggregateId: string,
    range: { from: number; to: number; reverse: boolean; maxBytes: number },
  ): Promise<{ version: number; record: string }[]>;
  /** For each that is asked about: its last version or 0, and the id of its event at `version`. */
  aggregates(
    log: string,
    upTo: number,
    asked: readonly { aggregateId: string; version: number }[],
  ): Promise<{ lastVersion: number; eventId: string | undefined }[]>;
  /**
   * Stores them, unless their aggregate is erased. One that it has counts from the lower `upTo`.
   * In the same transaction it adds one to `sweeps`, and gives the new count.
   */
  addRequests(log: string, upTo: number, requests: readonly ArchivedRequest[]): Promise<number>;
  /** How many calls of `addRequests` it has stored. A count that has gone back shows a restore. */
  sweeps(log: string): Promise<number>;
  /** Ordered by aggregate, and then by request. */
  requests(log: string, upTo: number, query: RequestQuery): Promise<ArchivedRequest[]>;
  /** Removes an aggregate's records and requests, and keeps later writes from bringing them back. */
  erase(log: string, aggregateId: string): Promise<void>;
}

export interface ArchiveResult {
  /** How many events this call has moved. */
  archived: number;
}

export interface ArchiveOptions {
  /** Moves the events that were recorded at least this many milliseconds ago. */
  olderThanMs: number;
  /** Stops it before its next step. What it has moved stays moved. */
  signal?: AbortSignal | undefined;
  /** Is called after each page of events. A promise is awaited. */
  onProgress?: ((progress: ArchiveResult) => unknown) | undefined;
}
