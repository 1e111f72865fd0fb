export interface ExportedEvent {
  format: 1;
  kind: 'event';
  aggregateId: string;
  version: number;
  id: string;
  /** The id of the aggregate's event before this one. Absent at version 1. */
  previousId?: string;
  recordedAt: number;
  /** The codec's text of `{ type, data, metadata }`, as it is stored. */
  payload: string;
}

/**
 * Some of an aggregate's request ids, each with the versions that it appended. They follow its
 * events. For a request that gave no events, `to` is one less than `from`.
 */
export interface ExportedRequests {
  format: 1;
  kind: 'requests';
  aggregateId: string;
  requests: { id: string; from: number; to: number }[];
}

export interface ExportedErasure {
  format: 1;
  kind: 'erasure';
  aggregateId: string;
  /** The first 8 characters of its first event's id, or empty if it had none. Absent if unknown. */
  origin?: string;
}

/** Comes after every thousand records or so, and is always the last. */
export interface ExportProgress {
  format: 1;
  kind: 'progress';
  /** As `after`, it makes an export go on from here. */
  resumeToken: string;
}

/** A plain object that survives JSON. */
export type ExportRecord = ExportedEvent | ExportedRequests | ExportedErasure | ExportProgress;

export interface ExportOptions {
  /** A `resumeToken` from an export of this store. Default: from the beginning. */
  after?: string | undefined;
}

export interface ImportOptions {
  /** Gets a `resumeToken` once every record before it is stored. A promise is awaited. */
  onProgress?: ((resumeToken: string) => unknown) | undefined;
  /** Only checks that each record is well formed. It does not ask Redis, and counts nothing. */
  dryRun?: boolean | undefined;
  /** Stops it before its next write. */
  signal?: AbortSignal | undefined;
}

export interface ImportResult {
  /** How many events and erasures were new. */
  imported: number;
  /** How many were there already, or belong to an aggregate that has been erased. */
  skipped: number;
  /** The last one among the records. */
  resumeToken: string | undefined;
}
