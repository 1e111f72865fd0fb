import { detached, type Subscription, Wakeup } from '@x/redis-core';
import type { PartitionKeys } from '../keys';
import type { Checkpoint } from '../store/cursor';
import { type Entry, LogReader, type LogSource } from '../store/log-reader';
import { POLL_MS } from '../store/paging';
import { confirm } from '../transfer/runs';

export interface Listener {
  /** The entry is shared with the other listeners. */
  onEntry(partition: number, entry: Readonly<Entry>): void;
  /** It may have missed entries, or had some that the log has lost. */
  onGap(partition: number): void;
}

/** One partition's new entries, which are read once for any number of listeners. */
class Feed {
  /** By aggregate id, or under `undefined` for all. */
  readonly listeners = new Map<string | undefined, Set<Listener>>();
  /** Resolves once every later entry is sure to reach the listeners. */
  readonly started: Promise<unknown>;
  readonly wakeup = new Wakeup();
  readonly #store: LogSource;
  readonly #keys: PartitionKeys;

  constructor(store: LogSource, keys: PartitionKeys) {
    this.#store = store;
    this.#keys = keys;
    const head = this.#head();
    this.started = head;
    detached(() => head.catch(() => undefined).then((start) => this.#run(start)));
  }

  async #head(): Promise<Checkpoint> {
    const [, offset, mark] = (await this.#store.scripts.head([this.#keys.log], [])).reply;
    return { offset, mark };
  }

  async #run(start: Checkpoint | undefined): Promise<void> {
    const [store, keys] = [this.#store, this.#keys];
    const log = new LogReader(store, keys, store.keys.partitions.length);
    let position = start;
    while (this.listeners.size > 0) {
      try {
        if (!position) {
          position = await this.#head();
          for (const set of this.listeners.values())
            for (const each of set) each.onGap(keys.partition);
        }
        for await (const page of log.pages(position)) {
          const last = page.at(-1);
          if (!last || this.listeners.size === 0) break;
          if (store.redis.mayWait(keys.log) && !(await confirm(store, keys, last))) break;
          for (const entry of page) this.#tell(entry);
          position = { offset: last.offset, mark: last.mark };
        }
      } catch (error) {
        store.redis.report(error);
        const lost = position;
        const mark = lost && (await log.markAt(lost.offset).catch(() => lost.mark));
        if (mark !== lost?.mark) position = undefined;
      }
      await this.wakeup.sleep(POLL_MS);
    }
  }

  #tell(entry: Entry): void {
    for (const id of [entry.aggregateId, undefined]) {
      for (const each of this.listeners.get(id) ?? []) each.onEntry(this.#keys.partition, entry);
    }
  }
}

/** The feeds of the partitions that someone in this process watches. */
export class Feeds {
  readonly #store: LogSource;
  readonly #feeds = new Map<number, Feed>();
  #subscription: Subscription | undefined;

  constructor(store: LogSource) {
    this.#store = store;
  }

  add(
    keys: PartitionKeys,
    aggregateId: string | undefined,
    listener: Listener,
  ): { started: Promise<unknown>; remove(): void } {
    const feed = this.#feeds.get(keys.partition) ?? new Feed(this.#store, keys);
    const set = feed.listeners.get(aggregateId) ?? new Set();
    feed.listeners.set(aggregateId, set.add(listener));
    this.#feeds.set(keys.partition, feed);
    this.#subscription ??= this.#store.redis.subscribe(this.#store.keys.logChannel, {
      onMessage: (partition) => this.#feeds.get(Number(partition))?.wakeup.wake(),
      onSubscribed: () => {
        for (const { wakeup } of this.#feeds.values()) wakeup.wake();
      },
    });
    const remove = (): void => {
      if (!set.delete(listener) || set.size > 0) return;
      feed.listeners.delete(aggregateId);
      if (feed.listeners.size > 0) return;
      feed.wakeup.wake();
      this.#feeds.delete(keys.partition);
      if (this.#feeds.size > 0) return;
      this.#subscription?.close();
      this.#subscription = undefined;
    };
    return { started: feed.started, remove };
  }
}
