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
import type { ConsoleOptions } from '../types';
import type { Reads, Writes } from './calls';
import { sum, take } from './collections';
import { concernsOf } from './concerns';
import { Discovery } from './discovery';
import { SharedReads } from './shared-reads';
import { createShow } from './shown';
import { type StoreOptions, Stores } from './stores';
import { Topics } from './topics';
import type { Page } from './views';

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
const PAGE_SIZE = 25;
/** With the page's size, this bounds an answer in bytes. */
const MAX_SHOWN_LENGTH = 20_000;
export const MAX_PAGE_SIZE = 200;

function wholeNumber(argument: string, text: string | undefined, min = 0, max?: number): number {
  return checkInteger(argument, /^\d+$/.test(text ?? '') ? Number(text) : text, { min, max });
}

function limitOf(text: string | undefined): number {
  return text === undefined ? PAGE_SIZE : wholeNumber('limit', text, 1, MAX_PAGE_SIZE);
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
  const show = createShow(redact, redis.report, MAX_SHOWN_LENGTH);
  const topics = new Topics(client, options, discovery, show);
  const stores = new Stores(client, { ...options, archive }, discovery, show);
  const locks = createLocks(client, options);
  const [recent, diagnoses] = [new SharedReads(FRESH_MS), new SharedReads(DIAGNOSIS_FRESH_MS)];
  const lifecycle = new Lifecycle(redis, 'This console', {
    onDrained: () => void closeParts(),
    onDeadline: () => void closeParts(),
  });

  async function closeParts(): Promise<void> {
    await Promise.all([topics.close(), stores.close(), locks.close({ drainMs: 0 })]);
    redis.close();
  }

  function shared<Args extends unknown[], Result>(
    name: string,
    read: (...args: Args) => Promise<Result>,
    ...args: Args
  ): Promise<Result> {
    return lifecycle.run(() => recent.get(JSON.stringify([name, args]), () => read(...args)));
  }

  const write = <Result>(work: () => Promise<Result>): Promise<Result> =>
    lifecycle.run(work).finally(() => recent.clear());

  async function findings(): Promise<Finding[]> {
    const [hasTopics, hasStores] = await Promise.all([discovery.topics(), discovery.stores()]);
    const uses = [
      'lock' as const,
      ...(hasTopics.length > 0 ? (['streams-bus'] as const) : []),
      ...(hasStores.length > 0 ? (['eventstore'] as const) : []),
    ];
    const { prefix, commandTimeoutMs } = options;
    return (await diagnose(client, { uses, prefix, commandTimeoutMs })).findings;
  }

  async function heldLocks(): Promise<Page<ListedLock>> {
    const { items, hasMore } = await take(locks.list(), MAX_LOCKS, (lock) => lock);
    const ageOf = ({ holder }: ListedLock): number => holder?.heldMs ?? Number.MAX_VALUE;
    const distinct = [...new Map(items.map((lock) => [lock.name, lock])).values()];
    return { items: distinct.sort((a, b) => ageOf(b) - ageOf(a)), hasMore };
  }

  const reads: Reads = {
    async overview() {
      const [topicRows, storeRows] = await Promise.all([reads.topics({}), reads.stores({})]);
      const [all, groups] = [concernsOf(topicRows, storeRows), topicRows.flatMap((t) => t.groups)];
      return {
        concerns: { items: all.slice(0, MAX_CONCERNS), hasMore: all.length > MAX_CONCERNS },
        counts: {
          topics: topicRows.length,
          groups: groups.length,
          deadLetters: sum(groups, ({ deadLetters }) => deadLetters),
          stores: storeRows.length,
          subscriptions: sum(storeRows, ({ subscriptions }) => subscriptions.length),
        },
      };
    },
    findings: () => lifecycle.run(() => diagnoses.get('findings', findings)),
    topics: () => shared('topics', () => topics.rows()),
    topic: ({ topic }) => shared('topic', topics.topic.bind(topics), topic),
    group: ({ topic, group }) => shared('group', topics.groupView.bind(topics), topic, group),
    deadLetters: async ({ topic, group, id, limit }) =>
      id
        ? shared('deadLetter', topics.deadLetter.bind(topics), topic, group, id)
        : shared('deadLetters', topics.deadLetters.bind(topics), topic, group, limitOf(limit)),
    stores: () => shared('stores', () => stores.rows()),
    subscription: ({ store, subscription }) =>
      shared('subscription', stores.subscription.bind(stores), store, subscription),
    aggregates: ({ store, prefix = '' }) =>
      shared('aggregates', stores.aggregates.bind(stores), store, prefix, PAGE_SIZE),
    events: async ({ store, id, from = '1', limit }) =>
      shared(
        'events',
        stores.events.bind(stores),
        store,
        id,
        wholeNumber('from', from, 1),
        limitOf(limit),
      ),
    locks: () => shared('locks', heldLocks),
  };

  const writes: Writes = {
    replay: ({ topic, group, id }) => write(() => topics.changeLetter('replay', topic, group, id)),
    remove: ({ topic, group, id }) => write(() => topics.changeLetter('remove', topic, group, id)),
    replayAll: ({ topic, group }) =>
      write(async () => (await topics.lettersOf(topic, group)).replayAll()),
    removeAll: ({ topic, group }) => write(() => topics.removeAll(topic, group)),
    pauseGroup: ({ topic, group }) => write(async () => (await topics.group(topic, group)).pause()),
    resumeGroup: ({ topic, group }) =>
      write(async () => (await topics.group(topic, group)).resume()),
    seekGroup: ({ topic, group, to }) =>
      write(async () => (await topics.group(topic, group)).seek(positionOf(to))),
    pauseSubscription: ({ store, subscription }) =>
      write(async () => (await stores.handle(store, subscription)).pause()),
    resumeSubscription: ({ store, subscription }) =>
      write(async () => (await stores.handle(store, subscription)).resume()),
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
