import { randomBytes } from 'node:crypto';
import { type Redis, ShortLivedMap, type Subscription } from '@x/redis-core';
import { repliesChannel } from '../keys';
import { parseReply } from '../store/requests';
import { type Awaited, ReplyCollector } from './reply-collector';

/** One `request` call's wait for its reply. */
export class ReplyWaiter {
  readonly number: string;
  /** How replies.lua names it. */
  readonly address: string;
  /** Rejects the call. */
  readonly fail: (reason: unknown) => void;
  /** Set once Redis has confirmed the request. */
  sent: { readonly awaited: Awaited; readonly collector: ReplyCollector } | undefined;
  /** A notice overtook that confirmation. Its reply is not kept, since a failover may come between. */
  hasEarlyNotice = false;

  constructor(bus: string, number: string, fail: (reason: unknown) => void) {
    this.number = number;
    this.address = `${bus}/${number}`;
    this.fail = fail;
  }

  /** The reply may have come. A notice carries it if it is small. */
  notify(reply?: string): void {
    if (!this.sent) {
      this.hasEarlyNotice = true;
      return;
    }
    const { awaited, collector } = this.sent;
    const { store, stream } = awaited.request.partition;
    // With `durability`, a reply counts only once the script that reads it has been confirmed.
    if (reply && !store.redis.mayWait(stream)) awaited.answer(parseReply(reply));
    else collector.askSoon(awaited);
  }
}

type Waiters = ShortLivedMap<string, ReplyWaiter>;

/** Ends the subscription of a bus that was dropped and never closed. */
const dropped = new FinalizationRegistry<Subscription>((subscription) => subscription.close());

/** The requests of one bus that wait. They hear of replies on a channel that is this bus's alone. */
export class ReplyWaiters {
  readonly #redis: Redis;
  readonly #bus = randomBytes(8).toString('hex');
  readonly #waiters: Waiters = new ShortLivedMap();
  readonly #collectors = new ShortLivedMap<string, ReplyCollector>();
  #count = 0;
  #subscription: Subscription | undefined;

  constructor(redis: Redis) {
    this.#redis = redis;
  }

  add(fail: (reason: unknown) => void): ReplyWaiter {
    if (!this.#subscription) {
      this.#subscription = listen(this.#redis, this.#bus, this.#waiters);
      dropped.register(this, this.#subscription);
    }
    const waiter = new ReplyWaiter(this.#bus, String(++this.#count), fail);
    this.#waiters.set(waiter.number, waiter);
    return waiter;
  }

  /** Looks for the reply from now on, unless the call has ended. */
  watch(waiter: ReplyWaiter, awaited: Awaited): void {
    if (!this.#waiters.get(waiter.number)) return;
    const { partition, group, message } = awaited.request;
    const name = `${partition.stream} ${group}`;
    const collector =
      this.#collectors.get(name) ??
      new ReplyCollector(
        () => (this.#subscription?.confirmedAt ?? -Infinity) > -Infinity,
        () => this.#collectors.delete(name),
      );
    this.#collectors.set(name, collector);
    waiter.sent = { awaited, collector };
    collector.add(awaited);
    // A repeat may have its reply already.
    if (waiter.hasEarlyNotice || awaited.id !== message.id) waiter.notify();
  }

  end({ number, sent }: ReplyWaiter): void {
    this.#waiters.delete(number);
    sent?.collector.delete(sent.awaited);
  }

  close(reason: Error): void {
    this.#subscription?.close();
    for (const waiter of this.#waiters.values()) waiter.fail(reason);
  }
}

/** The subscription holds only `waiters`, so it keeps no idle bus in memory. */
function listen(redis: Redis, bus: string, waiters: Waiters): Subscription {
  return redis.subscribe(repliesChannel(redis.namespace, bus), {
    onMessage(message) {
      try {
        for (const [number, reply] of JSON.parse(message) as [string, string?][])
          waiters.get(number)?.notify(reply);
      } catch {
        // Another program wrote to the channel. Notices are only hints, so nothing is lost.
      }
    },
    onSubscribed() {
      for (const waiter of waiters.values()) if (waiter.sent) waiter.notify();
    },
  });
}
