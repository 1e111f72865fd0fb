import { checkName, type DurableOptions, type SupportedClient, XRedisError } from '@x/redis-core';
import {
  type Archive,
  createEventStore,
  type DomainEvent,
  type EventStore,
  type IdsOptions,
  isXRedisError,
  type PartitionFailure,
  type PartitionStatus,
  type RecordedEvent,
  type SkippedEvent,
  type SubscriptionHandle,
  type SubscriptionStatus,
} from '@x/redis-eventstore';
import { countOf } from '../format';
import { holdUpsOf, MAX_HOLD_UPS } from '../state';
import type { Paused, Resumed } from './calls';
import { byName, readEach, sum, take } from './collections';
import { type Discovery, partitionsOf } from './discovery';
import { parseOrText } from './exact-json';
import { History, trendOf } from './history';
import { previewOf, type Show } from './shown';
import type {
  EventView,
  Found,
  Hit,
  Page,
  StoreRow,
  SubscriptionRow,
  SubscriptionView,
} from './views';

/** The largest that the store takes. The console must read whatever its writers allowed. */
const MAX_VALUE_BYTES: number = 2 ** 28;

const anyCodec = {
  stringify: JSON.stringify,
  parse(text: string): unknown {
    const value = parseOrText(text) as Partial<DomainEvent> | null;
    return typeof value?.type === 'string' ? value : { type: '(in another codec)', data: text };
  },
};

export type StoreOptions = DurableOptions & { archive?: Archive | undefined };

/** The event stores under the prefix, through their public calls. */
export class Stores {
  readonly #client: SupportedClient;
  readonly #options: StoreOptions;
  readonly #discovery: Discovery;
  readonly #show: Show;
  readonly #opened = new Map<string, EventStore<DomainEvent>>();
  readonly #history = new History();

  constructor(client: SupportedClient, options: StoreOptions, discovery: Discovery, show: Show) {
    this.#client = client;
    this.#options = options;
    this.#discovery = discovery;
    this.#show = show;
  }

  /** With `partitions`, the store need not exist yet. */
  async open(name: string, partitions?: number): Promise<EventStore<DomainEvent>> {
    const count = partitions ?? partitionsOf(await this.#discovery.find('store', name));
    const own = { name, partitions: count, codec: anyCodec, maxValueBytes: MAX_VALUE_BYTES };
    const store =
      this.#opened.get(`${count} ${name}`) ??
      createEventStore(this.#client, { ...this.#options, ...own });
    this.#opened.set(`${count} ${name}`, store);
    return store;
  }

  async handle(store: string, name: string): Promise<SubscriptionHandle> {
    return (await this.open(store)).subscription(checkName('subscription', name));
  }

  async rows(): Promise<StoreRow[]> {
    const [found, names] = await Promise.all([
      this.#discovery.stores(),
      this.#discovery.subscriptions(),
    ]);
    return readEach<Found, StoreRow>(
      found,
      async (each) => {
        const store = await this.open(each.name, partitionsOf(each));
        const subscriptions: SubscriptionRow[] = [];
        for (const name of names.get(each.name) ?? []) {
          const status = await store.subscription(name).status();
          if (status.exists) subscriptions.push((await this.#rowOf(each.name, status)).row);
        }
        return { ...each, subscriptions: subscriptions.sort(byName) };
      },
      (each, error) => ({ ...each, subscriptions: [], error }),
    );
  }

  async subscription(store: string, name: string): Promise<SubscriptionView> {
    const status = await (await this.handle(store, name)).status();
    if (!status.exists)
      throw new XRedisError('NOT_FOUND', `The store "${store}" has no subscription "${name}".`);
    const partitions: PartitionStatus[] = [];
    for (const { failure, skipped, ...rest } of status.partitions) {
      partitions.push({
        ...rest,
        failure: failure && (await this.#shown(store, failure)),
        skipped: await Promise.all(skipped.map((each) => this.#shown(store, each))),
      });
    }
    const { failures, calls } = holdUpsOf(partitions);
    const failing = await readEach(
      [...failures.slice(0, MAX_HOLD_UPS), ...calls.slice(0, MAX_HOLD_UPS)],
      async ({ aggregateId = '', version }) => this.#read(store, aggregateId, version),
      () => undefined,
    );
    const failingEvents = failing.flatMap((event) => (event ? this.#eventOf(store, event) : []));
    return { ...(await this.#rowOf(store, status)), partitions, failingEvents };
  }

  async pause(store: string, name: string): Promise<Paused> {
    const handle = await this.handle(store, name);
    await handle.pause();
    // The pause is stored, so a failure to look must not say that it is not.
    const { partitions = [] } = (await handle.status().catch(() => undefined)) ?? {};
    return { waitingFor: [...new Set(partitions.flatMap(({ owner }) => owner ?? []))] };
  }

  async resume(store: string, name: string): Promise<Resumed> {
    const handle = await this.handle(store, name);
    const { processes } = await handle.status();
    await handle.resume();
    return { processes };
  }

  async aggregates(store: string, options: IdsOptions, limit: number): Promise<Page<string>> {
    return take((await this.open(store)).ids(options), limit, (id) => id);
  }

  async events(
    store: string,
    id: string,
    from: number,
    limit: number,
  ): Promise<Page<EventView> & { total: number }> {
    const opened = await this.open(store);
    const events = opened.read(id, { from, limit: limit + 1 });
    const page = await take(events, limit, (event) => this.#eventOf(store, event));
    return { ...page, total: await opened.version(id) };
  }

  async hit(store: string, id: string): Promise<Hit | undefined> {
    const hit = { kind: 'aggregate', path: ['stores', store], id } as const;
    try {
      const total = await (await this.open(store)).version(id);
      if (total === 0) return undefined;
      // It may be in an archive that this console lacks.
      const last = await this.#read(store, id, total).catch(() => undefined);
      const preview = last && previewOf(`${last.type} ${this.#eventOf(store, last).data ?? ''}`);
      return { ...hit, state: countOf(total, 'event'), time: last?.recordedAt, preview };
    } catch (error) {
      if (!isXRedisError(error, 'AGGREGATE_ERASED')) throw error;
      return { ...hit, state: 'erased', time: undefined, preview: undefined };
    }
  }

  async close(): Promise<void> {
    await Promise.all(Array.from(this.#opened.values(), (store) => store.close({ drainMs: 0 })));
  }

  #eventOf(name: string, event: RecordedEvent): EventView {
    const { id, aggregateId, version, type, recordedAt } = event;
    const [data, metadata] = (['data', 'metadata'] as const).map((field) =>
      this.#show.value(event[field], { kind: 'store', name }, field),
    );
    return { id, aggregateId, version, type, recordedAt, data, metadata };
  }

  /** Nothing for an erasure, whose version is 0. */
  async #read(store: string, id: string, version = 0): Promise<RecordedEvent | undefined> {
    const span = { from: version, to: version };
    if (version > 0)
      for await (const event of (await this.open(store)).read(id, span)) return event;
    return undefined;
  }

  async #shown<Each extends PartitionFailure | SkippedEvent>(
    name: string,
    each: Each,
  ): Promise<Each> {
    const { aggregateId, version, error, stack, cause } = each as PartitionFailure;
    // A failure that names no aggregate is the store's own, and quotes no data.
    const show = await this.#show.errors({ kind: 'store', name }, () =>
      aggregateId === undefined || error === undefined
        ? null
        : this.#read(name, aggregateId, version),
    );
    return { ...each, error: show(error) ?? '', stack: show(stack), cause: show(cause) };
  }

  async #rowOf(
    store: string,
    status: SubscriptionStatus,
  ): Promise<Pick<SubscriptionView, 'row' | 'samples'>> {
    const { name, lag, paused, resetting, rewound, processes, partitions } = status;
    const handled = sum(partitions, ({ offset }) => offset);
    const samples = this.#history.add([store, name], { lag, handled });
    const { failures, calls } = holdUpsOf(partitions);
    const row: SubscriptionRow = {
      name,
      lag,
      paused,
      resetting,
      rewound,
      processes,
      ...trendOf(samples),
      owners: new Set(partitions.flatMap(({ owner }) => owner ?? [])).size,
      unowned: partitions.filter((each) => each.lag > 0 && !each.owner).length,
      slowest: calls[0],
      failing: failures.length,
      firstFailure: failures[0] && (await this.#shown(store, failures[0])),
    };
    return { row, samples };
  }
}
