import { Lease, type LeaseLoss, type XRedisError } from '@x/redis-core';
import { leaseLost } from '../errors';
import { groupKeys } from '../keys';
import * as store from '../store/consumer';
import type { Partition } from '../store/partition';
import type { SubscriptionContext } from './delivery';

/** A consumer's lease on one partition. After losing it, the consumer joins again under the same name. */
export class Membership {
  readonly member: store.Member;
  readonly #context: SubscriptionContext;
  readonly #onLost: (lease: Lease, error: XRedisError) => void;
  #lease: Lease | undefined;
  /** Kept, because to create a lost group again from a later 'now' would skip messages. */
  #groupStart: string;

  constructor(
    context: SubscriptionContext,
    partition: Partition,
    onLost: (lease: Lease, error: XRedisError) => void,
  ) {
    const { group, consumer, settings } = context;
    this.member = { partition, group, name: consumer, keys: groupKeys(partition.keys, group) };
    this.#context = context;
    this.#onLost = onLost;
    this.#groupStart = settings.start;
  }

  /** Present while it holds. */
  get lease(): Lease | undefined {
    return this.#lease?.isHeld() ? this.#lease : undefined;
  }

  async join(): Promise<void> {
    const { topic, group, settings } = this.#context;
    const { leaseMs, ordered } = settings;
    const sentAt = performance.now();
    this.#groupStart = await store.join(this.member, leaseMs, ordered, this.#groupStart);
    const details = { topic: topic.name, group, partition: this.member.partition.index };
    const holder = {
      renew: (ms: number): Promise<boolean> => store.renew(this.member, ms),
      onLost: (loss: LeaseLoss): void => this.#onLost(lease, leaseLost(details, loss, leaseMs)),
    };
    const lease: Lease = new Lease(topic.bus.watchdog, holder, { leaseMs, renew: true }, sentAt);
    this.#lease = lease;
  }

  /** Lets the lease run out. */
  end(): void {
    this.#lease?.end();
  }

  async leave(): Promise<void> {
    this.end();
    await store.leave(this.member);
  }
}
