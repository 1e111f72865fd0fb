import {
  type Backoff,
  backoffMs,
  linkSignals,
  messageOf,
  type Subscription,
  startTimer,
  unlessAborted,
  Wakeup,
} from '@x/redis-core';
import { isXRedisError, storeError } from '../errors';
import type { PartitionKeys } from '../keys';
import type { Checkpoints } from '../store/checkpoints';
import { type Cursor, cursorLost } from '../store/cursor';
import type { Delay, Store } from '../store/scripts';

/** Covers a lost message, a new owner that has not heard of the wait, and an owner that never tells. */
const POLL: Backoff = { firstMs: 20, maxMs: 500 };

const DELAYS: Record<Delay, string> = {
  absent: 'No process has subscribed under that name.',
  resetting: 'It is being reset.',
  paused: 'It is paused.',
  unowned: 'No process owns the partition.',
  failing: 'A handler is failing: see status().',
  behind: 'It is behind, or a handler hangs.',
};

interface Waiter {
  readonly offset: number;
  readonly wakeup: Wakeup;
  readonly stop: AbortController;
}

/** A store's calls of `waitFor`. A message only wakes them: the checkpoint decides. */
export class Waiters {
  readonly #store: Store;
  /** By `<partition> <subscription>`. */
  readonly #waiting = new Map<string, Set<Waiter>>();
  #subscription: Subscription | undefined;

  constructor(store: Store) {
    this.#store = store;
  }

  async wait(
    checkpoints: Checkpoints,
    cursor: Cursor,
    timeoutMs: number,
    signal: AbortSignal | undefined,
  ): Promise<void> {
    const { name } = checkpoints;
    const key = `${cursor.partition} ${name}`;
    const waiter = {
      offset: cursor.offset,
      wakeup: new Wakeup({ keepsProcessAlive: true }),
      stop: new AbortController(),
    };
    const waiting = this.#waiting.get(key) ?? new Set();
    this.#waiting.set(key, waiting.add(waiter));
    const stopped = linkSignals([signal, waiter.stop.signal]);
    let why = 'Redis has not answered.';
    const timer = startTimer(timeoutMs, () => {
      const message = `Subscription "${name}" has not handled the event within ${timeoutMs} ms. ${why}`;
      waiter.stop.abort(storeError('WAIT_TIMEOUT', message, { subscription: name, timeoutMs }));
    });
    try {
      for (let attempt = 0; ; attempt++) {
        const delay = await unlessAborted(this.#look(checkpoints, cursor), stopped.signal);
        if (delay === undefined) return;
        why = delay;
        stopped.signal.throwIfAborted();
        this.#listen();
        await unlessAborted(waiter.wakeup.sleep(backoffMs(attempt, POLL)), stopped.signal);
      }
    } finally {
      clearTimeout(timer);
      stopped.unlink();
      // A sleep that was abandoned would keep its timer.
      waiter.wakeup.wake();
      if (waiting.delete(waiter) && waiting.size === 0) this.#waiting.delete(key);
    }
  }

  close(reason: Error): void {
    this.#subscription?.close();
    for (const { stop } of this.#all()) stop.abort(reason);
  }

  /** Gives why the event is not handled yet, or nothing if it is. An outage is such a reason. */
  async #look(checkpoints: Checkpoints, cursor: Cursor): Promise<string | undefined> {
    const { keys, redis } = this.#store;
    try {
      const partition = keys.partitions[cursor.partition] as PartitionKeys;
      const reply = await checkpoints.isHandled(partition, cursor);
      if (reply[0] === 'LOST') throw cursorLost(cursor, 'Repeat the request with its requestId.');
      return reply[0] === 'PENDING' ? DELAYS[reply[1]] : undefined;
    } catch (error) {
      if (isXRedisError(error, 'UNAVAILABLE') && redis.isClientOpen) return messageOf(error);
      throw error;
    }
  }

  #listen(): void {
    this.#subscription ??= this.#store.redis.subscribe(this.#store.keys.progressChannel, {
      onMessage: (message) => {
        const [, partition, handled, name] = /^(\d+) (\d+) (.*)$/s.exec(message) ?? [];
        for (const { offset, wakeup } of this.#waiting.get(`${partition} ${name}`) ?? []) {
          if (offset <= Number(handled)) wakeup.wake();
        }
      },
      onSubscribed: () => {
        for (const { wakeup } of this.#all()) wakeup.wake();
      },
    });
  }

  #all(): Waiter[] {
    return [...this.#waiting.values()].flatMap((waiting) => [...waiting]);
  }
}
