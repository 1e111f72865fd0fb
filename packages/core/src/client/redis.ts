import {
  checkDuration,
  checkOptions,
  checkText,
  invalidArgument,
  MAX_TIMER_MS,
  type OptionNames,
} from '../data/arguments';
import { sharedError } from '../data/errors';
import { driverOf } from '../drivers/detect';
import type { Command, Driver, Server, SupportedClient } from '../drivers/driver';
import { flushQueue } from '../runtime/flush-queue';
import { Mistakes } from '../runtime/mistakes';
import { createReport, type Report } from '../runtime/report';
import { createTrace, type Trace } from '../runtime/tracing';
import { Call, type CallContext, type CallOutcome, type Outcome, type Request } from './call';
import { type Connections, SharedConnections } from './connections';
import { isCrossSlot, type Prober, type Sharding, shardingOf } from './sharding';
import { type Share, share } from './shared';

/** Options that mean the same in every package. */
export interface SharedOptions {
  /** Starts every key and channel, after the client's own `keyPrefix`. Default `xr:`. */
  prefix?: string | undefined;
  /** The deadline for one Redis call, retries included, in milliseconds. Default 5000. */
  commandTimeoutMs?: number | undefined;
  /**
   * Receives background failures. Each of ours has a `code`, and one of your own, as from a loader,
   * arrives unchanged. Default `process.emitWarning`, once in ten seconds at most.
   */
  onError?: ((error: Error & { code?: string | undefined }) => void) | undefined;
}

export const SHARED_OPTIONS: OptionNames<SharedOptions> = {
  prefix: true,
  commandTimeoutMs: true,
  onError: true,
};

export type SendOptions = Partial<
  Pick<Request, 'ifUnknown' | 'isIdempotent' | 'timeoutMs' | 'isUrgent'>
> & {
  /** Default: the connection that plain commands share. */
  readonly connections?: Connections | undefined;
};

/** What a package says of itself. */
export interface PackageInfo {
  readonly name: string;
  /** See {@link Prober.needsHashTags}. Default true. */
  readonly needsHashTags?: boolean;
}

const drivers = new WeakMap<Redis, Driver>();

/** For the core alone: the package index leaves it out, so that no package sees a driver. */
export function driverBehind(redis: Redis): Driver {
  return drivers.get(redis) as Driver;
}

/** A package's only way to Redis. Every call has a deadline, and fails with an XRedisError. */
export class Redis {
  /** The client's own prefix, for keys that the user names in full. */
  readonly keyPrefix: string;
  /** `<keyPrefix><prefix><package>:`, the start of every key and channel. */
  readonly namespace: string;
  /** Equal for all objects that were made from one client. */
  readonly clientIdentity: object;
  readonly isCluster: boolean;
  readonly commandTimeoutMs: number;
  readonly report: Report;
  readonly mistakes: Mistakes;
  readonly trace: Trace;
  /** Where the writes go that `durability` covers. Only a DurableRedis has them. */
  readonly durableConnections: Connections | undefined;
  readonly #driver: Driver;
  readonly #sharding: Sharding;
  readonly #shared: Share<SharedConnections>;
  readonly #context: CallContext;

  constructor(client: SupportedClient, info: string | PackageInfo, options: SharedOptions) {
    const { name: packageName, needsHashTags = true } =
      typeof info === 'string' ? { name: info } : info;
    const driver = driverOf(client);
    drivers.set(this, driver);
    this.#driver = driver;
    this.keyPrefix = driver.keyPrefix;
    this.clientIdentity = driver.identity;
    this.isCluster = driver.kind === 'cluster';
    const { prefix, commandTimeoutMs, onError } = checkOptions('options', options);
    this.namespace = `${this.keyPrefix}${checkText('prefix', prefix ?? 'xr:', 1024)}${packageName}:`;
    if (/^[^{]*\{\}/.test(this.namespace)) {
      throw invalidArgument('prefix', 'free of "{}", which turns hash tags off', this.namespace);
    }
    this.commandTimeoutMs = checkDuration('commandTimeoutMs', commandTimeoutMs ?? 5000, {
      min: 1,
      max: MAX_TIMER_MS,
    });
    this.report = createReport(onError);
    this.mistakes = new Mistakes(onError && this.report);
    this.trace = createTrace(packageName);
    this.#sharding = shardingOf(driver);
    this.#shared = share(driver.identity, 'plain', () => new SharedConnections());
    const warn = (error: Error): void => this.mistakes.once(error.message, () => error);
    const unchecked: CallContext = { driver, warn, admit: () => undefined };
    const prober: Prober = {
      namespace: this.namespace,
      commandTimeoutMs: this.commandTimeoutMs,
      needsHashTags,
      probe: async (key, command) =>
        (await new Call(unchecked, this.requestOf([key], command)).run()).reply,
    };
    this.#context = { driver, warn, admit: (request) => this.#sharding.admit(request, prober) };
  }

  /** False before the user connects their client, and after they close it. */
  get isClientOpen(): boolean {
    return this.#driver.isOpen();
  }

  /** False until the endpoint has shown which keys may share a command. */
  get isShardingKnown(): boolean {
    return this.#sharding.isKnown;
  }

  /** False once it is known that one command cannot have keys of several slots. */
  get mayCrossSlots(): boolean {
    return this.#sharding.mayCrossSlots;
  }

  /** Equal for the keys that are worth trying in one command. */
  slotGroupOf(key: string): unknown {
    return this.mayCrossSlots ? undefined : this.#sharding.groupOf(key);
  }

  /** Finds out whether one command can have all these keys. Rejects if the endpoint lacks the command. */
  async canShareCommand(name: string, keys: readonly string[]): Promise<boolean> {
    if (this.#sharding.isUnsharded || this.isCluster) return !this.isCluster;
    const canShare = await this.send(keys, ['PING']).then(
      () => this.mayCrossSlots,
      (error: unknown) => (isCrossSlot(error) ? false : Promise.reject(error)),
    );
    this.requireCommand(name);
    return canShare;
  }

  /** Throws if the endpoint lacks the command, which is known once any call has been answered. */
  requireCommand(name: string): void {
    const lack = this.#sharding.lackOf(name);
    if (lack) throw sharedError('UNAVAILABLE', `Redis is unavailable: ${lack}.`, {});
  }

  /** For a command that has a substitute. See {@link Sharding.mayLack}. */
  mayLack(name: string): boolean {
    return this.#sharding.mayLack(name);
  }

  /**
   * Calls `send` with all the items, or if the endpoint turns out to be sharded, with those of each
   * shard. Gives a result for each item, which is an Error if its own command failed.
   */
  acrossSlots<Item, Result>(
    items: readonly Item[],
    keyOf: (item: Item) => string,
    send: (items: readonly Item[]) => Promise<readonly Result[]>,
  ): Promise<readonly (Result | Error)[]> {
    return send(items).catch((error: unknown) => {
      if (!isCrossSlot(error)) throw error;
      return this.#shardByShard(items, keyOf, send);
    });
  }

  async #shardByShard<Item, Result>(
    items: readonly Item[],
    keyOf: (item: Item) => string,
    send: (items: readonly Item[]) => Promise<readonly Result[]>,
  ): Promise<readonly (Result | Error)[]> {
    this.#sharding.onCrossSlot();
    const groups = new Map<unknown, number[]>();
    items.forEach((item, index) => {
      const group = this.#sharding.groupOf(keyOf(item));
      if (!groups.get(group)?.push(index)) groups.set(group, [index]);
    });
    const results = new Array<Result | Error>(items.length);
    await Promise.all(
      [...groups.values()].map(async (indexes) => {
        const some = await send(indexes.map((index) => items[index] as Item)).catch(
          (error: Error) => indexes.map(() => error),
        );
        for (const [n, index] of indexes.entries()) results[index] = some[n] as Result | Error;
      }),
    );
    return results;
  }

  /** The address of the primary that serves `key`, if that is known. */
  addressOf(key: string): string | undefined {
    return this.#knownPrimaryOf(key)?.address;
  }

  /** A number that rises for as long as the server of `key` works through our commands. */
  progressOf(key: string): number | undefined {
    const server = this.#knownPrimaryOf(key);
    return server && this.#shared.helper.progressOf(server);
  }

  /** Sends a command to the primary that serves its key or keys. A write must give `ifUnknown`. */
  send<Reply>(
    keys: string | readonly string[],
    command: Command,
    options?: SendOptions,
  ): Promise<Outcome<Reply>> {
    const request = this.requestOf(typeof keys === 'string' ? [keys] : keys, command, options);
    return this.call(request) as Promise<Outcome> as Promise<Outcome<Reply>>;
  }

  /** For the script loader, as is `call`. */
  requestOf(
    keys: readonly string[],
    command: Command,
    options?: SendOptions,
    ifNoScript?: Request['ifNoScript'],
  ): Request {
    return {
      keys,
      command,
      ifNoScript,
      ifUnknown: options?.ifUnknown,
      isIdempotent: options?.isIdempotent ?? true,
      connections: options?.connections ?? this.#shared.helper,
      timeoutMs: options?.timeoutMs ?? this.commandTimeoutMs,
      isUrgent: options?.isUrgent ?? false,
    };
  }

  call(request: Request): Promise<CallOutcome> {
    flushQueue.flushEarlierTicks();
    return new Call(this.#context, request).run();
  }

  /** For a subscription. Only the user's connection keeps the process alive while that waits. */
  connectIfLazy(): void {
    this.#driver.connectIfLazy?.();
  }

  /** Lets go of our own connections. Plain calls still work, for work that outlives `close`. */
  close(): void {
    this.#shared.release();
  }

  #knownPrimaryOf(key: string): Server | undefined {
    try {
      const server = this.#driver.primaryOf(key);
      if ('address' in server) return server;
      server.catch(() => undefined);
    } catch {
      // There is no primary at the moment.
    }
    return undefined;
  }
}
