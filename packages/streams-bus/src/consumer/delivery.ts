import type { Lease } from '@x/redis-core';
import type { TopicContext } from '../context';
import type { FetchedEntry } from '../store/consumer';
import type { Handler } from '../types';
import type { PendingEntries } from './pending-entries';
import type { Isolation } from './poison-guard';
import type { Settings } from './settings';

/** What the parts of one subscription share. */
export interface SubscriptionContext {
  readonly topic: TopicContext;
  readonly group: string;
  /** The subscription's name as a consumer of the group. */
  readonly consumer: string;
  readonly handler: Handler;
  readonly settings: Settings;
}

/** An entry that this consumer owns, on its way to a handler. */
export interface Delivery extends FetchedEntry {
  /** Present if it was recovered from a dead consumer, and so may be what killed it. */
  readonly isolation: Isolation | undefined;
  /** The lease under which it came. Once that is lost, another consumer may have the entry. */
  readonly lease: Lease;
  /** Where its outcome is recorded. */
  readonly pending: PendingEntries;
}
