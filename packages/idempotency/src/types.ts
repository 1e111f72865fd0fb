import type { Closable, DurableOptions, Id, PayloadOptions } from '@x/redis-core';

/** The default codec is devalue. */
export interface IdempotencyOptions
  extends DurableOptions,
    Pick<PayloadOptions, 'codec' | 'maxValueBytes'> {
  /** What the work is, such as `payments`. Objects with the same name share their keys. */
  name: Id;
  /** How long a result is kept. Default 86 400 000 ms, a day. */
  ttlMs?: number | undefined;
  /** How long a key stays taken after its process has died. Default 30 000 ms. */
  leaseMs?: number | undefined;
}

export interface RunOptions {
  /** What the request asks for: text, bytes, or whatever JSON can hold. The order of fields is ignored. */
  fingerprint?: unknown;
  /** How long to wait for another call that is doing the work. Default 0 ms. */
  waitMs?: number | undefined;
  /** Ends that wait, and the call rejects with its reason. It does not reach the work. */
  signal?: AbortSignal | undefined;
}

export interface RunContext {
  /** Aborts when the lease is lost, or when `close` stops waiting. */
  readonly signal: AbortSignal;
  /** The same in every attempt at this key. Pass it on to a service that takes one. */
  readonly idempotencyKey: string;
}

export interface RunResult<Value> {
  readonly value: Value;
  /** True if an earlier call did the work. */
  readonly duplicate: boolean;
}

export interface Idempotency extends Closable {
  /** Does `work` once for `key`, and gives every repeat its result. If it throws, the key is free again. */
  run<T>(
    key: Id | readonly Id[],
    work: (context: RunContext) => T,
    options?: RunOptions,
  ): Promise<RunResult<Awaited<T>>>;
}

export interface HttpOptions<Request> {
  /** Whose request this is, such as a user's id. Each scope has its own keys. `undefined` is an error. */
  scope: (request: Request) => Id | undefined | Promise<Id | undefined>;
  /** Default true: a request with no key gets 400. With false it runs unguarded. */
  required?: boolean | undefined;
  /** More response headers to replay. */
  headers?: readonly string[] | undefined;
  /** The largest request body that is read, and response body that is stored. Default 1 MiB. */
  maxBodyBytes?: number | undefined;
  /** How long a repeat waits for the first request, before it gets 409. Default 0 ms. */
  waitMs?: number | undefined;
}
