import { clearInterval, setInterval } from 'node:timers';
import type { Adapter, Command, Endpoint, SupportedClient } from '../adapters/adapter';
import type { Connection } from '../connection/connection';
import type { Connections } from '../connection/connections';
import { Failure } from '../connection/failures';
import type { Info, Server } from '../connection/server';
import {
  checkBoolean,
  checkDuration,
  checkOptions,
  checkText,
  invalidArgument,
  MAX_TIMER_MS,
} from '../data/arguments';
import { sharedError } from '../data/errors';
import { flushQueue } from '../runtime/flush-queue';
import { promiseOf, type Receiver } from '../runtime/receiver';
import { createReport, type Report } from '../runtime/report';
import { createTrace, type Trace } from '../runtime/tracing';
import type { Prober, Sharding } from '../topology/sharding';
import type { Listener, Subscription } from '../topology/subscriber';
import { Call, type Outcome } from './call';
import type { Caller, Request, SendOptions } from './caller';
import { Deadlines } from './deadlines';
import { AUTO, checkDurability, type DurabilityRule } from './durability';
import { Hub } from './hub';
import type { DurableOptions } from './options';
import { checkSafety, type Needs } from './safety';

/** What a package says of itself. */
export interface PackageInfo extends Needs {
  readonly name: string;
  /** See {@link Prober.needsHashTags}. Default true. */
  readonly needsHashTags?: boolean;
}

/** For a tool that looks at the servers themselves. */
export interface Primary {
  readonly address: string;
  /** With `endpoint`, such as a replica's, it goes there with the same settings. */
  connect(endpoint?: Endpoint): Connection;
}

/** An object's only way to Redis. Every call has a deadline, and fails with an XRedisError. */
export class Redis implements Caller {
  /** Equal for all objects that were made from one client. */
  readonly hub: Hub;
  readonly kind: Adapter['kind'];
  readonly sharding: Sharding;
  readonly packageName: string;
  /** The client's own prefix, for keys that the user names in full. */
  readonly keyPrefix: string;
  /** `<keyPrefix><prefix><package>:`, the start of every key and channel. */
  readonly namespace: string;
  readonly commandTimeoutMs: number;
  readonly deadlines: Deadlines;
  readonly report: Report;
  readonly trace: Trace;
  /** The one that the client had at this object's first call. */
  database: number | undefined;
  readonly #needs: Needs;
  readonly #prober: Prober;
  readonly #durability: DurabilityRule | undefined;
  readonly #durable: Connections | undefined;
  #findingDatabase: Promise<void> | undefined;
  readonly #weakReport: WeakRef<Report>;
  #lastSafe: Info | undefined;
  #state: 'unused' | 'open' | 'closed' = 'unused';

  constructor(client: SupportedClient, info: PackageInfo, options: DurableOptions) {
    this.hub = Hub.of(client);
    ({ kind: this.kind, keyPrefix: this.keyPrefix } = this.hub.adapter);
    this.sharding = this.hub.sharding;
    this.packageName = info.name;
    const { prefix, commandTimeoutMs, allowDataLoss, durability, onError } = checkOptions(
      'options',
      options,
    );
    this.namespace = `${this.keyPrefix}${checkText('prefix', prefix ?? 'xr:', 1024)}${info.name}:`;
    if (/^[^{]*\{\}/.test(this.namespace))
      throw invalidArgument('prefix', 'free of "{}", which turns hash tags off', this.namespace);
    const range = { min: 1, max: MAX_TIMER_MS };
    this.commandTimeoutMs = checkDuration('commandTimeoutMs', commandTimeoutMs ?? 5000, range);
    this.deadlines = new Deadlines(this.commandTimeoutMs, 'shared');
    this.#needs = checkBoolean('allowDataLoss', allowDataLoss ?? false) ? {} : info;
    this.#durability = checkDurability(durability ?? 'auto', this.commandTimeoutMs);
    this.#durable = this.#durability && this.hub.durable(this.#durability);
    this.report = createReport(onError);
    this.#weakReport = new WeakRef(this.report);
    this.trace = createTrace(info.name);
    this.#prober = {
      namespace: this.namespace,
      needsHashTags: info.needsHashTags ?? true,
      probe: (key, command) =>
        promiseOf<Outcome>((receiver) =>
          new Call(this, [key], command, PROBE, receiver).start(true),
        ).then(({ reply }) => reply),
    };
  }

  /** False before the user connects their client, and after they close it. */
  get isClientOpen(): boolean {
    return this.hub.adapter.isOpen();
  }

  /** Sends a command to the primary that serves its key or keys. A write must give `ifUnknown`. */
  send<Reply>(
    keys: string | readonly string[],
    command: Command,
    options: SendOptions = {},
  ): Promise<Outcome<Reply>> {
    const all = typeof keys === 'string' ? [keys] : keys;
    return promiseOf((receiver) => this.submit(all, command, options, receiver));
  }

  /** `send` with no promise. */
  submit<Reply>(
    keys: readonly string[],
    command: Command,
    options: SendOptions,
    receiver: Receiver<Outcome<Reply>>,
  ): void {
    flushQueue.flushEarlierTicks();
    const call = new Call(this, keys, command, options, receiver as Receiver<Outcome>);
    // A call that was made before the client closed is sent, as the client's own would be.
    call.start(flushQueue.isFlushing || this.isClientOpen);
  }

  /** Listens on the primary that serves the channel's slot, and follows it when it moves. */
  subscribe(channel: string, listener: Listener): Subscription {
    return this.hub.subscriber.add(channel, listener, this.#weakReport);
  }

  /**
   * False only if it is known that a durable write to `key` is followed by no WAIT. It stays true once
   * there has been a replica, since what was read before a failover must still be confirmed after it.
   */
  mayWait(key: string): boolean {
    if (this.#durability !== AUTO) return this.#durability !== undefined;
    const { topology } = this.hub;
    const replicas = topology.knownPrimaryOf(key)?.replicas;
    return topology.mayInspect && (!replicas?.isKnown || topology.hasHadReplica);
  }

  /** Throws if the endpoint lacks the command, which is known once any call has been answered. */
  requireCommand(name: string): void {
    const lack = this.sharding.lackOf(name);
    if (lack) throw sharedError('UNAVAILABLE', `Redis is unavailable: ${lack}.`, {});
  }

  /** The address of the primary that serves `key`, if that is known. */
  addressOf(key: string): string | undefined {
    return this.hub.topology.knownPrimaryOf(key)?.address;
  }

  /** A number that rises for as long as the server of `key` works through our commands, from 0. */
  progressOf(key: string): number | undefined {
    const server = this.hub.topology.knownPrimaryOf(key);
    return server ? this.hub.plain.progressOf(server, this.database ?? 0) : 0;
  }

  async primaries(): Promise<Primary[]> {
    if (!this.isClientOpen) throw new Error('The client is not open.');
    const database = this.database ?? (await this.hub.adapter.database());
    return (await this.hub.topology.primaries()).map((server) => ({
      address: server.address,
      connect: (endpoint) => server.connect(database, endpoint),
    }));
  }

  /** Our connections keep no process alive. This does while the client is open, until it is called. */
  keepAlive(): () => void {
    const timer = setInterval(() => (this.isClientOpen ? timer.ref() : timer.unref()), 1000);
    return () => clearInterval(timer);
  }

  /** Lets go of the shared connections. Calls still work, for work that outlives `close`. */
  close(): void {
    if (this.#state === 'open') this.hub.users--;
    this.#state = 'closed';
  }

  admit(request: Request): Promise<unknown> | undefined {
    if (this.database === undefined) return this.#findDatabase();
    if (request.options === PROBE) return undefined;
    const mustWait = request.options.isDurable && this.#durability && this.#durability !== AUTO;
    const name = mustWait ? 'WAIT' : (request.command[0] as string);
    return this.sharding.admit(name, request.keys, this.#prober);
  }

  checkServer(options: SendOptions, { info, replicas }: Server): Promise<unknown> | undefined {
    // What is held can still be renewed, so that its holder is not cut short.
    if (options.ifUnknown !== undefined && !options.isUrgent && info !== this.#lastSafe) {
      checkSafety(`the ${this.packageName} package`, this.#needs, info);
      this.#lastSafe = info;
    }
    if (!options.isDurable || this.#durability !== AUTO) return undefined;
    replicas.report = this.#weakReport;
    const counting = this.hub.topology.mayInspect ? replicas.count() : undefined;
    if (!replicas.areMissing) return counting;
    throw new Failure('not-now', 'the primary has lost its replica, and may have been replaced');
  }

  connectionsFor({ isDurable, connections }: SendOptions, { replicas }: Server): Connections {
    const waits = isDurable && (this.#durability !== AUTO || replicas.wanted > 0);
    return (waits && this.#durable) || connections || this.hub.plain;
  }

  #findDatabase(): Promise<void> {
    if (this.#state === 'unused') {
      this.#state = 'open';
      this.hub.users++;
    }
    this.#findingDatabase ??= this.hub.adapter.database().then(
      (database) => {
        this.database = database;
      },
      (error: unknown) => {
        this.#findingDatabase = undefined;
        throw error;
      },
    );
    return this.#findingDatabase;
  }
}

/** Marks the commands that find out what the endpoint admits. */
const PROBE: SendOptions = {};
