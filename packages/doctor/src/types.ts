/** A package, by the end of its name. */
export type Use =
  | 'lock'
  | 'idgen'
  | 'cache'
  | 'streams-bus'
  | 'eventstore'
  | 'snapshot'
  | 'prepare'
  | 'idempotency'
  | 'workflow'
  | 'feed'
  | 'activity'
  | 'rate-limit'
  | 'lua';

/** `unknown`: the server would not say. */
export type Level = 'ok' | 'warn' | 'fail' | 'unknown';

export interface Finding {
  /** Stable across releases, such as `eviction-policy`. New ids may appear. */
  id: string;
  level: Level;
  /** The server's `host:port`. */
  node: string;
  /** What was found. */
  summary: string;
  /** What would be lost. Absent when the level is `ok`. */
  risk?: string;
  /** The command that mends it, or else what to do. Absent when the level is `ok`. */
  remedy?: string;
}

export interface Diagnosis {
  /** The worst finding's: `fail`, then `warn`, then `unknown`. */
  level: Level;
  findings: Finding[];
}

export interface DiagnoseOptions {
  /** What the server is used for. At least one. */
  uses: readonly Use[];
  /** The packages' `prefix`, for checking their channels against the ACL. Default `xr:`. */
  prefix?: string | undefined;
  /** How long each server has to accept a connection, and then to answer everything, in milliseconds. Default 5000. */
  commandTimeoutMs?: number | undefined;
}
