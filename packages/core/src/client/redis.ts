import {
  checkDuration,
  checkOptions,
  checkText,
  invalidArgument,
  MAX_TIMER_MS,
  type OptionNames,
} from '../data/arguments';
import { slotOf } from '../data/slot';
import { driverOf } from '../drivers/detect';
import { type Command, type Driver, primaryOf, type RedisClient } from '../drivers/driver';
import { Mistakes } from '../runtime/mistakes';
import { createReport, type Report } from '../runtime/report';
import { createTrace, type Trace } from '../runtime/tracing';
import { Call, type CallOutcome, type Outcome, type Request } from './call';
import type { Connections } from './connections';

/** Options that mean the same in every package. */
export interface SharedOptions {
  /** Starts every key and channel, after the client's own `keyPrefix`. Default `xr:`. */
  prefix?: string | undefined;
  /** The deadline for one Redis call, retries included, in milliseconds. Default 5000. */
  commandTimeoutMs?: number | undefined;
  /** Receives background failures. Default `process.emitWarning`, once in ten seconds at most. */
  onError?: ((error: Error) => void) | undefined;
}

export const SHARED_OPTIONS: OptionNames<SharedOptions> = {
  prefix: true,
  commandTimeoutMs: true,
  onError: true,
};

export type SendOptions = Partial<Pick<Request, 'ifUnknown' | 'connections' | 'timeoutMs'>>;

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

  constructor(client: RedisClient, packageName: string, options: SharedOptions) {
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
  }

  /** False before the user connects their client, and after they close it. */
  get isClientOpen(): boolean {
    return this.#driver.isOpen();
  }

  /** Whether one command may have keys of several slots. Read it for each command. */
  get canCrossSlots(): boolean {
    return !this.isCluster;
  }

  /** Equal for the keys that one command may have. */
  slotGroupOf(key: string): number | undefined {
    return this.canCrossSlots ? undefined : slotOf(key);
  }

  /** The address of the primary that serves `key`, if that is known. */
  addressOf(key: string): Promise<string | undefined> {
    return primaryOf(this.#driver, key).then(
      ({ address }) => address,
      () => undefined,
    );
  }

  /** Sends a command to the primary that serves `key`. A write must give `ifUnknown`. */
  send<Reply>(key: string, command: Command, options?: SendOptions): Promise<Outcome<Reply>> {
    const { ifUnknown, connections, timeoutMs = this.commandTimeoutMs } = options ?? {};
    const request = { key, command, ifNoScript: undefined, ifUnknown, connections, timeoutMs };
    return this.call(request) as Promise<Outcome> as Promise<Outcome<Reply>>;
  }

  /** For the script loader. */
  call(request: Request): Promise<CallOutcome> {
    return new Call(this.#driver, request).run();
  }

  /** Lets go of our own connections. Calls on the user's client still work. */
  close(): void {}
}
