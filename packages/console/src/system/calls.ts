import type { Finding } from '@x/redis-doctor';
import type { ListedLock } from '@x/redis-lock';
import type {
  Concern,
  DeadLetterView,
  EventView,
  GroupView,
  Page,
  StoreRow,
  SubscriptionView,
  TopicRow,
  TopicView,
} from './views';

/** Every input is text, as it comes in a query string or on a command line. */
type Input<Name extends string = never, Optional extends string = never> = Record<Name, string> &
  Partial<Record<Optional, string | undefined>>;
type OfGroup<Name extends string = never> = Input<'topic' | 'group' | Name>;
type OfSubscription<Name extends string = never> = Input<'store' | 'subscription' | Name>;

export interface Overview {
  readonly concerns: Page<Concern>;
  readonly counts: Record<'topics' | 'groups' | 'stores' | 'subscriptions' | 'deadLetters', number>;
}

export interface Reads {
  overview(input: Input): Promise<Overview>;
  findings(input: Input): Promise<Finding[]>;
  topics(input: Input): Promise<TopicRow[]>;
  topic(input: Input<'topic'>): Promise<TopicView>;
  group(input: OfGroup): Promise<GroupView>;
  deadLetters(input: Input<'topic' | 'group', 'id' | 'limit'>): Promise<Page<DeadLetterView>>;
  stores(input: Input): Promise<StoreRow[]>;
  subscription(input: OfSubscription): Promise<SubscriptionView>;
  aggregates(input: Input<'store', 'prefix'>): Promise<Page<string>>;
  events(input: Input<'store' | 'id', 'from' | 'limit'>): Promise<Page<EventView>>;
  /** The oldest first. */
  locks(input: Input): Promise<Page<ListedLock>>;
}

export interface Writes {
  replay(input: OfGroup<'id'>): Promise<void>;
  remove(input: OfGroup<'id'>): Promise<void>;
  replayAll(input: OfGroup): Promise<number>;
  removeAll(input: OfGroup): Promise<number>;
  pauseGroup(input: OfGroup): Promise<void>;
  resumeGroup(input: OfGroup): Promise<void>;
  /** To `beginning`, `now` or epoch milliseconds. */
  seekGroup(input: OfGroup<'to'>): Promise<void>;
  pauseSubscription(input: OfSubscription): Promise<void>;
  resumeSubscription(input: OfSubscription): Promise<void>;
  skip(input: OfSubscription<'partition' | 'offset'>): Promise<void>;
  /** False if `owner` no longer has the lock. */
  forceRelease(input: Input<'lock' | 'owner'>): Promise<boolean>;
}
