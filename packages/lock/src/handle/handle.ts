import { checkDuration, LazyAbortController } from '@x/redis-core';
import type { LockContext } from '../context';
import { type LockLost, lockError } from '../errors';
import type { LockSettings } from '../settings';
import type { LockSpec } from '../spec';
import type { Held, NestedLockOptions } from '../types';
import { type Operation, Waiter } from '../waiter';
import { findEnclosing } from './reentrancy';
import { runNested } from './run-locked';
import { type Turn, Turns } from './turns';

/** The lease from Redis, which a handle shares with the handles nested in it. */
export interface SharedLease {
  readonly context: LockContext;
  /** Reads the clock. */
  loss(): LockLost | undefined;
  extend(ms: number): Promise<void>;
  /** Applies a nested call's `minHoldMs`, once the lease has been extended to it. */
  keepFor(ms: number): void;
  /** `isUnused`: no work ran under it, so `minHoldMs` does not apply. */
  release(isUnused: boolean): Promise<boolean>;
  /** For tracing: waits until the present holder has released it, or gives its loss. */
  untilEnded(): Promise<LockLost | undefined>;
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
  readonly #settings: LockSettings;
  readonly #operation: Operation;
  readonly #lease: SharedLease;
  /** For a nested call: the handle that it is nested in, and its turn there. */
  readonly #outer: { readonly handle: LockHandle; readonly turn: Turn } | undefined;
  #abort: LazyAbortController | undefined;
  #turns: Turns | undefined;
  /** The nested call that has the turn, or had it last. */
  #inner: LockHandle | undefined;
  #released: Promise<boolean> | undefined;
  #hasOverlapped = false;

  constructor(
    { spec, settings, operation }: Waiter<LockHandle>,
    token: number | undefined,
    lease: SharedLease,
    outer?: { readonly handle: LockHandle; readonly turn: Turn },
  ) {
    this.name = spec.name;
    if (token !== undefined) this.token = token;
    Object.defineProperty(this, 'signal', OWN_SIGNAL);
    this.#spec = spec;
    this.#settings = settings;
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
    return runNested(this, work, options, (settings, deadline) =>
      this.nestExplicitly(settings, deadline),
    );
  }

  release(): Promise<boolean> {
    const isFirst = !this.#released;
    // A release waits for the nested calls, so one of those must not wait for the release.
    if (this.#turns?.hasUnfinished && (!this.#settings.reentrant || this.innermost !== this)) {
      this.#released ??= this.#releaseAfterNested(false);
      return Promise.resolve(isFirst && !this.#lease.loss());
    }
    return isFirst ? this.finish(false) : this.finish(false).then(() => false);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.finish(false);
  }

  /** What `fenced` needs of it, so that it can be sent with a job. */
  toJSON(): object {
    return { name: this.name, token: this.token };
  }

  get spec(): LockSpec {
    return this.#spec;
  }

  get settings(): LockSettings {
    return this.#settings;
  }

  get lease(): SharedLease {
    return this.#lease;
  }

  get context(): LockContext {
    return this.#lease.context;
  }

  get handles(): readonly LockHandle[] {
    return [this];
  }

  get isReleased(): boolean {
    return this.#released !== undefined;
  }

  get hasCallback(): boolean {
    return this.#operation === 'withLock';
  }

  get isExplicitlyNested(): boolean {
    return this.#operation === 'lock.withLock';
  }

  /** Whether this nested call is known to have run beside the call that it is nested in. */
  get hasOverlapped(): boolean {
    return this.#hasOverlapped;
  }

  get outermost(): LockHandle {
    return this.#outer?.handle.outermost ?? this;
  }

  /** The handle of the running code: one that is nested in this one, or else this one. */
  get innermost(): LockHandle {
    return (
      (this.#turns &&
        findEnclosing<LockHandle>((each) => each.ancestorUnder(this) !== undefined)) ??
      this
    );
  }

  /** The handle directly inside `outer` that this one is, or is nested in. */
  ancestorUnder(outer: LockHandle): LockHandle | undefined {
    return this.#outer?.handle === outer ? this : this.#outer?.handle.ancestorUnder(outer);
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
  finish(isUnused: boolean): Promise<boolean> {
    if (this.#released) return this.#released;
    this.reportUnawaited();
    this.#released = this.#releaseAfterNested(isUnused);
    return this.#released;
  }

  /** Why it is not held, once it has been released. */
  lossReason(): LockLost {
    const { name } = this;
    return (
      this.#lease.loss() ??
      lockError('LOCK_LOST', `Lock "${name}" was released. Acquire it again.`, { lock: name })
    );
  }

  /** For when this handle's own code is running. A nested call that is unfinished was not awaited. */
  reportUnawaited(): void {
    if (!this.#turns?.hasUnfinished || this.#spec.nesting === 'shared') return;
    if (this.#inner?.hasOverlapped) return;
    if (this.#inner && !this.#inner.isReleased) this.#inner.#hasOverlapped = true;
    const { name } = this;
    const message = `A withLock of "${name}" was started inside another and not awaited, so the two ran side by side. Await it, or pass reentrant: false to make it wait for the lock.`;
    this.context.report(lockError('LOCK_OVERLAP', message, { lock: name }));
  }

  nestExplicitly(settings: LockSettings, deadline: number): Promise<LockHandle | undefined> {
    const { innermost } = this;
    innermost.assertHeld();
    const waiter = new Waiter<LockHandle>('lock.withLock', this.#spec, settings, deadline);
    void innermost.nest(waiter);
    return waiter.result;
  }

  /** Lends the lock to a nested call. Nested calls take turns, unless they all only read. */
  async nest(waiter: Waiter<LockHandle>): Promise<void> {
    this.#turns ??= new Turns();
    const turn = this.#turns.take();
    const { minHoldMs } = waiter.settings;
    waiter.onGiveUp = turn.end;
    try {
      if (turn.previous && this.#spec.nesting !== 'shared') {
        waiter.startClock();
        await turn.previous;
      }
      if (minHoldMs > 0 && waiter.isWaiting) await this.#lease.extend(minHoldMs);
      if (!waiter.isWaiting) return;
      const loss = this.#lease.loss();
      if (loss) throw loss;
      if (minHoldMs > 0) this.#lease.keepFor(minHoldMs);
      this.#inner = new LockHandle(waiter, this.token, this.#lease, { handle: this, turn });
      waiter.grant(this.#inner);
    } catch (error) {
      waiter.fail(error);
    }
  }

  #releaseAfterNested(isUnused: boolean): Promise<boolean> {
    const release = (): Promise<boolean> => {
      if (!this.#outer) return this.#lease.release(isUnused);
      this.#outer.turn.end();
      return Promise.resolve(!this.#lease.loss());
    };
    return this.#turns?.allEnded?.then(release) ?? release();
  }
}
