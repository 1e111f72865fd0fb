import {
  type CloseOptions,
  checkFunction,
  checkKnownOptions,
  createTrace,
  Lifecycle,
  type Port,
  type Trace,
} from '@x/redis-core';
import { lockError } from '../errors';
import type { Gate } from '../gates/gate';
import { checkTerms, DEFAULT_TERMS, NESTED_LOCK_OPTIONS, type Terms } from '../terms';
import type { Held, LockDefaults, LockOptions, NestedLockOptions } from '../types';
import type { Handle } from './handle';
import type { Holding } from './holding';
import { Line } from './line';
import { MultiHandle } from './multi-handle';
import { enclosingHandle, runInside } from './reentrancy';
import { Site } from './site';
import { type Operation, Waiter } from './waiter';

/** One gate gives a plain handle. Several, in the order that everyone takes them, give a MultiLock. */
export type Target = Gate | readonly Gate[];

export interface LockerSetup {
  readonly defaults: LockDefaults;
  readonly port: Port;
  /** Instances with one scope can nest in each other's locks. */
  readonly scope: object;
  /** Frees connections, once nothing is held any more. */
  onDrained?(): void;
}

/** The three ways to take a lock, for every kind of lock. Bad options may throw, not reject. */
export class Locker {
  readonly lifecycle: Lifecycle;
  readonly site: Site;
  readonly trace: Trace = createTrace('lock');
  readonly #defaults: Terms;
  readonly #scope: object;
  readonly #lines = new Map<string, Line>();

  constructor({ defaults, port, scope, onDrained }: LockerSetup) {
    this.#defaults = checkTerms({ ...defaults, signal: undefined }, DEFAULT_TERMS);
    this.#scope = scope;
    this.lifecycle = new Lifecycle(port, 'This lock instance', {
      onClosing: (reason) => {
        for (const line of this.#lines.values()) line.failAll(reason);
      },
      onDeadline: (reason) => {
        for (const holding of this.site.watchdog.holders as Holding[]) holding.interrupt(reason);
      },
      onDrained: () => {
        this.site.watchdog.rest();
        onDrained?.();
      },
    });
    this.site = new Site(this.lifecycle, port.report);
    this.site.nest = (outer, work, options) => this.#nest(outer, work, options);
  }

  acquire<Lock>(target: Target, options?: LockOptions): Promise<Lock> {
    return this.#take('acquire', target, checkTerms(options, this.#defaults)) as Promise<Lock>;
  }

  tryAcquire<Lock>(target: Target, options?: LockOptions): Promise<Lock | undefined> {
    const terms = { ...checkTerms(options, this.#defaults), waitMs: 0 };
    return this.#take('tryAcquire', target, terms) as Promise<Lock | undefined>;
  }

  async withLock<Lock, T>(
    target: Target,
    work: (lock: Lock) => T,
    options?: LockOptions,
  ): Promise<Awaited<T>> {
    checkFunction('work', work);
    const terms = checkTerms(options, this.#defaults);
    return await this.#runLocked(
      (await this.#take('withLock', target, terms)) as Handle | MultiHandle,
      work,
      terms,
    );
  }

  enclosing(gate: Gate): Handle | undefined {
    return enclosingHandle(this.#scope, gate);
  }

  verify(gate: Gate): void {
    this.#lines.get(gate.id)?.holding?.verify();
  }

  async #nest<Lock extends Held, T>(
    lock: Lock,
    work: (lock: Lock) => T,
    options: NestedLockOptions = {},
  ): Promise<Awaited<T>> {
    checkFunction('work', work);
    checkKnownOptions('lock.withLock', options, NESTED_LOCK_OPTIONS);
    const outer = lock as unknown as Handle | MultiHandle;
    const handles = outer instanceof MultiHandle ? outer.handles : [outer];
    const { reentrant } = (handles[0] as Handle).terms;
    const terms = checkTerms(options, { ...this.#defaults, minHoldMs: 0, reentrant });
    const deadline = performance.now() + terms.waitMs;
    const takeOne = (handle: Handle): Promise<Handle | undefined> => {
      const { innermost } = handle;
      innermost.assertHeld();
      const waiter = new Waiter('nest', handle.gate, terms, deadline);
      innermost.nest(waiter);
      return waiter.answer;
    };
    const inner = await (outer instanceof MultiHandle
      ? MultiHandle.take(handles, takeOne)
      : takeOne(outer));
    return await this.#runLocked(inner as Handle | MultiHandle, work, terms);
  }

  async #runLocked<Lock, T>(
    lock: Handle | MultiHandle,
    work: (lock: Lock) => T,
    terms: Terms,
  ): Promise<Awaited<T>> {
    const handles = lock instanceof MultiHandle ? lock.handles : [lock];
    const run = (): T => work(lock as Lock);
    for (const handle of handles) handle.startCallback();
    this.lifecycle.enter();
    let result: Awaited<T>;
    let wasHeld: boolean;
    try {
      result = await (terms.reentrant ? runInside(this.#scope, handles, run) : run());
    } finally {
      wasHeld = await lock.finish(false);
      this.lifecycle.leave();
    }
    if (wasHeld) return result;
    const cause = lock.lossReason();
    const message = `${cause.message} The callback finished, but another holder may have run beside it.`;
    throw lockError('LOCK_LOST', message, { lock: cause.lock, result, cause });
  }

  close(options?: CloseOptions): Promise<void> {
    return this.lifecycle.close(options);
  }

  /** `undefined` only for `tryAcquire`. */
  #take(operation: Operation, target: Target, terms: Terms): Promise<Held | undefined> {
    const deadline = performance.now() + terms.waitMs;
    const takeOne = (gate: Gate): Promise<Handle | undefined> =>
      this.#takeOne(new Waiter(operation, gate, terms, deadline));
    if (!isSeveral(target)) return this.trace(operation, target.name, () => takeOne(target));
    const names = target.map(({ name }) => name).join(', ');
    return this.trace(operation, names, () => MultiHandle.take(target, takeOne));
  }

  #takeOne(waiter: Waiter): Promise<Handle | undefined> {
    const { operation, gate, terms } = waiter;
    try {
      terms.signal?.throwIfAborted();
      const enclosing = terms.reentrant ? enclosingHandle(this.#scope, gate) : undefined;
      // A nested call is part of running work, which may finish after `close`.
      if (enclosing && operation === 'withLock') enclosing.nest(waiter);
      else this.#lineFor(waiter).join(waiter);
    } catch (error) {
      waiter.fail(error);
    }
    return waiter.answer;
  }

  #lineFor({ gate: { id }, terms }: Waiter): Line {
    this.lifecycle.assertOpen();
    // A call that will not wait asks Redis itself, rather than fail behind a request that may fail.
    if (terms.waitMs === 0) return new Line(this.site, () => undefined);
    let line = this.#lines.get(id);
    if (!line) {
      line = new Line(this.site, () => this.#lines.delete(id));
      this.#lines.set(id, line);
    }
    return line;
  }
}

function isSeveral(target: Target): target is readonly Gate[] {
  return Array.isArray(target);
}
