import {
  checkBoolean,
  checkInteger,
  checkKnownOptions,
  checkName,
  checkText,
  type Id,
  invalidArgument,
  type OptionNames,
} from '@x/redis-core';
import type { StoreContext } from './context';
import { idsPage } from './store/ids';
import { LogReader } from './store/log-reader';
import { isStale, pagesFrom } from './store/paging';
import type {
  DomainEvent,
  IdsOptions,
  LoggedEvent,
  ReadAllOptions,
  ReadOptions,
  RecordedEvent,
} from './types';

const READ_OPTIONS: OptionNames<ReadOptions> = { from: true, to: true, reverse: true, limit: true };
const READ_ALL_OPTIONS: OptionNames<ReadAllOptions> = { partition: true, after: true };
const IDS_OPTIONS: OptionNames<IdsOptions> = { after: true, prefix: true };

// A scan does not count as running work, since its caller may never finish it. After `close`, it
// ends with CLOSED at its next page.

export async function* read<Event extends DomainEvent>(
  store: StoreContext<Event>,
  id: Id,
  options: ReadOptions = {},
): AsyncGenerator<RecordedEvent<Event>> {
  const aggregateId = checkName('id', id);
  checkKnownOptions('read', options, READ_OPTIONS);
  const { from = 1, to = Infinity, reverse = false, limit = Infinity } = options;
  const span = {
    from: Math.max(checkInteger('from', from), 1),
    to: checkInteger('to', to, { max: Infinity }),
    reverse: checkBoolean('reverse', reverse),
    limit: checkInteger('limit', limit, { max: Infinity }),
  };
  const [first, pages] = await store.call('read', () => store.aggregates.read(aggregateId, span));
  const step = reverse ? -1 : 1;
  let version = first - step;
  for await (const page of pages) {
    store.lifecycle.assertOpen();
    let { checkedAt } = page;
    for (const record of page.records) {
      if (isStale(checkedAt)) {
        checkedAt = performance.now();
        // Throws if the aggregate was erased meanwhile.
        await store.aggregates.version(aggregateId);
      }
      version += step;
      yield store.records.decode(aggregateId, version, record);
    }
  }
}

export async function* readAll<Event extends DomainEvent>(
  store: StoreContext<Event>,
  options: ReadAllOptions = {},
): AsyncGenerator<LoggedEvent<Event>> {
  const { partition, after } = checkKnownOptions('readAll', options, READ_ALL_OPTIONS);
  const all = store.keys.partitions;
  if (partition !== undefined) checkInteger('partition', partition, { max: all.length - 1 });
  else if (after !== undefined && all.length > 1) {
    throw invalidArgument(
      'partition',
      'given with after, since each has its own offsets',
      partition,
    );
  }
  const cursor = { offset: checkInteger('after', after ?? 0), mark: undefined };
  await store.call('readAll', () => store.layout.check());
  for (const keys of partition === undefined ? all : all.slice(partition, partition + 1)) {
    const log = new LogReader(store, keys, 1);
    for await (const page of log.pages(cursor)) {
      store.lifecycle.assertOpen();
      for (const entry of page) {
        if (isStale(entry.checkedAt)) await log.refresh(page, entry);
        if (entry.record) yield store.records.takeEvent(keys.partition, entry);
      }
    }
  }
}

export async function* ids(
  store: StoreContext<DomainEvent>,
  options: IdsOptions = {},
): AsyncGenerator<string> {
  checkKnownOptions('ids', options, IDS_OPTIONS);
  const prefix = checkText('prefix', options.prefix ?? '', 1024);
  const after = options.after === undefined ? undefined : checkName('after', options.after);
  await store.call('ids', () => store.layout.check());
  for await (const page of pagesFrom(idsPage(store.redis, store.keys.partitions, prefix, after))) {
    store.lifecycle.assertOpen();
    yield* page;
  }
}
