import { countOf, duration } from '../format';
import type { Concern, GroupRow, StoreRow, SubscriptionRow, TopicRow } from './views';

/** A message that has been pending for this long is stuck, or is being retried. */
const OLD_PENDING_MS = 60_000;

type Finding = Pick<Concern, 'level' | 'summary' | 'detail'>;

function* ofGroup(group: GroupRow): Generator<Finding> {
  const { lag = 0, pending, consumers, deadLetters, oldestPendingAgeMs = 0 } = group;
  const waiting = countOf(lag + pending, 'message');
  if (deadLetters > 0) yield { level: 'fail', summary: countOf(deadLetters, 'dead letter') };
  if (group.paused) yield { level: 'warn', summary: `Paused, with ${waiting} waiting` };
  else if (consumers === 0 && lag + pending > 0)
    yield { level: 'fail', summary: `No consumer, and ${waiting} waiting` };
  else if (group.isGrowing)
    yield { level: 'warn', summary: `Lag is growing, now ${countOf(lag, 'message')}` };
  else if (oldestPendingAgeMs > OLD_PENDING_MS)
    yield {
      level: 'warn',
      summary: `A message has been pending for ${duration(oldestPendingAgeMs)}`,
    };
}

function* ofSubscription(subscription: SubscriptionRow): Generator<Finding> {
  const { firstFailure, owners, lag } = subscription;
  const behind = `${countOf(lag, 'event')} behind`;
  if (firstFailure) {
    const { type = 'an entry', aggregateId, error } = firstFailure;
    const summary = `Failing on ${type}${aggregateId ? ` of ${aggregateId}` : ''}, and ${behind}`;
    yield { level: 'fail', summary, detail: error };
  }
  if (subscription.paused) yield { level: 'warn', summary: `Paused, and ${behind}` };
  else if (subscription.resetting) yield { level: 'warn', summary: 'Being reset' };
  else if (firstFailure) return;
  else if (owners === 0 && lag > 0) yield { level: 'fail', summary: `Not running, and ${behind}` };
  else if (subscription.isGrowing)
    yield { level: 'warn', summary: `Lag is growing, now ${behind}` };
}

function unreadable(error: string | undefined): Finding[] {
  return error === undefined ? [] : [{ level: 'fail', summary: 'Cannot be read', detail: error }];
}

/** What needs attention, the failures first. */
export function concernsOf(topics: readonly TopicRow[], stores: readonly StoreRow[]): Concern[] {
  const at = (findings: Iterable<Finding>, ...path: Concern['path']): Concern[] =>
    Array.from(findings, (finding) => ({ ...finding, path }));
  const concerns = [
    ...stores.flatMap(({ name, error, subscriptions }) => [
      ...at(unreadable(error), 'stores', name),
      ...subscriptions.flatMap((each) => at(ofSubscription(each), 'stores', name, each.name)),
    ]),
    ...topics.flatMap(({ name, error, groups }) => [
      ...at(unreadable(error), 'topics', name),
      ...groups.flatMap((group) => at(ofGroup(group), 'topics', name, group.name)),
    ]),
  ];
  return concerns.sort((a, b) => Number(b.level === 'fail') - Number(a.level === 'fail'));
}
