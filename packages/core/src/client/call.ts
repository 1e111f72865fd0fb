import { setTimeout as sleep } from 'node:timers/promises';
import { backoffMs } from '../backoff';
import { messageOf, sharedError, type XRedisError } from '../errors';
import type { Connection, Connections } from './connection';
import { DurableConnections } from './durability';
import { classify, type Failure } from './failures';
import { addressOf, type Command, type NodeClient, type Send, senderOf } from './node';
import { type ClientView, primaryOf } from './topology';

export interface Request {
  /** Chooses the server. */
  readonly key: string;
  readonly command: Command;
  /** The Lua behind an EVALSHA, for a server that does not have it. */
  readonly source?: string | undefined;
  /** Present on a write, which must be safe to send twice: how to carry on after no reply. */
  readonly ifUnknown?: string | undefined;
  /** Connections of ours to send on, in place of the caller's. */
  readonly via?: Connections | undefined;
  readonly timeoutMs: number;
}

export interface Outcome<Reply = unknown> {
  readonly reply: Reply;
  /** An earlier attempt may have run, so the reply can describe this call's own effect. */
  readonly resent: boolean;
  /** Set when the write was not confirmed. To be thrown if the reply reports a success. */
  readonly notDurable: XRedisError | undefined;
}

const MAY_HAVE_RUN: readonly Failure[] = ['no-reply', 'error-reply', 'key-left'];
const RETRY = { firstMs: 5, maxMs: 250 };

/** One request, tried until it has an answer or its deadline passes. */
export class Call {
  readonly #view: ClientView;
  readonly #request: Request;
  #command: Command;
  #state: 'unsent' | 'in-flight' | 'expired' = 'unsent';
  #mayHaveRun = false;
  #lastError: unknown;
  #connection: Connection | undefined;

  constructor(view: ClientView, request: Request) {
    this.#view = view;
    this.#request = request;
    this.#command = request.command;
  }

  run(): Promise<Outcome> {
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

  async #attemptUntilAnswered(): Promise<Outcome> {
    let askedAddress: string | undefined;
    for (let attempt = 0; ; attempt++) {
      if (this.#request.via?.isClosed) throw this.#failure('it was closed meanwhile');
      if (!this.#view.isOpen()) throw this.#failure('the client is not open. Call connect() first');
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

  #attempt(askedAddress: string | undefined): Promise<Outcome> {
    const { key, via } = this.#request;
    const asked = askedAddress === undefined ? undefined : this.#view.nodeAt?.(askedAddress);
    const asking = asked !== undefined;
    if (via) {
      return (asked ?? primaryOf(this.#view, key)).then((node) => this.#onOurs(via, node, asking));
    }
    const use = (node: NodeClient): Promise<Outcome> => this.#onCallers(node, asking);
    return asked ? asked.then(use) : this.#view.withPrimary(key, use);
  }

  async #onCallers(node: NodeClient, asking: boolean): Promise<Outcome> {
    // Handed to a client that is offline, the command would run late, after we gave up on it.
    if (!node.isReady) throw new Error(`Not connected to ${addressOf(node)}`);
    const reply = await this.#send(senderOf(node), asking);
    return { reply, resent: this.#mayHaveRun, notDurable: undefined };
  }

  async #onOurs(via: Connections, node: NodeClient, asking: boolean): Promise<Outcome> {
    this.#connection = via.to(node);
    const client = await this.#connection.opened;
    const [reply, notDurable] = await Promise.all([
      this.#send((command) => client.sendCommand(command), asking),
      via instanceof DurableConnections ? via.confirm(client) : undefined,
    ]);
    return { reply, resent: this.#mayHaveRun, notDurable };
  }

  #send(send: Send, asking: boolean): Promise<unknown> {
    if (this.#state === 'expired') throw new Error('The deadline has passed');
    this.#state = 'in-flight';
    // If ASKING fails, so does the command behind it.
    if (asking) send(['ASKING']).catch(() => undefined);
    return send(this.#command);
  }

  #record(error: unknown, failure: Failure): void {
    if (this.#state === 'in-flight' && MAY_HAVE_RUN.includes(failure)) this.#mayHaveRun = true;
    this.#state = 'unsent';
    if (failure !== 'no-script') this.#lastError = error;
  }

  /** Prepares the next attempt, or throws when another would fail the same way. */
  async #recover(failure: Failure, attempt: number): Promise<void> {
    const { key, command, source } = this.#request;
    switch (failure) {
      case 'no-script':
        this.#command = ['EVAL', source ?? '', ...command.slice(2)];
        return;
      case 'wrong-type':
        throw corruptData(key, this.#lastError);
      case 'refused':
      case 'error-reply':
        throw this.#failure(`it answered "${messageOf(this.#lastError)}"`);
      case 'ask':
      case 'moved':
        if (failure === 'moved') await this.#view.refresh?.();
        if (attempt < 2) return;
        break;
      default:
        if (this.#request.via?.isClosed) return;
    }
    void this.#view.refresh?.();
    await sleep(backoffMs(attempt, RETRY));
  }

  #expire(): XRedisError {
    const wasInFlight = this.#state === 'in-flight';
    this.#mayHaveRun ||= wasInFlight;
    this.#state = 'expired';
    // A silent connection never fails by itself. Ours can be replaced.
    this.#connection?.close();
    void this.#view.refresh?.();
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

export function corruptData(key: string, cause?: unknown): XRedisError {
  return sharedError(
    'CORRUPT_DATA',
    `The key "${key}" holds something else, and was left as it is. Remove it, or use another prefix.`,
    { key, cause },
  );
}
