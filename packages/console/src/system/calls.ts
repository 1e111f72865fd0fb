import type { Finding } from '@x/redis-doctor';
import type { ListedLock } from '@x/redis-lock';
import type { KeyStats } from '@x/redis-streams-bus';
import type {
  Concern,
  DeadLetterView,
  EventView,
  GroupView,
  MessageRow,
  MessageView,
  Page,
  RunRow,
  RunView,
  SearchStart,
  StoreRow,
  Stretch,
  SubscriptionView,
  TopicRow,
  TopicView,
  WorkflowRow,
} from './views';

/** Every input is text, as it comes in a query string or on a command line. */
type Input<Name extends string = never, Optional extends string = never> = Record<Name, string> &
  Partial<Record<Optional, string | undefined>>;
type OfGroup<Name extends string = never> = Input<'topic' | 'group' | Name>;
type OfSubscription<Name extends string = never> = Input<'store' | 'subscription' | Name>;

export interface Overview {
  readonly concerns: Page<Concern>;
  readonly counts: Record<
    'topics' | 'groups' | 'workflows' | 'stores' | 'subscriptions' | 'deadLetters',
    number
  >;
}

export interface Paused {
  /** The consumers or processes that have not stopped yet. */
  readonly waitingFor: readonly string[];
}

export interface Resumed {
  readonly processes: number;
}

export interface Reads {
  overview(input: Input): Promise<Overview>;
  findings(input: Input): Promise<Finding[]>;
  topics(input: Input): Promise<TopicRow[]>;
  topic(input: Input<'topic'>): Promise<TopicView>;
  group(input: OfGroup): Promise<GroupView>;
  deadLetters(input: Input<'topic' | 'group', 'id' | 'limit'>): Promise<Page<DeadLetterView>>;
  /** `q` is an id, a key or a request id. */
  messages(input: Input<'topic' | 'group', 'state' | 'q' | 'after'>): Promise<Stretch<MessageRow>>;
  /** `at` is when it was published, which spares a search. */
  message(
    input: Input<'topic' | 'group' | 'id', 'at'>,
  ): Promise<{ message?: MessageView | undefined }>;
  /** The longest queues among the keys that were `seen`. */
  keys(input: OfGroup): Promise<Page<KeyStats> & { seen: number }>;
  skippedBySeek(input: OfGroup<'to'>): Promise<{ count: number }>;
  find(input: Input<'q'>): Promise<SearchStart>;
  workflows(input: Input): Promise<WorkflowRow[]>;
  workflow(input: Input<'workflow'>): Promise<WorkflowRow>;
  runs(input: Input<'workflow', 'state' | 'after'>): Promise<Stretch<RunRow>>;
  /** `after` counts the steps to leave out. */
  run(input: Input<'workflow' | 'id', 'after'>): Promise<RunView>;
  stores(input: Input): Promise<StoreRow[]>;
  subscription(input: OfSubscription): Promise<SubscriptionView>;
  aggregates(input: Input<'store', 'prefix' | 'after'>): Promise<Page<string>>;
  events(
    input: Input<'store' | 'id', 'from' | 'limit'>,
  ): Promise<Page<EventView> & { total: number }>;
  /** The oldest first. */
  locks(input: Input): Promise<Page<ListedLock>>;
}

export interface Writes {
  replay(input: OfGroup<'id'>): Promise<void>;
  remove(input: OfGroup<'id'>): Promise<void>;
  replayAll(input: OfGroup): Promise<number>;
  removeAll(input: OfGroup): Promise<number>;
  /** False if it has ended. */
  cancelMessage(input: OfGroup<'id'>): Promise<boolean>;
  pauseGroup(input: Input<'topic' | 'group', 'timeoutMs'>): Promise<Paused>;
  resumeGroup(input: OfGroup): Promise<Resumed>;
  /** To `beginning`, `now` or epoch milliseconds. */
  seekGroup(input: OfGroup<'to'>): Promise<void>;
  /** False if it is not stuck. */
  retryRun(input: Input<'workflow' | 'id'>): Promise<boolean>;
  /** False if it is done or has failed. */
  cancelRun(input: Input<'workflow' | 'id'>): Promise<boolean>;
  pauseSubscription(input: OfSubscription): Promise<Paused>;
  resumeSubscription(input: OfSubscription): Promise<Resumed>;
  skip(input: OfSubscription<'partition' | 'offset'>): Promise<void>;
  /** False if `owner` no longer has the lock. */
  forceRelease(input: Input<'lock' | 'owner'>): Promise<boolean>;
}
