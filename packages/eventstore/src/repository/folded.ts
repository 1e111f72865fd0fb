import { isDeepStrictEqual } from 'node:util';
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

/** A copy that shares nothing. Nothing if it would differ, as that of a class instance does. */
export function copyOf<State>(folded: Folded<State>): Folded<State> | undefined {
  try {
    const isObject = typeof folded.state === 'object';
    const state = isObject ? structuredClone(folded.state) : folded.state;
    if (isObject && !isDeepStrictEqual(state, folded.state)) return undefined;
    return { ...folded, state, samples: new Map(folded.samples) };
  } catch {
    return undefined;
  }
}
