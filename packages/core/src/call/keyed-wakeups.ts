import { detached } from '../runtime/detached';
import { ShortLivedMap } from '../runtime/short-lived-map';
import type { Wakeup } from '../runtime/wakeup';
import type { Subscription } from '../topology/subscriber';
import type { Redis } from './redis';

/** With no waiter the channel is left, so that an object which is dropped unclosed can be freed. */
const IDLE_MS = 3000;

/**
 * Wakes those who wait for a key when that key is published on a channel. A message can be lost, so
 * waiters must also poll.
 */
export class KeyedWakeups {
  /** Counts the messages that nobody was waiting for. One can overtake the reply that says to wait. */
  missed = 0;
  readonly #redis: Redis;
  readonly #channel: string;
  readonly #sharded: boolean;
  readonly #byKey = new ShortLivedMap<string, readonly Pick<Wakeup, 'wake'>[]>();
  #subscription: Subscription | undefined;
  #idle: NodeJS.Timeout | undefined;

  constructor(redis: Redis, channel: string, options?: { readonly sharded: boolean }) {
    this.#redis = redis;
    this.#channel = channel;
    this.#sharded = options?.sharded ?? false;
  }

  /** Call it before asking Redis, or else ask again if `missed` has risen meanwhile. */
  add(key: string, wakeup: Pick<Wakeup, 'wake'>): void {
    const others = this.#byKey.get(key);
    if (!others?.includes(wakeup)) this.#byKey.set(key, others ? [...others, wakeup] : [wakeup]);
  }

  delete(key: string, wakeup: Pick<Wakeup, 'wake'>): void {
    const others = this.#byKey.get(key)?.filter((each) => each !== wakeup);
    if (others?.length) this.#byKey.set(key, others);
    else this.#byKey.delete(key);
  }

  /** Call it once there is something to wait for. Only then is a connection worth opening. */
  listen(): void {
    this.#idle?.refresh();
    this.#idle ??= detached(() =>
      setInterval(() => this.#byKey.size === 0 && this.close(), IDLE_MS).unref(),
    );
    this.#subscription ??= this.#redis.subscribe(this.#channel, {
      sharded: this.#sharded,
      onMessage: (key) => this.wake(key),
      onSubscribed: () => this.wakeAll(),
    });
  }

  wake(key: string): void {
    const wakeups = this.#byKey.get(key);
    if (!wakeups) this.missed++;
    for (const wakeup of wakeups ?? []) wakeup.wake();
  }

  wakeAll(): void {
    this.missed++;
    for (const key of this.#byKey.keys()) this.wake(key);
  }

  close(): void {
    clearInterval(this.#idle);
    this.#subscription?.close();
    [this.#idle, this.#subscription] = [undefined, undefined];
  }
}
