import { encodeLastPart, encodePart } from '@x/redis-core';

/** Gives the key of each id's counts. */
export function keysOf(namespace: string, name: string): (id: string) => string {
  const start = `${namespace}${encodePart(name)}:`;
  return (id) => start + encodeLastPart(id);
}
