import { isTree } from '../tree';

function isCopyableLeaf(leaf: unknown): boolean {
  return Object(leaf) !== leaf || Object.getPrototypeOf(leaf) === Date.prototype;
}

/** True for plain data, such as rows. Copying it is several times faster than decoding it again. */
export function isCopyable(value: unknown): boolean {
  return isTree(value, isCopyableLeaf);
}

/** Only for a value that `isCopyable` accepts. */
export function copyOf<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(copyOf) as Value;
  if (value instanceof Date) return new Date(value.getTime()) as Value;
  const copy = { ...value };
  for (const name in copy) {
    const member = copy[name];
    if (typeof member === 'object') copy[name] = copyOf(member);
  }
  return copy;
}
