import { type Backoff, backoffMs, describeThrown, stackAndCauseOf, Wakeup } from '@x/redis-core';
import { isXRedisError, logRewound } from '../errors';
import type { PartitionKeys } from '../keys';
import type { Claimed, Seen } from '../store/checkpoints';
import { POLL_MS } from '../store/paging';
import type { FailureDetails } from '../store/status';
import type { DomainEvent } from '../types';
import type { Handlers, SubscriptionContext } from './context';
import { Dispatcher } from './dispatcher';
import { PartitionLease } from './partition-lease';
import { startAtSink } from './sink-lease';

const MAX_ERROR_LENGTH = 1000;
const AFTER_HANDLER_FAILURE: Backoff = { firstMs: 100, maxMs: 30_000 };
const AFTER_REDIS_FAILURE: Backoff = { firstMs: 100, maxMs: POLL_MS };
const AFTER_DEATH: Backoff = { firstMs: 250, maxMs: 5000 };
const NOTHING_SEEN: Seen = { offset: 0, mark: '', claimedAt: 0 };

/** Claims one partition and works through its log, again after each failure, until it is stopped. */
export class PartitionConsumer<Event extends DomainEvent> {
  /** Resolves once it has stopped and given the partition up. Never rejects. */
  readonly done: Promise<void>;
  readonly #context: SubscriptionContext<Event>;
  readonly #keys: PartitionKeys;
  readonly #idle = new Wakeup();
  /** Apart from `#idle`, because new entries must not cut a back-off short. */
  readonly #backoff = new Wakeup();
  #isStopped = false;
  /** A message about a change can overtake the reply to a claim. */
  #hasChangedSinceClaim = false;
  /** A restore takes the checkpoint back too, so this is the only evidence of one. */
  #seen = NOTHING_SEEN;
  #dispatcher: Dispatcher<Event> | undefined;
  #lease: PartitionLease | undefined;

  constructor(context: SubscriptionContext<Event>, keys: PartitionKeys) {
    this.#context = context;
    this.#keys = keys;
    this.done = this.#run();
  }

  onLogGrown(): void {
    this.#idle.wake();
  }

  /** An owner finds out whether it has been replaced or paused. Anyone else tries to claim again. */
  onCheckpointChanged(): void {
    this.#hasChangedSinceClaim = true;
    if (this.#lease) this.#lease.commit().catch(this.#context.store.redis.report);
    else this.#backoff.wake();
  }

  /** Someone is in `waitFor` for the entry at `offset`. */
  onAwaited(offset: number): void {
    if (this.#lease?.noteAwaited(offset))
      this.#lease.commit().catch(this.#context.store.redis.report);
  }

  /** The handler that is running may finish. */
  stop(): void {
    this.#isStopped = true;
    this.#lease?.stop();
    this.#wake();
  }

  interrupt(reason: Error): void {
    this.#lease?.interrupt(reason);
  }

  /** For a stopped consumer. While its handler runs, it saves its progress but keeps the partition. */
  async flush(): Promise<void> {
    if (this.#dispatcher?.isInHandler)
      await this.#lease?.commit().catch(this.#context.store.redis.report);
    if (!this.#dispatcher?.isInHandler) await this.done;
  }

  #wake(): void {
    this.#idle.wake();
    this.#backoff.wake();
  }

  async #run(): Promise<void> {
    const { checkpoints, store, settings } = this.#context;
    const { partition } = this.#keys;
    let isRewindReported = false;
    // The name stays the same until a claim succeeds, so one whose reply was lost is granted again.
    let owner = this.#context.nextOwner();
    for (let failures = 0; !this.#isStopped; ) {
      try {
        const sentAt = performance.now();
        this.#hasChangedSinceClaim = false;
        const canRewind = settings.onRewind !== undefined;
        const reply = await checkpoints.claim(this.#keys, owner, this.#seen, canRewind);
        if (reply[0] === 'CLAIMED') {
          const claimed = owner;
          await this.#own(claimed, sentAt, reply);
          owner = this.#context.nextOwner();
          if ((await checkpoints.release(this.#keys, claimed, this.#seen)) === 'NOTED')
            this.#seen = NOTHING_SEEN;
        } else if (reply[0] === 'NOTED') {
          this.#seen = NOTHING_SEEN;
        } else if (reply[0] === 'BUSY') {
          await this.#backoff.sleep(Math.min(reply[1], POLL_MS));
        } else {
          const rewind = { partition, offset: reply[1], lostOffset: reply[2] };
          if (!isRewindReported) store.redis.report(logRewound(checkpoints.name, rewind));
          this.#seen = NOTHING_SEEN;
          await this.#backoff.sleep(POLL_MS);
        }
        isRewindReported = reply[0] === 'REWOUND';
        failures = 0;
      } catch (error) {
        store.redis.report(error);
        await this.#backoff.sleep(backoffMs(failures++, AFTER_REDIS_FAILURE));
      }
    }
  }

  /** It rejects only before its lease has begun. */
  async #own(owner: string, sentAt: number, reply: Claimed): Promise<void> {
    const { checkpoints, watchdog, target } = this.#context;
    const [, offset, mark, claimedAt, lostOffset, , suspectsUpTo, deaths] = reply;
    const found =
      typeof target === 'function'
        ? { start: { offset, mark }, handlers: target() }
        : await startAtSink(this.#context, target, this.#keys, owner, reply);
    if (!found) return;
    if ('lost' in found) {
      this.#seen = { ...found.lost, claimedAt };
      return;
    }
    const claim = {
      checkpoints,
      keys: this.#keys,
      owner,
      start: found.start,
      sentAt,
      lostOffset,
      suspectsUpTo,
      deaths,
    };
    const lease = new PartitionLease(watchdog, claim, () => this.#wake());
    await this.#consume(lease, found.handlers);
    const furthest = lease.given.offset > this.#seen.offset ? lease.given : this.#seen;
    this.#seen = { offset: furthest.offset, mark: furthest.mark, claimedAt };
  }

  /** After a failure it reads the log again, so that erasing the failing event unblocks it. */
  async #consume(lease: PartitionLease, handlers: Handlers<Event>): Promise<void> {
    const { report } = this.#context.store.redis;
    const dispatcher = new Dispatcher(this.#context, this.#keys, lease, handlers);
    let checkedAt = performance.now();
    this.#lease = lease;
    this.#dispatcher = dispatcher;
    if (this.#hasChangedSinceClaim) await lease.commit().catch(report);
    // The event may kill this process too. The other partitions get on first, and so are not blamed.
    if (lease.claim.deaths > 0 && !this.#isStopped)
      await this.#backoff.sleep(backoffMs(lease.claim.deaths - 1, AFTER_DEATH));
    for (let failures = 0; !this.#isStopped && lease.isActive; ) {
      const before = lease.handled;
      try {
        // A handler that hangs on an event which is then skipped is left behind.
        await new Promise<void>((resolve, reject) => {
          lease.onSkipped = resolve;
          dispatcher.catchUp(this.#idle).then(resolve, reject);
        });
        failures = 0;
        if (lease.isActive) await this.#idle.sleep(POLL_MS);
        if (performance.now() - checkedAt > this.#context.checkpoints.leaseMs / 3) {
          checkedAt = performance.now();
          if (lease.isActive && (await handlers.isOutdated?.())) break;
        }
      } catch (error) {
        if (lease.isInterrupted || error === lease.stopSignal.reason) break;
        if (await handlers.isOutdated?.()) break;
        if (lease.handled !== before) failures = 0;
        // The commit also finds out whether the log was rolled back, which ends the lease.
        if (!(await lease.commit().catch(() => true))) break;
        const details = failureDetailsOf(error);
        // Recorded first, so that `onError` can skip it.
        if (details) await lease.recordFailure(details).catch(report);
        report(error);
        const isHandlers = isXRedisError(error, 'HANDLER_FAILED');
        const backoff = isHandlers ? AFTER_HANDLER_FAILURE : AFTER_REDIS_FAILURE;
        if (lease.isActive) await this.#backoff.sleep(backoffMs(failures++, backoff));
      }
    }
    await lease.commit().catch(report);
    lease.end();
    this.#lease = undefined;
    this.#dispatcher = undefined;
  }
}

/** What `status` shows of a failure. Nothing for an outage, or for a batch, whose culprit is unknown. */
function failureDetailsOf(error: unknown): FailureDetails | undefined {
  // The scripts cannot decode JSON that has half of a surrogate pair.
  const shorten = (text: string): string => text.slice(0, MAX_ERROR_LENGTH).toWellFormed();
  if (isXRedisError(error, 'CORRUPT_DATA')) return { error: shorten(describeThrown(error)) };
  if (!isXRedisError(error, 'HANDLER_FAILED') || error.aggregateId === undefined) return undefined;
  const { aggregateId, version, type, cause } = error;
  return {
    aggregateId,
    version,
    type: type && shorten(type),
    error: shorten(describeThrown(cause)),
    ...stackAndCauseOf(cause),
  };
}
