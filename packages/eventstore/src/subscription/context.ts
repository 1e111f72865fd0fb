import type { Watchdog } from '@x/redis-core';
import type { StoreContext } from '../context';
import type { ByteSemaphore } from '../store/byte-semaphore';
import type { Checkpoints } from '../store/checkpoints';
import type { Checkpoint } from '../store/cursor';
import type { DomainEvent, Erasure, HandlerContext, LoggedEvent, Sink } from '../types';
import type { Settings } from './settings';

export interface Handlers<Event extends DomainEvent> {
  onEvents(events: LoggedEvent<Event>[], context: HandlerContext, last: Checkpoint): unknown;
  onErase(erasure: Erasure, context: HandlerContext, entry: Checkpoint): unknown;
  /** For a batch whose events are all erased, so that a sink is never behind the checkpoint. */
  onPassed?(context: HandlerContext, last: Checkpoint): unknown;
  /** Whether their sink is no longer at the lease's position, as after it was restored. */
  isOutdated?(): Promise<boolean>;
}

/** The function is called for each lease, under which a partition has no gap or rollback. */
export type Target<Event extends DomainEvent> = (() => Handlers<Event>) | Sink<Event>;

/** What the partition consumers of one subscription share in one process. */
export interface SubscriptionContext<Event extends DomainEvent> {
  readonly store: StoreContext<Event>;
  readonly checkpoints: Checkpoints;
  readonly watchdog: Watchdog;
  readonly settings: Settings;
  readonly target: Target<Event>;
  /** Limits what handlers hold of events that are larger than a page. */
  readonly oversized: ByteSemaphore;
  /** A new owner name for each lease, so that a late write under an earlier lease is refused. */
  nextOwner(): string;
}
