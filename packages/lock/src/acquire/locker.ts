import {
  checkKnownOptions,
  forward,
  LazyAbortController,
  Lifecycle,
  type Receiver,
  type Redis,
  ShortLivedMap,
  Watchdog,
} from '@x/redis-core';
import type { LockContext } from '../context';
import { LockedCall, PublicCall } from '../handle/calls';
import type { LockHandle } from '../handle/handle';
import { MultiLockHandle } from '../handle/multi-handle';
import { checkSettings, DEFAULT_SETTINGS, LOCK_OPTIONS, type LockSettings } from '../settings';
import type { LockSpec } from '../spec';
import type { LockDefaults, LockOptions } from '../types';
import { type Operation, Waiter } from '../waiter';
import { FirstAttempt } from './first-attempt';
import type { HeldLock } from './held-lock';
import { traceAcquisition } from './tracing';
import { WaitQueue } from './wait-queue';

/** One spec gives a plain lock. Several, in the order that everyone takes them, give a MultiLock. */
export type Target = LockSpec | readonly LockSpec[];

type Taken = LockHandle | MultiLockHandle | undefined;

export interface Methods<Name, Lock> {
  acquire(name: Name, options?: LockOptions): Promise<Lock>;
  tryAcquire(name: Name, options?: LockOptions): Promise<Lock | undefined>;
  withLock<T>(name: Name, work: (lock: Lock) => T, options?: LockOptions): Promise<Awaited<T>>;
}

/** The three ways to take a lock, for every kind of lock. */
export class Locker implements LockContext {
  readonly lifecycle: Lifecycle;
  readonly report: Redis['report'];
  readonly watchdog: Watchdog;
  readonly defaults: LockSettings;
  /** Aborts as soon as `close` is called. */
  readonly closing: LazyAbortController = new LazyAbortController();
  readonly #redis: Redis;
  /** By the id of the spec: the locks that are held or wanted here, other than with `waitMs: 0`. */
  readonly #inUse = new ShortLivedMap<string, FirstAttempt | WaitQueue>();

  /** `onDrained` frees connections, once it is closed and nothing is held any more. */
  constructor(redis: Redis, defaults: LockDefaults, onDrained: () => void) {
    this.#redis = redis;
    this.report = redis.report;
    this.watchdog = new Watchdog(redis.report);
    this.defaults = checkSettings({ ...defaults, signal: undefined }, DEFAULT_SETTINGS);
    this.lifecycle = new Lifecycle(redis, 'This lock instance', {
      onClosing: (reason) => {
        this.closing.abort(reason);
        for (const use of this.#inUse.values()) queueOf(use).failAll(reason);
      },
      onDeadline: (reason) => {
        for (const held of this.watchdog.holders as HeldLock[]) held.interrupt(reason);
      },
      onDrained: () => {
        this.watchdog.rest();
        onDrained();
      },
    });
  }

  methodsFor<Name, Lock>(targetOf: (name: Name) => Target): Methods<Name, Lock> {
    const call = <T>(
      operation: Operation,
      name: Name,
      options: LockOptions | undefined,
      work?: (lock: never) => unknown,
    ): Promise<T> => {
      try {
        const target = targetOf(name);
        const caller = operation === 'withLock' ? new LockedCall(this, work) : new PublicCall();
        const given = this.#settingsOf(target, options);
        const settings = operation === 'tryAcquire' ? { ...given, waitMs: 0 } : given;
        this.#take(operation, target, settings, caller);
        return caller.result as Promise<T>;
      } catch (error) {
        return Promise.reject(error);
      }
    };
    return {
      acquire: (name, options) => call('acquire', name, options),
      tryAcquire: (name, options) => call('tryAcquire', name, options),
      withLock: (name, work, options) => call('withLock', name, options, work),
    };
  }

  verifyHolder({ id }: LockSpec): void {
    const use = this.#inUse.get(id);
    if (use) queueOf(use).verifyHolder();
  }

  holds({ id }: LockSpec): boolean {
    return (this.watchdog.holders as HeldLock[]).some(({ spec }) => spec.id === id);
  }

  onUnused({ id }: LockSpec, { waitMs }: LockSettings): void {
    if (waitMs > 0) this.#inUse.delete(id);
  }

  #settingsOf(target: Target, options: LockOptions | undefined): LockSettings {
    if (options === undefined) return this.defaults;
    const isSemaphore = !isSeveral(target) && target.mode === 'semaphore';
    const known = isSemaphore ? { ...LOCK_OPTIONS, permits: true as const } : LOCK_OPTIONS;
    return checkSettings(checkKnownOptions('a lock', options, known), this.defaults);
  }

  /** The caller gets `undefined` only from `tryAcquire`. */
  #take(
    operation: Operation,
    target: Target,
    settings: LockSettings,
    caller: Receiver<Taken>,
  ): void {
    // A call that will not wait asks Redis itself, rather than fail behind a request that may fail.
    const willWait = settings.waitMs > 0;
    if (
      isSeveral(target) ||
      settings.signal ||
      this.#redis.trace.isOn() ||
      (willWait && this.#inUse.get(target.id))
    ) {
      forward(this.#takeInTurn(operation, target, settings), caller);
      return;
    }
    this.lifecycle.assertOpen();
    const attempt = new FirstAttempt(this, operation, target, settings, caller);
    if (willWait) this.#inUse.set(target.id, attempt);
    attempt.send();
  }

  #takeInTurn(operation: Operation, target: Target, settings: LockSettings): Promise<Taken> {
    const { trace } = this.#redis;
    const deadline = performance.now() + settings.waitMs;
    const takeOne = (spec: LockSpec): Promise<LockHandle | undefined> => {
      // It may have aborted during the wait for an earlier name.
      settings.signal?.throwIfAborted();
      const queue = this.#queueFor(spec, settings);
      const waiter = new Waiter<LockHandle>(this, operation, spec, settings, deadline);
      queue.join(waiter);
      return waiter.result;
    };
    const take = (): Promise<Taken> =>
      isSeveral(target) ? MultiLockHandle.take(target, takeOne) : takeOne(target);
    if (!trace.isOn()) return take();
    const name = isSeveral(target) ? target.map((each) => each.name).join(', ') : target.name;
    return traceAcquisition(trace, operation, name, take);
  }

  #queueFor(spec: LockSpec, settings: LockSettings): WaitQueue {
    this.lifecycle.assertOpen();
    const use = settings.waitMs > 0 && this.#inUse.get(spec.id);
    if (use) return queueOf(use);
    const queue = new WaitQueue(this, () => this.onUnused(spec, settings));
    if (settings.waitMs > 0) this.#inUse.set(spec.id, queue);
    return queue;
  }
}

function queueOf(use: FirstAttempt | WaitQueue): WaitQueue {
  return use instanceof WaitQueue ? use : use.toQueue();
}

function isSeveral(target: Target): target is readonly LockSpec[] {
  return Array.isArray(target);
}
