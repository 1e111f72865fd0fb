import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, sharedError } from '../data/errors';
import type { Connection, Driver, Server } from '../drivers/driver';
import { outsideLocks } from '../runtime/lock-context';
import { explainOpenFailure, Refusal } from './failures';
import { type Job, Pipeline } from './pipeline';

export interface LinkPolicy {
  /** Whether commands may go over the user's connection. WAIT and blocking reads may not. */
  readonly mayShare: boolean;
  /** How long a command may rightly keep its connection quiet, as WAIT does. */
  readonly blocksMs: number;
}

/** Where a link reports that it had to do without a connection of its own. */
export type Warn = (error: Error) => void;

/** What a selector needs of the link whose commands wait for a connection. */
interface Listener {
  hasQueue(): boolean;
  /** Commands now go over a new connection of our own. `silent` is the one that it replaces. */
  onSwitched(pipeline: Pipeline, silent: Pipeline | undefined): void;
  onOpenFailure(error: unknown, hasOtherConnection: boolean): void;
}

/** With no answer for this long, new commands are held back and another connection is tried. */
export const STALL_MS = 500;
const MAX_STALL_MS = 4000;
/** A large command is given time to be sent at this speed, before its connection counts as stalled. */
const SLOW_BYTES_PER_MS = 250;
/** A connection that has not opened by now is silent too. */
const OPEN_MS = 3000;
/** A server that was only busy answers the old connection within this time of opening the new one. */
const LATE_ANSWER_MS = 50;
/** How long a decision between the user's connection and ours stands. */
const AVOID_USER_MS = 60_000;
const AVOID_OURS_MS = 2000;

/**
 * Chooses the connection to one server that new commands use: the user's, or one of our own if that
 * is silent or leads to a demoted primary. It opens ours, and closes them once they are of no use.
 */
export class ConnectionSelector {
  #server: Server;
  #warn: Warn | undefined;
  readonly #driver: Driver;
  readonly #policy: LinkPolicy;
  readonly #listener: Listener;
  #current: Pipeline | undefined;
  #user: Pipeline | undefined;
  /** Our open connections: the current one, and earlier ones that still owe an answer. */
  readonly #ours = new Map<Pipeline, Connection>();
  #opening: { readonly connection: Connection; waitedMs: number } | undefined;
  #avoidUserUntil = 0;
  #avoidOursUntil = 0;
  /** Until when the user's connection stands in for one of ours that could not be opened. */
  #borrowUserUntil = 0;
  #hasMetDemoted = false;
  #keepsIdleConnection = true;

  constructor(server: Server, driver: Driver, policy: LinkPolicy, listener: Listener) {
    this.#server = server;
    this.#driver = driver;
    this.#policy = policy;
    this.#listener = listener;
  }

  /** Where new commands go, though it may have stalled. */
  get current(): Pipeline | undefined {
    return this.#current;
  }

  get isOnUser(): boolean {
    return this.#current === this.#user;
  }

  get hasOwnConnection(): boolean {
    return this.#ours.size > 0;
  }

  /** Commands are to go over the user's connection, but that is not connected. */
  get isUserOffline(): boolean {
    return (this.#current ? this.isOnUser : this.#wantsUser()) && !this.#server.user?.isReady;
  }

  /** Whether a connection is being opened, or a caller is waiting for an answer on one. */
  get isBusy(): boolean {
    return (
      this.#opening !== undefined ||
      [this.#current, ...this.#ours.keys()].some((each) => each?.awaited.size)
    );
  }

  get pingIntervalMs(): number | undefined {
    return this.#server.pingIntervalMs;
  }

  /** The user's client may have replaced its connection to this address since the last command. */
  update(server: Server, warn: Warn): void {
    this.#server = server;
    this.#warn = warn;
  }

  /** The pipeline that may send now, if there is one. */
  select(): Pipeline | undefined {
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

  /** Nobody waits for this job's answer any more, so it keeps no connection open. */
  forget(job: Job): void {
    this.#user?.awaited.delete(job);
    for (const pipeline of this.#ours.keys()) {
      if (pipeline.awaited.delete(job)) this.#closeIfUseless(pipeline);
    }
  }

  /**
   * Behind one address a demoted primary keeps its sockets, and only a new one finds the next. The
   * user's is left permanently, since reads on it would succeed and be out of date.
   */
  leaveDemoted(): void {
    this.#hasMetDemoted = true;
    this.#leaveCurrent();
  }

  /** Closes our connections as soon as they are idle, now and after any later command. */
  closeWhenIdle(): void {
    this.#keepsIdleConnection = false;
    if (!this.#listener.hasQueue()) this.stopOpening();
    for (const pipeline of this.#ours.keys()) this.#closeIfUseless(pipeline);
  }

  /** Closes those of our connections that are idle now. Later ones are kept as usual. */
  closeIdle(): void {
    this.stopOpening();
    for (const [{ awaited }, connection] of this.#ours) if (awaited.size === 0) connection.close();
  }

  closeNow(): void {
    for (const connection of this.#ours.values()) connection.close();
  }

  /** Opens a connection of our own, and switches to it unless the current one recovers meanwhile. */
  open(): void {
    if (this.#opening || !this.#driver.isOpen()) return;
    const { address } = this.#server;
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
      if (this.#current) await sleep(LATE_ANSWER_MS, undefined, { ref: false });
      if (this.#opening !== opening) return;
      if (connection.isClosed) throw new Error(`The connection to ${address} was closed`);
      this.#opening = undefined;
      if (this.#current && !this.#isStalled(this.#current)) return connection.close();
      pipeline = new Pipeline(connection, this.#policy.blocksMs);
      this.#ours.set(pipeline, connection);
      this.#switchTo(pipeline);
    };
    use().catch((error: unknown) => {
      if (this.#opening !== opening) return;
      this.#opening = undefined;
      this.#onOpenFailure(explainOpenFailure(address, error));
    });
  }

  stopOpening(): void {
    const opening = this.#opening;
    this.#opening = undefined;
    opening?.connection.close();
  }

  /** Adds to the silence of every connection that owes an answer. */
  countSilence(elapsedMs: number): void {
    for (const pipeline of [this.#user, ...this.#ours.keys()]) {
      if (pipeline?.isWaiting) pipeline.silentMs += elapsedMs;
    }
  }

  /** Replaces a connection that has stalled, and an idle one that is no longer the preferred kind. */
  review(elapsedMs: number): void {
    if (this.#opening) {
      this.#opening.waitedMs += elapsedMs;
      if (this.#opening.waitedMs >= OPEN_MS) this.stopOpening();
    }
    const current = this.#current;
    if (current && this.#isStalled(current)) {
      void this.#driver.refresh?.();
      const isNeeded = current.awaited.size > 0 || this.#listener.hasQueue();
      if (isNeeded && performance.now() >= this.#avoidOursUntil) this.open();
      this.#closeIfUseless(current);
    } else if (current && !current.isWaiting && !this.#listener.hasQueue()) {
      const wantsUser = this.#wantsUser() && !this.#user?.count;
      if (wantsUser !== this.isOnUser) {
        this.#current = undefined;
        this.#closeIfUseless(current);
      }
    }
  }

  #wantsUser(): boolean {
    const { user } = this.#server;
    if (!user || !this.#policy.mayShare) return false;
    const now = performance.now();
    if (now < this.#borrowUserUntil) return true;
    return user.isPreferred && !this.#hasMetDemoted && now >= this.#avoidUserUntil;
  }

  #isStalled({ silentMs, bytes }: Pipeline): boolean {
    if (silentMs < STALL_MS) return false;
    return (
      silentMs >=
      this.#policy.blocksMs + Math.min(STALL_MS + bytes / SLOW_BYTES_PER_MS, MAX_STALL_MS)
    );
  }

  #switchTo(pipeline: Pipeline): void {
    const silent = this.#current;
    this.#leaveCurrent();
    this.#current = pipeline;
    this.#listener.onSwitched(pipeline, silent);
    this.#closeIfUseless(pipeline);
  }

  #leaveCurrent(): void {
    const left = this.#current;
    if (!left) return;
    this.#current = undefined;
    if (left === this.#user) this.#avoidUserUntil = performance.now() + AVOID_USER_MS;
    this.#closeIfUseless(left);
  }

  #closeIfUseless(pipeline: Pipeline): void {
    if (pipeline.awaited.size > 0 || pipeline === this.#user) return;
    const isWanted =
      pipeline === this.#current && (this.#keepsIdleConnection || this.#listener.hasQueue());
    if (!isWanted || pipeline.silentMs >= STALL_MS) this.#ours.get(pipeline)?.close();
  }

  #onOpenFailure(error: unknown): void {
    // If the address leads nowhere, a connection that still works may be to the demoted server.
    const isUserSuspect = this.#hasMetDemoted && !(error instanceof Refusal);
    const canShare = this.#policy.mayShare && this.#server.user?.isReady && !isUserSuspect;
    if (canShare && error instanceof Refusal) {
      const message = `Calls go over the client's own connection, because ${messageOf(error)}.`;
      this.#warn?.(sharedError('UNAVAILABLE', message, { cause: error }));
    }
    const hasOtherConnection = canShare || this.#current !== undefined;
    if (hasOtherConnection) this.#avoidOursUntil = performance.now() + AVOID_OURS_MS;
    if (canShare) this.#borrowUserUntil = this.#avoidOursUntil;
    this.#listener.onOpenFailure(error, hasOtherConnection);
  }
}
