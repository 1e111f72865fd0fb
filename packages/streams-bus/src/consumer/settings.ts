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
import type { Limit } from '../store/consumer';
import type { BatchOptions, Limits, Position, Rate, Recovery, SubscribeOptions } from '../types';

type RecoverySettings = { readonly [Name in keyof Recovery]-?: number };

/** A subscription's options, checked and with their defaults. */
export interface Settings {
  /** The stream id after which a new group starts. */
  readonly start: string;
  readonly concurrency: number;
  /** The most messages in one call of the handler, and how long they wait for others. */
  readonly maxSize: number;
  readonly maxWaitMs: number;
  /** False only if it was opted out of. The order itself is a `perKey.concurrency` of 1. */
  readonly ordered: boolean;
  readonly perKey: Limit;
  readonly perGroup: Limit;
  readonly handlerTimeoutMs: number;
  readonly maxAttempts: number;
  readonly backoffMs: (attempt: number, error: unknown) => number;
  readonly retry: (error: unknown) => boolean;
  readonly recovery: RecoverySettings;
  readonly leaseMs: number;
  /** How often it looks for dead consumers, and for work that it was not woken for. */
  readonly syncIntervalMs: number;
}

const SUBSCRIBE_OPTIONS: OptionNames<SubscribeOptions> = {
  from: true,
  concurrency: true,
  ordered: true,
  perKey: true,
  perGroup: true,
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
const LIMITS_OPTIONS: OptionNames<Limits> = { concurrency: true, rate: true };
const RATE_OPTIONS: OptionNames<Rate> = { limit: true, windowMs: true };

const MAX_LIMIT = 1_000_000_000;
const MAX_CAPACITY = 10_000;
const LAST_SEQUENCE = '18446744073709551615';

export function defaultBackoffMs(attempt: number): number {
  return Math.min(1000 * 2 ** (attempt - 1), 60_000);
}

export function checkSettings(options: SubscribeOptions, partitions: number): Settings {
  return settingsOf(checkKnownOptions('subscribe', options, SUBSCRIBE_OPTIONS), partitions);
}

export function checkBatchSettings(options: BatchOptions, partitions: number): Settings {
  const {
    maxSize = 100,
    maxWaitMs = 0,
    concurrency = 1,
  } = checkKnownOptions('subscribeBatch', options, BATCH_OPTIONS);
  // `ordered: true` is the default here, and so overrides `recovery` as if it were given.
  const { ordered = (options.perKey?.concurrency ?? 1) === 1 || undefined } = options;
  return {
    ...settingsOf({ ...options, concurrency, ordered }, partitions),
    maxSize: checkInteger('maxSize', maxSize, { min: 1, max: MAX_CAPACITY }),
    maxWaitMs: checkDuration('maxWaitMs', maxWaitMs, { max: MAX_TIMER_MS }),
  };
}

function settingsOf(options: SubscribeOptions, partitions: number): Settings {
  const {
    from = 'beginning',
    concurrency = 16,
    ordered = true,
    perKey = {},
    perGroup = {},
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
  const { leaseMs: lease = Math.min(Math.max(given.minIdleMs || 30_000, 1000), 30_000) } = options;
  const leaseMs = checkDuration('leaseMs', lease, { min: 100 });
  // With recovery off, the search still removes departed consumers that own nothing.
  const asGiven = recovery === false ? { ...given, batchSize: 0 } : given;
  return {
    start: positionOf('from', from),
    concurrency: checkInteger('concurrency', concurrency, { min: 1, max: MAX_CAPACITY }),
    maxSize: 1,
    maxWaitMs: 0,
    ordered: checkBoolean('ordered', ordered),
    perKey: checkPerKey(perKey, options.ordered),
    perGroup: checkPerGroup(perGroup, partitions),
    handlerTimeoutMs: checkDuration('handlerTimeoutMs', handlerTimeoutMs, {
      min: 1,
      max: Infinity,
    }),
    maxAttempts: checkInteger('maxAttempts', maxAttempts, { min: 1, max: Infinity }),
    backoffMs: typeof backoffMs === 'function' ? backoffMs : fixed(backoffMs),
    retry: checkFunction('retry', retry),
    // A dead consumer's entries block their keys.
    recovery: options.ordered ? { ...given, minIdleMs: 0 } : asGiven,
    leaseMs,
    syncIntervalMs: Math.min(leaseMs / 3, Math.max(given.intervalMs, 100), 1000),
  };
}

function checkPerKey(limits: Limits, ordered: boolean | undefined): Limit {
  const limit = checkLimits('perKey', limits);
  const { concurrency = ordered === false ? Infinity : 1 } = limits;
  if (ordered !== undefined && ordered !== (concurrency === 1)) {
    const expected = ordered ? '1 with ordered: true' : 'above 1 with ordered: false';
    throw invalidArgument('perKey.concurrency', expected, concurrency);
  }
  return { ...limit, concurrency: concurrency === Infinity ? undefined : concurrency };
}

function checkPerGroup(limits: Limits, partitions: number): Limit {
  const limit = checkLimits('perGroup', limits);
  if (partitions === 1 || !(limit.concurrency || limit.limit)) return limit;
  const expected = `left out on a topic of ${partitions} partitions, since it is exact only on one`;
  throw invalidArgument('perGroup', expected, limits);
}

function checkLimits(name: string, limits: Limits): Limit {
  const { concurrency = Infinity, rate } = checkKnownOptions(
    name,
    checkOptions(name, limits),
    LIMITS_OPTIONS,
  );
  const range = { min: 1, max: MAX_LIMIT };
  if (rate !== undefined)
    checkKnownOptions(`${name}.rate`, checkOptions(`${name}.rate`, rate), RATE_OPTIONS);
  return {
    concurrency:
      concurrency === Infinity
        ? undefined
        : checkInteger(`${name}.concurrency`, concurrency, range),
    limit: rate && checkInteger(`${name}.rate.limit`, rate.limit, range),
    windowMs: rate && checkDuration(`${name}.rate.windowMs`, rate.windowMs, { min: 1 }),
  };
}

function checkRecovery(recovery: Recovery): RecoverySettings {
  checkKnownOptions('recovery', checkOptions('recovery', recovery), RECOVERY_OPTIONS);
  const { minIdleMs, intervalMs = 1000, batchSize = 100 } = recovery;
  return {
    minIdleMs:
      minIdleMs === undefined ? 0 : checkDuration('recovery.minIdleMs', minIdleMs, { min: 1 }),
    intervalMs: checkDuration('recovery.intervalMs', intervalMs, { min: 1 }),
    // A step recovers no more than it can in a few ms.
    batchSize: Math.min(
      checkInteger('recovery.batchSize', batchSize, { min: 1, max: 10_000 }),
      200,
    ),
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
