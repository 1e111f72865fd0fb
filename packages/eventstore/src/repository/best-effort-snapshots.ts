import { checkFunction, type Redis, withDeadline } from '@x/redis-core';
import type { Snapshots } from './types';

type Snapshot<State> = Parameters<Snapshots<State>['save']>[1];

/** The user's snapshot store, under a deadline. A failure goes to `onError`, except in `delete`. */
export class BestEffortSnapshots<State> {
  readonly #redis: Redis;
  readonly #snapshots: Snapshots<State>;

  constructor(redis: Redis, snapshots: Snapshots<State>) {
    for (const method of ['load', 'save', 'delete'] as const) {
      checkFunction(`snapshots.${method}`, snapshots?.[method]);
    }
    this.#redis = redis;
    this.#snapshots = snapshots;
  }

  load(id: string): ReturnType<Snapshots<State>['load']> {
    return this.#orReport(() => this.#snapshots.load(id));
  }

  async save(id: string, snapshot: Snapshot<State>): Promise<void> {
    await this.#orReport(() => this.#snapshots.save(id, snapshot));
  }

  async discard(id: string): Promise<void> {
    await this.#orReport(() => this.#snapshots.delete(id));
  }

  /** Unlike `discard` it rejects, because an erasure must not leave a snapshot unnoticed. */
  async delete(id: string): Promise<void> {
    await this.#inTime(() => this.#snapshots.delete(id));
  }

  #orReport<T>(call: () => Promise<T>): Promise<T | undefined> {
    return this.#inTime(call).catch((error: unknown) => void this.#redis.report(error));
  }

  async #inTime<T>(call: () => Promise<T>): Promise<T> {
    return withDeadline(call(), this.#redis.commandTimeoutMs, 'The snapshot store');
  }
}
