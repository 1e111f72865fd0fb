import { encodeLastPart, encodePart, partitionOf } from '@x/redis-core';

/** The keys of one partition, all in one slot. */
export class PartitionKeys {
  readonly partition: number;
  readonly layout: string;
  readonly log: string;
  readonly ids: string;
  readonly erased: string;
  readonly refused: string;
  readonly imported: string;
  readonly unswept: string;
  readonly sweeps: string;
  readonly subscriptions: string;
  readonly snapshots: string;
  readonly snapshotStores: string;
  readonly #base: string;

  constructor(namespace: string, name: string, partition: number) {
    this.partition = partition;
    this.#base = `${namespace}{${encodePart(name)}:${partition}}`;
    this.layout = `${this.#base}:layout`;
    this.log = `${this.#base}:log`;
    this.ids = `${this.#base}:ids`;
    this.erased = `${this.#base}:erased`;
    this.refused = `${this.#base}:refused`;
    this.imported = `${this.#base}:imported`;
    this.unswept = `${this.#base}:unswept`;
    this.sweeps = `${this.#base}:sweeps`;
    this.subscriptions = `${this.#base}:subscriptions`;
    this.snapshots = `${this.#base}:snapshots`;
    this.snapshotStores = `${this.#base}:snapshot-stores`;
  }

  events(aggregateId: string): string {
    return `${this.#base}:events:${encodeLastPart(aggregateId)}`;
  }

  recent(aggregateId: string): string {
    return `${this.#base}:recent:${encodeLastPart(aggregateId)}`;
  }

  requests(aggregateId: string): string {
    return `${this.#base}:requests:${encodeLastPart(aggregateId)}`;
  }

  checkpoint(subscription: string): string {
    return `${this.#base}:checkpoint:${encodeLastPart(subscription)}`;
  }

  members(subscription: string): string {
    return `${this.#base}:members:${encodeLastPart(subscription)}`;
  }
}

export class StoreKeys {
  readonly partitions: readonly [PartitionKeys, ...PartitionKeys[]];
  /** A message names a partition whose log has grown. */
  readonly logChannel: string;
  /** A message is `<partition> <offset> <subscription>`: how far that has got, for `waitFor`. */
  readonly progressChannel: string;
  readonly #channelBase: string;

  constructor(namespace: string, name: string, count: number) {
    const all = Array.from({ length: count }, (_, n) => new PartitionKeys(namespace, name, n));
    this.partitions = all as [PartitionKeys, ...PartitionKeys[]];
    this.#channelBase = `${namespace}${encodePart(name)}`;
    this.logChannel = `${this.#channelBase}:log`;
    this.progressChannel = `${this.#channelBase}:progress`;
  }

  of(aggregateId: string): PartitionKeys {
    return this.partitions[partitionOf(aggregateId, this.partitions.length)] as PartitionKeys;
  }

  /**
   * A message is `members`, names a partition whose checkpoint someone else has changed, or is
   * `<partition> <offset>` of an entry that someone waits for.
   */
  ownersChannel(subscription: string): string {
    return `${this.#channelBase}:owners:${encodeLastPart(subscription)}`;
  }
}
