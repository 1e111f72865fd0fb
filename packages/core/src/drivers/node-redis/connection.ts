import type { Command, Connection, Endpoint, MessageListener } from '../driver';
import { addressOf, type NodeClient, PLAIN_COMMANDS, senderOf } from './client';

const databases = new WeakMap<NodeClient, number | undefined>();

/** A duplicate knows only the configured database, not one that the caller selected later. */
async function databaseOf(node: NodeClient): Promise<number | undefined> {
  if (databases.has(node)) return databases.get(node);
  if (!node.isReady) throw new Error(`Not connected to ${addressOf(node)}`);
  const info = await senderOf(node)(['CLIENT', 'INFO']).catch((error: unknown) => {
    // Still connected, so the server forbids the command, and the configured database has to do.
    if (!node.isReady) throw error;
  });
  const selected = / db=(\d+)/.exec(String(info))?.[1];
  databases.set(node, selected === undefined ? node.options?.database : Number(selected));
  return databases.get(node);
}

/** A duplicate of the user's client, with everything turned off that would hide a failure. */
export class NodeRedisConnection implements Connection {
  readonly address: string;
  readonly opened: Promise<void>;
  #client: NodeClient | undefined;
  #isClosed = false;
  readonly #onClose: () => void;

  constructor(template: NodeClient, onClose: () => void, elsewhere?: Endpoint) {
    this.address = elsewhere ? `${elsewhere.host}:${elsewhere.port}` : addressOf(template);
    this.#onClose = onClose;
    this.opened = this.#open(template, elsewhere);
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

  async #open(template: NodeClient, elsewhere: Endpoint | undefined): Promise<void> {
    const database = await databaseOf(template);
    if (!this.#isClosed) {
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
        commandOptions: PLAIN_COMMANDS,
        commandsQueueMaxLength: undefined,
        clientSideCache: undefined,
        emitInvalidate: undefined,
        pingInterval: undefined,
      });
      this.#client = client;
      // Deferred so that node-redis first rejects what is in flight with the real cause.
      client.on('error', () => queueMicrotask(() => this.close()));
      client.unref();
      await client.connect();
      if (!this.#isClosed) return;
      this.#destroy();
    }
    throw new Error(`The connection to ${this.address} was closed`);
  }

  #destroy(): void {
    try {
      this.#client?.destroy();
    } catch {
      // Older versions of node-redis throw when the socket is closed already.
    }
  }
}
