import type { Closable, DurableOptions, Id, PayloadOptions } from '@x/redis-core';

/** The default codec is JSON. */
export interface PrepareKeysOptions<Value = unknown, Input = Value>
  extends DurableOptions,
    PayloadOptions<Value, Input> {
  /** What the keys are, such as `username`. */
  name: Id;
}

export interface ExpiryOptions {
  /** Frees the key after this many milliseconds. Default: it is reserved permanently. */
  ttlMs?: number | undefined;
}

export interface RequestOptions {
  /** A repeat with the same id and value wins again, while the key holds what that request reserved. */
  requestId?: Id | undefined;
}

export interface WithPreparedOptions extends RequestOptions {
  /** True for an error of your own that means that `work` wrote nothing. Default: none does. */
  rollbackIf?: ((error: unknown) => boolean | Promise<boolean>) | undefined;
}

export interface ListOptions {
  /** Only the keys that start with this. */
  prefix?: string | undefined;
}

/** A key that is reserved. */
export interface PreparedKey<Value> {
  key: string;
  value: Value;
  /** How many milliseconds it has left, unless it is reserved permanently. */
  ttlMs: number | undefined;
  /** The request id that wins it again, if there is one. */
  requestId: string | undefined;
}

/** Unique keys, each with a value that says whose it is. A write takes `Input`. */
export interface PrepareKeys<Value, Input = Value> extends Closable {
  /** Reserves `key`. False if it is taken, even with an equal value. */
  prepare(key: Id, value: Input, options?: ExpiryOptions & RequestOptions): Promise<boolean>;
  /** The value that `key` is reserved with. */
  get(key: Id): Promise<Value | undefined>;
  /** The reserved keys, in no order. It scans the servers, and can give a key twice. */
  list(options?: ListOptions): AsyncIterable<PreparedKey<Value>>;
  /** Replaces the value and the expiry. False if `key` is free, or its value is not `expected`. */
  reprepare(key: Id, expected: Input, next: Input, options?: ExpiryOptions): Promise<boolean>;
  /** Frees `key`. False if it is free, or its value is not `expected`. */
  rollback(key: Id, expected: Input): Promise<boolean>;
  /** Reserves `to` and then frees `from`. False if `from` does not hold `value`, or `to` is taken. */
  move(from: Id, to: Id, value: Input): Promise<boolean>;
  /**
   * Reserves `key` permanently, or rejects with KEY_TAKEN, and runs `work`. If `work` fails, the key is
   * kept, unless the error is known to mean that nothing was written. `signal` aborts when `close`
   * stops waiting.
   */
  withPrepared<T>(
    key: Id,
    value: Input,
    work: (context: { signal: AbortSignal }) => T,
    options?: WithPreparedOptions,
  ): Promise<Awaited<T>>;
}
