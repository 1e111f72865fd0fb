import {
  checkBoolean,
  checkDuration,
  checkFunction,
  checkInteger,
  checkOptions,
  checkTime,
  invalidArgument,
  type Mistakes,
  type OptionNames,
} from '@x/redis-core';
import type { Recovery, SubscribeOptions } from '../types';

type RecoverySettings = { readonly [Name in keyof Recovery]-?: number };

/** A subscription's options, checked and with their defaults. */
export interface Settings {
  /** The stream id after which a new group starts. */
  readonly start: string;
  readonly concurrency: number;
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
const RECOVERY_OPTIONS: OptionNames<Recovery> = {
  minIdleMs: true,
  intervalMs: true,
  batchSize: true,
};

const LAST_SEQUENCE = '18446744073709551615';

export function defaultBackoffMs(attempt: number): number {
  return Math.min(1000 * 2 ** (attempt - 1), 60_000);
}

export function checkSettings(options: SubscribeOptions, mistakes: Mistakes): Settings {
  const {
    from = 'beginning',
    concurrency = 16,
    ordered = false,
    handlerTimeoutMs = Infinity,
    maxAttempts = 10,
    backoffMs = defaultBackoffMs,
    retry = (): boolean => true,
    recovery = {},
  } = mistakes.checkOptions('subscribe', options, SUBSCRIBE_OPTIONS);
  const given = checkRecovery(recovery === false ? {} : recovery, mistakes);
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
    start: startOf(from),
    concurrency: checkInteger('concurrency', concurrency, { min: 1, max: 10_000 }),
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

function checkRecovery(recovery: Recovery, mistakes: Mistakes): RecoverySettings {
  mistakes.unknownOptions('recovery', checkOptions('recovery', recovery), RECOVERY_OPTIONS);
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

function startOf(from: NonNullable<SubscribeOptions['from']>): string {
  if (from === 'beginning') return '0-0';
  if (from === 'now') return '$';
  if (typeof from === 'string') throw invalidArgument('from', "'beginning', 'now' or a Date", from);
  const time = checkTime('from', from);
  return time === 0 ? '0-0' : `${time - 1}-${LAST_SEQUENCE}`;
}
