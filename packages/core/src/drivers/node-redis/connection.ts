import type { Command, Connection, ConnectOptions, MessageListener } from '../driver';
import { verify } from '../verify';
import { addressOf, type CredentialsProvider, type NodeClient, PLAIN_COMMANDS } from './client';
import { databaseOf } from './database';

interface Options extends ConnectOptions {
  /** Default: the one that the user's client is on. */
  readonly database?: number;
}

/** A duplicate of the user's client, with everything turned off that would hide a failure. */
export class NodeRedisConnection implements Connection {
  readonly address: string;
  readonly opened: Promise<void>;
  #client: NodeClient | undefined;
  #credentials: { dispose(): void } | undefined;
  #isClosed = false;
  readonly #onClose: () => void;

  constructor(template: NodeClient, onClose: () => void, options: Options = {}) {
    const { elsewhere } = options;
    this.address = elsewhere ? `${elsewhere.host}:${elsewhere.port}` : addressOf(template);
    this.#onClose = onClose;
    this.opened = this.#open(template, options);
    this.opened.catch(() => this.close());
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }

  send(command: Command): Promise<unknown> {
    return (this.#client as NodeClient).sendCommand(command);
  }

  async subscribe(channel: string, listener: MessageListener, sharded: boolean): Promise<void> {
    await this.#client?.[sharded ? 'sSubscribe' : 'subscribe'](channel, listener);
  }

  async unsubscribe(channel: string, listener: MessageListener, sharded: boolean): Promise<void> {
    await this.#client?.[sharded ? 'sUnsubscribe' : 'unsubscribe'](channel, listener);
  }

  close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#destroy();
    this.#onClose();
  }

  async #open(template: NodeClient, options: Options): Promise<void> {
    const { elsewhere, isUserSilent = false } = options;
    const database = await (options.database ?? databaseOf(template, isUserSilent));
    if (!this.#isClosed) {
      const provider = template.options?.credentialsProvider;
      const client = template.duplicate({
        // The URL was parsed into the other options, and would override the database.
        url: undefined,
        database,
        socket: {
          ...template.options?.socket,
          ...elsewhere,
          reconnectStrategy: false,
          socketTimeout: undefined,
        },
        credentialsProvider: provider?.subscribe ? this.#disposing(provider) : provider,
        commandOptions: PLAIN_COMMANDS,
        commandsQueueMaxLength: undefined,
        clientSideCache: undefined,
        emitInvalidate: undefined,
        pingInterval: undefined,
        // On a MOVING push it would change sockets, and a WAIT on the new one confirms nothing.
        maintNotifications: 'disabled',
        // node-redis ignores the replies to these, and one of them may be why the server refuses us.
        disableClientInfo: true,
      });
      this.#client = client;
      // Deferred so that node-redis first rejects what is in flight with the real cause.
      client.on('error', () => queueMicrotask(() => this.close()));
      client.unref();
      await client.connect();
      await verify(this);
      if (!this.#isClosed) return;
      this.#destroy();
    }
    throw new Error(`The connection to ${this.address} was closed`);
  }

  /** node-redis 5 keeps its subscription to a streaming provider when a socket has dropped. */
  #disposing(provider: CredentialsProvider): CredentialsProvider {
    const subscribe: CredentialsProvider['subscribe'] = async (listener) => {
      const [credentials, subscription] = await (
        provider as Required<CredentialsProvider>
      ).subscribe(listener);
      this.#credentials = subscription;
      if (this.#isClosed) this.#destroy();
      return [credentials, { dispose: () => undefined }];
    };
    return Object.assign(Object.create(provider), { subscribe });
  }

  #destroy(): void {
    this.#credentials?.dispose();
    this.#credentials = undefined;
    try {
      this.#client?.destroy();
    } catch {
      // Older versions of node-redis throw when the socket is closed already.
    }
  }
}
