import { onAbort, startTimer } from '@x/redis-core';
import type { LockContext } from './context';
import { lockError } from './errors';
import type { LockSettings } from './settings';
import type { LockSpec } from './spec';

export type Operation = 'acquire' | 'tryAcquire' | 'withLock';

/** A call that is waiting for a lock. */
export class Waiter<Handle> {
  readonly operation: Operation;
  readonly spec: LockSpec;
  readonly settings: LockSettings;
  readonly result: Promise<Handle | undefined>;
  /** Called if it stops waiting without the lock. */
  onGiveUp: (() => void) | undefined;
  readonly #context: LockContext;
  readonly #deadline: number;
  readonly #stopListening: (() => void) | undefined;
  #resolve!: (handle: Handle | undefined) => void;
  #reject!: (error: unknown) => void;
  #timer: NodeJS.Timeout | undefined;
  #isWaiting = true;

  constructor(
    context: LockContext,
    operation: Operation,
    spec: LockSpec,
    settings: LockSettings,
    deadline: number,
  ) {
    this.#context = context;
    this.operation = operation;
    this.spec = spec;
    this.settings = settings;
    this.#deadline = deadline;
    this.result = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    const { signal } = settings;
    this.#stopListening = signal && onAbort(signal, () => this.fail(signal.reason));
  }

  get isWaiting(): boolean {
    return this.#isWaiting;
  }

  /** Redis has answered that the lock is taken. */
  onRefused(): void {
    if (performance.now() < this.#deadline) this.startClock();
    else this.#timeOut();
  }

  /** Starts `waitMs` once the lock is known to be taken. A slow first answer is no LOCK_TIMEOUT. */
  startClock(): void {
    this.#timer ??= startTimer(Math.ceil(this.#deadline - performance.now()), () =>
      this.#timeOut(),
    );
  }

  grant(handle: Handle): void {
    this.#stop();
    this.#resolve(handle);
  }

  #timeOut(): void {
    if (this.operation === 'tryAcquire') this.#resolve(undefined);
    else this.#reject(lockTimeout(this.#context, this.spec, this.settings));
    this.#giveUp();
  }

  fail(error: unknown): void {
    this.#reject(error);
    this.#giveUp();
  }

  #giveUp(): void {
    this.#stop();
    this.onGiveUp?.();
  }

  #stop(): void {
    this.#isWaiting = false;
    clearTimeout(this.#timer);
    this.#stopListening?.();
  }
}

function lockTimeout(context: LockContext, spec: LockSpec, { waitMs }: LockSettings): Error {
  let message = `Lock "${spec.name}" is still held after ${waitMs} ms. Raise waitMs, or use tryAcquire.`;
  if (context.holds(spec)) {
    message +=
      " This instance holds it. If this call is part of that holder's work, nest it with lock.withLock(work), on the innermost lock that you were given.";
    if (spec.mode === 'exclusive' && spec.capacity > 1)
      message += ' A read lock cannot become a write lock, so release that first.';
  }
  return lockError('LOCK_TIMEOUT', message, { lock: spec.name, waitMs });
}
