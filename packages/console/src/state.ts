// The one judgement of how things are doing, for the overview, the badges and the command.
import type { PartitionFailure, PartitionStatus, RunningCall } from '@x/redis-eventstore';
import { count, countOf, duration } from './format';
import type { Paused, Resumed } from './system/calls';
import type { GroupRow, SubscriptionRow, TopicRow, WorkflowRow } from './system/views';

export type Level = 'ok' | 'warn' | 'fail' | 'unknown';
export type State = readonly [level: Level, label: string];

export interface Problem {
  readonly level: 'warn' | 'fail';
  /** A word or two, for a badge. */
  readonly label: string;
  readonly summary: string;
  readonly detail?: string | undefined;
}

/** Standing still for this long is worth a look. */
const STALLED_MS = 10_000;
/** And for this long it is a problem. */
const STUCK_MS = 60_000;
/** Consumers look for what is due once a second. */
const OVERDUE_MS = 5000;
/** Fewer failures in a row may be a passing fault. */
const FAILING_ATTEMPTS = 3;

const STACK_FRAME = /\n +at .*/g;

const warning = (label: string, summary: string): Problem => ({ level: 'warn', label, summary });

function stalled(forMs: number, summary: string): Problem {
  return { level: forMs > STUCK_MS ? 'fail' : 'warn', label: 'Stalled', summary };
}

function failing(attempts: number, summary: string, detail: string | undefined): Problem {
  if (attempts < FAILING_ATTEMPTS) return { ...warning('Retrying', summary), detail };
  return { level: 'fail', label: 'Failing', summary, detail };
}

function unreadable(error: string | undefined): Problem[] {
  if (error === undefined) return [];
  return [{ level: 'fail', label: 'Cannot be read', summary: 'Cannot be read', detail: error }];
}

function flowOf(group: GroupRow, backlog: string): Problem | undefined {
  const { waiting, failure, stillMs, longestRunningMs = 0, oldestPendingAgeMs = 0 } = group;
  const isHeldUp = waiting > 0 && !group.isMoving;
  if (longestRunningMs > (isHeldUp ? STALLED_MS : STUCK_MS)) {
    const summary = `A handler has run for ${duration(longestRunningMs)}, with ${backlog}`;
    return group.isMoving ? warning('Slow', summary) : stalled(longestRunningMs, summary);
  }
  if (failure) return undefined;
  if (stillMs > STALLED_MS)
    return warning('Stalled', `Nothing has been handled for ${duration(stillMs)}, with ${backlog}`);
  if (group.isGrowing) return warning('Falling behind', `Lag is growing, with ${backlog}`);
  if (oldestPendingAgeMs <= STUCK_MS) return undefined;
  return warning('Behind', `A message has been pending for ${duration(oldestPendingAgeMs)}`);
}

function* ofGroup(group: GroupRow): Generator<Problem> {
  const { waiting, running, retrying, dead, failure } = group;
  const backlog = `${countOf(waiting, 'message')} waiting${retrying > 0 ? ` and ${count(retrying)} retrying` : ''}`;
  if (group.paused) {
    yield warning('Paused', `Paused, with ${backlog}`);
  } else if (group.consumers > 0) {
    const flow = flowOf(group, backlog);
    if (flow) yield flow;
  } else if (waiting + running + retrying > 0) {
    const summary = `No consumer, and ${countOf(waiting + running + retrying, 'message')} waiting`;
    yield { level: 'fail', label: 'Not running', summary };
  }
  if (failure) {
    const which = failure.key === undefined ? 'A message' : `A message of the key ${failure.key}`;
    const summary = `${which} has failed ${countOf(failure.attempts, 'time')}, with ${backlog}`;
    yield failing(failure.attempts, summary, failure.error);
  }
  if (dead > 0)
    yield { level: 'fail', label: 'Dead letters', summary: countOf(dead, 'dead letter') };
}

function* ofSubscription(subscription: SubscriptionRow): Generator<Problem> {
  const { firstFailure, slowest, processes, unowned, stillMs, lag } = subscription;
  const behind = `${countOf(lag, 'event')} behind`;
  if (subscription.paused) yield warning('Paused', `Paused, and ${behind}`);
  else if (subscription.resetting) yield warning('Resetting', 'Being reset');
  if (firstFailure) {
    const summary = `Failing on ${nameOf(firstFailure)}, and ${behind}`;
    const detail = [firstFailure.error, firstFailure.cause?.replace(STACK_FRAME, '')]
      .filter(Boolean)
      .join('\nCaused by: ');
    yield { level: 'fail', label: 'Failing', summary, detail };
  }
  if (slowest && slowest.runningMs > STALLED_MS) {
    const summary = `A handler has run for ${duration(slowest.runningMs)} on ${nameOf(slowest)}, and it is ${behind}`;
    yield stalled(slowest.runningMs, summary);
  } else if (subscription.paused || subscription.resetting || firstFailure) return;
  else if (processes === 0 && lag > 0)
    yield { level: 'fail', label: 'Not running', summary: `Not running, and ${behind}` };
  else if (unowned > 0)
    yield warning(
      'No owner',
      `No process owns ${countOf(unowned, 'partition')}, and it is ${behind}`,
    );
  else if (stillMs > STALLED_MS)
    yield stalled(
      stillMs,
      `Nothing has been handled for ${duration(stillMs)}, and it is ${behind}`,
    );
  else if (subscription.isGrowing) yield warning('Falling behind', `Lag is growing, now ${behind}`);
}

/** An event that a subscription is held up by. */
export function nameOf(
  event: Partial<RunningCall> | (PartitionFailure & { count?: undefined }),
): string {
  const { aggregateId, version, type = version === 0 ? 'the erasure' : 'an event' } = event;
  if (aggregateId === undefined) return 'an entry';
  const name = `${type} of ${aggregateId}`;
  return (event.count ?? 1) > 1 ? `a batch of ${count(event.count)} from ${name}` : name;
}

/** How many failures, and how many slow calls, a subscription's page shows. */
export const MAX_HOLD_UPS = 10;

/** What holds partitions up, the worst first. */
export function holdUpsOf(partitions: readonly PartitionStatus[]): {
  failures: PartitionFailure[];
  calls: RunningCall[];
} {
  const failures = partitions.flatMap(({ failure }) => failure ?? []);
  // After an owner's death every call is on record, however quick.
  const calls = partitions.flatMap(({ handling }) =>
    handling && handling.runningMs >= 1000 ? handling : [],
  );
  return {
    failures: failures.sort((a, b) => b.attempts - a.attempts),
    calls: calls.sort((a, b) => b.runningMs - a.runningMs),
  };
}

export function problemsOf(row: GroupRow | SubscriptionRow): Problem[] {
  return [...('consumers' in row ? ofGroup(row) : ofSubscription(row))];
}

export function problemsOfTopic(
  topic: Omit<TopicRow, 'groups'> & { groups: readonly unknown[] },
): Problem[] {
  const problems = unreadable(topic.error);
  if (topic.overdueMs > OVERDUE_MS) {
    const summary = `A delayed message or a schedule is ${duration(topic.overdueMs)} overdue, since no consumer moves it into the topic`;
    problems.push({ level: 'fail', label: 'Overdue', summary });
  }
  if (topic.groups.length === 0 && topic.length > 0)
    problems.push(
      warning('No group', `${countOf(topic.length, 'message')}, and no group to read them`),
    );
  return problems;
}

export const problemsOfStore = ({ error }: { error?: string }): Problem[] => unreadable(error);

export function problemsOfWorkflow(row: WorkflowRow): Problem[] {
  const { counts, versions, slowest, retrying, retried, error } = row;
  const problems = unreadable(error);
  if (counts?.stuck)
    problems.push({ level: 'fail', label: 'Stuck', summary: countOf(counts.stuck, 'stuck run') });
  if (retried) {
    const { kind, name, runId, attempts } = retried;
    const summary = `The ${kind} "${name}" of the run ${runId} is being retried, after ${countOf(attempts, 'attempt')}`;
    const all =
      retrying && retrying.runs > 1 ? `. ${countOf(retrying.runs, 'run')} are retrying` : '';
    problems.push(failing(attempts, summary + all, retried.error));
  }
  const others = problems.length;
  for (const { version, runs, due, overdueMs, workers } of versions) {
    if (workers === 0) {
      const summary = `No process works version ${version}, which has ${countOf(runs, 'unfinished run')}`;
      problems.push({ level: due > 0 ? 'fail' : 'warn', label: 'No worker', summary });
    } else if (overdueMs > STALLED_MS) {
      const summary = `Version ${version} has ${countOf(due, 'run')} due, the first for ${duration(overdueMs)}`;
      problems.push(warning('Falling behind', summary));
    }
  }
  if (problems.length === others && slowest && slowest.stillMs > STUCK_MS)
    problems.push(
      warning(
        'Slow',
        `The run ${slowest.id} has been in one step for ${duration(slowest.stillMs)}`,
      ),
    );
  return problems;
}

export function stateOfWorkflow(row: WorkflowRow): State {
  const isRun = row.versions.some(({ workers }) => workers > 0);
  return (
    worstOf(problemsOfWorkflow(row)) ?? (isRun ? ['ok', 'Running'] : ['unknown', 'Not running'])
  );
}

/** The first of the worst problems. A pause explains the others, so it goes before them. */
export function worstOf(problems: readonly Problem[]): State | undefined {
  const live = problems.filter(({ label }) => label !== 'Dead letters');
  const worst =
    live.find(({ label }) => label === 'Paused') ??
    live.find(({ level }) => level === 'fail') ??
    live[0] ??
    problems[0];
  return worst && [worst.level, worst.label];
}

/** How a group or a subscription is doing, in a word or two. */
export function stateOf(row: GroupRow | SubscriptionRow): State {
  const isRun = ('consumers' in row ? row.consumers : row.processes) > 0;
  return worstOf(problemsOf(row)) ?? (isRun ? ['ok', 'Running'] : ['unknown', 'Not running']);
}

/** Why a pause or a resume has not had its whole effect, or else ''. */
export function caveatOf(outcome: Paused | Resumed): string {
  if ('processes' in outcome)
    return outcome.processes > 0 ? '' : 'No process runs it, so nothing is handled until one does.';
  const [first, ...others] = outcome.waitingFor;
  if (first === undefined) return '';
  const who = others.length > 0 ? `${first} and ${countOf(others.length, 'other')}` : first;
  return `It is waiting for ${who}, which may be busy, frozen or dead.`;
}
