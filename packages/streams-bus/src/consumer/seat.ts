import { Lease, type LeaseLoss } from '@x/redis-core';
import { busError } from '../errors';
import { ConsumerStore, type Limits, type Taken } from '../store/consumer-store';
import type { PartitionStore } from '../store/partition-store';
import { Alarm } from './alarm';
import type { Grant, Request } from './budget';
import { ACK, type Consumer, type Delivery } from './delivery';
import { Ledger } from './ledger';
import type { Runner } from './runner';

const NOTHING: Limits = { count: 0, bytes: 0, isLarge: false };

/**
 * A consumer's place in one partition: its lease, its entries, and the steps that keep them. Its
 * {@link Keeper} takes one step at a time, so no two replies about an entry can cross.
 */
export class Seat implements Request {
  readonly partition: PartitionStore;
  /** Wakes its keeper. */
  readonly alarm = new Alarm();
  readonly ledger = new Ledger(this.alarm);
  lease: Lease | undefined;
  /** Whether it should take entries. In an ordered group, one consumer of a partition does. */
  isAssigned = false;
  /** The blocking read in flight, which may be bringing entries. */
  reading: Promise<unknown> | undefined;
  /** What it may fetch in its next script. */
  grant: Grant | undefined;
  hasBacklog = false;
  nextBytes = 0;
  /** Dead consumers have entries that it may claim. */
  hasOrphans = false;
  /** The id after which the stream had nothing new, when a script last read it. */
  cursor = '0-0';
  /** Monotonic times at which there is something to do. */
  readonly next = { patrol: 0, recovery: 0, due: Infinity, read: Infinity };
  readonly #consumer: Consumer;
  readonly #runner: Runner;
  readonly #store: ConsumerStore;
  #start: string;
  #isLeaving = false;

  constructor(consumer: Consumer, runner: Runner, partition: PartitionStore) {
    this.#consumer = consumer;
    this.#runner = runner;
    this.partition = partition;
    this.#store = new ConsumerStore(partition, consumer);
    this.#start = consumer.terms.start;
  }

  get isLeaving(): boolean {
    return this.#isLeaving;
  }

  async join(): Promise<void> {
    const { topic, terms } = this.#consumer;
    const sentAt = performance.now();
    // Kept, because to create a lost group from a later 'now' would skip messages.
    this.#start = await this.#store.join(terms.leaseMs, this.#start);
    const holder = {
      renew: (ms: number): Promise<boolean> => this.#store.renew(ms),
      onLost: (loss: LeaseLoss): void => this.#onLost(lease, loss),
    };
    const leaseTerms = { leaseMs: terms.leaseMs, renew: true };
    const lease: Lease = new Lease(topic.bus.watchdog, holder, leaseTerms, sentAt);
    this.lease = lease;
    this.next.patrol = 0;
  }

  async patrol(): Promise<void> {
    const { consumer, ordered, topic } = this.#consumer;
    const { members, owned, dueInMs, hasLargeUnread } = await this.#store.patrol(this.#isLeaving);
    // Each consumer comes to the same answer. While two disagree, the lines still keep the order.
    const assignee = members.sort()[this.partition.index % members.length];
    this.isAssigned = !this.#isLeaving && (!ordered || assignee === consumer);
    this.next.due = performance.now() + dueInMs;
    this.next.read = 0;
    this.#runner.budget.noteLargeUnread(this.partition.index, hasLargeUnread);
    this.ledger.audit(owned, this.reading);
    if (!this.#isLeaving) topic.trimmer?.visit(this.partition);
  }

  onGranted(grant: Grant): void {
    this.grant = grant;
    this.alarm.ring();
  }

  releaseGrant(): void {
    const { grant } = this;
    this.grant = undefined;
    this.#runner.budget.release(this, grant);
  }

  /** Sends verdicts, and takes entries if it has a grant. */
  async exchange(lease: Lease): Promise<void> {
    const { grant } = this;
    const batch = this.ledger.nextBatch();
    if (!this.#consumer.ordered && !grant && batch.every(({ verdict }) => verdict === ACK)) {
      if (batch.length > 0) await this.#store.acknowledge(batch);
      return this.ledger.settle(batch, []);
    }
    const readsNew = !this.#runner.budget.readsDirectly;
    const { taken, refused, deleted, nextBytes, dueInMs, stoppedAt } = await this.#store.exchange(
      batch,
      grant ?? NOTHING,
      readsNew,
    );
    this.next.due = performance.now() + dueInMs;
    this.ledger.settle(batch, refused);
    this.#reportDeleted(deleted);
    if (!grant) return;
    this.nextBytes = nextBytes;
    this.hasBacklog =
      dueInMs === 0 || taken.length >= grant.count || (readsNew && stoppedAt === 'more');
    if (stoppedAt !== 'more') this.cursor = stoppedAt;
    this.next.read = stoppedAt === 'more' ? 0 : Infinity;
    this.accept(taken, lease, false);
    this.releaseGrant();
  }

  /** Claims entries within `grant`. Without one, it only finds out whether there are any. */
  async recover(lease: Lease, grant: Grant | undefined): Promise<void> {
    const { minIdleMs, batchSize } = this.#consumer.terms.recovery;
    const limits = grant ? { ...grant, count: Math.min(grant.count, batchSize) } : NOTHING;
    const { taken, deleted, nextBytes, hasMore } = await this.#store.recover(minIdleMs, limits);
    this.hasOrphans = hasMore && batchSize > 0;
    this.hasBacklog ||= this.hasOrphans;
    if (!grant) return;
    this.nextBytes = nextBytes;
    this.#reportDeleted(deleted);
    this.accept(taken, lease, false);
    this.releaseGrant();
  }

  accept(taken: readonly Taken[], lease: Lease, readFirst: boolean): void {
    if (taken.length === 0) return;
    const { ledger } = this;
    const deliveries: Delivery[] = [];
    let largestBytes = 0;
    for (const { entry, attempts, crashes } of taken) {
      largestBytes = Math.max(largestBytes, entry.bytes);
      if (!ledger.hold(entry.streamId)) continue;
      const isRecovered = crashes !== undefined;
      // A crash in its last attempt makes it a dead letter, so that one must not be shared either.
      const isIsolated =
        isRecovered && (crashes !== 'once' || attempts + 1 >= this.#consumer.terms.maxAttempts);
      deliveries.push({ entry, attempts, crashes, isRecovered, isIsolated, lease, ledger });
    }
    this.#runner.budget.noteBatch(largestBytes);
    this.#runner.add(deliveries, readFirst);
  }

  /** Takes no more, and tells the group so that the partition is assigned to another. */
  startLeaving(): void {
    this.#isLeaving = true;
    this.isAssigned = false;
    this.next.patrol = 0;
  }

  async leave(): Promise<void> {
    this.lease?.end();
    await this.#store.leave();
  }

  #onLost(lease: Lease, loss: LeaseLoss): void {
    const { topic, group, terms } = this.#consumer;
    const partition = this.partition.index;
    const cause =
      loss === 'revoked'
        ? 'Redis no longer has the lease, or the group'
        : `No renewal was confirmed within ${terms.leaseMs} ms (leaseMs)`;
    const error = busError(
      'LEASE_LOST',
      `A consumer of group "${group}" lost its lease on partition ${partition} of "${topic.name}", and joins again. ${cause}.`,
      { topic: topic.name, group, partition },
    );
    this.isAssigned = false;
    this.#runner.interrupt(error, lease);
    topic.bus.port.report(error);
    this.alarm.ring();
  }

  #reportDeleted(streamIds: readonly string[]): void {
    const { topic, group } = this.#consumer;
    const partition = this.partition.index;
    for (const entry of streamIds) {
      const message = `Entry ${entry} of "${this.partition.stream}" was deleted before group "${group}" had handled it, and is skipped. Trim only with the topic's retention.`;
      const details = { topic: topic.name, group, partition, entry };
      topic.bus.port.report(busError('ENTRY_DELETED', message, details));
    }
  }
}
