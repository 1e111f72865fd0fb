import { onAbort, startTimer } from '@x/redis-core';
import { lockError } from '../errors';
import type { Gate } from '../gates/gate';
import type { Terms } from '../terms';
import type { Handle } from './handle';

export type Operation = 'acquire' | 'tryAcquire' | 'withLock' | 'nest';

/** A call that is waiting for a lock. */
export class Waiter {
  readonly operation: Operation;
  readonly gate: Gate;
  readonly terms: Terms;
  readonly answer: Promise<Handle | undefined>;
  /** Called if it stops waiting without the lock. */
  onGiveUp: (() => void) | undefined;
  readonly #deadline: number;
  readonly #stopListening: (() => void) | undefined;
  #resolve!: (handle: Handle | undefined) => void;
  #reject!: (error: unknown) => void;
  #timer: NodeJS.Timeout | undefined;

  constructor(operation: Operation, gate: Gate, terms: Terms, deadline: number) {
    this.operation = operation;
    this.gate = gate;
    this.terms = terms;
    this.#deadline = deadline;
    this.answer = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    const { signal } = terms;
    this.#stopListening = signal && onAbort(signal, () => this.fail(signal.reason));
  }

  get hasTime(): boolean {
    return performance.now() < this.#deadline;
  }

  /** Only once the lock is known to be taken: a slow first answer is no reason to call it held. */
  startClock(): void {
    this.#timer ??= startTimer(Math.ceil(this.#deadline - performance.now()), () => this.timeOut());
  }

  grant(handle: Handle): void {
    this.#stop();
    this.#resolve(handle);
  }

  timeOut(): void {
    this.#stop();
    if (this.operation === 'tryAcquire') this.#resolve(undefined);
    else this.#reject(lockTimeout(this.gate, this.terms));
    this.onGiveUp?.();
  }

  fail(error: unknown): void {
    this.#stop();
    this.#reject(error);
    this.onGiveUp?.();
  }

  #stop(): void {
    clearTimeout(this.#timer);
    this.#stopListening?.();
  }
}

function lockTimeout({ name }: Gate, { waitMs }: Terms): Error {
  return lockError(
    'LOCK_TIMEOUT',
    `Lock "${name}" is still held after ${waitMs} ms. Raise waitMs, or use tryAcquire.`,
    { lock: name, waitMs },
  );
}
