import { detached, onAbort, type Subscription, startTimer } from '@x/redis-core';
import { storeError } from '../errors';
import type { PartitionKeys } from '../keys';
import type { Checkpoints } from '../store/checkpoints';
import type { Cursor } from '../store/cursor';
import type { Store } from '../store/scripts';
import { CheckpointWatch, type Waiter } from './checkpoint-watch';

/** The channel is kept this long after the last wait, so that a run of waits subscribes once. */
const LINGER_MS = 1000;

/** A store's calls of `waitFor`. A message only wakes them: the checkpoint decides. */
export class Waiters {
  readonly #store: Store;
  /** By `<partition> <subscription>`. */
  readonly #watches = new Map<string, CheckpointWatch>();
  #subscription: Subscription | undefined;
  #linger: NodeJS.Timeout | undefined;

  constructor(store: Store) {
    this.#store = store;
  }

  async wait(
    checkpoints: Checkpoints,
    cursor: Cursor,
    timeoutMs: number,
    signal: AbortSignal | undefined,
  ): Promise<void> {
    signal?.throwIfAborted();
    const { name } = checkpoints;
    const key = `${cursor.partition} ${name}`;
    const watch = this.#watches.get(key) ?? this.#startWatch(key, checkpoints, cursor);
    let timer: NodeJS.Timeout | undefined;
    let stopListening: (() => void) | undefined;
    try {
      await new Promise<void>((resolve, reject) => {
        const waiter: Waiter = { ...cursor, resolve, reject, isDone: false };
        watch.add(waiter);
        stopListening = signal && onAbort(signal, () => watch.fail(waiter, signal.reason));
        timer = startTimer(timeoutMs, () => {
          const message = `Subscription "${name}" has not handled the event within ${timeoutMs} ms. ${watch.why}`;
          watch.fail(
            waiter,
            storeError('WAIT_TIMEOUT', message, { subscription: name, timeoutMs }),
          );
        });
      });
    } finally {
      clearTimeout(timer);
      stopListening?.();
    }
  }

  close(reason: Error): void {
    for (const watch of this.#watches.values()) watch.failAll(reason);
    this.#stopListening();
  }

  #startWatch(key: string, checkpoints: Checkpoints, { partition }: Cursor): CheckpointWatch {
    const keys = this.#store.keys.partitions[partition] as PartitionKeys;
    const watch = new CheckpointWatch(this.#store.redis, checkpoints, keys, {
      onPending: () => this.#listen(),
      onEmpty: () => {
        this.#watches.delete(key);
        if (this.#watches.size > 0 || !this.#subscription) return;
        this.#linger = detached(() => setTimeout(() => this.#stopListening(), LINGER_MS).unref());
      },
    });
    this.#watches.set(key, watch);
    clearTimeout(this.#linger);
    return watch;
  }

  #listen(): void {
    this.#subscription ??= this.#store.redis.subscribe(this.#store.keys.progressChannel, {
      onMessage: (message) => {
        const [, partition, handled, name] = /^(\d+) (\d+) (.*)$/s.exec(message) ?? [];
        this.#watches.get(`${partition} ${name}`)?.onProgress(Number(handled));
      },
      onSubscribed: () => {
        for (const watch of this.#watches.values()) watch.onProgress(Infinity);
      },
    });
  }

  #stopListening(): void {
    clearTimeout(this.#linger);
    this.#subscription?.close();
    this.#subscription = undefined;
  }
}
