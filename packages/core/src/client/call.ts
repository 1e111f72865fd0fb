import { setTimeout as sleep } from 'node:timers/promises';
import { corruptData, messageOf, sharedError, type XRedisError } from '../data/errors';
import {
  type Command,
  type Connection,
  type Driver,
  primaryOf,
  type Server,
} from '../drivers/driver';
import { backoffMs } from '../runtime/backoff';
import type { Connections } from './connections';
import { classify, type Failure } from './failures';

export interface Request {
  /** Chooses the server. */
  readonly key: string;
  readonly command: Command;
  /** What to send in place of an EVALSHA, to a server that does not have the script. */
  readonly ifNoScript: ((command: Command) => Command) | undefined;
  /** Present on a write, which must be safe to send twice: how to carry on after no reply. */
  readonly ifUnknown: string | undefined;
  /** Connections of ours to send on, in place of the user's. */
  readonly connections: Connections | undefined;
  readonly timeoutMs: number;
}

export interface Outcome<Reply = unknown> {
  readonly reply: Reply;
  /** An earlier attempt may have run, so the reply can describe this call's own effect. */
  readonly resent: boolean;
}

export interface CallOutcome extends Outcome {
  /** Set when `durability` did not confirm the write. The reply decides whether that matters. */
  readonly notDurable: XRedisError | undefined;
}

const MAY_HAVE_RUN: readonly Failure[] = ['no-reply', 'error-reply', 'key-left'];
const RETRY = { firstMs: 5, maxMs: 250 };

/** One request, tried until it has an answer or its deadline passes. */
export class Call {
  readonly #driver: Driver;
  readonly #request: Request;
  readonly #connections: Connections | undefined;
  #command: Command;
  #state: 'unsent' | 'in-flight' | 'expired' = 'unsent';
  #mayHaveRun = false;
  #lastError: unknown;
  #connection: Connection | undefined;

  constructor(driver: Driver, request: Request) {
    this.#driver = driver;
    this.#request = request;
    this.#connections = request.connections?.isInUse ? request.connections : undefined;
    this.#command = request.command;
  }

  run(): Promise<CallOutcome> {
    return new Promise((resolve, reject) => {
      let lastChance: NodeJS.Immediate | undefined;
      // After a busy event loop timers run first, while the reply may be waiting in the socket.
      const timer = setTimeout(() => {
        lastChance = setImmediate(() => reject(this.#expire()));
      }, this.#request.timeoutMs);
      const settle =
        <T>(finish: (value: T) => void) =>
        (value: T): void => {
          clearTimeout(timer);
          if (lastChance) clearImmediate(lastChance);
          finish(value);
        };
      this.#attemptUntilAnswered().then(settle(resolve), settle(reject));
    });
  }

  async #attemptUntilAnswered(): Promise<CallOutcome> {
    let askedAddress: string | undefined;
    for (let attempt = 0; ; attempt++) {
      if (this.#connections?.isClosed) throw this.#failure('it was closed meanwhile');
      if (!this.#driver.isOpen())
        throw this.#failure('the client is not open. Call connect() first');
      try {
        return await this.#attempt(askedAddress);
      } catch (error) {
        if (this.#state === 'expired') throw error;
        const failure = classify(error);
        this.#record(error, failure);
        if (failure === 'ask') askedAddress = messageOf(error).split(' ')[2];
        else if (failure !== 'no-script') askedAddress = undefined;
        await this.#recover(failure, attempt);
      }
    }
  }

  #attempt(askedAddress: string | undefined): Promise<CallOutcome> {
    const { key } = this.#request;
    const connections = this.#connections;
    const asked = askedAddress === undefined ? undefined : this.#driver.serverAt?.(askedAddress);
    const asking = asked !== undefined;
    if (connections) {
      const found = asked ?? primaryOf(this.#driver, key);
      return found.then((server) => this.#sendOnOurs(connections, server, asking));
    }
    const use = (server: Server): Promise<CallOutcome> => this.#sendOnUsers(server, asking);
    return asked ? asked.then(use) : this.#driver.withPrimary(key, use);
  }

  async #sendOnUsers(server: Server, asking: boolean): Promise<CallOutcome> {
    if (!server.isReady) throw new Error(`Not connected to ${server.address}`);
    const reply = await this.#send(server, asking);
    return { reply, resent: this.#mayHaveRun, notDurable: undefined };
  }

  async #sendOnOurs(
    connections: Connections,
    server: Server,
    asking: boolean,
  ): Promise<CallOutcome> {
    const connection = connections.to(server);
    this.#connection = connection;
    await connection.opened;
    const [reply, notDurable] = await Promise.all([
      this.#send(connection, asking),
      connections.confirm?.(connection),
    ]);
    return { reply, resent: this.#mayHaveRun, notDurable };
  }

  #send(target: Server | Connection, asking: boolean): Promise<unknown> {
    if (this.#state === 'expired') throw new Error('The deadline has passed');
    this.#state = 'in-flight';
    // If ASKING fails, so does the command behind it.
    if (asking) target.send(['ASKING']).catch(() => undefined);
    return target.send(this.#command);
  }

  #record(error: unknown, failure: Failure): void {
    if (this.#state === 'in-flight' && MAY_HAVE_RUN.includes(failure)) this.#mayHaveRun = true;
    this.#state = 'unsent';
    if (failure !== 'no-script') this.#lastError = error;
  }

  /** Prepares the next attempt, or throws when another would fail the same way. */
  async #recover(failure: Failure, attempt: number): Promise<void> {
    const { key, command, ifNoScript } = this.#request;
    switch (failure) {
      case 'no-script':
        this.#command = ifNoScript?.(command) ?? command;
        return;
      case 'wrong-type':
        throw corruptData(key, this.#lastError);
      case 'refused':
      case 'error-reply':
        throw this.#failure(`it answered "${messageOf(this.#lastError)}"`);
      case 'ask':
      case 'moved':
        if (failure === 'moved') await this.#driver.refresh?.();
        if (attempt < 2) return;
        break;
      default:
        if (this.#connections?.isClosed) return;
    }
    void this.#driver.refresh?.();
    await sleep(backoffMs(attempt, RETRY));
  }

  #expire(): XRedisError {
    const wasInFlight = this.#state === 'in-flight';
    this.#mayHaveRun ||= wasInFlight;
    this.#state = 'expired';
    // A silent connection never fails by itself. Ours can be replaced.
    this.#connection?.close();
    if (this.#request.connections) this.#request.connections.isInUse = true;
    void this.#driver.refresh?.();
    const last = wasInFlight || !this.#lastError ? '' : ` (${messageOf(this.#lastError)})`;
    return this.#failure(`no answer came within ${this.#request.timeoutMs} ms${last}`);
  }

  #failure(reason: string): XRedisError {
    const { ifUnknown } = this.#request;
    const details = { cause: this.#lastError };
    return this.#mayHaveRun && ifUnknown !== undefined
      ? sharedError(
          'OUTCOME_UNKNOWN',
          `Redis may have written, but ${reason}. ${ifUnknown}`,
          details,
        )
      : sharedError(
          'UNAVAILABLE',
          `Redis is unavailable: ${reason}. Nothing was written.`,
          details,
        );
  }
}
