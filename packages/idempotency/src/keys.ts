import { checkName, encodePart, type Id, invalidArgument } from '@x/redis-core';

const MAX_PARTS = 16;

export function recordKey(namespace: string, name: string, key: Id | readonly Id[]): string {
  const parts: readonly unknown[] = Array.isArray(key) ? key : [key];
  if (parts.length === 0 || parts.length > MAX_PARTS)
    throw invalidArgument('key', `an id, or a list of 1 to ${MAX_PARTS}`, key);
  const names = Array.from(parts, (part) => checkName('key', part));
  return namespace + [name, ...names].map(encodePart).join(':');
}
