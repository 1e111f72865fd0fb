import {
  checkInteger,
  checkName,
  invalidArgument,
  type Lifecycle,
  type Redis,
  type TracedWork,
} from '@x/redis-core';
import { Archived } from './archive/archived';
import { SnapshotPlaces } from './erasure/snapshot-places';
import { StoreKeys } from './keys';
import { Waiters } from './operator/waiters';
import { Turns } from './repository/turns';
import { Aggregates } from './store/aggregates';
import { Appender } from './store/appender';
import { Layout } from './store/layout';
import type { LogSource } from './store/log-reader';
import { Records } from './store/records';
import { loadScripts } from './store/scripts';
import { Members } from './subscription/members';
import type { DomainEvent, EventStoreOptions } from './types';
import { Feeds } from './watch/feeds';

/** The parts of one store, which its scans, subscriptions and repositories share. */
export interface StoreContext<Event extends DomainEvent> extends LogSource {
  readonly name: string;
  readonly lifecycle: Lifecycle;
  /** Aborts when `close` is called. */
  readonly closing: AbortSignal;
  readonly feeds: Feeds;
  readonly members: Members;
  readonly waiters: Waiters;
  readonly layout: Layout;
  readonly records: Records<Event>;
  readonly aggregates: Aggregates;
  readonly appender: Appender;
  readonly turns: Turns;
  readonly snapshots: SnapshotPlaces;
  /** Runs one public call. */
  call<T>(operation: string, work: TracedWork<T>): Promise<T>;
}

/** By public store object, which is all that `createRepository` is given. */
export const contexts: WeakMap<object, StoreContext<DomainEvent>> = new WeakMap();

export function createContext<Event extends DomainEvent>(
  redis: Redis,
  options: EventStoreOptions<Event, unknown>,
): StoreContext<Event> {
  const name = checkName('name', options.name);
  if (redis.kind === 'cluster' && options.partitions === undefined) {
    const expected = 'given on Cluster, where each partition is one slot (128 is a good value)';
    throw invalidArgument('partitions', expected, undefined);
  }
  const count = checkInteger('partitions', options.partitions ?? 1, { min: 1, max: 1024 });
  const keys = new StoreKeys(redis.namespace, name, count);
  const archived = new Archived(redis, options.archive);
  const store = { redis, scripts: loadScripts(redis), keys, archived, bytesInFlight: new Map() };
  const closing = new AbortController();
  const layout = new Layout(store);
  const waiters = new Waiters(store);
  const members = new Members(redis, 'This event store', {
    onClosing: (reason) => {
      waiters.close(reason);
      closing.abort(reason);
    },
    onDrained: () => redis.close(),
  });
  const { lifecycle } = members;
  const aggregates = new Aggregates(store, layout);
  return {
    ...store,
    name,
    lifecycle,
    closing: closing.signal,
    feeds: new Feeds(store),
    members,
    waiters,
    layout,
    aggregates,
    appender: new Appender(store, layout, aggregates),
    records: new Records(keys, options),
    turns: new Turns(),
    snapshots: new SnapshotPlaces(store),
    call: (operation, work) => lifecycle.call(operation, name, work),
  };
}
