import { messageOf } from '../../data/errors';
import type { Command, Connection, Endpoint, MessageListener } from '../driver';
import { verify } from '../verify';
import { addressOf, type NodeClient, type Socket } from './client';

/** Turns off whatever would resend a command, hide a failure, or change a key or a reply. */
const PLAIN = {
  lazyConnect: true,
  retryStrategy: null,
  reconnectOnError: null,
  enableOfflineQueue: false,
  enableReadyCheck: false,
  enableAutoPipelining: false,
  commandTimeout: undefined,
  socketTimeout: undefined,
  blockingTimeout: undefined,
  disconnectTimeout: 0,
  sentinels: null,
  keyPrefix: '',
  // After a SELECT of its own has failed, ioredis carries on in database 0.
  db: 0,
  readOnly: false,
  monitor: false,
  stringNumbers: false,
  protocol: 2,
  replyMapping: 'legacy',
  maintNotifications: 'disabled',
  himportFieldsets: undefined,
  disableClientInfo: true,
  showFriendlyErrorStack: false,
};

export interface Destination {
  /** Default: the template's own server. */
  readonly endpoint?: Endpoint | undefined;
  readonly database?: number;
  /** Replaces options of the template. */
  readonly overrides?: object;
}

type Channels = Map<string, Set<MessageListener>>;

/** A duplicate of the user's client that lives as long as its first socket. */
export class IoredisConnection implements Connection {
  readonly address: string;
  readonly opened: Promise<void>;
  readonly #client: NodeClient;
  readonly #onClose: () => void;
  readonly #channels: Channels = new Map();
  readonly #shardChannels: Channels = new Map();
  #isClosed = false;
  #firstError: unknown;

  constructor(template: NodeClient, destination: Destination, onClose: () => void) {
    const { endpoint, database = 0, overrides } = destination;
    const place = endpoint && { path: undefined, Connector: undefined, ...endpoint };
    const client = template.duplicate({ ...overrides, ...place, ...PLAIN });
    this.#client = client;
    this.#onClose = onClose;
    this.address = addressOf(client.options);
    const deliver = (channels: Channels) => (channel: string, message: string) => {
      for (const listener of channels.get(channel) ?? []) listener(message);
    };
    client
      .on('connect', () => client.stream?.unref())
      .on('message', deliver(this.#channels))
      .on('smessage', deliver(this.#shardChannels))
      .on('close', () => this.close())
      .on('error', (error: unknown) => {
        this.#firstError ??= error;
        this.close();
      });
    this.opened = this.#open(database);
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }

  send(command: Command): Promise<unknown> {
    const client = this.#client;
    const socket = client.stream as Socket;
    // ioredis writes each command by itself, at the cost of a system call.
    if (socket.writableCorked === 0) {
      socket.cork();
      setImmediate(() => socket.uncork());
    }
    const name = command[0] as string;
    // While it is subscribed, iovalkey refuses any name in upper case.
    return client.call(client.condition?.subscriber ? name.toLowerCase() : name, command.slice(1));
  }

  async subscribe(channel: string, listener: MessageListener, sharded: boolean): Promise<void> {
    const channels = sharded ? this.#shardChannels : this.#channels;
    const listeners = channels.get(channel) ?? new Set();
    channels.set(channel, listeners.add(listener));
    await this.send([sharded ? 'ssubscribe' : 'subscribe', channel]).catch((error: unknown) => {
      if (listeners.delete(listener) && listeners.size === 0) channels.delete(channel);
      throw error;
    });
  }

  async unsubscribe(channel: string, listener: MessageListener, sharded: boolean): Promise<void> {
    const channels = sharded ? this.#shardChannels : this.#channels;
    const listeners = channels.get(channel);
    if (!listeners?.delete(listener) || listeners.size > 0) return;
    // With no channel of one kind left, ioredis 5 would take messages of the other kind for replies.
    if (channels.size === 1 && this.#channels.size + this.#shardChannels.size > 1) return;
    channels.delete(channel);
    await this.send([sharded ? 'sunsubscribe' : 'unsubscribe', channel]);
  }

  close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    // By itself, disconnect() would wait for the server to close its side.
    this.#client.stream?.destroy();
    this.#client.disconnect();
    this.#onClose();
  }

  #open(database: number): Promise<void> {
    const opened = this.#client
      .connect()
      .then(() => database && this.send(['SELECT', String(database)]))
      .then(() => verify(this))
      .catch((error: unknown) => {
        this.close();
        // The cause comes only as an event, and the error itself may hold the password.
        throw new Error(reasonOf(this.#firstError ?? error));
      });
    opened.catch(() => undefined);
    return opened;
  }
}

function reasonOf(error: unknown): string {
  // A server that refuses us before we have sent anything looks to ioredis like a bug of its own.
  const message = messageOf(error).replace(/^Command queue state error.*? Last error: /, '');
  return message || String((error as { code?: string }).code);
}
