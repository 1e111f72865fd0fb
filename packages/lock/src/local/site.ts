import { setTimeout as sleep } from 'node:timers/promises';
import { type Lifecycle, type Report, Watchdog } from '@x/redis-core';
import { isXRedisError } from '../errors';
import type { Ticket } from '../gates/gate';
import type { Held, NestedLockOptions } from '../types';

const SWEEP_GAP_MS = 250;
/** A request that we gave up on can still be in the network, and arrive after its clean-up. */
const STRAGGLER_MS = 1000;

/** What all the locks of one instance share. */
export class Site {
  readonly lifecycle: Lifecycle;
  readonly report: Report;
  readonly watchdog: Watchdog;
  nest!: <Lock extends Held, T>(
    outer: Lock,
    work: (lock: Lock) => T,
    options?: NestedLockOptions,
  ) => Promise<Awaited<T>>;

  constructor(lifecycle: Lifecycle, report: Report) {
    this.lifecycle = lifecycle;
    this.report = report;
    this.watchdog = new Watchdog(report);
  }

  /**
   * Gives up a ticket, and never rejects. If Redis is away it answers true, and keeps trying in the
   * background for as long as the lock could last.
   */
  leave(ticket: Ticket, ttlMs: number, keepUntil: number): Promise<boolean> {
    return leaveOnce(ticket, keepUntil).catch((error: unknown) => {
      if (isXRedisError(error, 'CORRUPT_DATA')) return false;
      this.report(error);
      void this.#keepTrying(ticket, performance.now() + ttlMs, keepUntil);
      return true;
    });
  }

  /** Cleans up in the background after a request that may have been granted, and reports nothing. */
  async sweep(ticket: Ticket, ttlMs: number, keepUntil: number): Promise<void> {
    const until = performance.now() + ttlMs;
    const first = this.lifecycle.track(leaveOnce(ticket, keepUntil));
    await first.catch(() => this.#keepTrying(ticket, until, keepUntil));
    await sleep(STRAGGLER_MS, undefined, { ref: false });
    await this.#keepTrying(ticket, until, keepUntil);
  }

  async #keepTrying(ticket: Ticket, until: number, keepUntil: number): Promise<void> {
    while (this.lifecycle.isOpen && performance.now() < until) {
      try {
        return void (await this.lifecycle.track(leaveOnce(ticket, keepUntil)));
      } catch {
        await sleep(SWEEP_GAP_MS, undefined, { ref: false });
      }
    }
  }
}

function leaveOnce(ticket: Ticket, keepUntil: number): Promise<boolean> {
  return ticket.leave(keepUntil && Math.max(Math.ceil(keepUntil - performance.now()), 0));
}
