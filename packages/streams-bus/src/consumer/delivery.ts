import type { Lease } from '@x/redis-core';
import type { TopicContext } from '../context';
import type { FetchedEntry } from '../store/consumer';
import type { Partition } from '../store/partition';
import type { BatchHandler, Handler } from '../types';
import type { PendingEntries } from './pending-entries';
import type { Isolation } from './poison-guard';
import type { Settings } from './settings';

export type AnyHandler =
  | { readonly kind: 'single'; readonly handle: Handler }
  | { readonly kind: 'batch'; readonly handle: BatchHandler };

/** What the parts of one subscription share. */
export interface SubscriptionContext {
  readonly topic: TopicContext;
  readonly group: string;
  /** The subscription's name as a consumer of the group. */
  readonly consumer: string;
  readonly handler: AnyHandler;
  readonly settings: Settings;
}

/** What a delivery needs of the partition's consumer that it came from. */
export interface Source {
  readonly partition: Partition;
  /** Where outcomes are recorded. */
  readonly pending: PendingEntries;
  readonly isPaused: boolean;
}

/** An entry that this consumer owns, on its way to a handler. */
export interface Delivery extends FetchedEntry {
  /** Present if it was recovered from a dead consumer, and so may be what killed it. */
  readonly isolation: Isolation | undefined;
  /** The lease under which it came. Once that is lost, another consumer may have the entry. */
  readonly lease: Lease;
  readonly source: Source;
  /** On the monotonic clock. */
  readonly receivedAt: number;
}

/** To be asked right before a handler starts. If not, the delivery is requeued at no cost. */
export function mayStart({ lease, source }: Delivery): boolean {
  return lease.isHeld() && !source.isPaused;
}

/** Equal for the deliveries that must run in order. Undefined for one that has no order. */
export function orderKeyOf(
  { settings }: SubscriptionContext,
  { entry, source }: Delivery,
): string | undefined {
  // Another program may have put one key into two partitions, which each have their own order.
  return settings.ordered && entry.key !== undefined
    ? `${source.partition.index} ${entry.key}`
    : undefined;
}

/** The read has counted a first attempt already, so the usual message costs no extra call. */
export function needsCounting({ attempts, isolation }: Delivery): boolean {
  return attempts > 0 || isolation !== undefined;
}

/** False if the entry is no longer this consumer's. */
export function countAttempt({
  source,
  entry,
  attempts,
  isolation = 'none',
}: Delivery): Promise<boolean> {
  const begin = {
    kind: 'begin',
    attempts: attempts + 1,
    isIsolated: isolation !== 'none',
  } as const;
  return new Promise((resolve) => source.pending.record(entry.streamId, begin, resolve));
}
