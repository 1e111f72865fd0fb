import { messageOf, sharedError } from '../data/errors';
import { type Connection, type Driver, primaryOf } from '../drivers/driver';
import { outsideLocks } from '../runtime/lock-context';
import { Connections } from './connections';
import { classify } from './failures';
import { driverBehind, type Redis } from './redis';
import { share } from './shared';

/** Messages are hints: some are lost. Neither callback may throw. */
export interface Listener {
  onMessage(message: string): void;
  /** The subscription is live, at first or again after a gap. Read the state that it is about. */
  onSubscribed(): void;
  /** Listens with SSUBSCRIBE. */
  readonly sharded?: boolean;
}

export interface Subscription {
  /**
   * The monotonic time up to which every message published on the channel's primary since
   * `onSubscribed` has been delivered. It advances twice a second while the link is alive.
   */
  readonly confirmedAt: number;
  close(): void;
}

const HEARTBEAT_MS = 500;
/** A connection that misses this many heartbeats is silent, and is replaced. */
const MISSED_BEATS = 4;

/** Listens on the primary that serves the channel's slot, and follows it when it moves. */
export function subscribe(redis: Redis, channel: string, listener: Listener): Subscription {
  const shared = share(redis.clientIdentity, 'subscriber', () =>
    outsideLocks(() => new Subscriber(driverBehind(redis))),
  );
  const entry = new Entry(channel, listener, redis.report);
  outsideLocks(() => shared.helper.add(entry));
  return {
    get confirmedAt() {
      return entry.confirmedAt;
    },
    close() {
      shared.helper.remove(entry);
      shared.release();
    },
  };
}

class Entry {
  state: 'idle' | 'locating' | 'closed' = 'idle';
  /** Where it is subscribed, or about to be. */
  connection: Connection | undefined;
  confirmedAt = -Infinity;
  readonly deliver = (message: string): void => this.listener.onMessage(message);

  constructor(
    readonly channel: string,
    readonly listener: Listener,
    readonly report: (error: unknown) => void,
  ) {}
}

class Subscriber {
  readonly #driver: Driver;
  readonly #connections = new Connections();
  readonly #entries = new Set<Entry>();
  /** Connections that owe an answer, with the heartbeats that they have missed. */
  readonly #unanswered = new WeakMap<Connection, number>();
  readonly #timer = setInterval(() => this.#beat(), HEARTBEAT_MS).unref();

  constructor(driver: Driver) {
    this.#driver = driver;
  }

  add(entry: Entry): void {
    this.#entries.add(entry);
    void this.#follow(entry);
  }

  remove(entry: Entry): void {
    entry.state = 'closed';
    this.#entries.delete(entry);
    this.#detach(entry);
  }

  close(): void {
    clearInterval(this.#timer);
    this.#connections.close();
  }

  #beat(): void {
    const used = new Set<Connection>();
    for (const entry of this.#entries) {
      if (entry.connection) used.add(entry.connection);
      void this.#follow(entry);
    }
    for (const connection of used) this.#ping(connection).catch(() => connection.close());
  }

  async #ping(connection: Connection): Promise<void> {
    const missed = this.#unanswered.get(connection);
    if (missed !== undefined) {
      this.#unanswered.set(connection, missed + 1);
      if (missed < MISSED_BEATS) return;
      void this.#driver.refresh?.();
      throw new Error('The subscription is silent');
    }
    this.#unanswered.set(connection, 1);
    await connection.opened;
    const sentAt = performance.now();
    await connection.send(['PING']);
    this.#unanswered.delete(connection);
    for (const entry of this.#entries) {
      const isLive = entry.connection === connection && entry.confirmedAt > -Infinity;
      if (isLive) entry.confirmedAt = Math.max(entry.confirmedAt, sentAt);
    }
  }

  /** Moves the subscription to where it belongs. A failure is left to the next heartbeat. */
  async #follow(entry: Entry): Promise<void> {
    if (entry.state !== 'idle') return;
    if (!this.#driver.isOpen()) return entry.connection?.close();
    entry.state = 'locating';
    const server = await primaryOf(this.#driver, entry.channel).catch(() => undefined);
    if (!this.#entries.has(entry)) return;
    entry.state = 'idle';
    const connection = server && this.#connections.to(server);
    if (connection && connection !== entry.connection) await this.#attach(entry, connection);
  }

  async #attach(entry: Entry, connection: Connection): Promise<void> {
    this.#detach(entry);
    entry.connection = connection;
    try {
      await connection.opened;
      if (entry.connection !== connection) return;
      const sentAt = performance.now();
      await connection.subscribe(entry.channel, entry.deliver, entry.listener.sharded ?? false);
      if (entry.connection !== connection) return this.#unsubscribe(entry, connection);
      entry.confirmedAt = sentAt;
      entry.listener.onSubscribed();
    } catch (cause) {
      if (entry.connection !== connection) return;
      // Redis 6 has no SSUBSCRIBE, and would say so at every heartbeat. The next connection may.
      if (messageOf(cause).startsWith('ERR unknown command')) return;
      entry.connection = undefined;
      void this.#driver.refresh?.();
      if (classify(cause) !== 'refused') return;
      const message = `Cannot subscribe to "${entry.channel}": ${messageOf(cause)}. Allow the channel in the ACL.`;
      entry.report(sharedError('UNAVAILABLE', message, { cause }));
    }
  }

  #detach(entry: Entry): void {
    const { connection, confirmedAt } = entry;
    entry.connection = undefined;
    entry.confirmedAt = -Infinity;
    if (connection && confirmedAt > -Infinity) this.#unsubscribe(entry, connection);
  }

  #unsubscribe({ channel, deliver, listener }: Entry, connection: Connection): void {
    if (connection.isClosed) return;
    connection
      .unsubscribe(channel, deliver, listener.sharded ?? false)
      .catch(() => connection.close());
  }
}
