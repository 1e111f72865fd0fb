import { nextTick } from 'node:process';
import { backoffMs, type Lease, Wakeup } from '@x/redis-core';
import { Entry, timeOf } from '../entry';
import { cancelled, entryDeleted, isXRedisError, messageLost } from '../errors';
import * as store from '../store/consumer';
import type { Partition } from '../store/partition';
import type { FetchedRow } from '../store/scripts';
import type { Delivery, Source, SubscriptionContext } from './delivery';
import type { Dispatcher } from './dispatcher';
import type { FetchBudget } from './fetch-budget';
import { Membership } from './membership';
import { afterCrash, HANDED_BACK, recordOutcome } from './outcomes';
import { PendingEntries } from './pending-entries';
import { isolationOf } from './poison-guard';

const AFTER_FAILURE = { firstMs: 50, maxMs: 2000 } as const;

/**
 * A subscription's loop on one partition. Each step sends the outcomes of attempts and fetches what
 * may start. It takes one step at a time, so that two replies about one entry cannot cross.
 */
export class PartitionConsumer implements Source {
  readonly partition: Partition;
  readonly membership: Membership;
  readonly #context: SubscriptionContext;
  readonly #dispatcher: Dispatcher;
  readonly #budget: FetchBudget;
  readonly #wakeup = new Wakeup();
  /** Separate, so that a handler which finishes does not cut a back-off short. */
  readonly #backoff = new Wakeup();
  readonly pending: PendingEntries = new PendingEntries(this.#wakeup);
  readonly #onFlushed: (() => void)[] = [];
  /** While `leaving`, it finishes what it holds. While `abandoning`, it gives that up at a failure. */
  #phase: 'consuming' | 'leaving' | 'abandoning' | 'ended' = 'consuming';
  /** What the last step said, and when, on the monotonic clock. */
  #view: store.View & { readonly at: number } = { now: 0, isIdle: false, at: 0 };
  /** Redis has woken it since the last step began. */
  #isCalled = false;
  #syncAt = 0;
  #sequence = 0;
  #failures = 0;

  constructor(
    context: SubscriptionContext,
    partition: Partition,
    dispatcher: Dispatcher,
    budget: FetchBudget,
  ) {
    this.partition = partition;
    this.#context = context;
    this.#dispatcher = dispatcher;
    this.#budget = budget;
    this.membership = new Membership(context, partition, (lease, error) => {
      dispatcher.interrupt(error, (delivery) => delivery.lease === lease);
      context.topic.bus.redis.report(error);
      this.#syncAt = 0;
      this.#wakeup.wake();
    });
  }

  get isPaused(): boolean {
    return this.#view.isPaused === true;
  }

  /** Works through any failure until it has left the group. Never rejects. */
  async run(): Promise<void> {
    while (this.#phase !== 'ended') {
      try {
        await this.#doNext();
      } catch (error) {
        await this.#backOff(error);
      }
    }
    this.membership.end();
    this.#announceFlushed();
  }

  /** There may be work, or a notice. With no room, the step passes the work on to another consumer. */
  call(): void {
    this.#isCalled = true;
    this.#wakeup.wake();
  }

  startLeaving(): void {
    this.#phase = 'leaving';
    this.#wakeup.wake();
    this.#backoff.wake();
  }

  /** From now on a failure is final. Resolves once it has sent all that it can for now. */
  flush(): Promise<void> {
    if (this.#phase === 'ended') return Promise.resolve();
    this.startLeaving();
    this.#phase = 'abandoning';
    return new Promise((resolve) => this.#onFlushed.push(resolve));
  }

  get #hasNothingLeft(): boolean {
    return this.#phase !== 'consuming' && this.pending.heldCount === 0;
  }

  async #doNext(): Promise<void> {
    // Waiting out the tick lets all the handlers that finish in it share one step.
    if (this.pending.unsentCount > 0) await new Promise(nextTick);
    this.#wakeup.reset();
    if (this.#hasNothingLeft) {
      await this.membership.leave();
      this.#phase = 'ended';
      return;
    }
    const { lease } = this.membership;
    if (!lease) {
      this.#budget.release(this.#wakeup);
      return this.membership.join();
    }

    const now = performance.now();
    const { isIdle, dueInMs = Infinity, at, nextBytes, notice, readsAhead } = this.#view;
    const isConsuming = this.#phase === 'consuming';
    const hasNews = this.#isCalled || this.pending.unsentCount > 0 || notice !== undefined;
    // After a failure, a step must succeed before it takes room from the other partitions.
    const wantsWork =
      isConsuming && this.#failures === 0 && (hasNews || !isIdle || now >= at + dueInMs);
    const grant = wantsWork ? this.#budget.take(this.#wakeup, nextBytes) : undefined;
    const hasTimeToRead = isConsuming && readsAhead && this.#dispatcher.leavesTimeToRead;
    const needsStep = grant || hasNews || hasTimeToRead || now >= this.#syncAt;
    if (!grant && (needsStep || !wantsWork)) this.#budget.release(this.#wakeup);
    if (needsStep) return this.#step(lease, grant ?? store.NO_GRANT, now >= this.#syncAt);

    this.#announceFlushed();
    const dueAt = at + dueInMs > now ? at + dueInMs : Infinity;
    await this.#wakeup.sleep(Math.min(this.#syncAt, dueAt) - now);
  }

  async #step(lease: Lease, grant: store.Grant, isSync: boolean): Promise<void> {
    const { topic, group, settings } = this.#context;
    const { perKey, perGroup, recovery } = settings;
    const takesRuns = settings.maxSize > 1 && perKey.concurrency === 1;
    const open = takesRuns && grant.count > 0 ? this.#dispatcher.openKeysOf(this) : undefined;
    const batch = this.pending.nextBatch();
    this.#isCalled = false;
    if (isSync) this.#syncAt = performance.now() + settings.syncIntervalMs;
    const step: store.Step = {
      sequence: ++this.#sequence,
      perKey,
      perGroup,
      takesRuns,
      open: open?.size ? Object.fromEntries(open) : undefined,
      isSlow: this.#dispatcher.leavesTimeToRead,
      keepsTime: this.#view.at + (this.#view.dueInMs ?? 0) > performance.now(),
      isSync,
      minIdleMs: recovery.minIdleMs,
      recoverCount: recovery.batchSize,
      heard: this.#view.notice,
      statusMs: topic.dedupeMs,
    };
    const sentAt = performance.now();
    const { view, rows, resent } = await store.step(this.membership.member, step, batch, grant);
    this.#dispatcher.onStep(performance.now() - sentAt);
    // A step with no grant learns nothing of the entry that was too large.
    const nextBytes = grant.count > 0 ? view.nextBytes : this.#view.nextBytes;
    this.#view = { ...view, ...(nextBytes && { nextBytes }), at: performance.now() };
    this.#failures = 0;
    if (resent || view.hasOrphans) this.#syncAt = 0;

    this.pending.markSettled(batch, view.refused);
    if (view.owned !== undefined) this.#reconcile(view.owned, new Set(view.cancelled), rows);
    if (view.isPaused) this.#dispatcher.handBack(({ source }) => source === this);
    this.#deliver(rows, lease, open, rows.length === grant.count && !view.isIdle);
    this.#budget.release(this.#wakeup);

    const { index: partition, stream } = this.partition;
    for (const entry of view.deleted ?? []) {
      topic.bus.redis.report(entryDeleted({ topic: topic.name, group, partition, entry }, stream));
    }
    if (!isSync) return;
    topic.bus.promoter.expect(this.partition, view.promoteInMs ?? null);
    if (this.#phase === 'consuming') topic.trim?.(this.partition, true);
  }

  #reconcile(owned: string, cancelledIds: ReadonlySet<string>, rows: readonly FetchedRow[]): void {
    const { topic, group } = this.#context;
    for (const delivery of this.pending.reconcile(new Set(owned.match(/\S+/g)), cancelledIds)) {
      const { id, streamId } = delivery.entry;
      // A failover undid its read, and this step has read it again, so its handler can go on.
      if (rows.some(([fetched]) => fetched === streamId)) continue;
      const reason = cancelledIds.has(streamId)
        ? cancelled({ topic: topic.name, group, id })
        : messageLost({ topic: topic.name, group, partition: this.partition.index }, id);
      this.#dispatcher.interrupt(reason, (each) => each === delivery);
    }
  }

  /** `open` has the keys whose runs the step was asked to extend. */
  #deliver(
    rows: readonly FetchedRow[],
    lease: Lease,
    open: ReadonlyMap<string, number> | undefined,
    hasMore: boolean,
  ): void {
    if (rows.length === 0) return;
    const { maxAttempts, perKey } = this.#context.settings;
    const { now, at: receivedAt } = this.#view;
    // The keys that are running: their batch has started meanwhile, or a failover undid their read.
    const stillOpen = open?.size ? this.#dispatcher.openKeysOf(this) : undefined;
    const running = new Set(open && [...open.keys()].filter((key) => !stillOpen?.has(key)));
    const deliveries: Delivery[] = [];
    for (const [streamId, fields, attempts = 0, crashes, diedAlone] of rows) {
      const entry = new Entry(this.partition.index, streamId, fields);
      const delivery: Delivery = {
        entry,
        attempts,
        isolation: crashes ? isolationOf(crashes, attempts, maxAttempts) : undefined,
        lease,
        source: this,
        receivedAt,
        // Both times are rounded down, and a batch must not start early.
        queuedMs: Math.max(now - timeOf(streamId) - 1, 0),
        isRevoked: false,
        progress: undefined,
      };
      if (!this.pending.hold(delivery)) {
        if (entry.key !== undefined && perKey.concurrency === 1) running.add(entry.key);
      } else if (running.size > 0 && running.has(entry.key ?? '')) {
        recordOutcome(this.#context, delivery, HANDED_BACK);
      } else if (diedAlone && attempts >= maxAttempts) {
        recordOutcome(this.#context, delivery, afterCrash(this.#context, delivery));
      } else {
        deliveries.push(delivery);
      }
    }
    this.#dispatcher.add(deliveries, hasMore);
  }

  async #backOff(error: unknown): Promise<void> {
    const { redis } = this.#context.topic.bus;
    this.#budget.release(this.#wakeup);
    // The step may have run, and its entries been lost with its reply.
    this.#syncAt = 0;
    if (isXRedisError(error, 'LEASE_LOST')) this.membership.lease?.lose('revoked');
    else redis.report(error);
    if (this.#phase === 'abandoning' || (this.#phase === 'leaving' && !redis.isClientOpen)) {
      this.pending.abandon();
    }
    if (this.#hasNothingLeft) {
      this.#phase = 'ended';
      return;
    }
    this.#announceFlushed();
    this.#backoff.reset();
    await this.#backoff.sleep(backoffMs(this.#failures++, AFTER_FAILURE));
  }

  #announceFlushed(): void {
    for (const resolve of this.#onFlushed.splice(0)) resolve();
  }
}
