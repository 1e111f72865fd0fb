import {
  backoffMs,
  checkDuration,
  checkInteger,
  checkKnownOptions,
  detached,
  Lifecycle,
  MAX_TIMER_MS,
  type OptionNames,
  Wakeup,
} from '@x/redis-core';
import type { Definition } from './definition';
import { Execution } from './execution/execution';
import type { Entry } from './history';
import { newToken, type Taken } from './store';
import type { WorkOptions } from './types';

const OPTIONS: OptionNames<WorkOptions> = { concurrency: true, leaseMs: true };
/** For messages that were lost, and for the runs that another worker has put to sleep. */
const POLL_MS = 1000;
/** How long a claimed run is hidden from the other workers. */
const HOLD_MS = 2000;
const MAX_CLAIM = 100;
const AFTER_FAILURE = { firstMs: 100, maxMs: 2000 };

/** Takes the runs of one version that are due, as far as it has room for them. */
export class Worker {
  readonly lifecycle: Lifecycle;
  readonly #definition: Definition;
  readonly #leaseMs: number;
  readonly #aliveMs: number;
  readonly #name: string;
  readonly #wakeup = new Wakeup();
  readonly #executions = new Map<Execution, string>();
  #free: number;
  /** When a run may next be due, on the monotonic clock. */
  #dueAt = 0;

  constructor(definition: Definition, options: WorkOptions, onClosed: () => void) {
    const { concurrency = 32, leaseMs = 30_000 } = checkKnownOptions('work', options, OPTIONS);
    this.#definition = definition;
    this.#free = checkInteger('concurrency', concurrency, { min: 1 });
    this.#leaseMs = checkDuration('leaseMs', leaseMs, { min: 100, max: MAX_TIMER_MS });
    this.#aliveMs = Math.max(this.#leaseMs, 4 * POLL_MS);
    this.#name = `${newToken()}:${this.#aliveMs}`;
    this.lifecycle = new Lifecycle(definition.store.redis, 'This worker', {
      onClosing: () => {
        this.#wakeup.wake();
        for (const execution of this.#executions.keys()) execution.drain();
      },
      onDeadline: (reason) => {
        for (const execution of this.#executions.keys()) execution.abandon(reason);
      },
      onDrained: onClosed,
    });
  }

  /** A run that is due goes ahead of a new one. */
  get hasRoom(): boolean {
    return this.#free > 0 && this.lifecycle.isOpen && this.#dueAt > performance.now();
  }

  /** Rejects, and is closed, if Redis refuses the first poll. */
  async open(): Promise<void> {
    try {
      await this.lifecycle.track(this.#poll());
    } catch (error) {
      await this.lifecycle.close();
      throw error;
    }
    void this.lifecycle.track(detached(() => this.#loop()));
  }

  /** Starts a run as this worker's own, which saves claiming and taking it. */
  async start(id: string, input: Entry): Promise<'started' | 'duplicate'> {
    const starting = this.#definition.store.start(id, input, this.#leaseMs);
    this.#execute(
      starting.then(
        (taken) => (typeof taken === 'string' ? undefined : taken),
        () => undefined,
      ),
    );
    return (await starting) === 'duplicate' ? 'duplicate' : 'started';
  }

  async #loop(): Promise<void> {
    const { store } = this.#definition;
    const { redis } = store;
    const letExit = redis.keepAlive();
    const subscription = redis.subscribe(store.keys.due(store.version), {
      onMessage: (id) => (id === '' ? this.#expect(0) : this.#notify(id)),
      onSubscribed: () => this.#expect(0),
    });
    let [pollAt, failures] = [performance.now() + POLL_MS, 0];
    while (this.lifecycle.isOpen) {
      const isEager = this.#free > 0 && failures === 0;
      const leftMs = Math.min(pollAt, isEager ? this.#dueAt : Infinity) - performance.now();
      if (leftMs > 0) {
        await this.#wakeup.sleep(leftMs);
        continue;
      }
      try {
        await this.#poll();
        [pollAt, failures] = [performance.now() + POLL_MS, 0];
      } catch (error) {
        if (redis.isClientOpen) redis.report(error);
        pollAt = performance.now() + backoffMs(failures++, AFTER_FAILURE);
      }
    }
    subscription.close();
    await store.retire(this.#name).catch(() => undefined);
    letExit();
  }

  async #poll(): Promise<void> {
    const { store } = this.#definition;
    const count = Math.min(this.#free, MAX_CLAIM);
    // Runs go on without it, and whatever makes it fail is reported by the claim.
    const registering = store.register().catch(() => undefined);
    // With no room it learns nothing of what is due, so it looks again once it has some.
    this.#dueAt = count > 0 ? Infinity : 0;
    this.#free -= count;
    try {
      const { ids, nextInMs } = await store.claim(this.#name, this.#aliveMs, count, HOLD_MS);
      for (const id of ids) this.#execute(store.take(id, this.#leaseMs));
      this.#expect(nextInMs);
    } finally {
      this.#free += count;
    }
    await registering;
  }

  #expect(inMs: number): void {
    this.#dueAt = Math.min(this.#dueAt, performance.now() + inMs);
    if (this.#free > 0 && inMs < POLL_MS) this.#wakeup.wake();
  }

  #notify(id: string): void {
    for (const [execution, each] of this.#executions) if (each === id) execution.notify();
  }

  #execute(taking: Promise<Taken | undefined>): void {
    const { lifecycle } = this;
    this.#free--;
    const execute = async (): Promise<void> => {
      const taken = await taking.catch(this.#definition.store.redis.report);
      let dueInMs = Infinity;
      if (taken && !lifecycle.signal.aborted) {
        const execution = new Execution(this.#definition, taken, this.#leaseMs);
        this.#executions.set(execution, taken.id);
        if (!lifecycle.isOpen) execution.drain();
        dueInMs = await execution.run();
        this.#executions.delete(execution);
      }
      this.#free++;
      this.#expect(Math.min(dueInMs, this.#dueAt - performance.now()));
    };
    void lifecycle.track(detached(execute));
  }
}
