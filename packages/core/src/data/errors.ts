import { inspect, types } from 'node:util';

// A process can have two versions of the core, so identity rests on a registered symbol.
const BRAND: unique symbol = Symbol.for('x-redis.error');

/** The one error that x-redis throws. {@link isXRedisError} narrows it to its code's details. */
export class XRedisError<Code extends string = string> extends Error {
  override readonly name = 'XRedisError';
  /** Stable across releases. New codes may appear. */
  readonly code: Code;

  constructor(code: Code, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
    Object.defineProperty(this, BRAND, { value: true });
  }

  static override [Symbol.hasInstance](value: unknown): boolean {
    return typeof value === 'object' && value !== null && BRAND in value;
  }
}

/** The properties that an error has, for each code that all packages share. */
export interface SharedErrorDetails {
  /** Refused before any I/O. */
  INVALID_ARGUMENT: { argument: string };
  /** Refused before any I/O. */
  TOO_LARGE: { argument: string; size: number; limit: number };
  /** Redis was unreachable or refused. Nothing was written, and nothing still can be. */
  UNAVAILABLE: object;
  /** A write may have run. The message says how to retry safely. */
  OUTCOME_UNKNOWN: object;
  /** Written on the primary, but not confirmed as `durability` asks. */
  NOT_DURABLE: object;
  /** A key holds something else. It was left as it is. */
  CORRUPT_DATA: { key: string };
  /** A key holds another layout. It was left as it is. */
  FORMAT_MISMATCH: { key: string };
  /** The server's `setting` would break the package's promise. Nothing was written. */
  UNSAFE_SERVER: { setting: 'maxmemory-policy' | 'appendonly' };
  UNSUPPORTED_CLIENT: object;
  CLOSED: object;
  /** `option` is unknown, and `nearest` is the most similar known name. */
  UNKNOWN_OPTION: { option: string; nearest: string };
  /** Given to `onError`: `close` stopped waiting for work that was still running. */
  DRAIN_TIMEOUT: { drainMs: number };
}

declare global {
  /** The `ErrorDetails` of each package that the program imports, by its name. */
  interface XRedisErrorDetails {
    core: SharedErrorDetails;
  }
}

type AnyDetails = XRedisErrorDetails[keyof XRedisErrorDetails];
type CodeOf<Details> = Details extends unknown ? keyof Details & string : never;
type DetailsOf<Details, Code> = Details extends unknown
  ? Code extends keyof Details
    ? Details[Code]
    : never
  : never;

/** Tells whether a value is an x-redis error from any package, with this code if one is given. */
export interface ErrorGuard<Details> {
  <Code extends keyof Details & string>(
    error: unknown,
    code: Code,
  ): error is XRedisError<Code> & Details[Code];
  <Code extends CodeOf<AnyDetails>>(
    error: unknown,
    code: Code,
  ): error is XRedisError<Code> & DetailsOf<AnyDetails, Code>;
  /** A code that is not known until run time is not checked. */
  <Code extends string = string>(
    error: unknown,
    code?: string extends Code ? Code : never,
  ): error is XRedisError;
}

export type ErrorFactory<Details> = <Code extends keyof Details & string>(
  code: Code,
  message: string,
  details: Details[Code] & { cause?: unknown },
) => XRedisError<Code> & Details[Code];

/** A package's `isXRedisError`, typed with the details of its codes. */
export function errorGuard<Details>(): ErrorGuard<Details> {
  return ((error: unknown, code?: string): boolean =>
    error instanceof XRedisError &&
    (code === undefined || error.code === code)) as ErrorGuard<Details>;
}

/** These errors are made in a timer or a socket's callback, where the stack has no code of the user's. */
const FROM_A_TIMER =
  /^(UNAVAILABLE|OUTCOME_UNKNOWN|NOT_DURABLE|NO_QUORUM|UNSAFE_SERVER)$|_TIMEOUT$/;
const lackingCaller = new WeakSet<object>();

/** A package's way to make errors, which demands the details of each code. */
export function errorFactory<Details>(): ErrorFactory<Details> {
  return ((code: string, message: string, { cause, ...details }: { cause?: unknown }) => {
    const error = new XRedisError(code, message, cause === undefined ? undefined : { cause });
    if (FROM_A_TIMER.test(code)) lackingCaller.add(error);
    return Object.assign(error, details);
  }) as unknown as ErrorFactory<Details>;
}

/**
 * For a `catch` on the way out of a public call. By then V8 can tell who awaits the call, so a call
 * that succeeds pays nothing. The result is a copy, since the calls of one batch share their error.
 */
export function withCallerStack(error: unknown): unknown {
  if (!lackingCaller.has(error as object)) return error;
  const { code, message, cause } = error as XRedisError;
  return Object.assign(
    new XRedisError(code, message, cause === undefined ? undefined : { cause }),
    error,
  );
}

/** `withCallerStack` outside an async function: resolve the caller's promise with this one. */
export async function rejectionWithCallerStack(error: unknown): Promise<never> {
  // The other promise follows this one only after a microtask, and V8 needs that link.
  await undefined;
  await undefined;
  throw withCallerStack(error);
}

export const sharedError: ErrorFactory<SharedErrorDetails> = errorFactory();

export function corruptData(key: string, cause?: unknown): XRedisError {
  return sharedError(
    'CORRUPT_DATA',
    `The key "${key}" holds something else, and was left as it is. Remove it, or use another prefix.`,
    { key, cause },
  );
}

/** Also true for an Error of another realm, as Node's own are under Jest. */
export function isError(value: unknown): value is Error {
  return value instanceof Error || types.isNativeError(value);
}

/** Describes anything that can be thrown, even an object whose getters throw. */
export function messageOf(error: unknown): string {
  try {
    // A refused connection to a name with several addresses is an AggregateError with no message.
    const text = isError(error)
      ? error.message || (error as NodeJS.ErrnoException).code || error.name
      : error;
    return typeof text === 'string' ? text : inspect(text, { depth: 1, breakLength: Infinity });
  } catch {
    return 'an error that cannot be read';
  }
}

/** Whether a failed write may have taken effect all the same. */
export function mayHaveWritten(error: unknown): boolean {
  return error instanceof XRedisError && ['OUTCOME_UNKNOWN', 'NOT_DURABLE'].includes(error.code);
}

/** Whether a call failed only because Redis, or its replicas, did not take it. */
export function isOutage(error: unknown): boolean {
  return (error instanceof XRedisError && error.code === 'UNAVAILABLE') || mayHaveWritten(error);
}
