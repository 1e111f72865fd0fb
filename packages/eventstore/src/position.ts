/** A place in the log. A partition's offsets count from 1. */
export interface Position {
  partition: number;
  offset: number;
}
