/** A place in the log. A partition's offsets count from 1. */
export interface Position {
  partition: number;
  offset: number;
}

/** A partition's log has lost entries that a handler has had. */
export interface Rewind {
  partition: number;
  /** The log is unchanged up to here. Whatever follows is handled next. */
  offset: number;
  /** The furthest offset that was handled, and is gone. */
  lostOffset: number;
}
