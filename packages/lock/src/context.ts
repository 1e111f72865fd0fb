import type { Lifecycle, Report, ShortLivedMap, Watchdog } from '@x/redis-core';
import type { LockSettings } from './settings';

/** What all the locks of one `createLocks` or `createQuorumLocks` share. */
export interface LockContext {
  readonly lifecycle: Lifecycle;
  readonly report: Report;
  readonly watchdog: Watchdog;
  readonly defaults: LockSettings;
  /** How many grants of each lock this instance holds, by the id of its spec. */
  readonly grants: ShortLivedMap<string, number>;
}
