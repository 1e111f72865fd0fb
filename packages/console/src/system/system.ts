import {
  type Closable,
  checkInteger,
  checkName,
  invalidArgument,
  Lifecycle,
  Redis,
  type Report,
  type SupportedClient,
} from '@x/redis-core';
import { diagnose, type Finding } from '@x/redis-doctor';
import { createLocks, type ListedLock } from '@x/redis-lock';
import type { MessageState } from '@x/redis-streams-bus';
import type { RunState } from '@x/redis-workflow';
import { PAGE_SIZE } from '../format';
import type { ConsoleOptions } from '../types';
import type { Reads, Writes } from './calls';
import { sum, take } from './collections';
import { concernsOf } from './concerns';
import { Discovery } from './discovery';
import { type Budget, Messages } from './messages';
import { startSearch } from './search';
import { madeOf, SharedReads } from './shared-reads';
import { Show } from './shown';
import { type StoreOptions, Stores } from './stores';
import { Topics } from './topics';
import type { Page } from './views';
import { Workflows } from './workflows';

/** All that the page and the command can see and do. */
export interface System {
  readonly reads: Reads;
  readonly writes: Writes;
  readonly discovery: Discovery;
  readonly stores: Stores;
  readonly report: Report;
  readonly closable: Closable;
}

/** A little under the page's gap between polls, so that one tab never gets its own last answer. */
const FRESH_MS = 1800;
const DIAGNOSIS_FRESH_MS = 60_000;
const MAX_CONCERNS = 100;
const MAX_LOCKS = 5000;
const PAGE_BUDGET: Budget = { rows: PAGE_SIZE, steps: 50 };
export const MAX_PAGE_SIZE = 200;

function wholeNumber(argument: string, text: string | undefined, min = 0, max?: number): number {
  return checkInteger(argument, /^\d+$/.test(text ?? '') ? Number(text) : text, { min, max });
}

function limitOf(text: string | undefined): number {
  return text === undefined ? PAGE_SIZE : wholeNumber('limit', text, 1, MAX_PAGE_SIZE);
}

function optionalNumber(argument: string, text: string | undefined): number | undefined {
  return text === undefined ? undefined : wholeNumber(argument, text);
}

function positionOf(to: string): 'beginning' | 'now' | number {
  if (to === 'beginning' || to === 'now') return to;
  if (/^\d+$/.test(to)) return Number(to);
  throw invalidArgument('to', "'beginning', 'now' or epoch milliseconds", to);
}

export function openSystem(
  client: SupportedClient,
  { archive, ...given }: StoreOptions,
  redact?: ConsoleOptions['redact'],
): System {
  // An operator must be able to act on any server. The doctor's findings say what is wrong with it.
  const options = { allowDataLoss: true, ...given };
  const redis = new Redis(client, { name: 'console' }, options);
  const discovery = new Discovery(redis);
  const show = new Show(redact, redis.report);
  const topics = new Topics(client, options, discovery, show);
  const messages = new Messages(topics, show);
  const stores = new Stores(client, { ...options, archive }, discovery, show);
  const workflows = new Workflows(client, options, show);
  const locks = createLocks(client, options);
  const [recent, diagnoses] = [new SharedReads(FRESH_MS), new SharedReads(DIAGNOSIS_FRESH_MS)];
  const lifecycle = new Lifecycle(redis, 'This console', {
    onDrained: () => void closeParts(),
    onDeadline: () => void closeParts(),
  });

  async function closeParts(): Promise<void> {
    await Promise.all([
      topics.close(),
      stores.close(),
      workflows.close(),
      locks.close({ drainMs: 0 }),
    ]);
    redis.close();
  }

  function shared<Input, Result extends object>(
    name: keyof Reads,
    read: (input: Input) => Promise<Result>,
  ): (input: Input) => Promise<Result> {
    return (input) =>
      lifecycle.run(() => recent.get(JSON.stringify([name, input]), async () => read(input)));
  }

  const write = <Result>(work: () => Promise<Result>): Promise<Result> =>
    lifecycle.run(work).finally(() => recent.clear());

  async function findings(): Promise<Finding[]> {
    const [hasTopics, hasStores, hasWorkflows] = await Promise.all([
      discovery.topics(),
      discovery.stores(),
      workflows.found(),
    ]);
    const uses = [
      'lock' as const,
      ...(hasTopics.length > 0 ? (['streams-bus'] as const) : []),
      ...(hasStores.length > 0 ? (['eventstore'] as const) : []),
      ...(hasWorkflows.length > 0 ? (['workflow'] as const) : []),
    ];
    const { prefix, commandTimeoutMs } = options;
    return (await diagnose(client, { uses, prefix, commandTimeoutMs })).findings;
  }

  async function heldLocks(): Promise<Page<ListedLock>> {
    const { items, hasMore } = await take(locks.list(), MAX_LOCKS, (lock) => lock);
    const heldMsOf = ({ holder }: ListedLock): number => holder?.heldMs ?? Number.MAX_VALUE;
    const distinct = [...new Map(items.map((lock) => [lock.name, lock])).values()];
    return { items: distinct.sort((a, b) => heldMsOf(b) - heldMsOf(a)), hasMore };
  }

  const reads: Reads = {
    async overview() {
      const parts = await Promise.all([reads.topics({}), reads.stores({}), reads.workflows({})]);
      const [topicRows, storeRows, workflowRows] = parts;
      const [all, groups] = [concernsOf(...parts), topicRows.flatMap((t) => t.groups)];
      return madeOf(parts, {
        concerns: { items: all.slice(0, MAX_CONCERNS), hasMore: all.length > MAX_CONCERNS },
        counts: {
          topics: topicRows.length,
          groups: groups.length,
          deadLetters: sum(groups, ({ deadLetters }) => deadLetters),
          workflows: workflowRows.length,
          stores: storeRows.length,
          subscriptions: sum(storeRows, ({ subscriptions }) => subscriptions.length),
        },
      });
    },
    findings: () => lifecycle.run(() => diagnoses.get('findings', findings)),
    topics: shared('topics', () => topics.rows()),
    topic: shared('topic', ({ topic }) => topics.topic(topic)),
    group: shared('group', ({ topic, group }) => topics.groupView(topic, group)),
    deadLetters: shared('deadLetters', ({ topic, group, id, limit }) =>
      id
        ? messages.deadLetter(topic, group, id)
        : messages.deadLetters(topic, group, limitOf(limit)),
    ),
    messages: shared('messages', ({ topic, group, state, q, after }) =>
      messages.list(topic, group, { state: state as MessageState, anyId: q, after }, PAGE_BUDGET),
    ),
    message: shared('message', async ({ topic, group, id, at }) => ({
      message: await messages.view(topic, group, id, optionalNumber('at', at)),
    })),
    keys: shared('keys', ({ topic, group }) => topics.longestQueues(topic, group)),
    skippedBySeek: shared('skippedBySeek', async ({ topic, group, to }) => ({
      count: await (await topics.group(topic, group)).countSkipped(positionOf(to)),
    })),
    find: ({ q }) =>
      lifecycle.run(async () => {
        const text = checkName('The text to find', q);
        const indexes = [
          { all: await discovery.stores(), hit: stores.hit.bind(stores) },
          { all: await workflows.found(), hit: workflows.hit.bind(workflows) },
        ];
        return startSearch(text, indexes, await reads.topics({}), messages);
      }),
    workflows: shared('workflows', () => workflows.rows()),
    workflow: shared('workflow', async ({ workflow }) =>
      workflows.row(await workflows.handle(workflow)),
    ),
    runs: shared('runs', ({ workflow, state, after }) =>
      workflows.runs(workflow, { state: state as RunState, after }),
    ),
    run: shared('run', ({ workflow, id, after }) =>
      workflows.run(workflow, id, optionalNumber('after', after) ?? 0),
    ),
    stores: shared('stores', () => stores.rows()),
    subscription: shared('subscription', ({ store, subscription }) =>
      stores.subscription(store, subscription),
    ),
    aggregates: shared('aggregates', ({ store, prefix, after }) =>
      stores.aggregates(store, { prefix, after }, PAGE_SIZE),
    ),
    events: shared('events', ({ store, id, from = '1', limit }) =>
      stores.events(store, id, wholeNumber('from', from, 1), limitOf(limit)),
    ),
    locks: shared('locks', heldLocks),
  };

  const writes: Writes = {
    replay: ({ topic, group, id }) =>
      write(() => messages.changeLetter('replay', topic, group, id)),
    remove: ({ topic, group, id }) =>
      write(() => messages.changeLetter('remove', topic, group, id)),
    replayAll: ({ topic, group }) =>
      write(async () => (await topics.lettersOf(topic, group)).replayAll()),
    removeAll: ({ topic, group }) => write(() => messages.removeAll(topic, group)),
    cancelMessage: ({ topic, group, id }) =>
      write(async () => (await topics.group(topic, group)).cancel(id)),
    pauseGroup: ({ topic, group, timeoutMs }) =>
      write(async () => topics.pause(topic, group, optionalNumber('timeoutMs', timeoutMs))),
    resumeGroup: ({ topic, group }) => write(() => topics.resume(topic, group)),
    seekGroup: ({ topic, group, to }) =>
      write(async () => (await topics.group(topic, group)).seek(positionOf(to))),
    retryRun: ({ workflow, id }) => write(async () => (await workflows.handle(workflow)).retry(id)),
    cancelRun: ({ workflow, id }) =>
      write(async () => (await workflows.handle(workflow)).cancel(id)),
    pauseSubscription: ({ store, subscription }) => write(() => stores.pause(store, subscription)),
    resumeSubscription: ({ store, subscription }) =>
      write(() => stores.resume(store, subscription)),
    skip: ({ store, subscription, partition, offset }) =>
      write(async () =>
        (await stores.handle(store, subscription)).skip({
          partition: wholeNumber('partition', partition),
          offset: wholeNumber('offset', offset),
        }),
      ),
    forceRelease: ({ lock, owner }) =>
      write(() => locks.forceRelease(lock, { owner: checkName('owner', owner) })),
  };

  return { reads, writes, discovery, stores, report: redis.report, closable: lifecycle.closable };
}
