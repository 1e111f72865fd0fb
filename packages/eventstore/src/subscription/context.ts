import type { Watchdog } from '@x/redis-core';
import type { StoreContext } from '../context';
import type { ByteSemaphore } from '../store/byte-semaphore';
import type { Checkpoints } from '../store/checkpoints';
import type { BatchHandler, DomainEvent, SubscribeOptions } from '../types';
import type { Settings } from './settings';

/** A pub/sub message can be lost, so a consumer also looks this often. */
export const POLL_MS = 1000;

export interface Handlers<Event extends DomainEvent> {
  readonly onEvents: BatchHandler<Event>;
  readonly onErase: SubscribeOptions['onErase'];
}

/** What the partition consumers of one subscription share in one process. */
export interface SubscriptionContext<Event extends DomainEvent> {
  readonly store: StoreContext<Event>;
  readonly checkpoints: Checkpoints;
  readonly watchdog: Watchdog;
  readonly settings: Settings;
  /** Called for each lease. Under one lease, the events of a partition come with no gap or rollback. */
  createHandlers(): Handlers<Event>;
  /** Limits what handlers hold of events that are larger than a page. */
  readonly oversized: ByteSemaphore;
  /** A new owner name for each lease, so that a late write under an earlier lease is refused. */
  nextOwner(): string;
}
