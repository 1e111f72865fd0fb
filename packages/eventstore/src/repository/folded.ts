import { isDeepStrictEqual, types } from 'node:util';
import type { Samples } from './code-print';

/** An aggregate's state after some of its events. */
export interface Folded<State> {
  state: State;
  version: number;
  /** The id of the event at `version`. */
  eventId: string | undefined;
  /** The version of its last snapshot, or 0. */
  snapshotVersion: number;
  readonly samples: Samples;
}

/**
 * Whether it has a getter, or a field that is not enumerable. A copy freezes the first and drops the
 * second, and still compares as equal.
 */
export function hasHiddenFields(state: unknown): boolean {
  const objects = new Set<object>();
  const add = (value: unknown): unknown => typeof value === 'object' && value && objects.add(value);
  add(state);
  for (const each of objects) {
    if (Array.isArray(each) || types.isMap(each) || types.isSet(each)) {
      for (const item of each) add(item);
    } else if (Object.prototype.toString.call(each) === '[object Object]') {
      for (const name of Reflect.ownKeys(each)) {
        const field = Object.getOwnPropertyDescriptor(each, name);
        if (!field?.enumerable || !('value' in field)) return true;
        add(field.value);
      }
    }
  }
  return false;
}

/** A copy that shares nothing. Nothing if it would differ, as that of a class instance does. */
export function copyOf<State>(folded: Folded<State>): Folded<State> | undefined {
  try {
    if (hasHiddenFields(folded.state)) return undefined;
    const isObject = typeof folded.state === 'object';
    const state = isObject ? structuredClone(folded.state) : folded.state;
    if (isObject && !isDeepStrictEqual(state, folded.state)) return undefined;
    return { ...folded, state, samples: new Map(folded.samples) };
  } catch {
    return undefined;
  }
}
