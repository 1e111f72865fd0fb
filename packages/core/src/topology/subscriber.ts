import { clearInterval, setInterval } from 'node:timers';
import type { Connection } from '../connection/connection';
import { failureOf, isRejection } from '../connection/failures';
import type { Server } from '../connection/server';
import { sharedError } from '../data/errors';
import { detached } from '../runtime/detached';
import type { Report } from '../runtime/report';
import type { Sharding } from './sharding';
import type { Topology } from './topology';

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

interface Registration extends Subscription {
  readonly channel: string;
  readonly listener: Listener;
  /** Weak, since the user's `onError` may hold an object that has been dropped unclosed. */
  readonly report: WeakRef<Report>;
  /** Where it is subscribed, or about to be. */
  line?: Line | undefined;
  confirmedAt: number;
  lastRefusal?: string | undefined;
}

/** One connection, with its listeners by channel. */
interface Line {
  readonly server: Server;
  readonly generation: number;
  readonly connection: Connection;
  readonly channels: Map<string, Set<Registration>>;
  missedBeats: number;
}

const HEARTBEAT_MS = 500;
/** A connection that misses this many heartbeats is silent, and is replaced. */
const MISSED_BEATS = 4;

/** One client's pub/sub: a connection of our own to each primary that has a listener. */
export class Subscriber {
  readonly #topology: Topology;
  readonly #sharding: Sharding;
  readonly #lines = new Map<string, Line>();
  readonly #registrations = new Set<Registration>();
  #timer: NodeJS.Timeout | undefined;

  constructor(topology: Topology, sharding: Sharding) {
    this.#topology = topology;
    this.#sharding = sharding;
  }

  add(channel: string, listener: Listener, report: WeakRef<Report>): Subscription {
    const close = (): void => {
      if (!this.#registrations.delete(registration)) return;
      this.#detach(registration);
      if (this.#registrations.size > 0) return;
      clearInterval(this.#timer);
      for (const { connection } of this.#lines.values()) connection.close();
    };
    const registration: Registration = { channel, listener, report, confirmedAt: -Infinity, close };
    detached(() => {
      if (this.#registrations.add(registration).size === 1)
        this.#timer = setInterval(() => this.#beat(), HEARTBEAT_MS).unref();
      void this.#follow(registration);
    });
    return registration;
  }

  #beat(): void {
    const isOpen = this.#topology.adapter.isOpen();
    for (const line of this.#lines.values()) {
      const { server, connection } = line;
      const isSilent = line.missedBeats >= MISSED_BEATS;
      if (isSilent) server.doubt();
      const isOutdated = line.generation !== server.generation || line.channels.size === 0;
      if (isSilent || isOutdated || !isOpen) connection.close();
      else if (line.missedBeats++ === 0) this.#ping(line).catch(() => connection.close());
    }
    for (const registration of this.#registrations) void this.#follow(registration);
  }

  async #ping(line: Line): Promise<void> {
    // The connection has a limit of its own for opening.
    line.missedBeats = -Infinity;
    await line.connection.opened;
    line.missedBeats = 1;
    const sentAt = performance.now();
    // A refusal is an answer too.
    await line.connection
      .send(['PING'])
      .catch((error) => isRejection(error) || Promise.reject(error));
    line.missedBeats = 0;
    for (const each of [...line.channels.values()].flatMap((set) => [...set])) {
      if (each.confirmedAt > -Infinity) each.confirmedAt = Math.max(each.confirmedAt, sentAt);
    }
  }

  /** Moves the subscription to where it belongs. A failure is left to the next heartbeat. */
  async #follow(registration: Registration): Promise<void> {
    const { channel, listener } = registration;
    if (!this.#topology.adapter.isOpen()) return;
    const lack = this.#sharding.lackOf('SUBSCRIBE');
    if (lack) return refuse(registration, lack);
    const server = await Promise.resolve(this.#topology.primaryOf(channel)).catch(() => undefined);
    if (!server || !this.#registrations.has(registration)) return;
    const line = this.#lineTo(server, listener.sharded ?? false);
    if (line === registration.line) return;
    this.#detach(registration);
    registration.line = line;
    line.channels.set(channel, (line.channels.get(channel) ?? new Set()).add(registration));
    try {
      await line.connection.opened;
      if (registration.line !== line) return;
      const sentAt = performance.now();
      await line.connection.duplicate.subscribe(channel, listener.sharded ?? false);
      if (registration.line !== line) return;
      [registration.confirmedAt, registration.lastRefusal] = [sentAt, undefined];
      listener.onSubscribed();
    } catch (error) {
      const { kind, message } = failureOf(error);
      // Redis 6 has no SSUBSCRIBE, and would say so at every heartbeat. The next connection may.
      if (registration.line !== line || message.startsWith('ERR unknown command')) return;
      this.#detach(registration);
      server.doubt();
      const remedy = message.startsWith('NOPERM') ? '. Allow the channel in the ACL' : '';
      if (kind === 'refused') refuse(registration, message + remedy);
    }
  }

  /** Sharded channels have their own: ioredis 5 mistakes messages for replies when kinds are mixed. */
  #lineTo(server: Server, isSharded: boolean): Line {
    const key = `${server.address} ${isSharded}`;
    const known = this.#lines.get(key);
    if (known) return known;
    const [connection, { generation }] = [server.connect(), server];
    const line: Line = { server, generation, connection, channels: new Map(), missedBeats: 0 };
    connection.onClose = () => this.#lines.delete(key);
    connection.onMessage = (channel, message) => {
      for (const { listener } of line.channels.get(channel) ?? []) listener.onMessage(message);
    };
    this.#lines.set(key, line);
    return line;
  }

  #detach(registration: Registration): void {
    const { line, channel, listener } = registration;
    [registration.line, registration.confirmedAt] = [undefined, -Infinity];
    const others = line?.channels.get(channel);
    if (!line || !others?.delete(registration) || others.size > 0) return;
    line.channels.delete(channel);
    const { connection } = line;
    connection.opened
      .then(
        () =>
          line.channels.has(channel) ||
          connection.duplicate.unsubscribe(channel, listener.sharded ?? false),
      )
      .catch(() => undefined);
  }
}

/** Reports why it cannot subscribe. Every heartbeat tries again, so only a new reason is reported. */
function refuse(registration: Registration, reason: string): void {
  if (reason === registration.lastRefusal) return;
  registration.lastRefusal = reason;
  const message = `Cannot subscribe to "${registration.channel}": ${reason}.`;
  registration.report.deref()?.(sharedError('UNAVAILABLE', message, {}));
}
