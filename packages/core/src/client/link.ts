import type { Driver, Server } from '../drivers/driver';
import { Fifo } from '../runtime/fifo';
import { outsideLocks } from '../runtime/lock-context';
import { ConnectionSelector, type LinkPolicy, STALL_MS, type Warn } from './connection-selector';
import { type Demotions, demotionsOf } from './demotions';
import { classify, type Failure, Refusal } from './failures';
import type { Job, Pipeline } from './pipeline';

export type { LinkPolicy, Warn };

const CHECK_MS = 100;
const PING_MS = 5000;
/** Not 0, since the window is worked out from the bytes that were answered. */
const PING_BYTES = 512;

/**
 * Queues the commands for one server, and sends them in order over the connection that its selector
 * chooses. A write that was sent is never sent again from here, since a silent socket may still
 * deliver it.
 */
export class Link {
  #answers = 0;
  #deferredAt = -Infinity;
  readonly #address: string;
  readonly #driver: Driver;
  readonly #selector: ConnectionSelector;
  readonly #demotions: Demotions;
  #demotionsSeen = 0;
  /** A write has met READONLY, and none has succeeded since. */
  #seeksPrimary = false;
  readonly #onUnused: () => void;
  readonly #queue = new Fifo<Job>();
  #timer: NodeJS.Timeout | undefined;
  #isTimerQuick = false;
  #idleMs = 0;
  #answersAtCheck = 0;

  constructor(server: Server, driver: Driver, policy: LinkPolicy, onUnused: () => void) {
    this.#address = server.address;
    this.#driver = driver;
    this.#demotions = demotionsOf(driver);
    this.#onUnused = onUnused;
    this.#selector = new ConnectionSelector(server, driver, policy, {
      hasQueue: () => this.hasQueue,
      onSwitched: (pipeline, silent) => this.#onSwitched(pipeline, silent),
      onOpenFailure: (error, hasOtherConnection) => {
        if (!hasOtherConnection) this.#failQueued(error);
        this.#advance();
      },
    });
  }

  /** Rises with every answer. Absent while the server answers only "try again" or "moved". */
  get progress(): number | undefined {
    return performance.now() - this.#deferredAt > STALL_MS ? this.#answers : undefined;
  }

  get hasQueue(): boolean {
    return this.#queue.size > 0;
  }

  submit(job: Job, server: Server, warn: Warn): void {
    this.#selector.update(server, warn);
    if (this.#demotionsSeen !== this.#demotions.count) {
      this.#demotionsSeen = this.#demotions.count;
      this.#selector.leaveDemoted();
    }
    if (!this.#isTimerQuick) this.#checkIn(CHECK_MS);
    const pipeline = this.#selector.select();
    if (pipeline && (job.isUrgent || (this.#queue.size === 0 && pipeline.hasRoom))) {
      pipeline.send(job, this.#onSettled);
    } else {
      this.#queue.add(job);
      this.#advance();
    }
  }

  /** The job waits no longer. If it is still queued, it is never sent. */
  forget(job: Job): void {
    this.#queue.delete(job);
    this.#selector.forget(job);
  }

  /** Closes our connections as soon as they are idle, now and after any later command. */
  closeWhenIdle(): void {
    this.#selector.closeWhenIdle();
  }

  /** Fails what is queued, and what is in flight on our connections. */
  abort(reason: string): void {
    this.#selector.stopOpening();
    this.#failQueued(new Error(reason));
    this.#selector.closeNow();
  }

  /** Sends what the window allows, or opens a connection if there is none. */
  #advance(): void {
    const selector = this.#selector;
    const pipeline = selector.select();
    if (!pipeline) {
      if (selector.isUserOffline) this.#failQueued(new Error(`Not connected to ${this.#address}`));
      else if (!selector.current && this.hasQueue) selector.open();
      return;
    }
    while (this.#queue.size > 0 && pipeline.hasRoom) {
      const job = this.#queue.shift() as Job;
      // Sent too late, it would use the link and still fail, and its outcome would be unknown.
      if (job.canWait(1.5 * pipeline.expectedMs(job))) pipeline.send(job, this.#onSettled);
      else
        job.onFailure(
          new Refusal(
            `the command waited too long for the link to ${this.#address}, which may be overloaded`,
          ),
          false,
        );
    }
  }

  readonly #onSettled = (pipeline: Pipeline, job: Job, error?: unknown): void => {
    const failure = error === undefined ? undefined : classify(error);
    if (failure === 'not-now' || failure === 'moved') this.#deferredAt = performance.now();
    else if (failure !== 'no-reply') this.#answers++;
    // The commands behind it may come back to be sent again too, and must not be overtaken.
    if (failure === 'no-script') pipeline.drain();
    if (pipeline === this.#selector.current) this.#followPrimary(job, failure);
    if (this.#queue.size > 0) this.#advance();
  };

  /** The other links are told only after a write succeeds, since the address may be slow to change. */
  #followPrimary(job: Job, failure: Failure | undefined): void {
    if (failure === 'read-only' && this.#driver.kind === 'single') {
      this.#seeksPrimary = true;
      this.#selector.leaveDemoted();
    } else if (this.#seeksPrimary && failure === undefined && job.isWrite) {
      this.#seeksPrimary = false;
      this.#demotionsSeen = ++this.#demotions.count;
    }
  }

  #onSwitched(pipeline: Pipeline, silent: Pipeline | undefined): void {
    for (const job of silent?.awaited ?? []) job.onBypassed();
    // Renewals that were held back go first.
    for (const job of this.#queue) {
      if (job.isUrgent && this.#queue.delete(job)) pipeline.send(job, this.#onSettled);
    }
    this.#advance();
  }

  #failQueued(error: unknown): void {
    const jobs = [...this.#queue];
    for (const job of jobs) this.#queue.delete(job);
    for (const job of jobs) job.onFailure(error, false);
  }

  #checkIn(ms: number): void {
    clearTimeout(this.#timer);
    this.#isTimerQuick = ms === CHECK_MS;
    this.#timer = outsideLocks(() => setTimeout(() => this.#check(ms), ms).unref());
  }

  /** Time is counted in checks, so that a blocked event loop does not look like a silent server. */
  #check(elapsedMs: number): void {
    const selector = this.#selector;
    selector.countSilence(elapsedMs);
    if (!this.#driver.isOpen()) {
      this.#failQueued(new Error('The client was closed'));
      // The user may connect it again.
      selector.closeIdle();
    } else if (!this.#driver.isPrimary(this.#address)) {
      this.abort(`${this.#address} is no longer a primary`);
    }
    selector.review(elapsedMs);
    this.#advance();
    const isBusy = this.hasQueue || selector.isBusy || this.#answers !== this.#answersAtCheck;
    this.#answersAtCheck = this.#answers;
    this.#idleMs = isBusy ? 0 : this.#idleMs + elapsedMs;
    this.#isTimerQuick = false;
    if (this.#idleMs === 0) this.#checkIn(CHECK_MS);
    else if (selector.hasOwnConnection) this.#keepAlive();
    else if (!this.#driver.isPrimary(this.#address)) this.#onUnused();
  }

  /** The user's connection may be kept alive by pings or by its traffic. Ours gets neither. */
  #keepAlive(): void {
    const pingMs = Math.min(this.#selector.pingIntervalMs || PING_MS, PING_MS);
    const isDue = this.#idleMs >= pingMs && !this.#selector.isOnUser;
    if (isDue) this.#ping();
    this.#checkIn(isDue ? CHECK_MS : Math.min(Math.max(pingMs - this.#idleMs, 1), 1000));
  }

  #ping(): void {
    const forget = (): void => this.forget(ping);
    const ping: Job = {
      bytes: PING_BYTES,
      isUrgent: true,
      isWrite: false,
      canWait: () => true,
      send: (sender) => sender.send(['PING']),
      onReply: forget,
      onFailure: forget,
      onBypassed: () => queueMicrotask(forget),
    };
    this.#selector.current?.send(ping, this.#onSettled);
    // A connection for blocking reads never counts as stalled, and stays open while a job is awaited.
    setTimeout(forget, PING_MS).unref();
  }
}
