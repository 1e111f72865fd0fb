import {
  checkDuration,
  checkFunction,
  checkInteger,
  invalidArgument,
  MAX_TIMER_MS,
  type OptionNames,
} from '@x/redis-core';
import { DEFAULT_LEASE_MS } from '../store/checkpoints';
import type { ProjectOptions, SubscribeBatchOptions, SubscribeOptions } from '../types';

export const SUBSCRIBE_OPTIONS: OptionNames<SubscribeOptions> = {
  from: true,
  onErase: true,
  onRewind: true,
  leaseMs: true,
  handlerTimeoutMs: true,
};

export const BATCH_OPTIONS: OptionNames<SubscribeBatchOptions> = {
  ...SUBSCRIBE_OPTIONS,
  maxSize: true,
  maxWaitMs: true,
};

export const PROJECT_OPTIONS: OptionNames<ProjectOptions> = {
  from: true,
  leaseMs: true,
  handlerTimeoutMs: true,
  maxSize: true,
  maxWaitMs: true,
};

export interface Settings {
  /** `beginning`, `now` or a cursor. */
  readonly from: string;
  readonly onErase: SubscribeOptions['onErase'];
  readonly onRewind: SubscribeOptions['onRewind'];
  readonly leaseMs: number;
  readonly handlerTimeoutMs: number;
  readonly maxSize: number;
  readonly maxWaitMs: number;
}

/** For a handler that takes one event at a time. */
export function settingsOf(options: SubscribeOptions): Settings {
  const { from = 'beginning', onErase, onRewind } = options;
  const { leaseMs = DEFAULT_LEASE_MS, handlerTimeoutMs = Infinity } = options;
  if (typeof from !== 'string' || !/^(beginning$|now$|\d)/.test(from)) {
    throw invalidArgument('from', "'beginning', 'now' or a cursor of the log", from);
  }
  return {
    from,
    onErase: onErase === undefined ? undefined : checkFunction('onErase', onErase),
    onRewind: onRewind === undefined ? undefined : checkFunction('onRewind', onRewind),
    leaseMs: checkDuration('leaseMs', leaseMs, { min: 100, max: MAX_TIMER_MS }),
    handlerTimeoutMs: checkDuration('handlerTimeoutMs', handlerTimeoutMs, {
      min: 1,
      max: Infinity,
    }),
    maxSize: 1,
    maxWaitMs: 0,
  };
}

export function batchSettingsOf(options: SubscribeBatchOptions): Settings {
  const { maxSize = 100, maxWaitMs = 0 } = options;
  return {
    ...settingsOf(options),
    maxSize: checkInteger('maxSize', maxSize, { min: 1, max: 10_000 }),
    maxWaitMs: checkDuration('maxWaitMs', maxWaitMs, { max: MAX_TIMER_MS }),
  };
}
