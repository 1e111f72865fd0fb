/**
 * Whether a value is plain objects and arrays down to leaves that `isLeaf` accepts, with no object
 * that occurs twice. Such a value can be encoded or copied without the general codec.
 * `isLeaf` also sees the names of fields.
 */
export function isTree(
  value: unknown,
  isLeaf: (value: unknown) => boolean,
  seen: Set<object> = new Set(),
): boolean {
  if (typeof value !== 'object' || value === null) return isLeaf(value);
  if (seen.has(value) || Object.getOwnPropertySymbols(value).length > 0) return false;
  seen.add(value);
  const prototype: unknown = Object.getPrototypeOf(value);
  const isArray = prototype === Array.prototype;
  if (!isArray && prototype !== Object.prototype) return isLeaf(value);
  if ('toJSON' in value) return false;
  if (isArray) {
    // By index, since a list of a long array's keys could fill the heap. No codec keeps named members.
    const items = value as unknown[];
    for (let index = 0; index < items.length; index++) {
      if (!(index in items) || !isTree(items[index], isLeaf, seen)) return false;
    }
    return true;
  }
  for (const name in value) {
    if (!isLeaf(name) || !isTree(value[name as keyof object], isLeaf, seen)) return false;
  }
  return true;
}
