import type { Terms } from '../settings';
import type { Claim } from '../store/entries';
import type { LoadContext } from '../types';
import type { RunningLoader } from './loader-pool';

/** One call of `getOrLoad` or `getOrLoadMany`, or the refresh that it started. */
export interface Request {
  /** Gives a value for each key, in order. */
  load(keys: readonly string[], context: LoadContext): Promise<unknown[]>;
  readonly terms: Terms;
  /** The loader that made the call, if one did. It may be another cache's. */
  readonly parent: RunningLoader | undefined;
  /** False for a refresh, and once the caller has stopped waiting. */
  isAwaited(): boolean;
}

export interface Want extends Claim {
  /** Redis did not answer the read, so it is not asked for a lease. */
  readonly isBlind: boolean;
}

/** How one attempt to get a key ended. */
export type Step =
  | { readonly kind: 'loaded'; readonly payload: string | undefined }
  | Failure
  /** A recent load failed, and the stale value is to be served. */
  | { readonly kind: 'cooling'; readonly msLeft: number }
  /** Another process is loading it. `woken` resolves when that may have ended. */
  | { readonly kind: 'held'; readonly holder: string; readonly woken: Promise<void> }
  /** Someone else may have stored it: look again. */
  | { readonly kind: 'again' };

export interface Failure {
  readonly kind: 'failed';
  readonly error: unknown;
}

export const AGAIN: Step = { kind: 'again' };
export const ABSENT: Step = { kind: 'loaded', payload: undefined };

export function failure(error: unknown): Failure {
  return { kind: 'failed', error };
}
