import { checkName, type DurableOptions, type SupportedClient, XRedisError } from '@x/redis-core';
import {
  type Archive,
  createEventStore,
  type DomainEvent,
  type EventStore,
  type PartitionStatus,
  type RecordedEvent,
  type SubscriptionHandle,
  type SubscriptionStatus,
} from '@x/redis-eventstore';
import { byName, readEach, take } from './collections';
import { type Discovery, partitionsOf } from './discovery';
import { History, isGrowing } from './history';
import { parseOrText, type Show } from './shown';
import type { EventView, Found, Page, StoreRow, SubscriptionRow, SubscriptionView } from './views';

/** The largest that the store takes. The console must read whatever its writers allowed. */
const MAX_VALUE_BYTES: number = 2 ** 28;
const MAX_FAILING_EVENTS = 10;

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
          if (status.exists) subscriptions.push(this.#viewOf(each.name, status).row);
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
    const view = this.#viewOf(store, status);
    const failures = view.partitions.flatMap(({ failure }) => failure ?? []);
    const failing = await readEach(
      failures.slice(0, MAX_FAILING_EVENTS),
      async ({ aggregateId, version }) =>
        aggregateId && version ? (await this.events(store, aggregateId, version, 1)).items : [],
      () => [],
    );
    return { ...view, failingEvents: failing.flat() };
  }

  async aggregates(store: string, prefix: string, limit: number): Promise<Page<string>> {
    return take((await this.open(store)).ids({ prefix }), limit, (id) => id);
  }

  async events(store: string, id: string, from: number, limit: number): Promise<Page<EventView>> {
    const events = (await this.open(store)).read(id, { from, limit: limit + 1 });
    return take(events, limit, (event) => this.#eventOf(store, event));
  }

  async close(): Promise<void> {
    await Promise.all(Array.from(this.#opened.values(), (store) => store.close({ drainMs: 0 })));
  }

  #eventOf(name: string, event: RecordedEvent): EventView {
    const { id, aggregateId, version, type, recordedAt } = event;
    const [data, metadata] = (['data', 'metadata'] as const).map((field) =>
      this.#show(event[field], { kind: 'store', name, field }),
    );
    return { id, aggregateId, version, type, recordedAt, data, metadata };
  }

  #viewOf(store: string, status: SubscriptionStatus): Omit<SubscriptionView, 'failingEvents'> {
    const { name, lag, paused, resetting, rewound } = status;
    const shown = (error: string | undefined): string =>
      this.#show(error, { kind: 'store', name: store, field: 'error' }) ?? '';
    const partitions = status.partitions.map(
      ({ failure, skipped, ...rest }): PartitionStatus => ({
        ...rest,
        failure: failure && { ...failure, error: shown(failure.error) },
        skipped: skipped.map((each) => ({ ...each, error: shown(each.error) })),
      }),
    );
    const handled = partitions.reduce((total, { offset }) => total + offset, 0);
    const samples = this.#history.add([store, name], { lag, handled });
    const failures = partitions.flatMap(({ failure }) => failure ?? []);
    const row: SubscriptionRow = {
      name,
      lag,
      paused,
      resetting,
      rewound,
      isGrowing: isGrowing(samples),
      owners: new Set(partitions.flatMap(({ owner }) => owner ?? [])).size,
      failing: failures.length,
      firstFailure: failures[0],
    };
    return { row, partitions, samples };
  }
}
