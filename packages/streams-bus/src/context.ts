import type { Closable, Codec, Lifecycle, Payloads, Watchdog } from '@x/redis-core';
import type { PoisonGuard } from './consumer/poison-guard';
import type { Promoter } from './delays/promoter';
import type { ReplyWaiters } from './requests/reply-waiters';
import type { Partition } from './store/partition';
import type { Store } from './store/scripts';

/** What the topics of one bus share. */
export interface BusContext extends Store {
  readonly watchdog: Watchdog;
  readonly lifecycle: Lifecycle;
  readonly poisonGuard: PoisonGuard;
  readonly promoter: Promoter;
  readonly replyWaiters: ReplyWaiters;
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
  /** For the results of requests: the same codec and limit, without the schema. */
  readonly results: Payloads<unknown>;
  readonly dedupeMs: number;
  /** Present if the topic has a retention. Trims in the background, but `isRoutine` not if another just has. */
  readonly trim: ((partition: Partition, isRoutine?: boolean) => void) | undefined;
}
