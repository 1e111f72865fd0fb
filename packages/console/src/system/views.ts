// What the page and the command are given. All of it survives JSON, and payloads are already text.
import type { PartitionFailure, PartitionStatus } from '@x/redis-eventstore';
import type { Consumer, DeadLetter, GroupStats, Schedule } from '@x/redis-streams-bus';

/** A topic or an event store. With no `partitions`, its keys are of another format. */
export interface Found {
  readonly name: string;
  readonly partitions: number | undefined;
}

export interface Page<Item> {
  readonly items: Item[];
  readonly hasMore: boolean;
}

export interface Sample {
  readonly time: number;
  /** Redis cannot always tell these of a group. */
  readonly lag: number | undefined;
  /** A running total. */
  readonly handled: number | undefined;
}

export interface Concern {
  readonly level: 'warn' | 'fail';
  readonly summary: string;
  readonly detail?: string | undefined;
  /** The page that explains it. */
  readonly path: readonly ['topics' | 'stores', ...string[]];
}

export interface GroupRow extends GroupStats {
  readonly isGrowing: boolean;
}

export interface TopicRow extends Found {
  readonly length: number;
  readonly delayed: number;
  readonly groups: readonly GroupRow[];
  /** Why it cannot be read. */
  readonly error?: string;
}

export interface GroupView {
  readonly row: GroupRow;
  readonly samples: readonly Sample[];
  readonly consumers: readonly Consumer[];
}

export interface ScheduleView extends Omit<Schedule, 'payload' | 'rawPayload' | 'headers'> {
  readonly payload: string | undefined;
}

export interface DelayedView {
  readonly id: string;
  readonly key: string | undefined;
  readonly dueAt: number;
  readonly payload: string | undefined;
}

export interface TopicView extends Omit<TopicRow, 'groups'> {
  readonly groups: readonly Omit<GroupView, 'consumers'>[];
  readonly schedules: Page<ScheduleView>;
  readonly nextDelayed: readonly DelayedView[];
}

export interface DeadLetterView
  extends Pick<DeadLetter, 'id' | 'key' | 'attempts' | 'publishedAt' | 'failedAt'>,
    Record<'payload' | 'headers' | 'error' | 'stack' | 'cause', string | undefined> {}

export interface SubscriptionRow {
  readonly name: string;
  readonly lag: number;
  readonly isGrowing: boolean;
  readonly paused: boolean;
  readonly resetting: boolean;
  /** The log has lost events that it had handled. */
  readonly rewound: boolean;
  /** How many processes own a partition. */
  readonly owners: number;
  /** How many partitions are held up. */
  readonly failing: number;
  readonly firstFailure: PartitionFailure | undefined;
}

export interface StoreRow extends Found {
  readonly subscriptions: readonly SubscriptionRow[];
  /** Why it cannot be read. */
  readonly error?: string;
}

export interface EventView {
  readonly id: string;
  readonly aggregateId: string;
  readonly version: number;
  readonly type: string;
  readonly recordedAt: number;
  readonly data: string | undefined;
  readonly metadata: string | undefined;
}

export interface SubscriptionView {
  readonly row: SubscriptionRow;
  readonly partitions: readonly PartitionStatus[];
  readonly samples: readonly Sample[];
  readonly failingEvents: readonly EventView[];
}
