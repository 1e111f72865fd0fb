import type { Watchdog } from '@x/redis-core';
import type { StoreContext } from '../context';
import type { ByteSemaphore } from '../store/byte-semaphore';
import type { Checkpoints } from '../store/checkpoints';
import type { DomainEvent, Handler, SubscribeOptions } from '../types';

/** What the partition consumers of one subscription share in one process. */
export interface SubscriptionContext<Event extends DomainEvent> {
  readonly store: StoreContext<Event>;
  readonly checkpoints: Checkpoints;
  readonly watchdog: Watchdog;
  readonly handler: Handler<Event>;
  readonly onErase: SubscribeOptions['onErase'];
  /** Limits what handlers hold of events that are larger than a page. */
  readonly oversized: ByteSemaphore;
  /** A new owner name for each lease, so that a late write under an earlier lease is refused. */
  nextOwner(): string;
}
