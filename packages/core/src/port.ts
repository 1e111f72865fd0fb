import { checkDuration, checkOptions, checkText, invalidArgument, MAX_TIMER_MS } from './arguments';
import { Call, type Outcome, type Request } from './client/call';
import {
  checkDurability,
  DURABILITY_OPTIONS,
  type Durability,
  DurableConnections,
} from './client/durability';
import type { Command } from './client/node';
import { type Share, share } from './client/shared';
import { type ClientView, type RedisClient, viewOf } from './client/topology';
import { Mistakes, type OptionNames } from './mistakes';
import { createReport, type Report } from './report';
import type { Script } from './script';

/** Options that mean the same in every package. */
export interface SharedOptions {
  /** Starts every key and channel, after the client's own `keyPrefix`. Default `xr:`. */
  prefix?: string | undefined;
  /** The deadline for one Redis call, retries included, in milliseconds. Default 5000. */
  commandTimeoutMs?: number | undefined;
  /** Receives background failures. Default `process.emitWarning`, once in ten seconds at most. */
  onError?: ((error: Error) => void) | undefined;
}

export interface DurableOptions extends SharedOptions {
  /** Succeed only once replicas or the disk have the write. Default: the primary's word is enough. */
  durability?: Durability | undefined;
}

export const SHARED_OPTIONS: OptionNames<SharedOptions> = {
  prefix: true,
  commandTimeoutMs: true,
  onError: true,
};
export const DURABLE_OPTIONS: OptionNames<DurableOptions> = { ...SHARED_OPTIONS, durability: true };

export type CallOptions = Partial<Pick<Request, 'ifUnknown' | 'via' | 'timeoutMs'>>;

/** A package's only way to Redis. Every call has a deadline, and fails with an XRedisError. */
export class Port {
  readonly view: ClientView;
  /** `<keyPrefix><prefix><package>:`, the start of every key and channel. */
  readonly namespace: string;
  readonly commandTimeoutMs: number;
  readonly report: Report;
  readonly mistakes: Mistakes;
  /** Call options for a write that `durability` covers. Check its outcome's `notDurable`. */
  readonly durable: CallOptions;
  readonly #durableConnections: Share<DurableConnections> | undefined;

  constructor(client: RedisClient, packageName: string, options: DurableOptions) {
    this.view = viewOf(client);
    const { prefix, commandTimeoutMs, onError, durability } = checkOptions('options', options);
    this.namespace = `${this.view.keyPrefix}${checkText('prefix', prefix ?? 'xr:', 1024)}${packageName}:`;
    if (/^[^{]*\{\}/.test(this.namespace)) {
      throw invalidArgument('prefix', 'free of "{}", which turns hash tags off', this.namespace);
    }
    this.commandTimeoutMs = checkDuration('commandTimeoutMs', commandTimeoutMs ?? 5000, {
      min: 1,
      max: MAX_TIMER_MS,
    });
    this.report = createReport(onError);
    this.mistakes = new Mistakes(onError && this.report);
    if (durability !== undefined) {
      const rule = checkDurability(durability, this.commandTimeoutMs);
      this.mistakes.unknownOptions('durability', durability, DURABILITY_OPTIONS);
      const create = (): DurableConnections => new DurableConnections(rule);
      this.#durableConnections = share(this.view.identity, JSON.stringify(rule), create);
    }
    this.durable = { via: this.#durableConnections?.helper };
  }

  get isCluster(): boolean {
    return this.view.kind === 'cluster';
  }

  /** Sends a command to the primary that serves `key`. A write must give `ifUnknown`. */
  send<Reply>(key: string, command: Command, options?: CallOptions): Promise<Outcome<Reply>> {
    return this.#call(key, command, undefined, options?.ifUnknown, options);
  }

  /** Runs a script. All its keys are in one slot, and it has at least one. */
  run<Reply>(
    script: Script,
    keys: readonly string[],
    args: Command,
    options?: CallOptions,
  ): Promise<Outcome<Reply>> {
    const start: Command = ['EVALSHA', script.sha, String(keys.length)];
    const command = start.concat(keys, args);
    return this.#call(keys[0] as string, command, script.source, script.ifUnknown, options);
  }

  /** Lets go of our own connections. Calls on the caller's client still work. */
  close(): void {
    this.#durableConnections?.release();
  }

  #call<Reply>(
    key: string,
    command: Command,
    source: string | undefined,
    ifUnknown: string | undefined,
    options: CallOptions | undefined,
  ): Promise<Outcome<Reply>> {
    const timeoutMs = options?.timeoutMs ?? this.commandTimeoutMs;
    const request = { key, command, source, ifUnknown, via: options?.via, timeoutMs };
    return new Call(this.view, request).run() as Promise<Outcome<Reply>>;
  }
}
