import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, sharedError } from '../data/errors';
import type { Connection, Driver, Server } from '../drivers/driver';
import { Fifo } from '../runtime/fifo';
import { outsideLocks } from '../runtime/lock-context';
import { classify, explainOpenFailure, Refusal } from './failures';
import { type Job, Pipeline } from './pipeline';

export interface LinkPolicy {
  /** Whether commands may go over the user's connection. WAIT and blocking reads may not. */
  readonly mayShare: boolean;
  /** How long a command may rightly keep its connection quiet, as WAIT does. */
  readonly blocksMs: number;
}

/** Where a link reports that it had to do without a connection of its own. */
export type Warn = (error: Error) => void;

const CHECK_MS = 100;
/** With no answer for this long, new commands are held back and another connection is tried. */
const STALL_MS = 500;
const MAX_STALL_MS = 4000;
/** A large command is given time to be sent at this speed, before its connection counts as stalled. */
const SLOW_BYTES_PER_MS = 250;
/** A connection that has not opened by now is silent too. */
const OPEN_MS = 3000;
/** How long a decision between the user's connection and ours stands. */
const AVOID_USER_MS = 60_000;
const AVOID_OURS_MS = 2000;
const PING_MS = 5000;

/**
 * Sends commands to one server, in order, over a connection that works: the user's, or one of our
 * own if that is silent or leads to a demoted primary. A write that was sent is never sent again from
 * here, since the silent socket may still deliver it.
 */
export class Link {
  #answers = 0;
  #deferredAt = -Infinity;
  #server: Server;
  readonly #address: string;
  readonly #driver: Driver;
  readonly #policy: LinkPolicy;
  readonly #onUnused: () => void;
  #warn: Warn | undefined;
  readonly #queue = new Fifo<Job>();
  /** Where new commands go. */
  #current: Pipeline | undefined;
  #user: Pipeline | undefined;
  /** Our open connections: the current one, and earlier ones that still owe an answer. */
  readonly #ours = new Map<Pipeline, Connection>();
  #opening: { readonly connection: Connection; waitedMs: number } | undefined;
  #avoidUserUntil = 0;
  #avoidOursUntil = 0;
  /** After NOSCRIPT, the commands in flight come back to be sent again, and must not be overtaken. */
  #isDraining = false;
  #keepsIdleConnection = true;
  #timer: NodeJS.Timeout | undefined;
  #isTimerQuick = false;
  #idleMs = 0;
  #answersAtCheck = 0;

  constructor(server: Server, driver: Driver, policy: LinkPolicy, onUnused: () => void) {
    this.#server = server;
    this.#address = server.address;
    this.#driver = driver;
    this.#policy = policy;
    this.#onUnused = onUnused;
  }

  /** Rises with every answer, but is absent while the server is sending commands back to wait. */
  get progress(): number | undefined {
    return performance.now() - this.#deferredAt > STALL_MS ? this.#answers : undefined;
  }

  get hasQueue(): boolean {
    return this.#queue.size > 0;
  }

  submit(job: Job, server: Server, warn: Warn): void {
    this.#server = server;
    this.#warn = warn;
    if (!this.#isTimerQuick) this.#checkIn(CHECK_MS);
    const pipeline = this.#usable();
    const isNext = this.#queue.size === 0 && !this.#isDraining;
    if (pipeline && (job.isUrgent || (isNext && pipeline.hasRoom))) {
      pipeline.send(job, this.#onSettled);
    } else {
      this.#queue.add(job);
      this.#advance();
    }
  }

  /** The job waits no longer. If it is still queued, it is never sent. */
  forget(job: Job): void {
    this.#queue.delete(job);
    this.#user?.awaited.delete(job);
    for (const pipeline of this.#ours.keys()) {
      if (pipeline.awaited.delete(job)) this.#closeIfUseless(pipeline);
    }
  }

  /** Closes our connections as soon as they are idle, now and after any later command. */
  release(): void {
    this.#keepsIdleConnection = false;
    if (this.#queue.size === 0) this.#stopOpening();
    for (const pipeline of this.#ours.keys()) this.#closeIfUseless(pipeline);
  }

  /** Fails what is queued, and what is in flight on our connections. */
  abort(reason: string): void {
    this.#stopOpening();
    this.#failQueued(new Error(reason));
    for (const connection of this.#ours.values()) connection.close();
  }

  /** The pipeline that may send now, if there is one. */
  #usable(): Pipeline | undefined {
    const { user } = this.#server;
    if (this.#current && this.#current === this.#user) {
      if (this.#user.sender !== user) this.#current = undefined;
      else if (!user.isReady) return undefined;
    }
    if (!this.#current && user?.isReady && this.#wantsUser()) {
      if (this.#user?.sender !== user) this.#user = new Pipeline(user, 0);
      this.#current = this.#user;
    }
    return this.#current && !this.#isStalled(this.#current) ? this.#current : undefined;
  }

  #wantsUser(): boolean {
    const { user } = this.#server;
    if (!user || !this.#policy.mayShare) return false;
    const now = performance.now();
    return now < this.#avoidOursUntil || (user.isPreferred && now >= this.#avoidUserUntil);
  }

  #isStalled({ silentMs, bytes }: Pipeline): boolean {
    if (silentMs < STALL_MS) return false;
    return (
      silentMs >=
      this.#policy.blocksMs + Math.min(STALL_MS + bytes / SLOW_BYTES_PER_MS, MAX_STALL_MS)
    );
  }

  /** Sends what the window allows, or sees to a connection. */
  #advance(): void {
    const pipeline = this.#usable();
    if (!pipeline) {
      const waitsForUser = this.#current ? this.#current === this.#user : this.#wantsUser();
      if (waitsForUser && !this.#server.user?.isReady)
        this.#failQueued(new Error(`Not connected to ${this.#address}`));
      else if (!this.#current && this.#queue.size > 0) this.#open();
      return;
    }
    this.#isDraining &&= pipeline.count > 0;
    while (this.#queue.size > 0 && pipeline.hasRoom && !this.#isDraining) {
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

  readonly #onSettled = (pipeline: Pipeline, error?: unknown): void => {
    const failure = error === undefined ? undefined : classify(error);
    if (failure === 'not-now' || failure === 'moved') this.#deferredAt = performance.now();
    else if (failure !== 'no-reply') this.#answers++;
    if (pipeline === this.#current) {
      if (failure === 'no-script') this.#isDraining = true;
      // Behind one address a demoted primary keeps its sockets, and only a new one finds the next.
      // The user's is left for good, since reads on it would succeed and be out of date.
      if (failure === 'read-only' && this.#driver.kind === 'single') this.#leaveCurrent(Infinity);
    }
    if (this.#queue.size > 0 || this.#isDraining) this.#advance();
  };

  #failQueued(error: unknown): void {
    const jobs = [...this.#queue];
    for (const job of jobs) this.#queue.delete(job);
    for (const job of jobs) job.onFailure(error, false);
  }

  #leaveCurrent(avoidUserMs: number): void {
    const left = this.#current;
    if (!left) return;
    this.#current = undefined;
    this.#isDraining = false;
    if (left === this.#user) this.#avoidUserUntil = performance.now() + avoidUserMs;
    this.#closeIfUseless(left);
  }

  #closeIfUseless(pipeline: Pipeline): void {
    if (pipeline.awaited.size > 0 || pipeline === this.#user) return;
    const isWanted =
      pipeline === this.#current && (this.#keepsIdleConnection || this.#queue.size > 0);
    if (!isWanted || pipeline.silentMs >= STALL_MS) this.#ours.get(pipeline)?.close();
  }

  #open(): void {
    if (this.#opening || !this.#driver.isOpen()) return;
    let pipeline: Pipeline | undefined;
    const onClose = (): void => {
      if (pipeline) this.#ours.delete(pipeline);
      if (this.#current === pipeline) this.#current = undefined;
    };
    const isUserSilent = (this.#user?.silentMs ?? 0) > 0;
    const connection = outsideLocks(() => this.#server.connect(onClose, { isUserSilent }));
    const opening = { connection, waitedMs: 0 };
    this.#opening = opening;
    const use = async (): Promise<void> => {
      await connection.opened;
      // A server that was only busy answers the old connection at about the same moment.
      if (this.#current) await sleep(CHECK_MS / 2, undefined, { ref: false });
      if (this.#opening !== opening) return;
      if (connection.isClosed) throw new Error(`The connection to ${this.#address} was closed`);
      this.#opening = undefined;
      if (this.#current && !this.#isStalled(this.#current)) return connection.close();
      pipeline = new Pipeline(connection, this.#policy.blocksMs);
      this.#ours.set(pipeline, connection);
      this.#switchTo(pipeline);
    };
    use().catch((error: unknown) => {
      if (this.#opening !== opening) return;
      this.#opening = undefined;
      this.#onOpenFailure(explainOpenFailure(this.#address, error));
    });
  }

  #switchTo(pipeline: Pipeline): void {
    const silent = this.#current;
    this.#leaveCurrent(AVOID_USER_MS);
    this.#current = pipeline;
    for (const job of silent?.awaited ?? []) job.onBypassed();
    // Renewals that were held back go first.
    for (const job of this.#queue) {
      if (job.isUrgent && this.#queue.delete(job)) pipeline.send(job, this.#onSettled);
    }
    this.#advance();
    this.#closeIfUseless(pipeline);
  }

  #stopOpening(): void {
    const opening = this.#opening;
    this.#opening = undefined;
    opening?.connection.close();
  }

  #onOpenFailure(error: unknown): void {
    const canShare = this.#policy.mayShare && this.#server.user?.isReady;
    if (canShare && error instanceof Refusal) {
      const message = `Calls go over the client's own connection, because ${messageOf(error)}.`;
      this.#warn?.(sharedError('UNAVAILABLE', message, { cause: error }));
    }
    if (canShare || this.#current) this.#avoidOursUntil = performance.now() + AVOID_OURS_MS;
    else this.#failQueued(error);
    this.#advance();
  }

  #checkIn(ms: number): void {
    clearTimeout(this.#timer);
    this.#isTimerQuick = ms === CHECK_MS;
    this.#timer = outsideLocks(() => setTimeout(() => this.#check(ms), ms).unref());
  }

  /** Time is counted in checks, so that a blocked event loop does not look like a silent server. */
  #check(elapsedMs: number): void {
    for (const pipeline of [this.#user, ...this.#ours.keys()]) {
      if (pipeline?.isWaiting) pipeline.silentMs += elapsedMs;
    }
    if (!this.#driver.isOpen()) {
      this.#failQueued(new Error('The client was closed'));
      this.release();
    } else if (!this.#driver.isPrimary(this.#address)) {
      this.abort(`${this.#address} is no longer a primary`);
    }
    if (this.#opening) {
      this.#opening.waitedMs += elapsedMs;
      if (this.#opening.waitedMs >= OPEN_MS) this.#stopOpening();
    }
    this.#reviewCurrent();
    const isBusy =
      this.#queue.size > 0 ||
      this.#opening !== undefined ||
      [this.#current, ...this.#ours.keys()].some((each) => each?.awaited.size);
    const wasBusy = this.#answers !== this.#answersAtCheck;
    this.#answersAtCheck = this.#answers;
    this.#idleMs = isBusy || wasBusy ? 0 : this.#idleMs + elapsedMs;
    this.#isTimerQuick = false;
    if (this.#idleMs === 0) this.#checkIn(CHECK_MS);
    else if (this.#ours.size > 0) this.#keepAlive();
    else if (!this.#driver.isPrimary(this.#address)) this.#onUnused();
  }

  #reviewCurrent(): void {
    const current = this.#current;
    if (current && this.#isStalled(current)) {
      void this.#driver.refresh?.();
      const isNeeded = current.awaited.size > 0 || this.#queue.size > 0;
      if (isNeeded && performance.now() >= this.#avoidOursUntil) this.#open();
      this.#closeIfUseless(current);
    } else if (current && !current.isWaiting && this.#queue.size === 0) {
      const wantsUser = this.#wantsUser() && !this.#user?.count;
      if (wantsUser !== (current === this.#user)) {
        this.#current = undefined;
        this.#closeIfUseless(current);
      }
    }
    this.#advance();
  }

  /** The user's connection may be kept alive by pings or by its traffic. Ours gets neither. */
  #keepAlive(): void {
    const pingMs = Math.min(this.#server.pingIntervalMs || PING_MS, PING_MS);
    const isDue = this.#idleMs >= pingMs && this.#current !== this.#user;
    if (isDue) this.#ping();
    this.#checkIn(isDue ? CHECK_MS : Math.min(Math.max(pingMs - this.#idleMs, 1), 1000));
  }

  #ping(): void {
    const forget = (): void => this.forget(ping);
    const ping: Job = {
      bytes: 0,
      isUrgent: true,
      canWait: () => true,
      send: (sender) => sender.send(['PING']),
      onReply: forget,
      onFailure: forget,
      onBypassed: () => queueMicrotask(forget),
    };
    this.#current?.send(ping, this.#onSettled);
  }
}
