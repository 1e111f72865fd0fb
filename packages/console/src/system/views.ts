// What the page and the command are given. All of it survives JSON, and payloads are already text.
import type { PartitionFailure, PartitionStatus, RunningCall } from '@x/redis-eventstore';
import type {
  Consumer,
  DeadLetter,
  GroupStats,
  MessageStatus,
  Schedule,
} from '@x/redis-streams-bus';
import type { ListedRun, RunStatus, StepStatus, WorkflowStats } from '@x/redis-workflow';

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
  readonly lag: number;
  /** A running total. */
  readonly handled: number;
}

/** What the recent samples show. With one sample they show nothing. */
export interface Trend {
  readonly isGrowing: boolean;
  readonly isMoving: boolean;
  /** For how long something has waited and nothing has been handled. */
  readonly stillMs: number;
}

/** One with `next` has not reached the end, even if it is empty. */
export interface Stretch<Item> {
  readonly items: Item[];
  readonly next: string | undefined;
}

export type Path = readonly [section: 'topics' | 'stores' | 'workflows', ...names: string[]];

export interface Concern {
  readonly level: 'warn' | 'fail';
  readonly summary: string;
  readonly detail?: string | undefined;
  /** The page that explains it. */
  readonly path: Path;
}

export interface GroupRow extends GroupStats, Trend {}

export interface TopicRow extends Found {
  readonly length: number;
  readonly delayed: number;
  readonly overdueMs: number;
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

export interface MessageRow
  extends Pick<MessageStatus, 'id' | 'state' | 'key' | 'attempts' | 'publishedAt' | 'dueAt'> {
  /** The starts of these two. */
  readonly payload: string | undefined;
  readonly error: string | undefined;
}

export interface MessageView
  extends Partial<
      Omit<MessageStatus, 'payload' | 'headers' | 'progress' | 'result' | 'id' | 'state'>
    >,
    Pick<MessageStatus, 'id' | 'state'>,
    Partial<Pick<DeadLetterView, 'payload' | 'headers' | 'stack' | 'cause' | 'failedAt'>>,
    Partial<Record<'progress' | 'result', string | undefined>> {}

/** A message, an aggregate or a run that a search has found. */
export interface Hit {
  readonly kind: 'message' | 'aggregate' | 'run';
  /** Its group, store or workflow. */
  readonly path: Path;
  readonly id: string;
  readonly state: string;
  readonly time: number | undefined;
  readonly preview: string | undefined;
}

export interface SearchStart {
  readonly hits: Hit[];
  /** The groups that have more to look through, by `messages`. */
  readonly unfinished: Record<'topic' | 'group' | 'after', string>[];
  /** What was not searched, and why. */
  readonly gaps: string[];
}

export interface SubscriptionRow extends Trend {
  readonly name: string;
  readonly lag: number;
  readonly paused: boolean;
  readonly resetting: boolean;
  /** The log has lost events that it had handled. */
  readonly rewound: boolean;
  /** How many processes own a partition. */
  readonly owners: number;
  /** How many processes run it. A paused one owns nothing. */
  readonly processes: number;
  /** How many partitions are behind and have no owner. */
  readonly unowned: number;
  /** The call that has run the longest, if any has for over a second. */
  readonly slowest: RunningCall | undefined;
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
  /** Those of the first failures and slow calls. */
  readonly failingEvents: readonly EventView[];
}

/** A step or an undo that has failed, and is to be tried again. */
export interface RetriedStep extends Pick<StepStatus, 'name' | 'kind'> {
  readonly runId: string;
  /** Those that are over. */
  readonly attempts: number;
  /** Its start. */
  readonly error: string | undefined;
}

export interface WorkflowRow extends Partial<WorkflowStats> {
  readonly name: string;
  readonly versions: WorkflowStats['versions'];
  /** Among the newest runs that are being worked on, the one that has recorded nothing for the longest. */
  readonly slowest?: { readonly id: string; readonly stillMs: number } | undefined;
  /** Of the run that has been retrying for the longest, the step that has had the most attempts. */
  readonly retried?: RetriedStep | undefined;
  /** Why it cannot be read. */
  readonly error?: string;
}

export interface RunRow extends Omit<ListedRun, 'error'> {
  /** Its start. */
  readonly error: string | undefined;
}

type Outcome = Record<'result' | 'error' | 'stack', string | undefined>;

export interface StepView extends Omit<StepStatus, 'result' | 'error'>, Outcome {}

export interface RunView extends Omit<RunStatus, 'input' | 'result' | 'error' | 'steps'>, Outcome {
  readonly input: string | undefined;
  readonly stepCount: number;
  /** Some of them. */
  readonly steps: readonly StepView[];
}
