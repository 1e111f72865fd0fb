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
  // Besides its items an array has only `length`, unless it has holes or named members.
  if (isArray && Reflect.ownKeys(value).length !== (value as unknown[]).length + 1) return false;
  if (isArray) return Object.values(value).every((member) => isTree(member, isLeaf, seen));
  for (const name in value) {
    if (!isLeaf(name) || !isTree(value[name as keyof object], isLeaf, seen)) return false;
  }
  return true;
}
