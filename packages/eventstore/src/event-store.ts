import {
  type CloseOptions,
  checkInteger,
  checkName,
  checkRequestId,
  DURABLE_OPTIONS,
  DurableRedis,
  invalidArgument,
  Lifecycle,
  type OptionNames,
  outsideLocks,
  PAYLOAD_OPTIONS,
  type SupportedClient,
} from '@x/redis-core';
import { contexts, createContext } from './context';
import { ids, read, readAll } from './scans';
import { Member } from './subscription/member';
import type { AppendOptions, DomainEvent, EventStore, EventStoreOptions } from './types';

const STORE_OPTIONS: OptionNames<EventStoreOptions> = {
  ...DURABLE_OPTIONS,
  ...PAYLOAD_OPTIONS,
  name: true,
  partitions: true,
  upcast: true,
};
const APPEND_OPTIONS: OptionNames<AppendOptions> = { expectedVersion: true, requestId: true };

function checkExpectedVersion(options: AppendOptions | undefined): number | 'any' {
  const expected = options?.expectedVersion;
  if (typeof expected === 'number') return checkInteger('expectedVersion', expected);
  if (expected === 'any') return expected;
  throw invalidArgument('expectedVersion', "a version (0 for a new aggregate) or 'any'", expected);
}

/** An event store on the caller's client, cluster or sentinel. Does no I/O until first used. */
export function createEventStore<
  Event extends DomainEvent = DomainEvent,
  Input extends DomainEvent = Event,
>(client: SupportedClient, options: EventStoreOptions<Event, Input>): EventStore<Event, Input> {
  const members = new Set<Member<Event>>();
  const redis = new DurableRedis(client, 'eventstore', options);
  redis.mistakes.unknownOptions('createEventStore', options, STORE_OPTIONS);
  const lifecycle = new Lifecycle(redis, 'This event store', {
    onClosing() {
      for (const member of members) void member.lifecycle.close({ drainMs: Infinity });
    },
    onDeadline(reason) {
      for (const member of members) member.interrupt(reason);
    },
    onDrained: () => redis.close(),
  });
  const store = createContext(redis, options, lifecycle);

  async function close(closeOptions?: CloseOptions): Promise<void> {
    await lifecycle.close(closeOptions);
    await Promise.all(Array.from(members, (member) => member.flush()));
  }

  const eventStore: EventStore<Event, Input> = {
    partitions: store.keys.partitions.length,
    append: (id, events, each) =>
      store.call('append', async () => {
        if (typeof each === 'object') redis.mistakes.unknownOptions('append', each, APPEND_OPTIONS);
        const { version, duplicate } = await store.aggregates.append({
          aggregateId: checkName('id', id),
          expectedVersion: checkExpectedVersion(each),
          requestId: checkRequestId(each.requestId),
          records: await store.records.encode(events),
        });
        return { version, duplicate };
      }),
    read: (id, each) => read(store, id, each),
    version: (id) => store.call('version', () => store.aggregates.version(checkName('id', id))),
    ids: (each) => ids(store, each),
    readAll: (each) => readAll(store, each),
    subscribe: (name, handler, each) =>
      store.call('subscribe', async () => {
        const member = new Member(store, checkName('name', name), handler, each);
        await member.open();
        lifecycle.assertOpen();
        redis.connectIfLazy();
        members.add(member);
        void lifecycle
          .track(outsideLocks(() => member.run()))
          .finally(() => members.delete(member));
        return member.subscription;
      }),
    erase: (id) => store.call('erase', () => store.aggregates.erase(checkName('id', id))),
    close,
    [Symbol.asyncDispose]: () => close(),
  };
  contexts.set(eventStore, store);
  return eventStore;
}
