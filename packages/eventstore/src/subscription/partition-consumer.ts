import { type Backoff, backoffMs, messageOf, Wakeup } from '@x/redis-core';
import { isXRedisError, storeError } from '../errors';
import type { PartitionKeys } from '../keys';
import { type Entry, LogReader } from '../store/log-reader';
import { isStale } from '../store/paging';
import type { DomainEvent, HandlerContext, LoggedEvent } from '../types';
import type { SubscriptionContext } from './context';
import { PartitionLease } from './partition-lease';

/** A pub/sub message can be lost, so an idle consumer also looks this often. */
const POLL_MS = 1000;
const AFTER_HANDLER_FAILURE: Backoff = { firstMs: 100, maxMs: 30_000 };
const AFTER_REDIS_FAILURE: Backoff = { firstMs: 100, maxMs: POLL_MS };

/** Claims one partition and hands its entries to the handler, one at a time, until it is stopped. */
export class PartitionConsumer<Event extends DomainEvent> {
  /** Resolves once it has stopped and given the partition up. Never rejects. */
  readonly done: Promise<void>;
  readonly #context: SubscriptionContext<Event>;
  readonly #keys: PartitionKeys;
  readonly #idle = new Wakeup();
  /** Apart from `#idle`, because new entries must not cut a back-off short. */
  readonly #backoff = new Wakeup();
  #isStopped = false;
  #isInHandler = false;
  #lease: PartitionLease | undefined;

  constructor(context: SubscriptionContext<Event>, keys: PartitionKeys) {
    this.#context = context;
    this.#keys = keys;
    this.done = this.#run();
  }

  onLogGrown(): void {
    this.#idle.wake();
  }

  /** An owner finds out whether it has been replaced. Anyone else tries to claim again. */
  onOwnerChanged(): void {
    if (this.#lease) this.#lease.commit().catch(this.#context.store.redis.report);
    else this.#backoff.wake();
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
    if (this.#isInHandler) await this.#lease?.commit().catch(this.#context.store.redis.report);
    if (!this.#isInHandler) await this.done;
  }

  #wake(): void {
    this.#idle.wake();
    this.#backoff.wake();
  }

  async #run(): Promise<void> {
    const { checkpoints, watchdog, store } = this.#context;
    // The name stays the same until a claim succeeds, so one whose reply was lost is granted again.
    let owner = this.#context.nextOwner();
    for (let failures = 0; !this.#isStopped; ) {
      try {
        const sentAt = performance.now();
        const start = await checkpoints.claim(this.#keys, owner);
        failures = 0;
        if (typeof start === 'number') {
          await this.#backoff.sleep(Math.min(start, POLL_MS));
          continue;
        }
        const claim = { checkpoints, keys: this.#keys, owner, start, sentAt };
        owner = this.#context.nextOwner();
        await this.#consume(new PartitionLease(watchdog, claim, () => this.#wake()));
        await checkpoints.release(this.#keys, claim.owner);
      } catch (error) {
        store.redis.report(error);
        await this.#backoff.sleep(backoffMs(failures++, AFTER_REDIS_FAILURE));
      }
    }
  }

  /** After a failure it reads the log again, so that erasing the failing event unblocks it. */
  async #consume(lease: PartitionLease): Promise<void> {
    const { report } = this.#context.store.redis;
    this.#lease = lease;
    for (let failures = 0; !this.#isStopped && lease.isHeld; ) {
      const before = lease.handled;
      try {
        await this.#catchUp(lease);
        failures = 0;
        await this.#idle.sleep(POLL_MS);
      } catch (error) {
        if (lease.isInterrupted || error === lease.stopSignal.reason) break;
        if (lease.handled !== before) failures = 0;
        // The commit also finds out whether the log was rolled back, which ends the lease.
        if (!(await lease.commit().catch(() => true))) break;
        report(error);
        const isHandlers = isXRedisError(error, 'HANDLER_FAILED');
        const backoff = isHandlers ? AFTER_HANDLER_FAILURE : AFTER_REDIS_FAILURE;
        await this.#backoff.sleep(backoffMs(failures++, backoff));
      }
    }
    await lease.commit().catch(report);
    lease.end();
    this.#lease = undefined;
  }

  async #catchUp(lease: PartitionLease): Promise<void> {
    const { store, oversized } = this.#context;
    const signal = lease.stopSignal;
    const log = new LogReader(store, this.#keys, store.keys.partitions.length, signal);

    /** False if the entry is still to be handled, and this consumer is to go no further. */
    const handle = async (page: readonly Entry[], entry: Entry): Promise<boolean> => {
      if (isStale(entry.checkedAt)) await log.refresh(page, entry);
      if (this.#isStopped || !lease.isHeld) return false;
      this.#isInHandler = true;
      try {
        await this.#callHandler(entry, lease.handlerContext);
      } catch (cause) {
        throw this.#handlerFailed(entry, cause);
      } finally {
        this.#isInHandler = false;
      }
      // A handler whose signal aborted may have returned with its work half done.
      return !lease.isInterrupted;
    };

    for await (const page of log.pages(lease.handled)) {
      if (page.length === 0) return;
      lease.noteRead(page.at(-1) as Entry);
      // With durability, no handler sees an event that a failover could still take back.
      if (store.redis.durableConnections) await lease.commit();
      for (const entry of page) {
        const isHandled = await (entry.isOversized
          ? oversized.run(entry.bytes, signal, () => handle(page, entry))
          : handle(page, entry));
        if (!isHandled) return;
        lease.noteHandled(entry);
        if (lease.isOverdue) await lease.commit();
      }
      await lease.commit();
    }
  }

  #callHandler(entry: Entry, context: HandlerContext): unknown {
    const { store, handler, onErase } = this.#context;
    const { partition } = this.#keys;
    if (entry.version === 0) {
      const position = { partition, offset: entry.offset };
      return onErase?.({ aggregateId: entry.aggregateId, position }, context);
    }
    if (!entry.record) return undefined;
    const event = store.records.takeEvent(partition, entry);
    const call = (ready: LoggedEvent<Event>): unknown =>
      store.redis.trace('handle', store.name, async () => handler(ready, context));
    return event instanceof Promise ? event.then(call) : call(event);
  }

  #handlerFailed({ offset }: Entry, cause: unknown): Error {
    const [{ name }, { partition }] = [this.#context.checkpoints, this.#keys];
    const message = `Subscription "${name}" failed at offset ${offset} of partition ${partition}, and stays there until it succeeds: ${messageOf(cause)}`;
    return storeError('HANDLER_FAILED', message, { subscription: name, partition, offset, cause });
  }
}
