import {
  checkFunction,
  checkKnownOptions,
  Lifecycle,
  type Redis,
  ShortLivedMap,
  Watchdog,
} from '@x/redis-core';
import type { LockContext } from '../context';
import type { LockHandle } from '../handle/handle';
import { MultiLockHandle } from '../handle/multi-handle';
import { runLocked } from '../handle/run-locked';
import { checkSettings, DEFAULT_SETTINGS, LOCK_OPTIONS, type LockSettings } from '../settings';
import type { LockSpec } from '../spec';
import type { LockDefaults, LockOptions } from '../types';
import { type Operation, Waiter } from '../waiter';
import type { HeldLock } from './held-lock';
import { traceAcquisition } from './tracing';
import { WaitQueue } from './wait-queue';

/** One spec gives a plain lock. Several, in the order that everyone takes them, give a MultiLock. */
export type Target = LockSpec | readonly LockSpec[];

/** The three ways to take a lock, for every kind of lock. They may throw, and not only reject. */
export class Locker implements LockContext {
  readonly lifecycle: Lifecycle;
  readonly report: Redis['report'];
  readonly watchdog: Watchdog;
  readonly defaults: LockSettings;
  readonly grants: LockContext['grants'] = new ShortLivedMap();
  readonly #redis: Redis;
  readonly #queues = new ShortLivedMap<string, WaitQueue>();

  /** `onDrained` frees connections, once it is closed and nothing is held any more. */
  constructor(redis: Redis, defaults: LockDefaults, onDrained: () => void) {
    this.#redis = redis;
    this.report = redis.report;
    this.watchdog = new Watchdog(redis.report);
    this.defaults = checkSettings({ ...defaults, signal: undefined }, DEFAULT_SETTINGS);
    this.lifecycle = new Lifecycle(redis, 'This lock instance', {
      onClosing: (reason) => {
        for (const queue of this.#queues.values()) queue.failAll(reason);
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

  acquire<Lock>(target: Target, options?: LockOptions): Promise<Lock> {
    return this.#take('acquire', target, this.#settingsOf(target, options)) as Promise<Lock>;
  }

  tryAcquire<Lock>(target: Target, options?: LockOptions): Promise<Lock | undefined> {
    const settings = { ...this.#settingsOf(target, options), waitMs: 0 };
    return this.#take('tryAcquire', target, settings) as Promise<Lock | undefined>;
  }

  withLock<Lock, T>(
    target: Target,
    work: (lock: Lock) => T,
    options?: LockOptions,
  ): Promise<Awaited<T>> {
    checkFunction('work', work);
    return runLocked(this, this.#take('withLock', target, this.#settingsOf(target, options)), work);
  }

  verifyHolder({ id }: LockSpec): void {
    this.#queues.get(id)?.verifyHolder();
  }

  #settingsOf(target: Target, options: LockOptions | undefined): LockSettings {
    if (options === undefined) return this.defaults;
    const isSemaphore = !isSeveral(target) && target.mode === 'semaphore';
    const known = isSemaphore ? { ...LOCK_OPTIONS, permits: true as const } : LOCK_OPTIONS;
    return checkSettings(checkKnownOptions('a lock', options, known), this.defaults);
  }

  /** `undefined` only for `tryAcquire`. */
  #take(
    operation: Operation,
    target: Target,
    settings: LockSettings,
  ): Promise<LockHandle | MultiLockHandle | undefined> {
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
    const take = (): Promise<LockHandle | MultiLockHandle | undefined> =>
      isSeveral(target) ? MultiLockHandle.take(target, takeOne) : takeOne(target);
    if (!trace.isOn()) return take();
    const name = isSeveral(target) ? target.map((each) => each.name).join(', ') : target.name;
    return traceAcquisition(trace, operation, name, take);
  }

  #queueFor({ id }: LockSpec, settings: LockSettings): WaitQueue {
    this.lifecycle.assertOpen();
    // A call that will not wait asks Redis itself, rather than fail behind a request that may fail.
    if (settings.waitMs === 0) return new WaitQueue(this, () => undefined);
    let queue = this.#queues.get(id);
    if (!queue) {
      queue = new WaitQueue(this, () => this.#queues.delete(id));
      this.#queues.set(id, queue);
    }
    return queue;
  }
}

function isSeveral(target: Target): target is readonly LockSpec[] {
  return Array.isArray(target);
}
