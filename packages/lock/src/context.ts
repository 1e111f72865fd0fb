import type { Lifecycle, Report, Watchdog } from '@x/redis-core';
import type { LockSettings } from './settings';

/** What all the locks of one `createLocks` or `createQuorumLocks` share. */
export interface LockContext {
  readonly lifecycle: Lifecycle;
  readonly report: Report;
  readonly watchdog: Watchdog;
  readonly defaults: LockSettings;
  /** Instances with the same scope can nest in each other's locks. */
  readonly scope: object;
}
