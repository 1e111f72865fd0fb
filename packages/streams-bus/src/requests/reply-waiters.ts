import { randomBytes } from 'node:crypto';
import { type Redis, ShortLivedMap, type Subscription, Wakeup } from '@x/redis-core';
import { repliesChannel } from '../keys';

/** One `request` call's wait for its reply. */
export class ReplyWaiter {
  readonly number: string;
  /** How replies.lua names it. */
  readonly address: string;
  /** Woken when the reply may have come. The call's timeout is what keeps the process alive. */
  readonly wakeup: Wakeup = new Wakeup();
  /** Rejects the call. */
  readonly fail: (reason: unknown) => void;
  /** The reply as it is stored, if its notice has come and was small enough to carry it. */
  notice: string | undefined;
  isEnded: boolean = false;

  constructor(bus: string, number: string, fail: (reason: unknown) => void) {
    this.number = number;
    this.address = `${bus}/${number}`;
    this.fail = fail;
  }
}

/** The requests of one bus that wait. They hear of replies on a channel that is this bus's alone. */
export class ReplyWaiters {
  readonly #redis: Redis;
  readonly #bus = randomBytes(8).toString('hex');
  readonly #waiters = new ShortLivedMap<string, ReplyWaiter>();
  #count = 0;
  #subscription: Subscription | undefined;

  constructor(redis: Redis) {
    this.#redis = redis;
  }

  /** False while notices cannot arrive, so that only polling finds a reply. */
  get isListening(): boolean {
    return (this.#subscription?.confirmedAt ?? -Infinity) > -Infinity;
  }

  add(fail: (reason: unknown) => void): ReplyWaiter {
    this.#subscription ??= this.#redis.subscribe(repliesChannel(this.#redis.namespace, this.#bus), {
      onMessage: (message) => this.#onNotices(message),
      onSubscribed: () => {
        for (const waiter of this.#waiters.values()) waiter.wakeup.wake();
      },
    });
    const waiter = new ReplyWaiter(this.#bus, String(++this.#count), fail);
    this.#waiters.set(waiter.number, waiter);
    return waiter;
  }

  end(waiter: ReplyWaiter): void {
    this.#waiters.delete(waiter.number);
    waiter.isEnded = true;
    waiter.wakeup.wake();
  }

  close(reason: Error): void {
    this.#subscription?.close();
    for (const waiter of this.#waiters.values()) waiter.fail(reason);
  }

  #onNotices(message: string): void {
    try {
      for (const [number, reply] of JSON.parse(message) as [string, string?][]) {
        const waiter = this.#waiters.get(number);
        if (!waiter) continue;
        waiter.notice = reply;
        waiter.wakeup.wake();
      }
    } catch {
      // Another program wrote to the channel. Notices are only hints, so nothing is lost.
    }
  }
}
