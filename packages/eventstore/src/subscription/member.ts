import {
  type CloseOptions,
  graceAfterDeadline,
  Lifecycle,
  ownerOfPartition,
  Wakeup,
  Watchdog,
} from '@x/redis-core';
import type { StoreContext } from '../context';
import { reset } from '../operator/reset';
import { cursorsAfter } from '../operator/seek';
import { ByteSemaphore } from '../store/byte-semaphore';
import { Checkpoints } from '../store/checkpoints';
import { newMemberId, readPartition, readStatus } from '../store/status';
import type { DomainEvent, Subscription } from '../types';
import type { SubscriptionContext, Target } from './context';
import { PartitionConsumer } from './partition-consumer';
import type { Settings } from './settings';

/** How much a subscription's handlers hold at once of events that are larger than a page. */
const OVERSIZED_BYTES: number = 32 * 2 ** 20;

/** This process's part in a subscription. It consumes its share of the partitions. */
export class Member<Event extends DomainEvent> {
  readonly #id: string;
  readonly #context: SubscriptionContext<Event>;
  readonly #consumers = new Map<number, PartitionConsumer<Event>>();
  readonly #heartbeat = new Wakeup();
  readonly lifecycle: Lifecycle;

  constructor(store: StoreContext<Event>, name: string, settings: Settings, target: Target<Event>) {
    let leases = 0;
    this.#id = newMemberId(settings.leaseMs);
    this.lifecycle = new Lifecycle(store.redis, 'This subscription', {
      onClosing: () => {
        for (const consumer of this.#consumers.values()) consumer.stop();
        this.#heartbeat.wake();
      },
      onDeadline: (reason) => this.interrupt(reason),
      onDrained: () => this.#context.watchdog.rest(),
    });
    this.#context = {
      store,
      settings,
      target,
      checkpoints: new Checkpoints(store, name, settings.leaseMs),
      watchdog: new Watchdog(store.redis.report),
      oversized: new ByteSemaphore(OVERSIZED_BYTES),
      nextOwner: () => `${this.#id}:${++leases}`,
    };
  }

  get subscription(): Subscription {
    const { store, checkpoints } = this.#context;
    const call = <T>(operation: string, work: () => Promise<T>): Promise<T> =>
      this.lifecycle.run(() => store.call(operation, work));
    const close = async (options?: CloseOptions): Promise<void> => {
      await this.lifecycle.close(options);
      await this.flush();
    };
    return {
      lag: () => call('lag', async () => (await readStatus(store, checkpoints.name)).lag),
      reset: (clear) => call('reset', () => reset(store, checkpoints, clear)),
      close,
      [Symbol.asyncDispose]: () => close(),
    };
  }

  async open(): Promise<void> {
    const { store, checkpoints, settings, target } = this.#context;
    await store.layout.adopt();
    store.redis.requireCommand('XRANGE');
    const hasSink = typeof target !== 'function';
    const hasOnErase = hasSink ? target.erases : settings.onErase !== undefined;
    const offsets = await this.#startOffsets();
    await Promise.all(
      store.keys.partitions.map((keys, n) => {
        const from = settings.from === 'now' ? 'now' : (offsets[n] ?? 0);
        return checkpoints.open(keys, from, hasOnErase, hasSink);
      }),
    );
  }

  /** Only a new subscription looks for its cursor, which the log of an old one need not have. */
  async #startOffsets(): Promise<number[]> {
    const { store, checkpoints, settings } = this.#context;
    if (settings.from === 'beginning' || settings.from === 'now') return [];
    const stored = await Promise.all(
      store.keys.partitions.map((keys) => readPartition(store, keys, checkpoints.name)),
    );
    if (stored.every(({ exists }) => exists)) return [];
    return (await cursorsAfter(store, 'from', settings.from)).map(({ offset }) => offset);
  }

  /** Resolves once it is closed and has given everything up. Never rejects. */
  run(): Promise<void> {
    return this.lifecycle.track(this.#heartbeatUntilClosed());
  }

  interrupt(reason: Error): void {
    for (const consumer of this.#consumers.values()) consumer.interrupt(reason);
  }

  /** After the deadline of a `close`: saves the checkpoints, and frees the partitions that it can. */
  flush(): Promise<void> {
    const consumers = [...this.#consumers.values()];
    return graceAfterDeadline(Promise.all(consumers.map(({ done }) => done)), () =>
      Promise.all(consumers.map((consumer) => consumer.flush())),
    );
  }

  async #heartbeatUntilClosed(): Promise<void> {
    const { store, checkpoints } = this.#context;
    const stopListening = this.#listen();
    while (this.lifecycle.isOpen) {
      // If a heartbeat fails, we keep our partitions. That is safe, since each has a lease of its own.
      await checkpoints
        .heartbeat(this.#id, checkpoints.leaseMs)
        .then((members) => this.#takeShare(members), store.redis.report);
      await this.#heartbeat.sleep(checkpoints.leaseMs / 3);
    }
    stopListening();
    const left = checkpoints.heartbeat(this.#id, 0).catch(store.redis.report);
    await Promise.all([left, ...Array.from(this.#consumers.values(), ({ done }) => done)]);
  }

  #takeShare(members: readonly string[]): void {
    if (!this.lifecycle.isOpen) return;
    for (const keys of this.#context.store.keys.partitions) {
      const { partition } = keys;
      if (ownerOfPartition(partition, members) !== this.#id) {
        this.#consumers.get(partition)?.stop();
      } else if (!this.#consumers.has(partition)) {
        const consumer = new PartitionConsumer(this.#context, keys);
        this.#consumers.set(partition, consumer);
        void consumer.done.then(() => {
          this.#consumers.delete(partition);
          // It may have become ours again while the consumer was stopping.
          this.#heartbeat.wake();
        });
      }
    }
  }

  #listen(): () => void {
    const { store, checkpoints } = this.#context;
    const log = store.redis.subscribe(store.keys.logChannel, {
      onMessage: (partition) => this.#consumers.get(Number(partition))?.onLogGrown(),
      onSubscribed: () => {
        for (const consumer of this.#consumers.values()) consumer.onLogGrown();
      },
    });
    const owners = store.redis.subscribe(checkpoints.channel, {
      onMessage: (message) => {
        if (message === 'members') return this.#heartbeat.wake();
        const [partition, offset] = message.split(' ').map(Number);
        const consumer = this.#consumers.get(partition as number);
        if (offset === undefined) consumer?.onCheckpointChanged();
        else consumer?.onAwaited(offset);
      },
      onSubscribed: () => {
        this.#heartbeat.wake();
        for (const consumer of this.#consumers.values()) consumer.onCheckpointChanged();
      },
    });
    return () => {
      log.close();
      owners.close();
    };
  }
}
