import {
  backoffMs,
  checkDuration,
  checkInteger,
  checkSynchronousFunction,
  type Watchdog,
} from '@x/redis-core';
import type { Store } from './store';
import type { RetryOptions, Run } from './types';
import type { Values } from './values';

export interface Retries {
  readonly maxAttempts: number;
  readonly backoffMs: (attempt: number, error: unknown) => number;
}

/** A version of a workflow, with its options checked. */
export interface Definition {
  readonly store: Store;
  readonly watchdog: Watchdog;
  readonly body: (input: unknown, run: Run) => unknown;
  /** With no schema. */
  readonly values: Values;
  readonly inputs: Values;
  readonly results: Values;
  readonly retries: Retries;
  readonly keepMs: number;
}

export const DEFAULT_RETRIES: Retries = {
  maxAttempts: 10,
  backoffMs: (attempt) => backoffMs(attempt - 1, { firstMs: 1000, maxMs: 60_000 }),
};

export function retriesOf(options: RetryOptions, defaults: Retries): Retries {
  const { maxAttempts = defaults.maxAttempts, backoffMs: given = defaults.backoffMs } = options;
  if (typeof given === 'function') checkSynchronousFunction('backoffMs', given);
  else checkDuration('backoffMs', given);
  return {
    maxAttempts: checkInteger('maxAttempts', maxAttempts, { min: 1, max: Infinity }),
    backoffMs: typeof given === 'function' ? given : () => given,
  };
}
