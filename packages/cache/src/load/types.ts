import type { EntrySettings } from '../settings';
import type { Claim } from '../store/entries';
import type { LoadContext } from '../types';
import type { RunningLoader } from './loader-pool';

/** Gives a value for each key, in order. */
export type BatchLoader = (keys: readonly string[], context: LoadContext) => Promise<unknown[]>;

/** One call of `getOrLoad` or `getOrLoadMany`, or the refresh that it started. */
export interface LoadRequest {
  readonly load: BatchLoader;
  readonly entry: EntrySettings;
  /** The loader that made the call, if one did. It may be another cache's. */
  readonly parent: RunningLoader | undefined;
}

/** A key that needs loading. */
export interface Miss extends Claim {
  /** Redis did not answer the read, so it is not asked for a lease either. */
  readonly isBypassed: boolean;
  /** It has waited in vain so often that it loads without the lease, if that has changed hands again. */
  readonly isStarved: boolean;
}

/** How one attempt to load a key ended. */
export type Outcome =
  /** The encoded value and how to store it. An absence has neither. */
  | {
      readonly kind: 'loaded';
      readonly payload: string | undefined;
      readonly entry?: EntrySettings;
    }
  | Failure
  /** A recent load failed, so the stale value is served for now. */
  | { readonly kind: 'backoff'; readonly msLeft: number }
  /** Another process is loading it. `woken` resolves when that may have ended. */
  | {
      readonly kind: 'held';
      readonly holder: string;
      /** It is neither the load that was awaited nor a retry after that one failed or died. */
      readonly isNewLoad: boolean;
      readonly woken: Promise<void>;
    }
  /** Someone else may have stored it. */
  | { readonly kind: 'read-again' };

export interface Failure {
  readonly kind: 'failed';
  readonly error: unknown;
}

export const READ_AGAIN: Outcome = { kind: 'read-again' };
export const ABSENT: Outcome = { kind: 'loaded', payload: undefined };

export function failure(error: unknown): Failure {
  return { kind: 'failed', error };
}
