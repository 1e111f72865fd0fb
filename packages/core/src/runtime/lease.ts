import { MAX_TIMER_MS } from '../data/arguments';
import { detached } from './detached';
import type { Report } from './report';

/** `expired`: no renewal was confirmed in time. `revoked`: Redis no longer has it as ours. */
export type LeaseLoss = 'expired' | 'revoked';

export interface LeaseHolder {
  /** Makes the lease last at least `leaseMs` in Redis. False if it is no longer ours. */
  renew(leaseMs: number): Promise<boolean>;
  /** Called at most once, and never after `end`. Must not throw. */
  onLost(loss: LeaseLoss): void;
}

export interface LeaseOptions {
  readonly leaseMs: number;
  /** Whether the watchdog renews it. */
  readonly renew: boolean;
}

/**
 * The monotonic time until which a lease that was asked for at `sentAt` is surely ours. It ends
 * early, so that the holder hears of a loss first even with clock drift and a late timer.
 */
export function validUntil(sentAt: number, leaseMs: number): number {
  return sentAt + leaseMs - Math.min(leaseMs / 10, 100 + leaseMs / 100);
}

/** This process's view of something that it holds in Redis for a limited time. */
export class Lease {
  /** When the last request that Redis confirmed was sent: it may have run at any time since. */
  confirmedAt: number;
  expiresAt: number;
  renewAt: number;
  /** Its place among the watchdog's leases. */
  index = -1;
  #state: 'held' | 'lost' | 'ended' = 'held';
  readonly #watchdog: Watchdog;
  readonly holder: LeaseHolder;
  readonly leaseMs: number;

  constructor(watchdog: Watchdog, holder: LeaseHolder, options: LeaseOptions, sentAt: number) {
    this.#watchdog = watchdog;
    this.holder = holder;
    this.leaseMs = options.leaseMs;
    this.confirmedAt = sentAt;
    this.expiresAt = validUntil(sentAt, options.leaseMs);
    this.renewAt = options.renew ? sentAt + options.leaseMs / 3 : Infinity;
    watchdog.watch(this);
  }

  /** Reads the clock, so it is right even when a blocked event loop has kept timers from running. */
  isHeld(now: number = performance.now()): boolean {
    if (now >= this.expiresAt) this.lose('expired');
    return this.#state === 'held';
  }

  /** Makes it last at least `ms` from now. False if it is lost, which is final. */
  async extend(ms: number): Promise<boolean> {
    const sentAt = performance.now();
    if (!this.isHeld(sentAt)) return false;
    if (!(await this.holder.renew(ms))) this.lose('revoked');
    if (!this.isHeld()) return false;
    this.confirmedAt = Math.max(this.confirmedAt, sentAt);
    this.expiresAt = Math.max(this.expiresAt, validUntil(sentAt, ms));
    return true;
  }

  /** Lets it run out. */
  stopRenewing(): void {
    this.renewAt = Infinity;
  }

  lose(loss: LeaseLoss): void {
    if (this.#state !== 'held') return;
    this.#state = 'lost';
    this.#watchdog.forget(this);
    this.holder.onLost(loss);
  }

  /** Stops watching it. Freeing it in Redis is the holder's job. */
  end(): void {
    this.#state = 'ended';
    this.#watchdog.forget(this);
  }
}

/** Renews and expires any number of leases from one timer, which never keeps the process alive. */
export class Watchdog {
  // A Set that churns keeps its dead entries alive until a full garbage collection.
  readonly #leases: Lease[] = [];
  readonly #report: Report;
  #timer: NodeJS.Timeout | undefined;
  #wakeAt = Infinity;

  constructor(report: Report) {
    this.#report = report;
  }

  /** The holders of the leases that are still held. */
  get holders(): LeaseHolder[] {
    return this.#leases.map(({ holder }) => holder);
  }

  watch(lease: Lease): void {
    lease.index = this.#leases.push(lease) - 1;
    this.#wakeBy(Math.min(lease.renewAt, lease.expiresAt));
  }

  /** Leaves the timer set: one idle wake-up costs less than a new timer for each short lease. */
  forget(lease: Lease): void {
    if (this.#leases[lease.index] !== lease) return;
    const last = this.#leases.pop() as Lease;
    if (last === lease) return;
    last.index = lease.index;
    this.#leases[last.index] = last;
  }

  /** Drops the timer, unless a lease still needs it. */
  rest(): void {
    if (this.#leases.length > 0) return;
    clearTimeout(this.#timer);
    this.#wakeAt = Infinity;
  }

  #wakeBy(time: number): void {
    if (time >= this.#wakeAt) return;
    clearTimeout(this.#timer);
    this.#wakeAt = time;
    const delayMs = Math.min(Math.max(Math.ceil(time - performance.now()), 1), MAX_TIMER_MS);
    this.#timer = detached(() => setTimeout(() => this.#renewDue(), delayMs).unref());
  }

  #renewDue(): void {
    this.#wakeAt = Infinity;
    const now = performance.now();
    let next = Infinity;
    for (const lease of [...this.#leases]) {
      if (!lease.isHeld(now)) continue;
      // Those that are nearly due go along, so that renewals fall into one tick and share commands.
      if (lease.renewAt - now <= lease.leaseMs / 9) this.#renew(lease, now);
      next = Math.min(next, lease.renewAt, lease.expiresAt);
    }
    this.#wakeBy(next);
  }

  #renew(lease: Lease, now: number): void {
    // The next one does not wait for this one's reply, which may never come.
    lease.renewAt = now + lease.leaseMs / 3;
    lease.extend(lease.leaseMs).catch((error: unknown) => {
      if (!lease.isHeld()) return;
      this.#report(error);
      if (lease.renewAt === Infinity) return;
      lease.renewAt = Math.min(lease.renewAt, performance.now() + lease.leaseMs / 8);
      this.#wakeBy(lease.renewAt);
    });
  }
}
