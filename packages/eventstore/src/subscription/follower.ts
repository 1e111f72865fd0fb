import { type Backoff, backoffMs, messageOf, type Watchdog } from '@x/redis-core';
import { isXRedisError, storeError } from '../errors';
import type { PartitionKeys } from '../keys';
import type { ByteSemaphore } from '../store/byte-semaphore';
import { type Entry, LogReader } from '../store/log';
import { isStale } from '../store/paging';
import type { Store } from '../store/store';
import type { DomainEvent, Handler, LoggedEvent, SubscribeOptions } from '../types';
import { Alarm } from './alarm';
import type { Checkpoints } from './checkpoints';
import { Tenure } from './tenure';

/** Makes up for a lost message. */
const POLL_MS = 1000;
const RETRY: Backoff = { firstMs: 100, maxMs: 30_000 };
const RECLAIM: Backoff = { firstMs: 100, maxMs: POLL_MS };

/** What the followers of one subscription share in one process. */
export interface Crew<Event extends DomainEvent> {
  readonly store: Store<Event>;
  readonly checkpoints: Checkpoints;
  readonly watchdog: Watchdog;
  readonly handler: Handler<Event>;
  readonly onErase: SubscribeOptions['onErase'];
  readonly oversized: ByteSemaphore;
  nextOwner(): string;
}

/** Claims one partition and hands its entries to the handler, one at a time, until it is stopped. */
export class Follower<Event extends DomainEvent> {
  /** Resolves once it has stopped and given the partition up. Never rejects. */
  readonly done: Promise<void>;
  readonly #crew: Crew<Event>;
  readonly #keys: PartitionKeys;
  /** New entries do not cut a back-off short, so they have an alarm of their own. */
  readonly #logAlarm = new Alarm();
  readonly #ownerAlarm = new Alarm();
  #isWanted = true;
  #tenure: Tenure | undefined;

  constructor(crew: Crew<Event>, keys: PartitionKeys) {
    this.#crew = crew;
    this.#keys = keys;
    this.done = this.#run();
  }

  onLogGrown(): void {
    this.#logAlarm.ring();
  }

  onOwnerChanged(): void {
    if (this.#tenure) this.#tenure.save().catch(this.#crew.store.port.report);
    else this.#ownerAlarm.ring();
  }

  /** The handler that is running may finish. */
  stop(): void {
    this.#isWanted = false;
    this.#tenure?.stopFetching();
    this.#wake();
  }

  interrupt(reason: Error): void {
    this.#tenure?.interrupt(reason);
  }

  #wake(): void {
    this.#logAlarm.ring();
    this.#ownerAlarm.ring();
  }

  async #run(): Promise<void> {
    const { checkpoints, watchdog, store } = this.#crew;
    // The same until it is granted, so that a claim whose reply was lost is granted again.
    let owner = this.#crew.nextOwner();
    for (let failures = 0; this.#isWanted; ) {
      try {
        const sentAt = performance.now();
        const start = await checkpoints.claim(this.#keys, owner);
        failures = 0;
        if (typeof start === 'number') {
          await this.#ownerAlarm.pause(Math.min(start, POLL_MS));
          continue;
        }
        const grant = { checkpoints, keys: this.#keys, owner, start, sentAt };
        owner = this.#crew.nextOwner();
        await this.#serve(new Tenure(watchdog, grant, () => this.#wake()));
        await checkpoints.release(this.#keys, grant.owner);
      } catch (error) {
        store.port.report(error);
        await this.#ownerAlarm.pause(backoffMs(failures++, RECLAIM));
      }
    }
  }

  async #serve(tenure: Tenure): Promise<void> {
    const { report } = this.#crew.store.port;
    this.#tenure = tenure;
    for (let failures = 0; this.#mayWork(tenure); ) {
      const before = tenure.handled;
      try {
        await this.#catchUp(tenure);
        failures = 0;
        await this.#logAlarm.pause(POLL_MS);
      } catch (error) {
        if (tenure.context.signal.aborted || error === tenure.fetchSignal.reason) break;
        if (tenure.handled !== before) failures = 0;
        // This also finds out whether the log was rolled back, which ends the tenure.
        if (!(await tenure.save().catch(() => true))) break;
        report(error);
        const isHandlers = isXRedisError(error, 'HANDLER_FAILED');
        await this.#ownerAlarm.pause(backoffMs(failures++, isHandlers ? RETRY : RECLAIM));
      }
    }
    await tenure.save().catch(report);
    tenure.lease.end();
    this.#tenure = undefined;
  }

  #mayWork(tenure: Tenure): boolean {
    return this.#isWanted && tenure.lease.isHeld();
  }

  /** After a failure it reads the log again, so that erasing an event unblocks it. */
  async #catchUp(tenure: Tenure): Promise<void> {
    const { port, fetchLimiter, keys } = this.#crew.store;
    const signal = tenure.fetchSignal;
    const log = new LogReader(port, fetchLimiter, this.#keys, {
      partitions: keys.partitions.length,
      signal,
    });
    for await (const page of log.pages(tenure.handled)) {
      if (page.length === 0) return;
      tenure.read = page.at(-1) as Entry;
      // With durability, no handler sees an event that a failover could still take back.
      if (port.durable.via) await tenure.save();
      const handle = async (entry: Entry): Promise<boolean> => {
        if (isStale(entry.checkedAt)) await log.refresh(page, entry);
        if (!this.#mayWork(tenure)) return false;
        try {
          await this.#deliver(entry, tenure);
        } catch (cause) {
          throw this.#handlerFailed(entry, cause);
        }
        // A handler whose signal aborted may have returned with its work half done.
        return !tenure.context.signal.aborted;
      };
      for (const entry of page) {
        const isHandled = await (entry.isOversized
          ? this.#crew.oversized.run(entry.bytes, signal, () => handle(entry))
          : handle(entry));
        if (!isHandled) return;
        tenure.handled = entry;
        if (tenure.isOverdue) await tenure.save();
      }
      await tenure.save();
    }
  }

  #deliver(entry: Entry, { context }: Tenure): unknown {
    const { store, handler, onErase } = this.#crew;
    const { partition } = this.#keys;
    if (entry.version === 0) {
      const position = { partition, offset: entry.offset };
      return onErase?.({ aggregateId: entry.aggregateId, position }, context);
    }
    if (!entry.record) return undefined;
    const event = store.eventAt(partition, entry);
    // The page and the checkpoint outlive the handler, and must not keep a large record alive.
    entry.record = undefined;
    const handle = (ready: LoggedEvent<Event>): unknown =>
      store.trace('handle', store.name, async () => handler(ready, context));
    return event instanceof Promise ? event.then(handle) : handle(event);
  }

  #handlerFailed({ offset }: Entry, cause: unknown): Error {
    const [{ name }, { partition }] = [this.#crew.checkpoints, this.#keys];
    const message = `Subscription "${name}" failed at offset ${offset} of partition ${partition}, and stays there until it succeeds: ${messageOf(cause)}`;
    return storeError('HANDLER_FAILED', message, { subscription: name, partition, offset, cause });
  }
}
