import { types } from 'node:util';

/** Freezes all that a value holds. JavaScript cannot freeze the contents of a Map, Date or Buffer. */
export function deepFreeze<Value>(value: Value, seen: Set<object> = new Set()): Value {
  if (typeof value !== 'object' || value === null || seen.has(value)) return value;
  // Freezing a typed array throws, and a frozen global RegExp cannot update its `lastIndex`.
  if (ArrayBuffer.isView(value) || types.isRegExp(value)) return value;
  seen.add(value);
  const members = types.isMap(value) || types.isSet(value) ? value : Object.values(value);
  for (const member of members) deepFreeze(member, seen);
  return Object.freeze(value);
}
