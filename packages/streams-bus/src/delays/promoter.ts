import type { Lifecycle, Redis } from '@x/redis-core';
import { putSchedule, removeSchedule, type StoredSchedule } from '../store/delays';
import type { Partition } from '../store/partition';
import type { Budget } from './declarations';
import { type Member, Watch } from './watch';

/** What the buses on one client share. */
interface Shared {
  readonly watches: Map<string, Watch>;
  readonly budget: Budget;
}

const MAX_DECLARED_BYTES: number = 32 * 2 ** 20;

const sharedByHub = new WeakMap<Redis['hub'], Shared>();

/**
 * Has delayed messages and the ticks of schedules moved into their streams when they are due. Every
 * client whose buses have heard of some does so, and the scripts see to it that each goes in once.
 */
export class Promoter {
  readonly #redis: Redis;
  readonly #lifecycle: Lifecycle;
  readonly #shared: Shared;
  readonly #joined = new WeakMap<Watch, Member>();

  constructor(redis: Redis, lifecycle: Lifecycle) {
    this.#redis = redis;
    this.#lifecycle = lifecycle;
    this.#shared = sharedByHub.get(redis.hub) ?? {
      watches: new Map(),
      budget: { bytes: MAX_DECLARED_BYTES },
    };
    sharedByHub.set(redis.hub, this.#shared);
  }

  /** Takes what a script said of the partition's next promotion. */
  expect(partition: Partition, inMs: number | null): void {
    if (inMs !== null) this.#join(partition)?.expect(inMs);
  }

  async declare(partition: Partition, schedule: StoredSchedule): Promise<void> {
    const { promoteInMs, now, history } = await putSchedule(partition, schedule);
    this.#join(partition)?.declare(schedule, history, now);
    this.expect(partition, promoteInMs);
  }

  async undeclare(partition: Partition, name: string): Promise<boolean> {
    const forget = (): void => this.#shared.watches.get(this.#nameOf(partition))?.undeclare(name);
    // First, so that no restoring can bring it back, and again for a `schedule` that was under way.
    forget();
    return removeSchedule(partition, name).finally(forget);
  }

  /** For a bus that has begun to close. */
  stop(): void {
    for (const watch of this.#shared.watches.values()) {
      const member = this.#joined.get(watch);
      if (member) watch.leave(member);
    }
  }

  #nameOf({ count, stream }: Partition): string {
    return `${this.#redis.database} ${count} ${stream}`;
  }

  #join(partition: Partition): Watch | undefined {
    if (!this.#lifecycle.isOpen) return undefined;
    const { watches, budget } = this.#shared;
    const [name, member] = [this.#nameOf(partition), { partition, lifecycle: this.#lifecycle }];
    const watch: Watch =
      watches.get(name) ??
      new Watch(member, budget, () => watches.get(name) === watch && watches.delete(name));
    watches.set(name, watch);
    if (!this.#joined.has(watch)) {
      this.#joined.set(watch, member);
      watch.join(member);
    }
    return watch;
  }
}
