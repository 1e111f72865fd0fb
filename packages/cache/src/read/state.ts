import type { Traced } from '@x/redis-core';

/**
 * What a read found. A `stale` value is served while it reloads, and a `fallback` only if the load
 * fails. `bypassed` means that Redis did not answer.
 */
export type State = 'local' | 'fresh' | 'stale' | 'fallback' | 'miss' | 'bypassed';

const OUTCOME_OF: Record<State, string> = {
  local: 'hit',
  fresh: 'hit',
  stale: 'stale',
  fallback: 'miss',
  miss: 'miss',
  bypassed: 'bypass',
};
const BEST_TO_WORST: readonly (string | undefined)[] = ['hit', 'stale', 'miss', 'bypass'];

/** A call that reads several keys has the worst of their outcomes. */
export function addOutcome(traced: Traced, state: State): void {
  const outcome = OUTCOME_OF[state];
  if (BEST_TO_WORST.indexOf(outcome) > BEST_TO_WORST.indexOf(traced.outcome))
    traced.outcome = outcome;
}
