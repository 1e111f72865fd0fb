import { inspect, types } from 'node:util';
import { sharedError, type XRedisError } from './errors';

/** An id or a name. It means its text, so `7`, `7n` and `'7'` are the same. */
export type Id = string | number | bigint;

/** Every name in an options type. The compiler refuses a table that lacks one or has one more. */
export type OptionNames<Options> = { readonly [Name in keyof Options]-?: true };

/** Node fires a longer timer at once. */
export const MAX_TIMER_MS: number = 2 ** 31 - 1;

const MAX_NAME_BYTES = 1024;
// A century. Added to the present, it stays exact in Lua's 14 printed digits.
const MAX_DURATION_MS: number = 100 * 365 * 86_400_000;

export function invalidArgument(argument: string, expected: string, value: unknown): XRedisError {
  const shown = inspect(value, { depth: 0, maxStringLength: 60, breakLength: Infinity });
  return sharedError('INVALID_ARGUMENT', `${argument} must be ${expected}, but is ${shown}.`, {
    argument,
  });
}

/** The text of an id or a name: not empty, well-formed, at most 1 KiB. */
export function checkName(argument: string, value: unknown): string {
  if (typeof value === 'number') {
    // A larger integer has lost digits already, and would name its neighbour's key.
    if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return String(value);
    throw invalidArgument(argument, 'an exact number (pass a long id as text or a bigint)', value);
  }
  const text = typeof value === 'bigint' ? String(value) : value;
  if (typeof text !== 'string' || text === '') {
    throw invalidArgument(argument, 'a non-empty string, a number or a bigint', value);
  }
  return checkText(argument, text, MAX_NAME_BYTES);
}

export function checkRequestId(value: unknown): string | undefined {
  return value === undefined ? undefined : checkName('requestId', value);
}

/** Text that comes back from Redis as it went in. */
export function checkText(argument: string, value: unknown, maxBytes: number): string {
  if (typeof value !== 'string') throw invalidArgument(argument, 'a string', value);
  if (!value.isWellFormed()) {
    throw invalidArgument(argument, 'well-formed Unicode, with no lone surrogate', value);
  }
  // A UTF-16 unit takes three bytes at most, so short text needs no count.
  if (value.length * 3 <= maxBytes) return value;
  const size = Buffer.byteLength(value);
  if (size <= maxBytes) return value;
  throw sharedError('TOO_LARGE', `${argument} is ${size} bytes, and the limit is ${maxBytes}.`, {
    argument,
    size,
    limit: maxBytes,
  });
}

export interface Range {
  readonly min?: number;
  /** `Infinity` also admits `Infinity` itself. */
  readonly max?: number;
}

/** Whole milliseconds, rounded up. */
export function checkDuration(argument: string, value: unknown, range?: Range): number {
  const min = range?.min ?? 0;
  const max = range?.max ?? MAX_DURATION_MS;
  if (typeof value === 'number' && value >= 0 && value <= max && Math.ceil(value) >= min) {
    return value > MAX_DURATION_MS ? Infinity : Math.ceil(value);
  }
  throw invalidArgument(argument, `a number of milliseconds from ${min} to ${max}`, value);
}

export function checkInteger(argument: string, value: unknown, range?: Range): number {
  const min = range?.min ?? 0;
  const max = range?.max ?? Number.MAX_SAFE_INTEGER;
  const isWhole = Number.isInteger(value) || value === Infinity;
  if (typeof value === 'number' && isWhole && value >= min && value <= max) return value;
  throw invalidArgument(argument, `a whole number from ${min} to ${max}`, value);
}

/** Epoch milliseconds, from a number or a Date. */
export function checkTime(argument: string, value: unknown): number {
  const time = types.isDate(value) ? value.getTime() : value;
  if (typeof time === 'number' && time >= 0 && time <= 8.64e15) return Math.ceil(time);
  throw invalidArgument(argument, 'a Date or epoch milliseconds, from 1970 on', value);
}

export function checkBoolean(argument: string, value: unknown): boolean {
  if (typeof value === 'boolean') return value;
  throw invalidArgument(argument, 'true or false', value);
}

export function checkFunction<Fn>(argument: string, value: Fn): Fn {
  if (typeof value === 'function') return value;
  throw invalidArgument(argument, 'a function', value);
}

/** A function whose result is used at once. */
export function checkSynchronousFunction<Fn>(argument: string, value: Fn): Fn {
  if (!types.isAsyncFunction(checkFunction(argument, value))) return value;
  throw invalidArgument(argument, 'synchronous', value);
}

/** Also true for a promise of another realm or library, which `instanceof` would miss. */
export function isPromiseLike<T>(value: T | PromiseLike<T>): value is PromiseLike<T> {
  return typeof (value as Partial<PromiseLike<T>> | null | undefined)?.then === 'function';
}

/** Catches a number, a Date or a promise that was not awaited, which would pass for no options. */
export function checkOptions<Options>(argument: string, value: Options): Options {
  if (Object.prototype.toString.call(value) === '[object Object]') return value;
  throw invalidArgument(argument, 'an object', value);
}

/** Also throws the reason of a signal that has aborted already. */
export function checkSignal(value: unknown): AbortSignal | undefined {
  if (value === undefined) return undefined;
  if (!(value instanceof AbortSignal)) throw invalidArgument('signal', 'an AbortSignal', value);
  value.throwIfAborted();
  return value;
}
