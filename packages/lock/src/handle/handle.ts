import { checkDuration, LazyAbortController, Semaphore } from '@x/redis-core';
import type { LockContext } from '../context';
import { type LockLost, lockError } from '../errors';
import type { LockSettings } from '../settings';
import type { LockSpec } from '../spec';
import type { Held, NestedLockOptions } from '../types';
import { type Operation, Waiter } from '../waiter';
import { runNested } from './calls';

/** The lease from Redis, which a handle shares with the handles nested in it. */
export interface SharedLease {
  readonly context: LockContext;
  /** Reads the clock. */
  loss(): LockLost | undefined;
  extend(ms: number): Promise<void>;
  /** Applies a nested call's `minHoldMs`, once the lease has been extended to it. */
  keepFor(ms: number): void;
  /** `isUnused`: no work ran under it, so `minHoldMs` does not apply. */
  release(isUnused: boolean, answer: (wasHeld: boolean) => void): void;
  /** For tracing: waits until the present holder has released it, or gives its loss. */
  untilEnded(): Promise<LockLost | undefined>;
}

export interface LockCall {
  readonly spec: LockSpec;
  readonly operation: Operation;
}

/** The handle that a call is nested in, and how the call ends its turn there. */
interface Outer {
  readonly handle: LockHandle;
  endTurn(): void;
}

/** As an own property it is copied by `{ ...lock }`, and as a getter it is made only on demand. */
export const OWN_SIGNAL: PropertyDescriptor = {
  enumerable: true,
  get(this: { readSignal(): AbortSignal }): AbortSignal {
    return this.readSignal();
  },
};

/** The `lock` that one caller gets. Its internals are getters, so that no copy or log has them. */
export class LockHandle implements Held {
  readonly name: string;
  declare readonly token?: number;
  declare readonly signal: AbortSignal;
  readonly #spec: LockSpec;
  readonly #operation: Operation;
  readonly #lease: SharedLease;
  readonly #outer: Outer | undefined;
  #abort: LazyAbortController | undefined;
  #turns: Semaphore | undefined;
  /** How many nested calls are running, or waiting for their turn. */
  #nested = 0;
  #onNestedEnded: (() => void) | undefined;
  /** Those who wait for the release's answer, and then that answer. */
  #released: ((wasHeld: boolean) => void)[] | { readonly wasHeld: boolean } | undefined;

  constructor(
    { spec, operation }: LockCall,
    token: number | undefined,
    lease: SharedLease,
    outer?: Outer,
  ) {
    this.name = spec.name;
    if (token !== undefined) this.token = token;
    Object.defineProperty(this, 'signal', OWN_SIGNAL);
    this.#spec = spec;
    this.#operation = operation;
    this.#lease = lease;
    this.#outer = outer;
  }

  assertHeld(): void {
    const loss = this.#released ? this.lossReason() : this.#lease.loss();
    if (loss) throw loss;
  }

  async extend(ms: number): Promise<void> {
    const extraMs = checkDuration('ms', ms, { min: 1 });
    this.assertHeld();
    await this.#lease.extend(extraMs);
    this.assertHeld();
  }

  withLock<T>(work: (lock: this) => T, options?: NestedLockOptions): Promise<Awaited<T>> {
    return runNested(this.#lease, work, options, (settings, deadline) =>
      this.nest(settings, deadline),
    );
  }

  release(): Promise<boolean> {
    const isFirst = !this.#released;
    const released = finished(this, false);
    // The release waits for the nested calls, and one of those may be the caller.
    if (this.#nested > 0) return Promise.resolve(isFirst && !this.#lease.loss());
    return isFirst ? released : released.then(() => false);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await finished(this, false);
  }

  /** What `fenced` needs of it, so that it can be sent with a job. */
  toJSON(): object {
    return { name: this.name, token: this.token };
  }

  get spec(): LockSpec {
    return this.#spec;
  }

  get lease(): SharedLease {
    return this.#lease;
  }

  get handles(): readonly LockHandle[] {
    return [this];
  }

  get hasCallback(): boolean {
    return this.#operation === 'withLock';
  }

  readSignal(): AbortSignal {
    if (this.#outer) return this.#outer.handle.signal;
    if (!this.#released) this.#lease.loss();
    this.#abort ??= new LazyAbortController();
    return this.#abort.signal;
  }

  abort(reason: Error): void {
    this.#abort ??= new LazyAbortController();
    this.#abort.abort(reason);
  }

  /** Releases it, or gives the answer of the release that came first. */
  finish(isUnused: boolean, answer: (wasHeld: boolean) => void): void {
    if (Array.isArray(this.#released)) this.#released.push(answer);
    else if (this.#released) answer(this.#released.wasHeld);
    else {
      const waiting = [answer];
      this.#released = waiting;
      this.#releaseAfterNested(isUnused, (wasHeld) => {
        this.#released = { wasHeld };
        for (const each of waiting) each(wasHeld);
      });
    }
  }

  /** Why it is not held, once it has been released. */
  lossReason(): LockLost {
    const { name } = this;
    return (
      this.#lease.loss() ??
      lockError('LOCK_LOST', `Lock "${name}" was released. Acquire it again.`, { lock: name })
    );
  }

  /** Lends the lock to a nested call. Nested calls take turns, unless they all only read. */
  nest(settings: LockSettings, deadline: number): Promise<LockHandle | undefined> {
    this.assertHeld();
    const { context } = this.#lease;
    const waiter = new Waiter<LockHandle>(context, 'withLock', this.#spec, settings, deadline);
    void this.#lendTo(waiter);
    return waiter.result;
  }

  async #lendTo(waiter: Waiter<LockHandle>): Promise<void> {
    this.#nested++;
    this.#turns ??= new Semaphore(this.#spec.mode === 'shared' ? Infinity : 1);
    const free = this.#turns.tryAcquire();
    if (!free) waiter.startClock();
    const passOn = free ?? (await this.#turns.wait());
    const endTurn = (): void => {
      passOn();
      if (--this.#nested === 0) this.#onNestedEnded?.();
    };
    const { minHoldMs } = waiter.settings;
    try {
      if (minHoldMs > 0 && waiter.isWaiting) await this.#lease.extend(minHoldMs);
      if (!waiter.isWaiting) return endTurn();
      const loss = this.#lease.loss();
      if (loss) throw loss;
      if (minHoldMs > 0) this.#lease.keepFor(minHoldMs);
      waiter.grant(new LockHandle(waiter, this.token, this.#lease, { handle: this, endTurn }));
    } catch (error) {
      endTurn();
      waiter.fail(error);
    }
  }

  #releaseAfterNested(isUnused: boolean, answer: (wasHeld: boolean) => void): void {
    if (this.#nested > 0) this.#onNestedEnded = () => this.#releaseAfterNested(isUnused, answer);
    else if (!this.#outer) this.#lease.release(isUnused, answer);
    else {
      const wasHeld = !this.#lease.loss();
      this.#outer.endTurn();
      answer(wasHeld);
    }
  }
}

export function finished(lock: Pick<LockHandle, 'finish'>, isUnused: boolean): Promise<boolean> {
  return new Promise((resolve) => lock.finish(isUnused, resolve));
}
