import { encodeLastPart, hashTagOf, slotOf } from '@x/redis-core';

/** A hash tag for each slot that has needed one. */
const tags: number[] = [];

/** A key in the slot of `key`, which run.lua writes and removes so that WAIT has a write to cover. */
export function markerKey(namespace: string, key: string): string {
  const [marker, slot] = [`${namespace}{${hashTagOf(key)}}`, slotOf(key)];
  if (slotOf(marker) === slot) return marker;
  // The prefix has a hash tag of its own, or the key has a brace that no hash tag can hold.
  let tag = tags[slot] ?? 0;
  while (slotOf(String(tag)) !== slot) tag++;
  tags[slot] = tag;
  return `${encodeLastPart(namespace)}{${tag}}`;
}
