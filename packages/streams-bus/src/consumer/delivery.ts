import type { Lease } from '@x/redis-core';
import type { TopicContext } from '../context';
import type { Partition } from '../store/partition';
import type { BatchHandler, Handler } from '../types';
import type { Held, PendingEntries } from './pending-entries';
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
export interface Delivery extends Held {
  /** Those before this delivery. */
  readonly attempts: number;
  /** Present if it was recovered from a dead consumer, and so may be what killed it. */
  readonly isolation: Isolation | undefined;
  /** The lease under which it came. Once that is lost, another consumer may have the entry. */
  readonly lease: Lease;
  readonly source: Source;
  /** When it came, on the monotonic clock, and how long it had been in the stream by then. */
  readonly receivedAt: number;
  readonly queuedMs: number;
  /** The last that its handler reported, encoded. */
  progress: string | undefined;
}

/** To be asked right before a handler starts. If not, the delivery is handed back at no cost. */
export function mayStart({ lease, source, isRevoked }: Delivery, now: number): boolean {
  return !isRevoked && !source.isPaused && lease.isHeld(now);
}

/** Equal for the deliveries that must run in order. Undefined for one that has no order. */
export function orderKeyOf(
  { settings }: SubscriptionContext,
  { entry, source }: Delivery,
): string | undefined {
  // Another program may have put one key into two partitions, which each have their own order.
  return settings.perKey.concurrency === 1 && entry.key !== undefined
    ? `${source.partition.index} ${entry.key}`
    : undefined;
}

/** Whether another message may start only once this one's handler has ended. */
export function holdsPlace({ settings }: SubscriptionContext, { entry }: Delivery): boolean {
  const { perKey, perGroup } = settings;
  return (perGroup.concurrency ?? (entry.key && perKey.concurrency)) !== undefined;
}
