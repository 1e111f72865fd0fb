import type { Lifecycle, Report, Watchdog } from '@x/redis-core';
import type { LockSettings } from './settings';
import type { LockSpec } from './spec';

/** What all the locks of one `createLocks` or `createQuorumLocks` share. */
export interface LockContext {
  readonly lifecycle: Lifecycle;
  readonly report: Report;
  readonly watchdog: Watchdog;
  readonly defaults: LockSettings;
  /** Whether this instance holds any of the lock. It looks at every lease. */
  holds(spec: LockSpec): boolean;
}
