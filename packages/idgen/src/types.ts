import type { Closable, DurableOptions, Id } from '@x/redis-core';

export interface WaitOptions {
  /** Ends the wait with the signal's reason. */
  signal?: AbortSignal | undefined;
}

export interface CounterIdsOptions extends DurableOptions {
  /** A tag's whole key, after the client's `keyPrefix`: to adopt one that INCR has kept so far. */
  key?: ((tag: string) => string) | undefined;
  /**
   * IDs are above this. A function is asked when the key is missing or has gone back, and has
   * `commandTimeoutMs` to answer. `clock` is the server's time in microseconds. Default 0.
   */
  floor?: number | 'clock' | ((tag: string) => number | Promise<number>) | undefined;
  /** How many tags to remember. The least recently used one loses its buffer. Default 10 000. */
  maxTags?: number | undefined;
}

export interface BatchIdsOptions extends CounterIdsOptions {
  /** How many IDs to allocate at once. Default 1000. */
  step?: number | undefined;
}

export interface SegmentIdsOptions extends BatchIdsOptions {
  /** The step grows with demand up to this. Default 1 000 000, or 100 000 with `floor: 'clock'`. */
  maxStep?: number | undefined;
  /** The share of a segment, from 0 to 1, whose use starts loading the next. Default 0.7. */
  prefetchAt?: number | undefined;
}

/** Whole numbers from 1, for each tag. With no tag, it is `default`. */
export interface Ids extends Closable {
  next(tag?: Id, options?: WaitOptions): Promise<number>;
  /** Up to 1 000 000 rising IDs. They need not be consecutive. */
  take(tag: Id | undefined, count: number, options?: WaitOptions): Promise<number[]>;
  take(count: number, options?: WaitOptions): Promise<number[]>;
  /** The highest ID that Redis has allocated, or 0. Allocates nothing. */
  current(tag?: Id): Promise<number>;
}

/** IDs from a buffer in this process. */
export interface BufferedIds extends Ids {
  /** An ID if the buffer has one. Otherwise it starts a refill. */
  tryNext(tag?: Id): number | undefined;
  /** Fills these tags' buffers, and uses no ID. */
  warm(tags?: readonly Id[], options?: WaitOptions): Promise<void>;
}

export interface SnowflakeOptions extends DurableOptions {
  /** IDs are unique among the generators of one name. Default `default`. */
  name?: Id | undefined;
  /** Time 0, as epoch milliseconds or a Date. Default Twitter's, 1288834974657. */
  epoch?: number | Date | undefined;
  /** From 0 to 16. Default 10. */
  workerBits?: number | undefined;
  /** From 0 to 20. Default 12. Time gets what is left of 63 bits. */
  sequenceBits?: number | undefined;
  /** How long it issues IDs without Redis, and a dead process keeps its worker id. Default 30 000 ms. */
  leaseMs?: number | undefined;
}

export interface SnowflakeParts {
  /** Epoch milliseconds. */
  time: number;
  workerId: number;
  sequence: number;
}

/** 63-bit IDs that rise with time. */
export interface Snowflake extends Closable {
  next(options?: WaitOptions): Promise<bigint>;
  /** In decimal, for JSON. */
  nextString(options?: WaitOptions): Promise<string>;
  /** An ID, unless this millisecond is full or there is no lease, which it then asks for. */
  tryNext(): bigint | undefined;
  decode(id: Id): SnowflakeParts;
}

export interface SerialNumbersOptions extends DurableOptions {
  /** Numbers are unique among the generators of one name, which must agree on the next two. */
  name: Id;
  /** When the count starts again. Default `day`. */
  period?: 'day' | 'month' | undefined;
  /** Whose days and months they are, such as `Asia/Shanghai`. Default `UTC`. */
  timeZone?: string | undefined;
  /** The count is padded to this width, and grows a digit when it needs one. Default 6. */
  digits?: number | undefined;
  /**
   * Counts are above this. A function gets the date that starts the period's numbers, and gives the last
   * number in use or its count. `'clock'` is the microseconds since the period began. Default 0.
   */
  floor?: number | 'clock' | ((date: string) => LastSerial | Promise<LastSerial>) | undefined;
}

export interface SerialNumbers extends Closable {
  /** The date and then the count, as text: `20261226000042`, or for a month `202612000042`. */
  next(): Promise<string>;
}

type LastSerial = string | number | null | undefined;
