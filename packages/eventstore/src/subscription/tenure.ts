import { Lease, type LeaseHolder, type LeaseLoss, type Watchdog } from '@x/redis-core';
import { storeError } from '../errors';
import type { PartitionKeys } from '../keys';
import type { HandlerContext } from '../types';
import type { Checkpoint, Checkpoints } from './checkpoints';

const LOSSES: Record<LeaseLoss, string> = {
  expired: 'its lease ran out. Raise leaseMs if a pause or an outage can last that long',
  revoked: 'it was reset or taken over, or a failover rolled its log back',
};

export interface Grant {
  readonly checkpoints: Checkpoints;
  readonly keys: PartitionKeys;
  readonly owner: string;
  readonly start: Checkpoint;
  readonly sentAt: number;
}

/** One process's time as the owner of a partition. Each renewal also saves its progress. */
export class Tenure implements LeaseHolder {
  /** The last entry that was handled. */
  handled: Checkpoint;
  /** The last entry that was read. While the log has it, it has all the earlier ones too. */
  read: Checkpoint;
  readonly lease: Lease;
  readonly context: HandlerContext;
  readonly #grant: Grant;
  readonly #controller = new AbortController();
  readonly #fetching = new AbortController();
  readonly #onEnd: () => void;

  constructor(watchdog: Watchdog, grant: Grant, onEnd: () => void) {
    this.handled = grant.start;
    this.read = grant.start;
    this.context = { signal: this.#controller.signal };
    this.#grant = grant;
    this.#onEnd = onEnd;
    const terms = { leaseMs: grant.checkpoints.leaseMs, renew: true };
    this.lease = new Lease(watchdog, this, terms, grant.sentAt);
  }

  /** True when the watchdog's renewal is late, as under a handler that never lets a timer fire. */
  get isOverdue(): boolean {
    return performance.now() - this.lease.confirmedAt > this.lease.leaseMs / 2;
  }

  /** Moves the checkpoint now. False if the partition is lost. */
  save(): Promise<boolean> {
    return this.lease.extend(this.lease.leaseMs);
  }

  /** Aborts when no further event is wanted. */
  get fetchSignal(): AbortSignal {
    return this.#fetching.signal;
  }

  stopFetching(): void {
    this.#fetching.abort();
  }

  interrupt(reason: Error): void {
    this.stopFetching();
    this.#controller.abort(reason);
  }

  renew(): Promise<boolean> {
    const { checkpoints, keys, owner } = this.#grant;
    return checkpoints.keep(keys, owner, this.handled.offset, this.read);
  }

  onLost(loss: LeaseLoss): void {
    const [{ name }, { partition }] = [this.#grant.checkpoints, this.#grant.keys];
    const message = `Subscription "${name}" lost partition ${partition}: ${LOSSES[loss]}.`;
    this.interrupt(storeError('LEASE_LOST', message, { subscription: name, partition }));
    this.#onEnd();
  }
}
