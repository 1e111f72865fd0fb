import { setMaxListeners } from 'node:events';
import { checkDuration } from '../data/arguments';
import { sharedError, withCallerStack, type XRedisError } from '../data/errors';
import { checkKnownOptions } from '../data/options';
import { detached } from './detached';
import type { Report } from './report';
import { startTimer } from './timers';
import type { Trace, TracedWork } from './tracing';

export interface CloseOptions {
  /** How long running work may take to finish before its signal aborts. Default 10 000 ms. */
  drainMs?: number | undefined;
}

export interface Closable extends AsyncDisposable {
  /**
   * Refuses new calls and waiters with CLOSED, and lets running work finish. Safe to call twice:
   * the earlier deadline counts.
   */
  close(options?: CloseOptions): Promise<void>;
}

export interface LifecycleHooks {
  /** `close` was called: reject whoever is waiting. */
  onClosing?(reason: XRedisError): void;
  /** Work is still running after `drainMs`: abort its signals. `close` then resolves. */
  onDeadline?(reason: XRedisError): void;
  /** The last work has ended, which may be after the deadline: free connections and timers. */
  onDrained?(): void;
}

interface Reporters {
  readonly report: Report;
  readonly trace: Trace;
}

/** Counts an object's running work, so that `close` means the same in every package. */
export class Lifecycle {
  readonly #reporters: Reporters;
  readonly #subject: string;
  readonly #hooks: LifecycleHooks;
  readonly #deadline = new AbortController();
  #running = 0;
  #closed: Promise<void> | undefined;
  #resolveClosed: (() => void) | undefined;
  #isDrained = false;
  #deadlineAt = Infinity;
  #timer: NodeJS.Timeout | undefined;

  /** `subject` completes "... is closed", as in `This cache`. */
  constructor(reporters: Reporters, subject: string, hooks: LifecycleHooks) {
    this.#reporters = reporters;
    this.#subject = subject;
    this.#hooks = hooks;
    // Any number of callbacks may listen at once.
    setMaxListeners(0, this.#deadline.signal);
  }

  /** For running work: aborts when `close` stops waiting for it. */
  get signal(): AbortSignal {
    return this.#deadline.signal;
  }

  get isOpen(): boolean {
    return this.#closed === undefined;
  }

  assertOpen(): void {
    if (!this.isOpen) throw this.closedError();
  }

  closedError(): XRedisError {
    return sharedError('CLOSED', `${this.#subject} is closed. Create a new one.`, {});
  }

  /** Counts work as running, until the matching `leave`. */
  enter(): void {
    this.#running++;
  }

  leave(): void {
    if (--this.#running > 0 || this.isOpen || this.#isDrained) return;
    this.#isDrained = true;
    clearTimeout(this.#timer);
    this.#hooks.onDrained?.();
    this.#resolveClosed?.();
  }

  track<T>(work: Promise<T>): Promise<T> {
    this.enter();
    return work.then(this.#leaveWith, this.#leaveFailing);
  }

  /** One public call: refused once closed, and counted while it runs. It never throws, only rejects. */
  run<T>(work: () => Promise<T>): Promise<T> {
    return this.isOpen ? this.runEvenIfClosed(work) : Promise.reject(this.closedError());
  }

  /** `run` for a call that running work makes, which may finish after `close`. */
  runEvenIfClosed<T>(work: () => Promise<T>): Promise<T> {
    this.enter();
    try {
      return work().then(this.#leaveWith, this.#rethrow);
    } catch (error) {
      return Promise.reject(error).catch(this.#rethrow);
    }
  }

  /** `run`, traced as `operation` on `name`. */
  call<T>(operation: string, name: string, work: TracedWork<T>): Promise<T> {
    const { trace } = this.#reporters;
    return this.run(trace.isOn() ? () => trace(operation, name, work) : (work as () => Promise<T>));
  }

  readonly #leaveWith = <T>(result: T): T => {
    this.leave();
    return result;
  };

  readonly #leaveFailing = (error: unknown): never => {
    this.leave();
    throw error;
  };

  readonly #rethrow = (error: unknown): never => this.#leaveFailing(withCallerStack(error));

  /** The two methods that every public object has, to spread into it. */
  get closable(): Closable {
    return { close: (options) => this.close(options), [Symbol.asyncDispose]: () => this.close() };
  }

  async close(options: CloseOptions = {}): Promise<void> {
    const { drainMs = 10_000 } = checkKnownOptions('close', options, { drainMs: true });
    this.#endDrainWithin(checkDuration('drainMs', drainMs, { max: Infinity }));
    if (this.#closed) return this.#closed;
    this.#closed = new Promise((resolve) => {
      this.#resolveClosed = resolve;
    });
    this.enter();
    detached(() => this.#hooks.onClosing?.(this.closedError()));
    this.leave();
    return this.#closed;
  }

  #endDrainWithin(drainMs: number): void {
    const deadlineAt = performance.now() + drainMs;
    if (this.#isDrained || this.signal.aborted || deadlineAt >= this.#deadlineAt) return;
    this.#deadlineAt = deadlineAt;
    clearTimeout(this.#timer);
    this.#timer = detached(() => startTimer(drainMs, () => this.#stopWaiting(drainMs)));
  }

  #stopWaiting(drainMs: number): void {
    // With `drainMs: 0` the caller asked not to wait, so there is nothing to explain.
    if (drainMs > 0) {
      const message = `${this.#subject} was closed with work still running after ${drainMs} ms. If a handler or callback awaits close(), the two wait for each other: call it there without await. Otherwise raise drainMs.`;
      this.#reporters.report(sharedError('DRAIN_TIMEOUT', message, { drainMs }));
    }
    const reason = this.closedError();
    this.#deadline.abort(reason);
    this.#hooks.onDeadline?.(reason);
    this.#resolveClosed?.();
  }
}
