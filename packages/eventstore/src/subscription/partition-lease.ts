import {
  LazyAbortController,
  Lease,
  type LeaseHolder,
  type LeaseLoss,
  type Watchdog,
} from '@x/redis-core';
import { storeError } from '../errors';
import type { PartitionKeys } from '../keys';
import type { Rewind } from '../position';
import type { Checkpoints } from '../store/checkpoints';
import type { Checkpoint } from '../store/cursor';
import { POLL_MS } from '../store/paging';
import type { FailureDetails, Handling } from '../store/status';
import type { HandlerContext } from '../types';

const LOSSES: Record<LeaseLoss, string> = {
  expired: 'its lease ran out. Raise leaseMs if a pause or an outage can last that long',
  revoked:
    'it was reset, moved by a seek or a skip, or taken over, or a failover rolled its log back',
};

/** Beyond this many, a waiter finds out by polling. */
const MAX_AWAITED = 10_000;

/** A claim that Redis has granted. */
interface Claim {
  readonly checkpoints: Checkpoints;
  readonly keys: PartitionKeys;
  readonly owner: string;
  readonly start: Checkpoint;
  readonly sentAt: number;
  /** The offset that was handled and is lost, if the log was rewound, or else 0. */
  readonly lostOffset: number;
  /** If the last owner died: the last entry that it can have had. Otherwise 0. */
  readonly suspectsUpTo: number;
  /** The attempts at the first entry, if that owner is known to have died on it. Otherwise 0. */
  readonly deaths: number;
}

/** This process's ownership of a partition, and its progress there. Each renewal commits that too. */
export class PartitionLease implements LeaseHolder {
  readonly claim: Claim;
  readonly #lease: Lease;
  readonly #onStopped: () => void;
  readonly #handlers = new LazyAbortController();
  readonly #stopped = new AbortController();
  readonly handlerContext: HandlerContext = { signal: this.#handlers.signal };
  /** Aborts once no further event is to be started. A running handler may still finish. */
  readonly stopSignal: AbortSignal = this.#stopped.signal;
  /** The furthest entry that a handler has had, whether or not it succeeded. */
  given: Checkpoint;
  /** What `onRewind` must deal with before any event is handled. */
  rewind: Rewind | undefined;
  /** Gives the handler's call that a commit is to put on record. */
  handling: (() => Handling | undefined) | undefined;
  /** Called if the entry of that call has been skipped. */
  onSkipped: (() => void) | undefined;
  #handled: Checkpoint;
  /** The last entry that was read. While the log has it, it has all the earlier ones too. */
  #read: Checkpoint;
  /** The offsets that a `waitFor` has asked about, and that are not handled yet. */
  readonly #awaited = new Set<number>();
  /** Whether the next commit must wake a `waitFor`. */
  #isAwaited = false;
  /** The offset of the last commit that did. */
  #announced = 0;
  #committedAt: number;

  /** `onStopped` is called when Redis says that the partition is lost or paused. */
  constructor(watchdog: Watchdog, claim: Claim, onStopped: () => void) {
    this.claim = claim;
    this.#onStopped = onStopped;
    this.#committedAt = claim.sentAt;
    this.#handled = claim.start;
    this.#read = claim.start;
    this.given = claim.start;
    const { keys, start, lostOffset } = claim;
    if (lostOffset > 0)
      this.rewind = { partition: keys.partition, offset: start.offset, lostOffset };
    const leaseOptions = { leaseMs: claim.checkpoints.leaseMs, renew: true };
    this.#lease = new Lease(watchdog, this, leaseOptions, claim.sentAt);
  }

  get handled(): Checkpoint {
    return this.#handled;
  }

  /** Whether another event may be started. */
  get isActive(): boolean {
    return this.#lease.isHeld() && !this.stopSignal.aborted;
  }

  get isInterrupted(): boolean {
    return this.#handlers.reason !== undefined;
  }

  /** True when the watchdog's renewal is late, as under a handler that never lets a timer fire. */
  isOverdue(now: number): boolean {
    return now - this.#lease.confirmedAt > this.#lease.leaseMs / 2;
  }

  /** True if someone waits for what is handled, or it is time to look for a pause that went unheard. */
  isCommitDue(now: number): boolean {
    return this.#isAwaited || now - this.#committedAt > POLL_MS;
  }

  /** True if the entry is handled already, and only a commit is missing. */
  noteAwaited(offset: number): boolean {
    if (offset <= this.#handled.offset) this.#isAwaited ||= offset > this.#announced;
    else if (this.#awaited.size < MAX_AWAITED) this.#awaited.add(offset);
    return this.#isAwaited;
  }

  async endRewind(): Promise<void> {
    await this.claim.checkpoints.endRewind(this.claim.keys, this.claim.owner);
    this.rewind = undefined;
  }

  noteGiven(entry: Checkpoint): void {
    if (entry.offset > this.given.offset) this.given = entry;
  }

  noteRead(entry: Checkpoint): void {
    this.#read = entry;
  }

  noteHandled(entries: readonly Checkpoint[]): void {
    this.#handled = entries[entries.length - 1] as Checkpoint;
    if (this.#awaited.size === 0) return;
    for (const { offset } of entries) if (this.#awaited.delete(offset)) this.#isAwaited = true;
  }

  /** For the entry after the last one that was handled. */
  recordFailure(details: FailureDetails): Promise<void> {
    const { checkpoints, keys, owner } = this.claim;
    return checkpoints.recordFailure(keys, owner, this.#handled.offset + 1, details);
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

  async renew(): Promise<boolean> {
    const { checkpoints, keys, owner } = this.claim;
    const progress = {
      handled: this.#handled.offset,
      read: this.#read,
      isAwaited: this.#isAwaited,
      handling: this.handling?.(),
    };
    if (this.#isAwaited) this.#announced = progress.handled;
    this.#isAwaited = false;
    this.#committedAt = performance.now();
    const status = await checkpoints.commitOffset(keys, owner, progress).catch((error: unknown) => {
      this.#announced = 0;
      throw error;
    });
    if (status === 'PAUSED') {
      this.stop();
      this.#onStopped();
    }
    if (status === 'SKIPPED') {
      this.#lease.lose('revoked');
      this.onSkipped?.();
    }
    return status === 'OK' || status === 'PAUSED';
  }

  onLost(loss: LeaseLoss): void {
    const [{ name }, { partition }] = [this.claim.checkpoints, this.claim.keys];
    const message = `Subscription "${name}" lost partition ${partition}: ${LOSSES[loss]}.`;
    this.interrupt(storeError('LEASE_LOST', message, { subscription: name, partition }));
    this.#onStopped();
  }
}
