import {
  type AsJson,
  checkFunction,
  checkInteger,
  checkKnownOptions,
  checkName,
  checkRequestId,
  DURABLE_OPTIONS,
  type FromJson,
  type Id,
  invalidArgument,
  type OptionNames,
  PAYLOAD_OPTIONS,
  Redis,
  type SupportedClient,
} from '@x/redis-core';
import { archiveOld } from './archive/move';
import { contexts, createContext } from './context';
import { erase } from './erasure/erase';
import { isXRedisError, storeError } from './errors';
import { createHandle } from './operator/handle';
import { listSubscriptions } from './operator/list';
import { ids, read, readAll } from './scans';
import type { Duplicate } from './store/aggregates';
import type { Append } from './store/appender';
import { causeOf, withMetadata } from './store/records';
import type { Target } from './subscription/context';
import { Member } from './subscription/member';
import {
  BATCH_OPTIONS,
  batchSettingsOf,
  PROJECT_OPTIONS,
  type Settings,
  SUBSCRIBE_OPTIONS,
  settingsOf,
} from './subscription/settings';
import { exportStore } from './transfer/export';
import { importRecords } from './transfer/import';
import type {
  AppendOptions,
  AppendResult,
  BatchHandler,
  DomainEvent,
  EventStore,
  EventStoreOptions,
  LoggedEvent,
  Subscription,
} from './types';
import { watch } from './watch/watch';

const STORE_OPTIONS: OptionNames<EventStoreOptions> = {
  ...DURABLE_OPTIONS,
  ...PAYLOAD_OPTIONS,
  name: true,
  partitions: true,
  upcast: true,
  archive: true,
};
const APPEND_OPTIONS: OptionNames<AppendOptions> = {
  expectedVersion: true,
  requestId: true,
  causedBy: true,
};

function checkExpectedVersion(expected: unknown): AppendOptions['expectedVersion'] {
  if (typeof expected === 'number') return checkInteger('expectedVersion', expected);
  if (expected === 'any' || expected === 'exists') return expected;
  throw invalidArgument(
    'expectedVersion',
    "a version (0 for a new aggregate), 'any' or 'exists'",
    expected,
  );
}

/** An event store on the caller's client, cluster or sentinel. Does no I/O until first used. */
export function createEventStore<Event extends DomainEvent = DomainEvent>(
  client: SupportedClient,
  options: EventStoreOptions<Event> & AsJson,
): EventStore<Extract<FromJson<Event>, DomainEvent>, Event>;
/** With a codec or a schema, reads give `Event`, and `append` takes `Input`. */
export function createEventStore<
  Event extends DomainEvent = DomainEvent,
  Input extends DomainEvent = Event,
>(client: SupportedClient, options: EventStoreOptions<Event, Input>): EventStore<Event, Input>;
export function createEventStore<Event extends DomainEvent, Input extends DomainEvent>(
  client: SupportedClient,
  options: EventStoreOptions<Event, Input>,
): EventStore<Event, Input> {
  const redis = new Redis(
    client,
    { name: 'eventstore', keeps: 'permanent', isOnlyCopy: true },
    options,
  );
  checkKnownOptions('createEventStore', options, STORE_OPTIONS);
  const store = createContext(redis, options);

  async function join(name: Id, settings: Settings, target: Target<Event>): Promise<Subscription> {
    const member = new Member(store, checkName('name', name), settings, target);
    await store.members.start(member);
    return member.subscription;
  }

  function subscribe(
    name: Id,
    settings: Settings,
    handler: BatchHandler<Event>,
  ): Promise<Subscription> {
    return join(name, settings, () => ({
      onEvents: (events, context) => handler(events, context),
      onErase: (erasure, context) => settings.onErase?.(erasure, context),
    }));
  }

  /** Otherwise a caller who reused an id would be told that its events are stored. */
  async function assertRepeat(
    { aggregateId, requestId = '', records }: Append,
    { from, version }: Duplicate,
  ): Promise<void> {
    const stored = await store.aggregates
      .recordsIn(aggregateId, from, version)
      .catch((cause: unknown) => {
        if (isXRedisError(cause, 'AGGREGATE_ERASED')) throw cause;
        const message = `The request "${requestId}" has appended before, but its events could not be read. Repeat the call.`;
        throw storeError('OUTCOME_UNKNOWN', message, { cause });
      });
    const isSame = (record: string, n: number): boolean =>
      store.records.isRepeatOf(record, stored[n] as string);
    if (stored.length === records.length && records.every(isSame)) return;
    const message = `The requestId "${requestId}" was used for other events of "${aggregateId}". Nothing was written. Give each request an id of its own, and a retry the same events.`;
    throw storeError('REQUEST_MISMATCH', message, { aggregateId, requestId });
  }

  function write(append: Append): Promise<AppendResult> {
    return store.appender.append(append, (written) => {
      const result = {
        version: written.version,
        duplicate: written.duplicate,
        cursor: written.cursor,
      };
      return written.duplicate ? assertRepeat(append, written).then(() => result) : result;
    });
  }

  const eventStore: EventStore<Event, Input> = {
    partitions: store.keys.partitions.length,
    append: (id, events, each = {} as AppendOptions) =>
      store.call('append', (traced) => {
        checkKnownOptions('append', each, APPEND_OPTIONS);
        const aggregateId = checkName('id', id);
        const expectedVersion = checkExpectedVersion(each.expectedVersion);
        const requestId = checkRequestId(each.requestId);
        const records = store.records.encode(withMetadata(events, causeOf(each.causedBy)), traced);
        return records instanceof Promise
          ? records.then((checked) =>
              write({ aggregateId, expectedVersion, requestId, records: checked }),
            )
          : write({ aggregateId, expectedVersion, requestId, records });
      }),
    read: (id, each) => read(store, id, each),
    version: (id) => store.call('version', () => store.aggregates.version(checkName('id', id))),
    ids: (each) => ids(store, each),
    readAll: (each) => readAll(store, each),
    subscribe: (name, handler, each = {}) =>
      store.call('subscribe', async () => {
        const settings = settingsOf(checkKnownOptions('subscribe', each, SUBSCRIBE_OPTIONS));
        checkFunction('handler', handler);
        return subscribe(name, settings, (events, context) =>
          handler(events[0] as LoggedEvent<Event>, context),
        );
      }),
    subscribeBatch: (name, handler, each = {}) =>
      store.call('subscribeBatch', async () => {
        checkKnownOptions('subscribeBatch', each, BATCH_OPTIONS);
        return subscribe(name, batchSettingsOf(each), checkFunction('handler', handler));
      }),
    project: (name, sink, each = {}) =>
      store.call('project', async () => {
        checkKnownOptions('project', each, PROJECT_OPTIONS);
        checkFunction('sink.open', sink?.open);
        return join(name, batchSettingsOf(each), sink);
      }),
    watch: (each) => watch(store, each),
    archive: (each) => store.call('archive', () => archiveOld(store, each)),
    subscription: (name) => createHandle(store, checkName('name', name)),
    subscriptions: () => store.call('subscriptions', () => listSubscriptions(store)),
    export: (each) => exportStore(store, each),
    import: (records, each) => store.call('import', () => importRecords(store, records, each)),
    erase: (id, each) => store.call('erase', () => erase(store, checkName('id', id), each)),
    ...store.members.closable,
  };
  contexts.set(eventStore, store);
  return eventStore;
}
