import { checkBoolean, checkDuration, checkSignal, type OptionNames } from '@x/redis-core';
import type { LockDefaults, LockOptions, NestedLockOptions } from './types';

export const LOCK_DEFAULTS: OptionNames<LockDefaults> = {
  leaseMs: true,
  renew: true,
  minHoldMs: true,
  waitMs: true,
};
export const LOCK_OPTIONS: OptionNames<LockOptions> = { ...LOCK_DEFAULTS, signal: true };
export const NESTED_LOCK_OPTIONS: OptionNames<NestedLockOptions> = {
  waitMs: true,
  minHoldMs: true,
  signal: true,
};

/** A call's options, checked and complete. */
export interface LockSettings {
  readonly leaseMs: number;
  readonly renew: boolean;
  readonly minHoldMs: number;
  readonly waitMs: number;
  readonly signal?: AbortSignal | undefined;
}

export const DEFAULT_SETTINGS: LockSettings = {
  leaseMs: 30_000,
  renew: true,
  minHoldMs: 0,
  waitMs: 10_000,
};

export function checkSettings(options: LockOptions, defaults: LockSettings): LockSettings {
  const { leaseMs, renew, minHoldMs, waitMs, signal } = options;
  return {
    leaseMs: checkDuration('leaseMs', leaseMs ?? defaults.leaseMs, { min: 1 }),
    renew: checkBoolean('renew', renew ?? defaults.renew),
    minHoldMs: checkDuration('minHoldMs', minHoldMs ?? defaults.minHoldMs),
    waitMs: checkDuration('waitMs', waitMs ?? defaults.waitMs, { max: Infinity }),
    signal: checkSignal(signal),
  };
}

/** Whether what Redis granted to one call is also right for the other. */
export function canShareGrant(a: LockSettings, b: LockSettings): boolean {
  return a.leaseMs === b.leaseMs && a.renew === b.renew && a.minHoldMs === b.minHoldMs;
}
