import {
  checkBoolean,
  checkDuration,
  checkFunction,
  checkInteger,
  checkKnownOptions,
  checkOptions,
  checkSynchronousFunction,
  checkTime,
  invalidArgument,
  MAX_TIMER_MS,
  type OptionNames,
} from '@x/redis-core';
import type { BatchOptions, Position, Recovery, SubscribeOptions } from '../types';

type RecoverySettings = { readonly [Name in keyof Recovery]-?: number };

/** A subscription's options, checked and with their defaults. */
export interface Settings {
  /** The stream id after which a new group starts. */
  readonly start: string;
  readonly concurrency: number;
  /** The most messages in one call of the handler, and how long they wait for others. */
  readonly maxSize: number;
  readonly maxWaitMs: number;
  /** How many messages its handlers can have at once. */
  readonly capacity: number;
  readonly ordered: boolean;
  readonly handlerTimeoutMs: number;
  readonly maxAttempts: number;
  readonly backoffMs: (attempt: number) => number;
  readonly retry: (error: unknown) => boolean;
  readonly recovery: RecoverySettings;
  readonly leaseMs: number;
  /** How often it looks for work that others requeued, and at who else is in the group. */
  readonly syncIntervalMs: number;
}

const SUBSCRIBE_OPTIONS: OptionNames<SubscribeOptions> = {
  from: true,
  concurrency: true,
  ordered: true,
  handlerTimeoutMs: true,
  maxAttempts: true,
  backoffMs: true,
  retry: true,
  recovery: true,
  leaseMs: true,
};
const BATCH_OPTIONS: OptionNames<BatchOptions> = {
  ...SUBSCRIBE_OPTIONS,
  maxSize: true,
  maxWaitMs: true,
};
const RECOVERY_OPTIONS: OptionNames<Recovery> = {
  minIdleMs: true,
  intervalMs: true,
  batchSize: true,
};

const MAX_CAPACITY = 10_000;
const LAST_SEQUENCE = '18446744073709551615';

export function defaultBackoffMs(attempt: number): number {
  return Math.min(1000 * 2 ** (attempt - 1), 60_000);
}

export function checkSettings(options: SubscribeOptions): Settings {
  return settingsOf(checkKnownOptions('subscribe', options, SUBSCRIBE_OPTIONS));
}

export function checkBatchSettings(options: BatchOptions): Settings {
  const {
    maxSize = 100,
    maxWaitMs = 0,
    concurrency = 1,
    ordered = true,
  } = checkKnownOptions('subscribeBatch', options, BATCH_OPTIONS);
  return {
    ...settingsOf({ ...options, concurrency, ordered }),
    maxSize: checkInteger('maxSize', maxSize, { min: 1, max: MAX_CAPACITY }),
    maxWaitMs: checkDuration('maxWaitMs', maxWaitMs, { max: MAX_TIMER_MS }),
    capacity: Math.min(concurrency * maxSize, MAX_CAPACITY),
  };
}

function settingsOf(options: SubscribeOptions): Settings {
  const {
    from = 'beginning',
    concurrency = 16,
    ordered = false,
    handlerTimeoutMs = Infinity,
    maxAttempts = 10,
    backoffMs = defaultBackoffMs,
    retry = (): boolean => true,
    recovery = {},
  } = options;
  for (const [name, policy] of Object.entries({ retry, backoffMs })) {
    if (typeof policy === 'function') checkSynchronousFunction(name, policy);
  }
  const given = checkRecovery(recovery === false ? {} : recovery);
  const { leaseMs: lease = Math.min(Math.max(given.minIdleMs, 1000), 30_000) } = options;
  const leaseMs = checkDuration('leaseMs', lease, { min: 100 });
  const syncIntervalMs = Math.min(leaseMs / 3, 1000);
  // With recovery off, the search still removes departed consumers that own nothing.
  const ofUnordered = recovery === false ? { ...given, batchSize: 0 } : given;
  // A dead consumer's entries block their keys, so they pass on with its partitions.
  const ofOrdered = {
    ...given,
    minIdleMs: 0,
    intervalMs: Math.min(given.intervalMs, syncIntervalMs),
  };
  return {
    start: positionOf('from', from),
    concurrency: checkInteger('concurrency', concurrency, { min: 1, max: MAX_CAPACITY }),
    maxSize: 1,
    maxWaitMs: 0,
    capacity: concurrency,
    ordered: checkBoolean('ordered', ordered),
    handlerTimeoutMs: checkDuration('handlerTimeoutMs', handlerTimeoutMs, {
      min: 1,
      max: Infinity,
    }),
    maxAttempts: checkInteger('maxAttempts', maxAttempts, { min: 1, max: Infinity }),
    backoffMs: typeof backoffMs === 'function' ? backoffMs : fixed(backoffMs),
    retry: checkFunction('retry', retry),
    recovery: ordered ? ofOrdered : ofUnordered,
    leaseMs,
    syncIntervalMs,
  };
}

function checkRecovery(recovery: Recovery): RecoverySettings {
  checkKnownOptions('recovery', checkOptions('recovery', recovery), RECOVERY_OPTIONS);
  const { minIdleMs = 30_000, intervalMs = 10_000, batchSize = 100 } = recovery;
  return {
    minIdleMs: checkDuration('recovery.minIdleMs', minIdleMs, { min: 1 }),
    intervalMs: checkDuration('recovery.intervalMs', intervalMs, { min: 1 }),
    batchSize: checkInteger('recovery.batchSize', batchSize, { min: 1, max: 10_000 }),
  };
}

function fixed(backoffMs: number): () => number {
  const ms = checkDuration('backoffMs', backoffMs);
  return () => ms;
}

/** The stream id after which to read, or `$` for the end. */
export function positionOf(argument: string, position: Position): string {
  if (position === 'beginning') return '0-0';
  if (position === 'now') return '$';
  if (typeof position === 'string')
    throw invalidArgument(argument, "'beginning', 'now' or a Date", position);
  const time = checkTime(argument, position);
  return time === 0 ? '0-0' : `${time - 1}-${LAST_SEQUENCE}`;
}
