import { clearTimeout, setImmediate, setTimeout } from 'node:timers';
import {
  type Adapter,
  addressOf,
  type Command,
  type Duplicate,
  type Endpoint,
  type Target,
} from '../adapters/adapter';
import { detached } from '../runtime/detached';
import { Failure, failureOf, isRejection } from './failures';

/** Errors that show a working connection: the server has read the command and knows the user. */
const ANSWERED = /^(NOPERM|LOADING|BUSY|MASTERDOWN|MISCONF) /;
/** A connection that has not opened in time is given up. On a slow network that time doubles. */
const PATIENCE = { firstMs: 3000, maxMs: 24_000 };

/** Kept for each server as well as for the client, or a quick server would reset that of a slow one. */
const patience = new WeakMap<Adapter | Endpoint, number>();

/**
 * A connection of our own. It never reconnects, so whatever is sent on it shares one socket, and it
 * never keeps the process alive. It can send once `opened` has resolved.
 */
export class Connection {
  readonly address: string;
  /** Resolves once the server has answered on it. */
  readonly opened: Promise<void>;
  isClosed = false;
  onClose: (() => void) | undefined;
  onMessage: ((channel: string, message: string) => void) | undefined;
  #duplicate: Duplicate | undefined;
  readonly #limitMs: number;

  constructor(adapter: Adapter, target: Target, database: number = 0) {
    this.address = addressOf(target.endpoint ?? (adapter.endpoints()[0] as Endpoint));
    const open = (usesDefaults: boolean): Promise<void> =>
      detached(() => this.#open(adapter, { ...target, usesDefaults }, database));
    const [startedAt, server] = [performance.now(), target.endpoint ?? adapter];
    const limitMs = Math.max(
      patience.get(adapter) ?? 0,
      patience.get(server) ?? 0,
      PATIENCE.firstMs,
    );
    const learn = (ms: number): void => void patience.set(adapter, ms).set(server, ms);
    this.#limitMs = limitMs;
    // A Cluster has settings for each node and for new nodes, and a user may have renewed either.
    const opening = open(false).catch((error: unknown) =>
      adapter.kind === 'cluster' && !this.isClosed
        ? open(true).catch(() => Promise.reject(error))
        : Promise.reject(error),
    );
    this.opened = this.#within(limitMs, opening).then(
      () => learn(3 * (performance.now() - startedAt)),
      (error: unknown) => {
        if (performance.now() - startedAt > limitMs / 2)
          learn(Math.min(2 * limitMs, PATIENCE.maxMs));
        this.close();
        throw explained(this.address, error);
      },
    );
    this.opened.catch(() => undefined);
  }

  /** The library's side of it. Errors from there must go through `failureOf`. */
  get duplicate(): Duplicate {
    return this.#duplicate as Duplicate;
  }

  readonly failureOf = (error: unknown): Failure =>
    failureOf(error, !this.isClosed && this.duplicate.isReply(error));

  send(command: Command): Promise<unknown> {
    return this.duplicate.send(command).catch((error) => Promise.reject(this.failureOf(error)));
  }

  /** Sends one command once it is open, and closes it if the answer takes long. */
  async ask(command: Command): Promise<unknown> {
    await this.opened;
    return this.#within(this.#limitMs / 2, this.send(command));
  }

  /** For a connection that has one use, and then ends. */
  use<T>(work: (connection: Connection) => Promise<T>): Promise<T> {
    return this.opened.then(() => work(this)).finally(() => this.close());
  }

  /** Rejects whatever is in flight, a blocking read included. */
  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.#duplicate?.destroy();
    this.onClose?.();
  }

  #within<T>(ms: number, work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      let isSettled = false;
      const giveUp = (): void => {
        if (isSettled) return;
        reject(new Failure('not-now', `${this.address} was silent for ${Math.round(ms)} ms`));
        this.close();
      };
      // After a busy event loop timers run first, while the reply may be waiting in the socket.
      const timer = setTimeout(() => setImmediate(giveUp), ms).unref();
      work.then(resolve, reject).finally(() => {
        isSettled = true;
        clearTimeout(timer);
      });
    });
  }

  async #open(adapter: Adapter, target: Target, database: number): Promise<void> {
    let [isOpen, cause]: [boolean, unknown?] = [false];
    const duplicate = adapter.duplicate(target, {
      onMessage: (channel, message) => this.onMessage?.(channel, message),
      onEnd: (error) => {
        // ioredis gives the reason for a failed connect only as an event.
        cause ??= error;
        if (isOpen) this.close();
        else duplicate.destroy();
      },
    });
    this.#duplicate = duplicate;
    try {
      await duplicate.connect();
      if (this.isClosed) throw new Error(`The connection to ${this.address} was closed`);
      // Only an answer shows that the server has not turned us away.
      await (database
        ? this.send(['SELECT', String(database)])
        : this.send(['PING']).catch(
            (error) => ANSWERED.test(error.message) || Promise.reject(error),
          ));
      isOpen = true;
    } catch (error) {
      duplicate.destroy();
      throw failureOf(cause ?? error);
    }
  }
}

function explained(address: string, error: unknown): Failure {
  const failure = failureOf(error);
  if (!isRejection(failure)) return failure;
  const remedy = /max number of clients/.test(failure.message)
    ? 'Raise maxclients, or close other connections'
    : /AUTH|WRONGPASS|password/.test(failure.message)
      ? "It logs in with the credentials in the client's options, not those of a later auth()"
      : "It has the client's options";
  const message = `${address} refused a connection of our own with "${failure.message}". ${remedy}`;
  return new Failure('refused', message);
}
