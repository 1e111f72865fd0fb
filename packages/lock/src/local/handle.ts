import { checkDuration, outsideLocks } from '@x/redis-core';
import { type LockLost, lockError } from '../errors';
import type { Gate } from '../gates/gate';
import type { Held } from '../types';
import type { Waiter } from './waiter';

/** What a handle stands on: a grant from Redis, or the lock that it is nested in. */
export interface Hold {
  /** Reads the clock. */
  loss(): LockLost | undefined;
  extend(ms: number): Promise<void>;
  /** Applies a nested call's `minHoldMs`. */
  keepFor(ms: number): Promise<void>;
  /** `isUnused`: no work ran under it, so `minHoldMs` does not apply. */
  release(isUnused: boolean): Promise<boolean>;
  report(error: unknown): void;
}

/** One caller's turn with a lock. */
export class Handle implements Held {
  readonly name: string;
  declare readonly token?: number;
  readonly #gate: Gate;
  readonly #hold: Hold;
  readonly #outer: Handle | undefined;
  /** Made on first need: it costs more than the rest of an acquisition. */
  #controller: AbortController | undefined;
  #abortReason: Error | undefined;
  /** Settles when the nested calls so far have finished. */
  #nested: Promise<unknown> | undefined;
  #released: Promise<boolean> | undefined;
  #hasCallback = false;

  constructor(gate: Gate, token: number | undefined, hold: Hold, outer?: Handle) {
    this.name = gate.name;
    if (token !== undefined) this.token = token;
    this.#gate = gate;
    this.#hold = hold;
    this.#outer = outer;
  }

  get signal(): AbortSignal {
    if (this.#outer) return this.#outer.signal;
    if (!this.#released) this.#hold.loss();
    this.#controller ??= new AbortController();
    if (this.#abortReason) this.#controller.abort(this.#abortReason);
    return this.#controller.signal;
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

  release(): Promise<boolean> {
    return this.#released ? this.#released.then(() => false) : this.finish(false);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    // Nobody is there to read the answer, and a loss must not pass in silence.
    if (!this.#released && !(await this.finish(false))) this.#hold.report(this.lossReason());
    await this.#released;
  }

  get gate(): Gate {
    return this.#gate;
  }

  get isReleased(): boolean {
    return this.#released !== undefined;
  }

  get hasCallback(): boolean {
    return this.#hasCallback;
  }

  startCallback(): void {
    this.#hasCallback = true;
  }

  abort(reason: Error): void {
    this.#abortReason ??= reason;
    outsideLocks(() => this.#controller?.abort(reason));
  }

  /** Releases it, or gives the answer of the release that came first. */
  finish(isUnused: boolean): Promise<boolean> {
    this.#released ??= this.#nested
      ? this.#nested.then(() => this.#hold.release(isUnused))
      : this.#hold.release(isUnused);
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
    const turn = this.#gate.nesting === 'shared' ? undefined : earlier;
    const finished = new Promise<void>((finish) => {
      const grant = (): void => {
        const loss = this.#hold.loss();
        if (loss) waiter.fail(loss);
        else waiter.grant(new Handle(waiter.gate, this.token, lend(this.#hold, finish), this));
      };
      const begin = (): void => {
        const { minHoldMs } = waiter.terms;
        if (minHoldMs === 0) grant();
        else this.#hold.keepFor(minHoldMs).then(grant, (error: unknown) => waiter.fail(error));
      };
      waiter.onGiveUp = finish;
      if (!turn) return begin();
      waiter.startClock();
      void turn.then(begin);
    });
    this.#nested = Promise.all([earlier, finished]).then(() => undefined);
  }
}

function lend(hold: Hold, onReturn: () => void): Hold {
  return {
    loss: () => hold.loss(),
    extend: (ms) => hold.extend(ms),
    keepFor: (ms) => hold.keepFor(ms),
    report: (error) => hold.report(error),
    async release() {
      onReturn();
      return !hold.loss();
    },
  };
}
