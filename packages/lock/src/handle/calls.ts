import { AsyncResource } from 'node:async_hooks';
import {
  checkFunction,
  checkKnownOptions,
  forward,
  type Lifecycle,
  type Receiver,
  rejectionWithCallerStack,
} from '@x/redis-core';
import type { LockContext } from '../context';
import { type LockLost, lockError } from '../errors';
import { checkSettings, type LockSettings, NESTED_LOCK_OPTIONS } from '../settings';
import type { NestedLockOptions } from '../types';

/** One lock or several. */
interface Acquired {
  finish(isUnused: boolean, answer: (wasHeld: boolean) => void): void;
  lossReason(): LockLost;
}

/** The promise of one public call. It is settled with the lock, or with why there is none. */
export class PublicCall implements Receiver<Acquired | undefined> {
  protected settle!: (result: unknown) => void;
  readonly result: Promise<unknown> = new Promise((resolve) => {
    this.settle = resolve;
  });

  resolve(lock: Acquired | undefined): void {
    this.settle(lock);
  }

  reject(error: unknown): void {
    this.settle(rejectionWithCallerStack(error));
  }
}

/** Every `withLock`: given the lock, it runs `work`, releases, and reports a loss. */
export class LockedCall extends PublicCall {
  readonly #lifecycle: Lifecycle;
  readonly #work: (lock: never) => unknown;
  /** The grant may come in the async context of another call of its batch. */
  readonly #scope = new AsyncResource('x-redis:withLock');

  constructor({ lifecycle }: LockContext, work: ((lock: never) => unknown) | undefined) {
    super();
    this.#lifecycle = lifecycle;
    this.#work = checkFunction('work', work as (lock: never) => unknown);
  }

  override resolve(lock: Acquired): void {
    this.#lifecycle.enter();
    this.#scope.runInAsyncScope(this.#run, this, lock);
  }

  #run(lock: Acquired): void {
    const work = this.#work;
    let working: Promise<unknown>;
    try {
      working = Promise.resolve(work(lock as never));
    } catch (error) {
      working = Promise.reject(error);
    }
    working.then(
      (result) =>
        lock.finish(false, (wasHeld) =>
          this.#end(wasHeld ? result : Promise.reject(lostDuring(lock, result))),
        ),
      () => lock.finish(false, () => this.#end(working)),
    );
  }

  #end(result: unknown): void {
    this.settle(result);
    this.#lifecycle.leave();
  }
}

function lostDuring(lock: Acquired, result: unknown): Error {
  const cause = lock.lossReason();
  const message = `${cause.message} The callback finished, but another holder may have run beside it.`;
  return lockError('LOCK_LOST', message, { lock: cause.lock, result, cause });
}

/** `lock.withLock`. `nest` asks the outer lock, or each of several, for a turn. */
export async function runNested<Lock, T>(
  { context }: { readonly context: LockContext },
  work: (lock: Lock) => T,
  options: NestedLockOptions = {},
  nest: (settings: LockSettings, deadline: number) => Promise<Acquired | undefined>,
): Promise<Awaited<T>> {
  const call = new LockedCall(context, work);
  checkKnownOptions('lock.withLock', options, NESTED_LOCK_OPTIONS);
  const settings = checkSettings(options, { ...context.defaults, minHoldMs: 0 });
  forward<Acquired | undefined>(nest(settings, performance.now() + settings.waitMs), call);
  return (await call.result) as Awaited<T>;
}
