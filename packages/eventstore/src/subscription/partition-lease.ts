import {
  LazyAbortController,
  Lease,
  type LeaseHolder,
  type LeaseLoss,
  type Watchdog,
} from '@x/redis-core';
import { storeError } from '../errors';
import type { PartitionKeys } from '../keys';
import type { Checkpoint, Checkpoints } from '../store/checkpoints';
import type { HandlerContext } from '../types';

const LOSSES: Record<LeaseLoss, string> = {
  expired: 'its lease ran out. Raise leaseMs if a pause or an outage can last that long',
  revoked: 'it was reset or taken over, or a failover rolled its log back',
};

/** A claim that Redis has granted. */
interface Claim {
  readonly checkpoints: Checkpoints;
  readonly keys: PartitionKeys;
  readonly owner: string;
  readonly start: Checkpoint;
  readonly sentAt: number;
}

/** This process's ownership of a partition, and its progress there. Each renewal commits that too. */
export class PartitionLease implements LeaseHolder {
  readonly #claim: Claim;
  readonly #lease: Lease;
  readonly #onLost: () => void;
  readonly #handlers = new LazyAbortController();
  readonly #stopped = new AbortController();
  readonly handlerContext: HandlerContext = { signal: this.#handlers.signal };
  /** Aborts once no further event is to be started. A running handler may still finish. */
  readonly stopSignal: AbortSignal = this.#stopped.signal;
  #handled: Checkpoint;
  /** The last entry that was read. While the log has it, it has all the earlier ones too. */
  #read: Checkpoint;

  constructor(watchdog: Watchdog, claim: Claim, onLost: () => void) {
    this.#claim = claim;
    this.#onLost = onLost;
    this.#handled = claim.start;
    this.#read = claim.start;
    const leaseOptions = { leaseMs: claim.checkpoints.leaseMs, renew: true };
    this.#lease = new Lease(watchdog, this, leaseOptions, claim.sentAt);
  }

  get handled(): Checkpoint {
    return this.#handled;
  }

  get isHeld(): boolean {
    return this.#lease.isHeld();
  }

  get isInterrupted(): boolean {
    return this.#handlers.reason !== undefined;
  }

  /** True when the watchdog's renewal is late, as under a handler that never lets a timer fire. */
  get isOverdue(): boolean {
    return performance.now() - this.#lease.confirmedAt > this.#lease.leaseMs / 2;
  }

  noteRead(entry: Checkpoint): void {
    this.#read = entry;
  }

  noteHandled(entry: Checkpoint): void {
    this.#handled = entry;
  }

  /** Moves the checkpoint now. False if the partition is lost. */
  commit(): Promise<boolean> {
    return this.#lease.extend(this.#lease.leaseMs);
  }

  stop(): void {
    this.#stopped.abort();
  }

  /** Stops, and aborts the running handler's signal. */
  interrupt(reason: Error): void {
    this.stop();
    this.#handlers.abort(reason);
  }

  end(): void {
    this.#lease.end();
  }

  renew(): Promise<boolean> {
    const { checkpoints, keys, owner } = this.#claim;
    return checkpoints.commitOffset(keys, owner, this.#handled.offset, this.#read);
  }

  onLost(loss: LeaseLoss): void {
    const [{ name }, { partition }] = [this.#claim.checkpoints, this.#claim.keys];
    const message = `Subscription "${name}" lost partition ${partition}: ${LOSSES[loss]}.`;
    this.interrupt(storeError('LEASE_LOST', message, { subscription: name, partition }));
    this.#onLost();
  }
}
