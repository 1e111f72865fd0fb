import { corruptData, messageOf, sharedError, type XRedisError } from '../data/errors';
import type { Command, Driver, Sender, Server } from '../drivers/driver';
import { backoffMs } from '../runtime/backoff';
import { startTimeout, type Timeout } from '../runtime/timeouts';
import type { Connections } from './connections';
import { classify, type Failure, Refusal } from './failures';
import type { Link, Warn } from './link';
import type { Job } from './pipeline';

export interface Request {
  /** The key that chooses the server. A batch has one for each call, and they may differ in slot. */
  readonly keys: readonly string[];
  readonly command: Command;
  /** What to send in place of an EVALSHA, to a server that does not have the script. */
  readonly ifNoScript: ((command: Command) => Command) | undefined;
  /** Present on a write: how to carry on after no reply. */
  readonly ifUnknown: string | undefined;
  /** False for a write that is not safe to send twice. It is retried only if it surely did not run. */
  readonly isIdempotent: boolean;
  readonly connections: Connections;
  readonly timeoutMs: number;
  /** Goes ahead of commands that wait for a congested link. */
  readonly isUrgent: boolean;
}

export interface Outcome<Reply = unknown> {
  readonly reply: Reply;
  /** An earlier attempt may have run, so the reply can describe this call's own effect. */
  readonly resent: boolean;
}

export interface CallOutcome extends Outcome {
  /** Set when `durability` did not confirm the write. The reply decides whether that matters. */
  readonly notDurable: XRedisError | undefined;
}

/** What the calls of one `Redis` share. */
export interface CallContext {
  readonly driver: Driver;
  readonly warn: Warn;
  /** Throws if the endpoint cannot run the request. A promise while that is being found out. */
  admit(request: Request): Promise<unknown> | undefined;
}

const MAY_HAVE_RUN: readonly Failure[] = ['no-reply', 'error-reply', 'key-left'];
const FINAL: readonly Failure[] = ['refused', 'error-reply', 'cross-slot'];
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

/** One request, tried until it has an answer or its deadline passes. */
export class Call implements Job {
  readonly bytes: number;
  isUrgent: boolean;
  readonly #context: CallContext;
  readonly #request: Request;
  readonly #deadline: Timeout;
  #command: Command;
  #isSettled = false;
  #attempts = 0;
  /** The link that has it queued or in flight. */
  #link: Link | undefined;
  #inFlight: Promise<unknown> | undefined;
  #confirmed: Promise<XRedisError | undefined> | undefined;
  /** The server that the last answer named. It counts for more than a slot map, which may be stale. */
  #redirection: { readonly address: string; readonly isAsk: boolean } | undefined;
  #mayHaveRun = false;
  #lastError: unknown;
  #resolve!: (outcome: CallOutcome) => void;
  #reject!: (error: unknown) => void;

  constructor(context: CallContext, request: Request) {
    this.#context = context;
    this.#request = request;
    this.#command = request.command;
    // After a busy event loop timers run first, while the reply may be waiting in the socket.
    this.#deadline = startTimeout(request.timeoutMs, () => setImmediate(() => this.#expire()));
    this.isUrgent = request.isUrgent;
    let bytes = OVERHEAD_BYTES;
    for (const part of request.command) bytes += part.length;
    this.bytes = bytes;
  }

  get isWrite(): boolean {
    return this.#request.ifUnknown !== undefined;
  }

  run(): Promise<CallOutcome> {
    return new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
      this.#attempt();
    });
  }

  canWait(ms: number): boolean {
    return performance.now() + Math.min(ms, this.#request.timeoutMs / 2) < this.#deadline.dueAt;
  }

  send(sender: Sender): Promise<unknown> {
    // If ASKING fails, so does the command behind it.
    if (this.#redirection?.isAsk) sender.send(['ASKING']).catch(() => undefined);
    const reply = sender.send(this.#command);
    this.#confirmed = this.#request.connections.confirm?.(sender, this.#link as Link);
    this.#inFlight = reply;
    return reply;
  }

  onReply(reply: unknown): void {
    if (!this.#confirmed) this.#succeed(reply, undefined);
    this.#confirmed?.then(
      (notDurable) => this.#succeed(reply, notDurable),
      (error: unknown) => this.onFailure(error, true),
    );
  }

  /** Tries again, or rejects when another attempt would fail the same way. */
  onFailure(error: unknown, wasSent: boolean = false): void {
    if (this.#isSettled) return;
    const failure = classify(error);
    const { keys, command, ifNoScript, isIdempotent } = this.#request;
    this.#inFlight = undefined;
    this.#link?.forget(this);
    this.#mayHaveRun ||= wasSent && MAY_HAVE_RUN.includes(failure);
    if (failure === 'no-script' && ifNoScript) {
      this.#command = ifNoScript(command);
      // It keeps its place ahead of the commands that were queued behind it.
      this.isUrgent = true;
      this.#attempt();
      return;
    }
    this.isUrgent = this.#request.isUrgent;
    this.#lastError = error;
    const isAsk = failure === 'ask';
    const address = isAsk || failure === 'moved' ? messageOf(error).split(' ')[2] : undefined;
    this.#redirection = address === undefined ? undefined : { address, isAsk };
    if (failure === 'wrong-type') this.#giveUp(corruptData(keys[0] as string, error));
    else if (FINAL.includes(failure))
      this.#giveUp(
        this.#error(error instanceof Refusal ? error.message : `it answered "${messageOf(error)}"`),
      );
    else if (isIdempotent || !this.#mayHaveRun) void this.#retry(failure);
    else {
      this.#giveUp(this.#error(`its reply was lost (${messageOf(error)})`));
      void this.#context.driver.refresh?.();
    }
  }

  /** A read is asked again. It first waits, since the silence may be a large reply on its way. */
  onBypassed(): void {
    if (this.isWrite) return;
    const leftMs = this.#deadline.dueAt - performance.now();
    if (leftMs > 0) setTimeout(() => this.#attempt(), leftMs / 2).unref();
  }

  #attempt(): void {
    if (this.#isSettled) return;
    const { driver } = this.#context;
    try {
      if (this.#request.connections.isClosed) throw new Refusal('it was closed meanwhile');
      if (!driver.isOpen()) throw new Refusal('the client is not open. Call connect() first');
      const admitted = this.#context.admit(this.#request);
      if (admitted)
        admitted.then(
          () => this.#attempt(),
          (error: unknown) => this.onFailure(error),
        );
      else this.#route();
    } catch (error) {
      this.onFailure(error);
    }
  }

  #route(): void {
    const { driver } = this.#context;
    const named = this.#redirection && driver.serverAt?.(this.#redirection.address);
    if (!named) this.#redirection = undefined;
    const server = named ?? driver.primaryOf(this.#request.keys[0] as string);
    if ('address' in server) this.#submit(server);
    else
      server.then(
        (found) => this.#submit(found),
        (error: unknown) => this.onFailure(error),
      );
  }

  #submit(server: Server): void {
    const { connections } = this.#request;
    if (connections.isClosed) this.#attempt();
    if (this.#isSettled) return;
    this.#link = connections.linkTo(server, this.#context.driver);
    this.#link.submit(this, server, this.#context.warn);
  }

  #succeed(reply: unknown, notDurable: XRedisError | undefined): void {
    if (this.#settle()) this.#resolve({ reply, resent: this.#mayHaveRun, notDurable });
  }

  async #retry(failure: Failure): Promise<void> {
    const attempt = this.#attempts++;
    const isRedirected = (failure === 'moved' || failure === 'ask') && attempt < 2;
    const refreshed =
      failure === 'ask' && isRedirected ? undefined : this.#context.driver.refresh?.();
    if (!isRedirected && !this.#request.connections.isClosed) {
      setTimeout(() => this.#attempt(), backoffMs(attempt, RETRY)).unref();
      return;
    }
    if (failure === 'moved') await refreshed;
    this.#attempt();
  }

  #expire(): void {
    if (this.#isSettled) return;
    const inFlight = this.#inFlight;
    this.#mayHaveRun ||= inFlight !== undefined;
    const last = inFlight || !this.#lastError ? '' : ` (${messageOf(this.#lastError)})`;
    const error = this.#error(`no answer came within ${this.#request.timeoutMs} ms${last}`);
    if (inFlight)
      lateAnswers.set(
        error,
        inFlight.then(() => true, isReply),
      );
    this.#giveUp(error);
    void this.#context.driver.refresh?.();
  }

  #giveUp(error: XRedisError): void {
    if (this.#settle()) this.#reject(error);
  }

  /** False if it has settled before. */
  #settle(): boolean {
    if (this.#isSettled) return false;
    this.#isSettled = true;
    this.#deadline.cancel();
    this.#link?.forget(this);
    return true;
  }

  #error(reason: string): XRedisError {
    const { ifUnknown } = this.#request;
    const details = { cause: this.#lastError };
    return this.#mayHaveRun && ifUnknown !== undefined
      ? sharedError(
          'OUTCOME_UNKNOWN',
          `Redis may have written, but ${reason}. ${ifUnknown}`,
          details,
        )
      : sharedError(
          'UNAVAILABLE',
          `Redis is unavailable: ${reason}. Nothing was written.`,
          details,
        );
  }
}

function isReply(error: unknown): boolean {
  return classify(error) !== 'no-reply';
}
