import { randomInt } from 'node:crypto';
import { Lease, type LeaseHolder, type LeaseLoss, validUntil, type Watchdog } from '@x/redis-core';
import { idError } from '../errors';
import type { Layout } from './layout';
import type { WorkerIdLease, WorkerIds } from './worker-ids';

const LOSSES: Record<LeaseLoss, string> = {
  expired: 'could not be renewed in time',
  revoked: 'is no longer ours in Redis, which may have lost its data',
};

/** Makes IDs under a leased worker id, and none without one. */
export class IdGenerator implements LeaseHolder {
  readonly #layout: Layout;
  readonly #workerIds: WorkerIds;
  readonly #watchdog: Watchdog;
  readonly #onLost: (error: Error) => void;
  #lease: Lease | undefined;
  #workerId: number;
  #until = 0;
  /** The server's time less the monotonic clock. It only grows, so our time never steps back. */
  #offsetMs = -Infinity;
  /** The millisecond of the last ID, the next ID in it, and how many it has left. */
  #time = 0;
  #nextId = 0n;
  #left = 0;

  constructor(
    layout: Layout,
    workerIds: WorkerIds,
    watchdog: Watchdog,
    onLost: (error: Error) => void,
  ) {
    this.#layout = layout;
    this.#workerIds = workerIds;
    this.#watchdog = watchdog;
    this.#onLost = onLost;
    this.#workerId = randomInt(layout.workers);
  }

  get hasLease(): boolean {
    return this.#lease?.isHeld() ?? false;
  }

  /** Nothing if there is no lease, or this millisecond is full. */
  generate(): bigint | undefined {
    const now = performance.now();
    const time = Math.floor(now + this.#offsetMs);
    if (time > this.#time) {
      if (!this.#lease?.isHeld(now)) return undefined;
      if (time >= this.#until) return void this.#lease.lose('expired');
      this.#time = time;
      this.#nextId = this.#layout.firstId(time, this.#workerId);
      this.#left = this.#layout.idsPerMs;
    }
    if (this.#left === 0) return undefined;
    this.#left--;
    return this.#nextId++;
  }

  async acquire(): Promise<void> {
    const { leaseMs } = this.#workerIds;
    const sentAt = performance.now();
    this.#accept(await this.#workerIds.acquire(this.#workerId, this.#now()));
    if (performance.now() >= validUntil(sentAt, leaseMs)) {
      const message = `The lease of a worker id ended before Redis's answer arrived. Raise leaseMs from ${leaseMs}.`;
      throw idError('UNAVAILABLE', message, {});
    }
    this.#lease = new Lease(this.#watchdog, this, { leaseMs, renew: true }, sentAt);
  }

  async release(): Promise<void> {
    const lease = this.#lease;
    this.#stop();
    lease?.end();
    this.#watchdog.rest();
    if (lease) await this.#workerIds.release(this.#workerId, this.#now());
  }

  async renew(): Promise<boolean> {
    const lease = this.#lease;
    const leased = await this.#workerIds.renew(this.#workerId, this.#now());
    if (leased && lease === this.#lease) this.#accept(leased);
    return leased !== undefined;
  }

  onLost(loss: LeaseLoss): void {
    const [{ key }, workerId] = [this.#workerIds, this.#workerId];
    this.#stop();
    const message = `Worker id ${workerId} of "${key}" ${LOSSES[loss]}. No ID is issued until a new lease.`;
    this.#onLost(idError('WORKER_ID_LOST', message, { key, workerId }));
  }

  #stop(): void {
    this.#lease = undefined;
    this.#left = 0;
  }

  /** 0 before Redis has told us the time. */
  #now(): number {
    return Math.max(Math.floor(performance.now() + this.#offsetMs), 0);
  }

  #accept({ workerId, until, serverMs }: WorkerIdLease): void {
    this.#workerId = workerId;
    this.#until = Math.min(until, this.#layout.endsAt);
    this.#offsetMs = Math.max(this.#offsetMs, serverMs - performance.now());
  }
}
