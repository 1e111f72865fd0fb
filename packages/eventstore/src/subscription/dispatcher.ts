import { setImmediate } from 'node:timers/promises';
import { messageOf, type Wakeup } from '@x/redis-core';
import { storeError } from '../errors';
import type { PartitionKeys } from '../keys';
import type { Rewind } from '../position';
import { ALL_PAGES, type Entry, LogReader } from '../store/log-reader';
import { isStale, POLL_MS } from '../store/paging';
import type { Handling } from '../store/status';
import type { DomainEvent, HandlerContext, LoggedEvent } from '../types';
import type { Handlers, SubscriptionContext } from './context';
import { HandlerTimeout } from './handler-timeout';
import type { PartitionLease } from './partition-lease';

/** Handlers that never wait would keep us from hearing of a `waitFor` or a pause for a whole page. */
const YIELD_EVERY_MS = 2;

/** A call that has run for this long is put on record, by the next renewal of the lease. */
const SLOW_MS = 1000;
const MAX_TYPE_LENGTH = 1000;

/** Hands a partition's entries to the handlers, in batches of one or more, under one lease. */
export class Dispatcher<Event extends DomainEvent> {
  isInHandler = false;
  readonly #context: SubscriptionContext<Event>;
  readonly #keys: PartitionKeys;
  readonly #lease: PartitionLease;
  readonly #log: LogReader;
  readonly #handlers: Handlers<Event>;
  readonly #timeout: HandlerTimeout;
  readonly #maxBatchBytes: number;
  /** The end of a batch that failed. Its entries come one at a time, to find the one at fault. */
  #aloneUpTo = 0;
  #yieldedAt = 0;
  /** One of the entries up to here may have killed the last owner, so each call is recorded first. */
  readonly #suspectsUpTo: number;
  /** The call that is running. These are fields, since an object for each call would cost time. */
  #batch: readonly Entry[] | undefined;
  #type: string | undefined;
  #startedAt = 0;

  constructor(
    context: SubscriptionContext<Event>,
    keys: PartitionKeys,
    lease: PartitionLease,
    handlers: Handlers<Event>,
  ) {
    const partitions = context.store.keys.partitions.length;
    this.#context = context;
    this.#keys = keys;
    this.#lease = lease;
    this.#log = new LogReader(context.store, keys, partitions, lease.stopSignal);
    this.#handlers = handlers;
    this.#timeout = new HandlerTimeout(lease.handlerContext.signal);
    this.#maxBatchBytes = ALL_PAGES.bytes / partitions;
    // An owner commits after each page, and after each batch that is longer.
    const { start, suspectsUpTo, deaths } = lease.claim;
    const uncommitted = ALL_PAGES.entries / partitions + context.settings.maxSize;
    this.#suspectsUpTo = Math.min(suspectsUpTo, start.offset + uncommitted);
    if (deaths > 0)
      this.#aloneUpTo = Math.min(suspectsUpTo, start.offset + context.settings.maxSize);
    lease.handling = (): Handling | undefined => this.#handling();
  }

  /** Handles the log up to its end, unless the lease stops first. `logGrown` fills a waiting batch. */
  async catchUp(logGrown: Wakeup): Promise<void> {
    const { store, settings } = this.#context;
    const lease = this.#lease;
    let waiting: readonly Entry[] = [];
    let dueAt = 0;
    if (lease.rewind) await this.#rewind(lease.rewind);
    while (lease.isActive) {
      for await (const page of this.#log.pages(waiting.at(-1) ?? lease.handled)) {
        if (page.length === 0) break;
        lease.noteRead(page.at(-1) as Entry);
        // With durability, no handler sees an event that a failover could still take back.
        if (store.redis.mayWait(this.#keys.log)) await lease.commit();
        const rest = await this.#dispatch(waiting.concat(page), false);
        if (!lease.isActive) return;
        if (rest[0] !== waiting[0]) dueAt = performance.now() + settings.maxWaitMs;
        waiting = rest;
      }
      if (waiting.length === 0) return;
      const leftMs = dueAt - performance.now();
      if (leftMs <= 0) return void (await this.#dispatch(waiting, true));
      await logGrown.sleep(Math.min(leftMs, POLL_MS));
    }
  }

  async #rewind(rewind: Rewind): Promise<void> {
    const { settings, checkpoints } = this.#context;
    const { partition, offset } = rewind;
    this.isInHandler = true;
    try {
      await this.#call(offset, (context) => settings.onRewind?.({ ...rewind }, context));
    } catch (cause) {
      const subscription = checkpoints.name;
      const message = `The onRewind of subscription "${subscription}" failed for partition ${partition}, which waits until it succeeds: ${messageOf(cause)}`;
      throw storeError('HANDLER_FAILED', message, { subscription, partition, offset, cause });
    } finally {
      this.isInHandler = false;
    }
    if (!this.#lease.isInterrupted) await this.#lease.endRewind();
  }

  /** Gives the entries of a last batch that could still grow, unless that `isDue`. */
  async #dispatch(entries: readonly Entry[], isDue: boolean): Promise<readonly Entry[]> {
    const lease = this.#lease;
    let start = 0;
    this.#yieldedAt = performance.now();
    while (start < entries.length) {
      const end = this.#endOfBatch(entries, start) ?? (isDue ? entries.length : start);
      if (end === start) break;
      const pause = start > 0 && this.#betweenBatches();
      if (pause) await pause;
      const batch = entries.slice(start, end);
      const { isOversized, bytes } = batch[0] as Entry;
      const isHandled = await (isOversized
        ? this.#context.oversized.run(bytes, lease.stopSignal, () => this.#handle(entries, batch))
        : this.#handle(entries, batch));
      if (!isHandled) return [];
      lease.noteHandled(batch);
      start = end;
    }
    if (start > 0) await lease.commit();
    return entries.slice(start);
  }

  /** The index after the batch that begins at `start`, or nothing if more entries would fit. */
  #endOfBatch(entries: readonly Entry[], start: number): number | undefined {
    const { maxSize } = this.#context.settings;
    let bytes = 0;
    for (let at = start; at < entries.length; at++) {
      const { version, isOversized, offset, record } = entries[at] as Entry;
      if (version === 0 || isOversized || offset <= this.#aloneUpTo) return Math.max(at, start + 1);
      bytes += record?.length ?? 0;
      if (at + 1 - start >= maxSize || bytes >= this.#maxBatchBytes) return at + 1;
    }
    return undefined;
  }

  /** Gives a promise only if there is something to wait for, which is seldom. */
  #betweenBatches(): Promise<unknown> | undefined {
    const lease = this.#lease;
    const now = performance.now();
    if (lease.isOverdue(now)) return lease.commit();
    const isCommitDue = lease.isCommitDue(now);
    if (!isCommitDue && now - this.#yieldedAt < YIELD_EVERY_MS) return undefined;
    if (isCommitDue) lease.commit().catch(this.#context.store.redis.report);
    // The client writes at the end of a turn, so a commit needs two before a handler may block.
    return (isCommitDue ? setImmediate().then(() => setImmediate()) : setImmediate()).then(() => {
      this.#yieldedAt = performance.now();
    });
  }

  /** False if the batch is still to be handled, and this lease is to go no further. */
  async #handle(entries: readonly Entry[], batch: readonly Entry[]): Promise<boolean> {
    const { records, redis, name } = this.#context.store;
    const { onEvents, onErase, onPassed } = this.#handlers;
    // This runs for every event, and `for...of` would make an iterator to keep across each `await`.
    for (let n = 0; n < batch.length; n++) {
      const entry = batch[n] as Entry;
      if (isStale(entry.checkedAt)) await this.#log.refresh(entries, entry);
    }
    if (!this.#lease.isActive) return false;
    const { aggregateId, version, offset } = batch[0] as Entry;
    const events: LoggedEvent<Event>[] = [];
    let type: string | undefined;
    let isRecording = false;
    const last = batch[batch.length - 1] as Entry;
    this.#lease.noteGiven(last);
    this.isInHandler = true;
    try {
      for (let n = 0; n < batch.length; n++) {
        const entry = batch[n] as Entry;
        const event = entry.record && records.takeEvent(this.#keys.partition, entry);
        if (event) events.push(event instanceof Promise ? await event : event);
      }
      type = events[0]?.type;
      this.#batch = batch;
      this.#type = type;
      this.#startedAt = performance.now();
      if (offset <= this.#suspectsUpTo) {
        isRecording = true;
        if (!(await this.#lease.commit()) || !this.#lease.isActive) return false;
        isRecording = false;
      }
      if (events.length > 0) {
        await this.#call(offset, (context) =>
          redis.trace(
            'handle',
            name,
            async () => onEvents(events, context, last),
            () => events.map(({ metadata }) => metadata),
          ),
        );
      } else if (version === 0) {
        const position = { partition: this.#keys.partition, offset };
        await this.#call(offset, (context) => onErase({ aggregateId, position }, context, last));
      } else if (onPassed) {
        await this.#call(offset, (context) => onPassed(context, last));
      }
    } catch (cause) {
      throw isRecording ? cause : this.#failed(batch, type, cause);
    } finally {
      this.#batch = undefined;
      this.isInHandler = false;
    }
    // A handler whose signal aborted may have returned with its work half done.
    return !this.#lease.isInterrupted;
  }

  #handling(): Handling | undefined {
    if (!this.#batch) return undefined;
    const { aggregateId, version, offset } = this.#batch[0] as Entry;
    const elapsedMs = performance.now() - this.#startedAt;
    if (elapsedMs < SLOW_MS && offset > this.#suspectsUpTo) return undefined;
    const type = this.#type?.slice(0, MAX_TYPE_LENGTH).toWellFormed();
    return { elapsedMs, details: { aggregateId, version, type, count: this.#batch.length } };
  }

  #call(offset: number, handler: (context: HandlerContext) => unknown): unknown {
    const { settings, checkpoints } = this.#context;
    const { handlerContext } = this.#lease;
    const timeoutMs = settings.handlerTimeoutMs;
    if (timeoutMs === Infinity) return handler(handlerContext);
    const details = {
      subscription: checkpoints.name,
      partition: this.#keys.partition,
      offset,
      timeoutMs,
    };
    return this.#timeout.run(handler, details);
  }

  #failed(batch: readonly Entry[], type: string | undefined, cause: unknown): Error {
    const { aggregateId, version, offset } = batch[0] as Entry;
    const [subscription, partition] = [this.#context.checkpoints.name, this.#keys.partition];
    const isAlone = batch.length === 1;
    if (!isAlone) this.#aloneUpTo = offset + batch.length - 1;
    const next = isAlone ? 'stays there until it succeeds' : 'tries that batch one event at a time';
    const message = `Subscription "${subscription}" failed at offset ${offset} of partition ${partition}, and ${next}: ${messageOf(cause)}`;
    const event = isAlone ? { aggregateId, version, type } : {};
    return storeError('HANDLER_FAILED', message, {
      subscription,
      partition,
      offset,
      ...event,
      cause,
    });
  }
}
