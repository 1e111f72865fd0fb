import { nextTick } from 'node:process';
import { backoffMs, Lease, type LeaseLoss, ownerOfPartition, Wakeup } from '@x/redis-core';
import { entryDeleted, isXRedisError, leaseLost } from '../errors';
import { groupKeys } from '../keys';
import * as store from '../store/consumer';
import type { Partition } from '../store/partition';
import type { Delivery, Source, SubscriptionContext } from './delivery';
import type { Dispatcher } from './dispatcher';
import type { Demand, FetchBudget } from './fetch-budget';
import { PendingEntries } from './pending-entries';
import { isolationOf } from './poison-guard';

/** What a partition's consumer needs of the loop that waits for its new entries. */
export interface PartitionReader {
  /** Its reply may be bringing entries. */
  readonly readInFlight: Promise<unknown> | undefined;
  /** The partition's `readiness` or `drainedAfter` may have changed. */
  wake(): void;
}

/** Between a loop's tries while Redis fails. */
export const AFTER_FAILURE = { firstMs: 50, maxMs: 2000 } as const;

/**
 * A subscription's work on one partition: it keeps the lease, sends the outcomes of attempts, and
 * fetches retries and dead consumers' entries. It sends one command at a time, so that two replies
 * about one entry cannot cross.
 */
export class PartitionConsumer implements Source {
  readonly partition: Partition;
  readonly #context: SubscriptionContext;
  readonly #dispatcher: Dispatcher;
  readonly #budget: FetchBudget;
  readonly #member: store.Member;
  readonly #wakeup = new Wakeup();
  /** Separate, so that a handler which finishes does not cut a back-off short. */
  readonly #backoff = new Wakeup();
  readonly pending: PendingEntries = new PendingEntries(this.#wakeup);
  readonly #onIdle: (() => void)[] = [];
  /** While `leaving`, it finishes what it holds. While `abandoning`, it gives that up at a failure. */
  #phase: 'consuming' | 'leaving' | 'abandoning' | 'ended' = 'consuming';
  #lease: Lease | undefined;
  #groupStart: string;
  #sequence = 0;
  #failures = 0;
  /** Whether it may fetch. In an ordered group, only one consumer of a partition does. */
  #isAssigned = false;
  /** Only a sync changes this, so Redis knows from the next one that no handler starts. */
  #isPaused = false;
  /** Whether a batch may have several entries of one key. */
  /** Its view of the group is out of date, so it must not wait for `#syncAt`. */
  #needsSync = true;
  #syncAt: number = performance.now();
  #recoverAt: number = performance.now();
  /** When the next retry or requeued entry may be fetched, if there is one. */
  #dueAt: number | undefined;
  #drainedAfter: string | undefined;
  /** Dead consumers have entries that it may claim. */
  #hasOrphans = false;
  #demand: Demand = { hasBacklog: false, nextBytes: null };

  constructor(
    context: SubscriptionContext,
    partition: Partition,
    dispatcher: Dispatcher,
    budget: FetchBudget,
  ) {
    const { group, consumer, settings } = context;
    const keys = groupKeys(partition.keys, group);
    this.partition = partition;
    this.#context = context;
    this.#dispatcher = dispatcher;
    this.#budget = budget;
    this.#member = { partition, group, name: consumer, isOrdered: settings.ordered, keys };
    this.#groupStart = settings.start;
  }

  get lease(): Lease | undefined {
    return this.#lease;
  }

  get isPaused(): boolean {
    return this.#isPaused;
  }

  /** The stream id after which a script found nothing new. Absent while there may be more to read. */
  get drainedAfter(): string | undefined {
    return this.#drainedAfter;
  }

  /** Whether to read for it: now, once its current command has ended, or not for the time being. */
  get readiness(): 'ready' | 'soon' | 'unavailable' {
    if (this.#failures > 0) return 'unavailable';
    if (!this.#isAssigned) return this.#needsSync ? 'soon' : 'unavailable';
    // While acknowledgements are not getting through, more entries would only pile up.
    return this.pending.unsentCount > 4 * this.#context.settings.capacity ? 'soon' : 'ready';
  }

  async join(): Promise<void> {
    const { topic, settings } = this.#context;
    const { leaseMs } = settings;
    const sentAt = performance.now();
    // Kept, because to create a lost group again from a later 'now' would skip messages.
    this.#groupStart = await store.join(this.#member, leaseMs, this.#groupStart);
    const holder = {
      renew: (ms: number): Promise<boolean> => store.renew(this.#member, ms),
      onLost: (loss: LeaseLoss): void => this.#onLeaseLost(lease, loss),
    };
    const lease: Lease = new Lease(topic.bus.watchdog, holder, { leaseMs, renew: true }, sentAt);
    this.#lease = lease;
    this.#needsSync = true;
  }

  /** Works through any failure until it has left the group. Never rejects. */
  async run(reader: PartitionReader): Promise<void> {
    while (this.#phase !== 'ended') {
      try {
        await this.#step(reader);
        reader.wake();
      } catch (error) {
        await this.#backOff(error, reader);
      }
    }
    this.#lease?.end();
    this.#announceIdle();
  }

  /** Passes entries to the dispatcher. `lease` is the one under which they were asked for. */
  deliver(
    fetched: readonly store.FetchedEntry[],
    lease: Lease,
    start: 'now' | 'after-next-read',
  ): void {
    if (fetched.length === 0) return;
    const { ordered, maxAttempts } = this.#context.settings;
    const receivedAt = performance.now();
    const deliveries: Delivery[] = [];
    // A failover can bring an entry that is still running. Those behind it in its key must wait for it.
    let runningKeys: Set<string | undefined> | undefined;
    let largestBytes = 0;
    for (const each of fetched) {
      const { entry, attempts, crashes } = each;
      largestBytes = Math.max(largestBytes, entry.bytes);
      if (!this.pending.hold(entry.streamId)) {
        if (ordered && entry.key !== undefined)
          runningKeys = (runningKeys ?? new Set<string>()).add(entry.key);
      } else if (this.#isPaused || runningKeys?.has(entry.key)) {
        this.pending.record(entry.streamId, store.requeue(attempts));
      } else {
        const isolation = isolationOf(each, maxAttempts);
        deliveries.push({ entry, attempts, crashes, isolation, lease, source: this, receivedAt });
      }
    }
    this.#budget.noteBatch(largestBytes);
    this.#dispatcher.add(deliveries, start);
  }

  noteNewEntries(): void {
    this.#drainedAfter = undefined;
    this.#wakeup.wake();
  }

  requestSync(): void {
    this.#needsSync = true;
    this.#wakeup.wake();
  }

  /** Fetches no more, and tells the group, so that the partition is assigned to another consumer. */
  startLeaving(): void {
    this.#phase = 'leaving';
    this.#isAssigned = false;
    this.requestSync();
    this.#backoff.wake();
  }

  /** From now on a failure is final. Resolves once it has sent all that it can for now. */
  flush(): Promise<void> {
    if (this.#phase === 'ended') return Promise.resolve();
    this.#phase = 'abandoning';
    this.#wakeup.wake();
    this.#backoff.wake();
    return new Promise((resolve) => this.#onIdle.push(resolve));
  }

  async leave(): Promise<void> {
    this.#lease?.end();
    await store.leave(this.#member);
    this.#phase = 'ended';
  }

  /** Sends the most urgent command, or sleeps until there is one. */
  async #step(reader: PartitionReader): Promise<void> {
    this.#wakeup.reset();
    const now = performance.now();
    const lease = this.#lease?.isHeld(now) ? this.#lease : undefined;
    if (!this.#isAssigned) this.#budget.release(this.#wakeup);
    // The sync before leaving also gives the server time to notice that the blocking read is gone.
    if (this.#hasNothingLeft && !(lease && this.#needsSync)) {
      await this.leave();
    } else if (!lease) {
      await this.join();
    } else if (this.#needsSync || now >= this.#syncAt) {
      await this.#syncGroup(reader);
    } else if (this.#isAssigned && now >= this.#recoverAt) {
      await this.#lookForOrphans();
    } else {
      // Waiting out the tick lets all the handlers that finish in it share one command.
      if (this.pending.unsentCount > 0) await new Promise(nextTick);
      if (this.#wantsEntries(now)) this.#budget.request(this.#wakeup, this.#demand);
      const grant = this.#budget.grantOf(this.#wakeup);
      if (grant && this.#mayClaimOrphans) await this.#claimOrphans(lease, grant);
      else if (grant || this.pending.unsentCount > 0) await this.#settleAndFetch(lease, grant);
      else return this.#sleep(now);
    }
    this.#failures = 0;
  }

  get #hasNothingLeft(): boolean {
    return this.#phase !== 'consuming' && this.pending.heldCount === 0;
  }

  get #mayClaimOrphans(): boolean {
    return this.#hasOrphans && !this.#dispatcher.hasRecoveredWaiting;
  }

  #wantsEntries(now: number): boolean {
    // After a failure, another command must succeed before it takes room from the other partitions.
    if (!this.#isAssigned || this.#failures > 0) return false;
    // In an ordered group, an acknowledgement can make its key's next entry due.
    if (this.#context.settings.ordered && this.pending.unsentCount > 0) return true;
    if (this.#mayClaimOrphans || (this.#dueAt !== undefined && now >= this.#dueAt)) return true;
    return this.#drainedAfter === undefined && !this.#budget.readsDirectly;
  }

  async #syncGroup(reader: PartitionReader): Promise<void> {
    const { consumer, settings, topic } = this.#context;
    const wasLeaving = this.#phase !== 'consuming';
    const wasPaused = this.#isPaused;
    try {
      const view = await store.syncGroup(this.#member, wasLeaving, wasPaused);
      const isConsuming = this.#phase === 'consuming';
      // Two consumers may briefly both think that they own it. The key queues still keep the order.
      const isOwner =
        !settings.ordered || ownerOfPartition(this.partition.index, view.members) === consumer;
      this.#isAssigned = isConsuming && isOwner && !view.isPaused;
      this.#isPaused = view.isPaused;
      if (view.isPaused) this.#dispatcher.handBackBuffered(({ source }) => source === this);
      topic.bus.promoter.expect(this.partition, view.promoteInMs);
      this.#noteDue(view.dueInMs);
      this.#drainedAfter = undefined;
      this.#budget.noteLargeUnread(this.partition.index, view.hasLargeUnread);
      this.pending.requeueMissed(view.owned, reader.readInFlight);
      if (isConsuming) topic.trim?.(this.partition);
    } finally {
      // If it has started leaving or stopped meanwhile, the group has yet to hear of that.
      this.#needsSync =
        (!wasLeaving && this.#phase !== 'consuming') || (!wasPaused && this.#isPaused);
      this.#syncAt = performance.now() + settings.syncIntervalMs;
    }
  }

  async #settleAndFetch(lease: Lease, grant: store.Limits | undefined): Promise<void> {
    const batch = this.pending.nextBatch();
    const needsScript =
      grant || this.#member.isOrdered || batch.some((each) => each.disposition !== store.ACK);
    if (!needsScript) {
      await store.acknowledge(this.#member, batch);
      return this.pending.markSettled(batch, []);
    }
    const readsNew = !this.#budget.readsDirectly;
    const limits = grant ?? store.FETCH_NOTHING;
    const result = await store.settleAndFetch(this.#member, ++this.#sequence, batch, limits, {
      readsNew,
      takesRuns: this.#member.isOrdered && this.#context.settings.maxSize > 1,
    });
    const { fetched, dueInMs, drainedAfter, nextBytes } = result;
    this.#noteDue(dueInMs);
    this.pending.markSettled(batch, result.refused);
    this.#reportDeleted(result.deleted);
    if (!grant) return;
    const hasBacklog =
      dueInMs === 0 || fetched.length >= grant.count || (readsNew && !drainedAfter);
    this.#demand = { hasBacklog, nextBytes };
    this.#drainedAfter = drainedAfter ?? undefined;
    this.deliver(fetched, lease, fetched.length >= grant.count ? 'after-next-read' : 'now');
    this.#budget.release(this.#wakeup);
  }

  /** Claims nothing, and so needs no grant. The script also removes departed consumers. */
  async #lookForOrphans(): Promise<void> {
    try {
      await this.#recover(store.FETCH_NOTHING);
    } finally {
      this.#recoverAt = performance.now() + this.#context.settings.recovery.intervalMs;
    }
  }

  async #claimOrphans(lease: Lease, grant: store.Limits): Promise<void> {
    const { fetched, deleted, nextBytes } = await this.#recover(grant);
    this.#demand = { ...this.#demand, nextBytes };
    this.#reportDeleted(deleted);
    this.deliver(fetched, lease, 'now');
    this.#budget.release(this.#wakeup);
  }

  async #recover(limits: store.Limits): Promise<store.Claim> {
    const { minIdleMs, batchSize } = this.#context.settings.recovery;
    const count = Math.min(limits.count, batchSize);
    const result = await store.recover(this.#member, minIdleMs, { ...limits, count });
    this.#hasOrphans = result.hasMore && batchSize > 0;
    if (this.#hasOrphans) this.#demand = { ...this.#demand, hasBacklog: true };
    return result;
  }

  #sleep(now: number): Promise<void> {
    if (this.#hasOrphans && !this.#mayClaimOrphans) this.#budget.wakeOnRoom(this.#wakeup);
    this.#announceIdle();
    let wakeAt = this.#isAssigned ? Math.min(this.#syncAt, this.#recoverAt) : this.#syncAt;
    // An entry that is due already is waiting for a grant, and the grant will end the sleep.
    if (this.#dueAt !== undefined && this.#dueAt > now) wakeAt = Math.min(wakeAt, this.#dueAt);
    return this.#wakeup.sleep(wakeAt - now);
  }

  async #backOff(error: unknown, reader: PartitionReader): Promise<void> {
    const { redis } = this.#context.topic.bus;
    this.#budget.release(this.#wakeup);
    this.#budget.noteBacklog(this.partition.index, false);
    if (isXRedisError(error, 'LEASE_LOST')) this.#lease?.lose('revoked');
    else redis.report(error);
    if (this.#phase === 'abandoning' || (this.#phase === 'leaving' && !redis.isClientOpen)) {
      this.pending.abandon();
    }
    if (this.#hasNothingLeft) {
      this.#phase = 'ended';
      return;
    }
    const delayMs = backoffMs(this.#failures++, AFTER_FAILURE);
    this.#announceIdle();
    reader.wake();
    this.#backoff.reset();
    await this.#backoff.sleep(delayMs);
  }

  #noteDue(dueInMs: number | null): void {
    this.#dueAt = dueInMs === null ? undefined : performance.now() + dueInMs;
  }

  #announceIdle(): void {
    for (const resolve of this.#onIdle.splice(0)) resolve();
  }

  #onLeaseLost(lease: Lease, loss: LeaseLoss): void {
    const { topic, group } = this.#context;
    const error = leaseLost(
      { topic: topic.name, group, partition: this.partition.index },
      loss,
      lease.leaseMs,
    );
    this.#isAssigned = false;
    this.#dispatcher.interrupt(error, lease);
    topic.bus.redis.report(error);
    this.#wakeup.wake();
  }

  #reportDeleted(streamIds: readonly string[]): void {
    const { topic, group } = this.#context;
    const { index: partition, stream } = this.partition;
    for (const entry of streamIds) {
      topic.bus.redis.report(entryDeleted({ topic: topic.name, group, partition, entry }, stream));
    }
  }
}
