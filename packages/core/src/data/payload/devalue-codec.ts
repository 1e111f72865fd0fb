import { types } from 'node:util';
import { DevalueError, parse, stringify } from 'devalue';
import type { BoundedCodec } from './payloads';

const LONE_SURROGATE = /\p{Surrogate}/gu;

function needsToJson(value: unknown): value is { toJSON(): unknown } {
  if (typeof value !== 'object' || value === null || !('toJSON' in value)) return false;
  return typeof value.toJSON === 'function' && !(types.isDate(value) || value instanceof URL);
}

/** `JSON.parse` makes such objects, and devalue refuses them. */
function hasProtoField(value: unknown): value is object {
  if (typeof value !== 'object' || value === null) return false;
  return Object.prototype.propertyIsEnumerable.call(value, '__proto__');
}

// These names are stored. A reducer's result is boxed, because a falsy one means "not mine".
const REDUCERS = {
  Buffer: (value: unknown) => Buffer.isBuffer(value) && [value.toString('base64')],
  toJSON: (value: unknown) => needsToJson(value) && [value.toJSON()],
  Fields: (value: unknown) =>
    hasProtoField(value) && [Object.entries(value), Object.getPrototypeOf(value) === null],
};
const REVIVERS = {
  Buffer: ([base64]: [string]) => Buffer.from(base64, 'base64'),
  toJSON: ([value]: [unknown]) => value,
  Fields([entries, hasNoPrototype]: [[string, unknown][], boolean]) {
    // Unlike an assignment, this defines `__proto__` as a field and leaves the prototype alone.
    const value = Object.fromEntries(entries);
    return hasNoPrototype ? Object.setPrototypeOf(value, null) : value;
  },
};

/** Keeps Date, bigint, Map, Set and Buffer. Another class goes through its `toJSON`, or is refused. */
export const devalueCodec: BoundedCodec = {
  isBounded: true,
  stringify(value, spend) {
    // devalue shows each distinct value to the first reducer before it encodes that.
    const counting = (each: unknown): unknown => {
      if (typeof each === 'string') spend?.(each.length);
      else spend?.(ArrayBuffer.isView(each) || each instanceof ArrayBuffer ? each.byteLength : 1);
      return REDUCERS.Buffer(each);
    };
    try {
      const text = stringify(value, { ...REDUCERS, Buffer: counting });
      // Text cut in the middle of an emoji would not survive UTF-8.
      if (text.isWellFormed()) return text;
      return text.replace(LONE_SURROGATE, (unit) => `\\u${unit.charCodeAt(0).toString(16)}`);
    } catch (cause) {
      if (!(cause instanceof DevalueError)) throw cause;
      throw new Error(
        `value${cause.path} is refused (${cause.message}). Use a plain object, give its class a toJSON method, or pass a codec.`,
        { cause },
      );
    }
  },
  parse: (text) => parse(text, REVIVERS),
};
