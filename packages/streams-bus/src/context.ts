import type { Closable, Codec, Lifecycle, Payloads, Watchdog } from '@x/redis-core';
import type { PoisonGuard } from './consumer/poison-guard';
import type { Partition } from './store/partition';
import type { Store } from './store/scripts';

/** What the topics of one bus share. */
export interface BusContext extends Store {
  readonly watchdog: Watchdog;
  readonly lifecycle: Lifecycle;
  readonly poisonGuard: PoisonGuard;
  readonly subscriptions: Set<Closable>;
}

/** What the calls and subscriptions of one topic share. */
export interface TopicContext<Payload = unknown> {
  readonly bus: BusContext;
  readonly name: string;
  readonly partitions: readonly Partition[];
  readonly payloads: Payloads<Payload>;
  /** The codec of `payloads`, without the schema. */
  readonly codec: Codec;
  /** Present if the topic has a retention. Trims in the background. */
  readonly trim: ((partition: Partition) => void) | undefined;
}
