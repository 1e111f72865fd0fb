import { performance } from 'node:perf_hooks';
import { setTimeout } from 'node:timers';
import type { Command } from '../adapters/adapter';
import type { Connection } from '../connection/connection';
import type { Connections } from '../connection/connections';
import { classify, Failure, type FailureKind, failureOf } from '../connection/failures';
import type { Link } from '../connection/link';
import type { Job, Sent } from '../connection/pipeline';
import type { Server } from '../connection/server';
import { corruptData, sharedError, XRedisError } from '../data/errors';
import { backoffMs } from '../runtime/backoff';
import type { Place } from '../runtime/list';
import type { Receiver } from '../runtime/receiver';
import type { Caller, SendOptions } from './caller';
import { Deadlines, type Expiring } from './deadlines';

export interface Outcome<Reply = unknown> {
  readonly reply: Reply;
  /** An earlier attempt may have run, so the reply can describe this call's own effect. */
  readonly resent: boolean;
  /** Set when `durability` did not confirm the write. The reply decides whether that matters. */
  readonly notDurable?: XRedisError | undefined;
}

const MAY_HAVE_RUN: readonly FailureKind[] = ['no-reply', 'error-reply', 'key-left'];
const FINAL: readonly FailureKind[] = ['refused', 'error-reply', 'cross-slot'];
const NOT_OPEN = 'the client is not open. Call connect() first';
const RETRY = { firstMs: 5, maxMs: 250 };
/** Stands for a command's framing, its reply and our own records of it. */
const OVERHEAD_BYTES = 512;

const lateAnswers = new WeakMap<object, Promise<boolean>>();

/**
 * For an OUTCOME_UNKNOWN whose command is still on its way. Gives true once the server has answered
 * it, and false once its connection has closed, after which the network may still deliver it.
 */
export function lateAnswerOf(error: unknown): Promise<boolean> | undefined {
  return lateAnswers.get(error as object);
}

/** One command, tried until it has an answer or its deadline passes. */
export class Call implements Job, Expiring {
  /** The first chooses the server. A batch has one for each call, and they may differ in slot. */
  readonly keys: readonly string[];
  readonly options: SendOptions;
  readonly flow: string;
  readonly bytes: number = OVERHEAD_BYTES;
  command: Command;
  isUrgent: boolean;
  sent: Sent | undefined;
  readonly deadline: number;
  readonly #caller: Caller;
  readonly #receiver: Receiver<Outcome>;
  readonly #deadlines: Deadlines;
  readonly #place: Place<Expiring>;
  #isSettled = false;
  #attempts = 0;
  /** Where it is queued or in flight. */
  #connections: Connections | undefined;
  #link: Link | undefined;
  #inFlight: Promise<unknown> | undefined;
  #confirmed: Promise<XRedisError | undefined> | undefined;
  /** The server that the last answer named. It counts for more than a slot map, which may be stale. */
  #redirection: Server | undefined;
  #mayHaveRun = false;
  #lastFailure: Failure | undefined;

  constructor(
    caller: Caller,
    keys: readonly string[],
    command: Command,
    options: SendOptions,
    receiver: Receiver<Outcome>,
  ) {
    this.#caller = caller;
    this.keys = keys;
    this.command = command;
    this.options = options;
    this.#receiver = receiver;
    this.flow = caller.packageName;
    this.isUrgent = options.isUrgent ?? false;
    const { timeoutMs } = options;
    this.#deadlines = timeoutMs === undefined ? caller.deadlines : new Deadlines(timeoutMs, 'once');
    this.deadline = performance.now() + this.#deadlines.timeoutMs;
    this.#place = this.#deadlines.add(this);
    for (const part of command) this.bytes += part.length;
  }

  start(wasClientOpen: boolean): void {
    if (wasClientOpen) this.#attempt();
    else this.#giveUp(this.#error(NOT_OPEN));
  }

  mayGo(): boolean {
    const { server } = this.#link as Link;
    try {
      const pending = this.#caller.checkServer(this.options, server);
      if (pending) this.#attemptAfter(pending);
      else if (this.#caller.connectionsFor(this.options, server) === this.#connections) return true;
      else this.#submit(server);
    } catch (error) {
      this.onFailure(error, false);
    }
    return false;
  }

  canWait(ms: number): boolean {
    return performance.now() + Math.min(ms, this.#deadlines.timeoutMs / 2) < this.deadline;
  }

  send(connection: Connection, isAlone: boolean): Promise<unknown> {
    // If ASKING fails, so does the command behind it.
    if (this.#lastFailure?.kind === 'ask') connection.send(['ASKING']).catch(() => undefined);
    this.#inFlight = connection.duplicate.send(
      this.command,
      isAlone && !this.#connections?.confirm,
    );
    this.#confirmed = this.#connections?.confirm?.(connection, this.#link as Link);
    return this.#inFlight;
  }

  onReply(reply: unknown): void {
    if (this.#confirmed) this.#awaitVerdict(reply, this.#confirmed);
    else this.#succeed({ reply, resent: this.#mayHaveRun, notDurable: undefined });
  }

  #awaitVerdict(reply: unknown, confirmed: Promise<XRedisError | undefined>): void {
    confirmed.then(
      (notDurable) => this.#succeed({ reply, resent: this.#mayHaveRun, notDurable }),
      (error: unknown) => {
        // Whatever stopped the WAIT, the write has run.
        this.#mayHaveRun = true;
        this.onFailure(error, true);
      },
    );
  }

  /** Tries again, or rejects when another attempt would fail the same way. */
  onFailure(error: unknown, wasSent: boolean): void {
    if (this.#isSettled) return;
    const failure = failureOf(error);
    const [{ kind, message }, { hub }] = [failure, this.#caller];
    const { ifNoScript, isIdempotent = true, isUrgent = false } = this.options;
    this.#inFlight = undefined;
    this.#link?.forget(this);
    this.#mayHaveRun ||= wasSent && MAY_HAVE_RUN.includes(kind);
    if (kind === 'no-script' && ifNoScript) {
      this.command = ifNoScript(this.command);
      // It keeps its place ahead of the commands that were queued behind it.
      this.isUrgent = true;
      this.#attempt();
      return;
    }
    this.isUrgent = isUrgent;
    this.#lastFailure = failure;
    const address = kind === 'ask' || kind === 'moved' ? message.split(' ')[2] : undefined;
    this.#redirection = address
      ? hub.topology.redirectedTo(address, (this.#link as Link).server, kind === 'ask')
      : undefined;
    if (kind === 'cross-slot' && wasSent) hub.sharding.onCrossSlot();
    if (error instanceof XRedisError && error.code === 'UNSAFE_SERVER')
      this.#giveUp(this.#mayHaveRun ? this.#error(message) : error);
    else if (kind === 'wrong-type') this.#giveUp(corruptData(this.keys[0] as string, failure));
    else if (FINAL.includes(kind))
      this.#giveUp(this.#error(wasSent ? `it answered "${message}"` : message));
    else if (!hub.adapter.isOpen()) this.#giveUp(this.#error(NOT_OPEN));
    else if (isIdempotent || !this.#mayHaveRun) this.#retry();
    else this.#giveUp(this.#error(`its reply was lost (${message})`));
    if (kind !== 'ask' && !FINAL.includes(kind)) void hub.topology.refresh();
  }

  /** A read is asked again. It first waits, since the silence may be a large reply on its way. */
  onBypassed(): void {
    const leftMs = this.deadline - performance.now();
    if (this.options.ifUnknown === undefined && leftMs > 0)
      setTimeout(() => this.#attempt(), leftMs / 2).unref();
  }

  #attempt(): void {
    if (this.#isSettled) return;
    try {
      if (this.options.connections?.isClosed)
        throw new Failure('refused', 'it was closed meanwhile');
      const next =
        this.#caller.admit(this) ??
        this.#redirection ??
        this.#caller.hub.topology.primaryOf(this.keys[0] as string);
      if (next instanceof Promise) this.#attemptAfter(next);
      else this.#submit(next);
    } catch (error) {
      this.onFailure(error, false);
    }
  }

  #attemptAfter(pending: Promise<unknown>): void {
    pending.then(
      () => this.#attempt(),
      (error: unknown) => this.onFailure(error, false),
    );
  }

  #submit(server: Server): void {
    this.#link?.forget(this);
    this.#connections = this.#caller.connectionsFor(this.options, server);
    this.#link = this.#connections.linkTo(server, this.#caller.database as number);
    this.#link.submit(this);
  }

  #retry(): void {
    const attempt = this.#attempts++;
    const delayMs = backoffMs(attempt, RETRY);
    // An attempt just before the deadline would turn "nothing was written" into an unknown outcome.
    const isInTime =
      performance.now() + delayMs + Math.min(this.#deadlines.timeoutMs / 10, 250) < this.deadline;
    if ((this.#redirection && attempt < 2) || this.options.connections?.isClosed) this.#attempt();
    else if (isInTime) setTimeout(() => this.#attempt(), delayMs).unref();
  }

  expire(): void {
    const inFlight = this.#inFlight;
    this.#mayHaveRun ||= inFlight !== undefined;
    const last = inFlight || !this.#lastFailure ? '' : ` (${this.#lastFailure.message})`;
    const error = this.#error(`no answer came within ${this.#deadlines.timeoutMs} ms${last}`);
    const isAnswered = inFlight?.then(
      () => true,
      (late: unknown) => classify(late) !== 'no-reply',
    );
    if (isAnswered) lateAnswers.set(error, isAnswered);
    this.#giveUp(error);
    void this.#caller.hub.topology.refresh();
  }

  #succeed(outcome: Outcome): void {
    if (this.#settle()) this.#receiver.resolve(outcome);
  }

  #giveUp(error: XRedisError): void {
    if (this.#settle()) this.#receiver.reject(error);
  }

  /** False if it has settled before. */
  #settle(): boolean {
    if (this.#isSettled) return false;
    this.#isSettled = true;
    this.#deadlines.remove(this.#place);
    this.#link?.forget(this);
    return true;
  }

  #error(reason: string): XRedisError {
    const [{ ifUnknown }, details] = [this.options, { cause: this.#lastFailure }];
    if (!this.#mayHaveRun || ifUnknown === undefined)
      return sharedError(
        'UNAVAILABLE',
        `Redis is unavailable: ${reason}. Nothing was written.`,
        details,
      );
    return sharedError(
      'OUTCOME_UNKNOWN',
      `Redis may have written, but ${reason}. ${ifUnknown}`,
      details,
    );
  }
}
