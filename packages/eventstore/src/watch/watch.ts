import {
  checkKnownOptions,
  checkName,
  checkSignal,
  Fifo,
  type OptionNames,
  onAbort,
  Wakeup,
} from '@x/redis-core';
import type { StoreContext } from '../context';
import type { PartitionKeys } from '../keys';
import type { Entry } from '../store/log-reader';
import { isStale, PAGE_BYTES } from '../store/paging';
import type { DomainEvent, WatchedEvent, WatchOptions } from '../types';
import type { Listener } from './feeds';
import { AggregatePlace, LogPlace } from './places';

const WATCH_OPTIONS: OptionNames<WatchOptions> = { id: true, after: true, signal: true };
/** What an entry takes beside its record. */
const ENTRY_BYTES = 256;

/** What the feeds have for one watcher. One that falls behind loses it, and reads the store instead. */
class Inbox implements Listener {
  readonly wakeup = new Wakeup();
  /** The partitions that it must read for itself. */
  readonly behind = new Set<number>();
  readonly #entries = new Fifo<{ partition: number; entry: Entry; bytes: number }>();
  #bytes = 0;

  onEntry(partition: number, entry: Entry): void {
    if (this.#bytes >= 2 * PAGE_BYTES) this.behind.add(partition);
    else if (!this.behind.has(partition)) {
      const bytes = ENTRY_BYTES + (entry.record?.length ?? 0);
      this.#entries.add({ partition, entry, bytes });
      this.#bytes += bytes;
    }
    this.wakeup.wake();
  }

  onGap(partition: number): void {
    this.behind.add(partition);
    this.wakeup.wake();
  }

  take(): { partition: number; entry: Entry } | undefined {
    const { first } = this.#entries;
    if (!first) return undefined;
    this.#entries.delete(first);
    this.#bytes -= first.bytes;
    return first;
  }
}

/** A generator hears of `return` only at its next event, which a quiet aggregate may never have. */
export function watch<Event extends DomainEvent>(
  store: StoreContext<Event>,
  options: WatchOptions = {},
): AsyncGenerator<WatchedEvent<Event>> {
  const ending = new AbortController();
  const events = follow(store, options, ending.signal);
  for (const method of ['return', 'throw'] as const) {
    const end = events[method].bind(events);
    events[method] = (value: unknown) => {
      ending.abort();
      return end(value);
    };
  }
  return events;
}

async function* follow<Event extends DomainEvent>(
  store: StoreContext<Event>,
  options: WatchOptions,
  ended: AbortSignal,
): AsyncGenerator<WatchedEvent<Event>> {
  // A header that is missing reads as null or as empty text.
  const after = checkKnownOptions('watch', options, WATCH_OPTIONS).after || undefined;
  const id = options.id === undefined ? undefined : checkName('id', options.id);
  const signal = checkSignal(options.signal);
  const checkRunning = (): void => {
    signal?.throwIfAborted();
    store.lifecycle.assertOpen();
  };
  checkRunning();
  const place = await store.call('watch', async () => {
    await store.layout.check();
    return id === undefined ? LogPlace.at(store, after) : AggregatePlace.at(store, id, after);
  });
  const inbox = new Inbox();
  const partitions = id === undefined ? store.keys.partitions : [store.keys.of(id)];
  const feeds = partitions.map((keys) => store.feeds.add(keys, id, inbox));
  const cleanups = [store.redis.keepAlive(), ...feeds.map(({ remove }) => remove)];
  // It runs at once, since a caller who has stopped may never ask for another event.
  const stop = (): void => {
    for (const cleanup of cleanups.splice(0)) cleanup();
    inbox.wakeup.wake();
  };
  for (const each of [signal, store.closing, ended]) if (each) cleanups.push(onAbort(each, stop));
  try {
    await Promise.all(feeds.map(({ started }) => started));
    for (const { partition } of partitions) inbox.behind.add(partition);
    while (!ended.aborted) {
      checkRunning();
      const next = inbox.take();
      const [behind] = inbox.behind;
      if (next) {
        const { partition, entry } = next;
        const order = place.compare(partition, entry);
        if (order === 'next' && entry.record && !isStale(entry.checkedAt)) {
          yield place.take(partition, entry);
        } else if (order !== 'earlier') inbox.behind.add(partition);
      } else if (behind !== undefined) {
        inbox.behind.delete(behind);
        for await (const event of place.read(store.keys.partitions[behind] as PartitionKeys)) {
          checkRunning();
          yield event;
        }
      } else await inbox.wakeup.sleep();
    }
  } finally {
    stop();
  }
}
