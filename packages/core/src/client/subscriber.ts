import { messageOf, sharedError } from '../data/errors';
import type { Connection, Driver, Server } from '../drivers/driver';
import { outsideLocks } from '../runtime/lock-context';
import { demotionsOf } from './demotions';
import { classify, explainOpenFailure, Refusal } from './failures';
import { driverBehind, type Redis } from './redis';
import { shardingOf } from './sharding';
import { share } from './shared';

/** Messages are hints: some are lost. Neither callback may throw. */
export interface Listener {
  onMessage(message: string): void;
  /** The subscription is live, at first or again after a gap. Read the state that it is about. */
  onSubscribed(): void;
  /** Listens with SSUBSCRIBE, as is needed to hear Redisson where it publishes with SPUBLISH. */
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
  const registration = new Registration(channel, listener, redis.report);
  outsideLocks(() => shared.helper.add(registration));
  return {
    get confirmedAt() {
      return registration.confirmedAt;
    },
    close() {
      shared.helper.remove(registration);
      shared.release();
    },
  };
}

/** One listener on one channel. */
class Registration {
  state: 'idle' | 'locating' | 'closed' = 'idle';
  /** Where it is subscribed, or about to be. */
  connection: Connection | undefined;
  confirmedAt = -Infinity;
  lastRefusal: string | undefined;
  readonly deliver = (message: string): void => this.listener.onMessage(message);

  constructor(
    readonly channel: string,
    readonly listener: Listener,
    readonly report: (error: unknown) => void,
  ) {}

  /** Reports why it cannot subscribe. Every heartbeat tries again, so only a new reason is reported. */
  refuse(reason: string, cause?: unknown): void {
    if (reason === this.lastRefusal) return;
    this.lastRefusal = reason;
    this.report(
      sharedError('UNAVAILABLE', `Cannot subscribe to "${this.channel}": ${reason}.`, { cause }),
    );
  }
}

/** One client's pub/sub: a connection of our own to each primary that has a listener. */
class Subscriber {
  readonly #driver: Driver;
  readonly #connections = new Map<string, Connection>();
  readonly #registrations = new Set<Registration>();
  /** Connections that owe an answer, with the heartbeats that they have missed. */
  readonly #unanswered = new WeakMap<Connection, number>();
  readonly #timer = setInterval(() => this.#beat(), HEARTBEAT_MS).unref();
  #demotionsSeen: number;

  constructor(driver: Driver) {
    this.#driver = driver;
    this.#demotionsSeen = demotionsOf(driver).count;
  }

  add(registration: Registration): void {
    this.#registrations.add(registration);
    void this.#follow(registration);
  }

  remove(registration: Registration): void {
    registration.state = 'closed';
    this.#registrations.delete(registration);
    this.#detach(registration);
  }

  close(): void {
    clearInterval(this.#timer);
    this.#closeConnections();
  }

  #closeConnections(): void {
    for (const connection of this.#connections.values()) connection.close();
  }

  #beat(): void {
    const { count } = demotionsOf(this.#driver);
    if (count !== this.#demotionsSeen) this.#closeConnections();
    this.#demotionsSeen = count;
    const used = new Set<Connection>();
    for (const registration of this.#registrations) {
      if (registration.connection) used.add(registration.connection);
      void this.#follow(registration);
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
    for (const registration of this.#registrations) {
      const isLive = registration.connection === connection && registration.confirmedAt > -Infinity;
      if (isLive) registration.confirmedAt = Math.max(registration.confirmedAt, sentAt);
    }
  }

  /** Moves the subscription to where it belongs. A failure is left to the next heartbeat. */
  async #follow(registration: Registration): Promise<void> {
    if (registration.state !== 'idle') return;
    if (!this.#driver.isOpen()) return registration.connection?.close();
    const lack = shardingOf(this.#driver).lackOf('SUBSCRIBE');
    if (lack) return registration.refuse(lack);
    registration.state = 'locating';
    const server = await (async () => this.#driver.primaryOf(registration.channel))().catch(
      () => void this.#driver.refresh?.(),
    );
    if (!this.#registrations.has(registration)) return;
    registration.state = 'idle';
    const connection = server && this.#connectionTo(server);
    if (connection && connection !== registration.connection)
      await this.#attach(registration, connection);
  }

  #connectionTo(server: Server): Connection {
    const { address } = server;
    const connection =
      this.#connections.get(address) ?? server.connect(() => this.#connections.delete(address));
    this.#connections.set(address, connection);
    return connection;
  }

  async #attach(registration: Registration, connection: Connection): Promise<void> {
    this.#detach(registration);
    registration.connection = connection;
    try {
      await connection.opened.catch((error: unknown) =>
        Promise.reject(explainOpenFailure(connection.address, error)),
      );
      if (registration.connection !== connection) return;
      const sentAt = performance.now();
      await connection.subscribe(
        registration.channel,
        registration.deliver,
        registration.listener.sharded ?? false,
      );
      if (registration.connection !== connection)
        return this.#unsubscribe(registration, connection);
      registration.confirmedAt = sentAt;
      registration.lastRefusal = undefined;
      registration.listener.onSubscribed();
    } catch (cause) {
      if (registration.connection !== connection) return;
      // Redis 6 has no SSUBSCRIBE, and would say so at every heartbeat. The next connection may.
      if (messageOf(cause).startsWith('ERR unknown command')) return;
      registration.connection = undefined;
      void this.#driver.refresh?.();
      if (classify(cause) !== 'refused') return;
      const answer = messageOf(cause);
      const remedy =
        cause instanceof Refusal
          ? ''
          : answer.startsWith('NOPERM')
            ? '. Allow the channel in the ACL'
            : answer.startsWith('OOM')
              ? ' Raise maxmemory, or free memory'
              : '';
      registration.refuse(answer + remedy, cause);
    }
  }

  #detach(registration: Registration): void {
    const { connection, confirmedAt } = registration;
    registration.connection = undefined;
    registration.confirmedAt = -Infinity;
    if (connection && confirmedAt > -Infinity) this.#unsubscribe(registration, connection);
  }

  #unsubscribe({ channel, deliver, listener }: Registration, connection: Connection): void {
    if (connection.isClosed) return;
    connection
      .unsubscribe(channel, deliver, listener.sharded ?? false)
      .catch(() => connection.close());
  }
}
