import { hashTagOf } from '@x/redis-core';

/** A key in the slot of `key`, which run.lua writes and removes so that WAIT has a write to cover. */
export function markerKey(namespace: string, key: string): string {
  return `${namespace}{${hashTagOf(key)}}`;
}
