import { checkDuration, LazyAbortController } from '@x/redis-core';
import { type LockLost, lockError } from '../errors';
import type { Gate } from '../gates/gate';
import type { Terms } from '../terms';
import type { Held, NestedLockOptions } from '../types';
import { enclosingHandle } from './reentrancy';
import type { Site } from './site';
import type { Waiter } from './waiter';

/** A grant from Redis, which a handle shares with the handles nested in it. */
export interface Hold {
  readonly site: Site;
  /** Reads the clock. */
  loss(): LockLost | undefined;
  extend(ms: number): Promise<void>;
  /** Applies a nested call's `minHoldMs`, once the lease has been extended to it. */
  keepFor(ms: number): void;
  /** `isUnused`: no work ran under it, so `minHoldMs` does not apply. */
  release(isUnused: boolean): Promise<boolean>;
}

/** As an own property it is copied by `{ ...lock }`, and as a getter it is made only on demand. */
export const OWN_SIGNAL: PropertyDescriptor = {
  enumerable: true,
  get(this: { readSignal(): AbortSignal }): AbortSignal {
    return this.readSignal();
  },
};

/** One caller's turn with a lock. */
export class Handle implements Held {
  readonly name: string;
  declare readonly token?: number;
  declare readonly signal: AbortSignal;
  readonly #gate: Gate;
  readonly #terms: Terms;
  readonly #isExplicit: boolean;
  readonly #hold: Hold;
  readonly #outer: Handle | undefined;
  readonly #onRelease: (() => void) | undefined;
  readonly #abort = new LazyAbortController();
  /** Settles when the nested calls so far have finished. */
  #nested: Promise<unknown> | undefined;
  #unfinished: Set<Waiter> | undefined;
  #running: Handle | undefined;
  #released: Promise<boolean> | undefined;
  #hasCallback = false;
  #hasOverlapped = false;

  constructor(
    waiter: Waiter,
    token: number | undefined,
    hold: Hold,
    outer?: Handle,
    onRelease?: () => void,
  ) {
    this.name = waiter.gate.name;
    if (token !== undefined) this.token = token;
    Object.defineProperty(this, 'signal', OWN_SIGNAL);
    this.#gate = waiter.gate;
    this.#terms = waiter.terms;
    this.#isExplicit = waiter.operation === 'nest';
    this.#hold = hold;
    this.#outer = outer;
    this.#onRelease = onRelease;
  }

  readSignal(): AbortSignal {
    if (this.#outer) return this.#outer.signal;
    if (!this.#released) this.#hold.loss();
    return this.#abort.signal;
  }

  toJSON(): object {
    return { name: this.name, token: this.token };
  }

  assertHeld(): void {
    const loss = this.#released ? this.lossReason() : this.#hold.loss();
    if (loss) throw loss;
  }

  async extend(ms: number): Promise<void> {
    const extraMs = checkDuration('ms', ms, { min: 1 });
    this.assertHeld();
    await this.#hold.extend(extraMs);
    this.assertHeld();
  }

  withLock<T>(work: (lock: this) => T, options?: NestedLockOptions): Promise<Awaited<T>> {
    return this.#hold.site.nest(this, work, options);
  }

  async release(): Promise<boolean> {
    // The release waits for the nested calls, so one of them must not wait for the release.
    const mayBeNested = this.#running && (!this.#terms.reentrant || this.innermost !== this);
    const isFirst = !this.#released;
    const released = this.finish(false, !mayBeNested);
    return (mayBeNested ? !this.#hold.loss() : await released) && isFirst;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    // Nobody is there to read the answer, and a loss must not pass in silence.
    if (!this.#released && !(await this.finish(false))) this.#hold.site.report(this.lossReason());
    await this.#released;
  }

  get gate(): Gate {
    return this.#gate;
  }

  get terms(): Terms {
    return this.#terms;
  }

  get site(): Site {
    return this.#hold.site;
  }

  get isReleased(): boolean {
    return this.#released !== undefined;
  }

  get hasCallback(): boolean {
    return this.#hasCallback;
  }

  get isExplicit(): boolean {
    return this.#isExplicit;
  }

  get hasOverlapped(): boolean {
    return this.#hasOverlapped;
  }

  get outermost(): Handle {
    return this.#outer?.outermost ?? this;
  }

  /** The handle of the running code: this one, or one that is nested in it. */
  get innermost(): Handle {
    const enclosing = enclosingHandle(undefined, this.#gate, this.outermost);
    return enclosing?.ancestorUnder(this) ? enclosing : this;
  }

  /** The handle directly under `outer` that this one is, or is nested in. */
  ancestorUnder(outer: Handle): Handle | undefined {
    return this.#outer === outer ? this : this.#outer?.ancestorUnder(outer);
  }

  startCallback(): void {
    this.#hasCallback = true;
  }

  abort(reason: Error): void {
    this.#abort.abort(reason);
  }

  /** This handle's own code is running, so a nested call that is running too was not awaited. */
  noteActivity(): void {
    if (this.#running) this.#running.#reportOverlap();
  }

  /** Releases it, or gives the answer of the release that came first. */
  finish(isUnused: boolean, isOwnCode: boolean = true): Promise<boolean> {
    if (this.#released) return this.#released;
    if (isOwnCode && this.#unfinished?.size && this.#gate.nesting !== 'shared') {
      (this.#running ?? this).#reportOverlap();
    }
    const release = (): Promise<boolean> => {
      if (!this.#onRelease) return this.#hold.release(isUnused);
      this.#onRelease();
      return Promise.resolve(!this.#hold.loss());
    };
    this.#released = this.#nested ? this.#nested.then(release) : release();
    return this.#released;
  }

  /** Why it is not held, once it has been released. */
  lossReason(): LockLost {
    const { name } = this;
    return (
      this.#hold.loss() ??
      lockError('LOCK_LOST', `Lock "${name}" was released. Acquire it again.`, { lock: name })
    );
  }

  /** Lends the lock to a nested call. Nested calls take turns, unless they all only read. */
  nest(waiter: Waiter): void {
    const earlier = this.#nested;
    const isShared = this.#gate.nesting === 'shared';
    const turn = isShared ? undefined : earlier;
    const unfinished = this.#unfinished ?? new Set();
    this.#unfinished = unfinished.add(waiter);
    const finished = new Promise<void>((resolve) => {
      const finish = (): void => {
        unfinished.delete(waiter);
        resolve();
      };
      const { minHoldMs } = waiter.terms;
      const grant = (): void => {
        const loss = this.#hold.loss();
        if (loss) waiter.fail(loss);
        if (!unfinished.has(waiter)) return;
        if (minHoldMs > 0) this.#hold.keepFor(minHoldMs);
        const handle = new Handle(waiter, this.token, this.#hold, this, () => {
          this.#running = undefined;
          finish();
        });
        if (!isShared) this.#running = handle;
        waiter.grant(handle);
      };
      const begin = (): void => {
        if (minHoldMs === 0 || !unfinished.has(waiter)) grant();
        else this.#hold.extend(minHoldMs).then(grant, (error: unknown) => waiter.fail(error));
      };
      waiter.onGiveUp = finish;
      if (!turn) return begin();
      waiter.startClock();
      void turn.then(begin);
    });
    this.#nested = Promise.all([earlier, finished]).then(() => undefined);
  }

  #reportOverlap(): void {
    if (this.#hasOverlapped) return;
    this.#hasOverlapped = true;
    const { name } = this;
    const message = `A withLock of "${name}" was started inside another and not awaited, so the two ran side by side. Await it, or pass reentrant: false to make it wait for the lock.`;
    this.#hold.site.report(lockError('LOCK_OVERLAP', message, { lock: name }));
  }
}
