import type { XRedisError } from '../data/errors';
import type { Connection, Server } from '../drivers/driver';

/** At most one connection of our own to each server, opened on first need. */
export class Connections {
  /** While false, a call that names these connections is sent on the user's. */
  isInUse = true;
  readonly #byAddress = new Map<string, Connection>();
  #isClosed = false;

  /** Confirms what was sent on a connection so far, or gives the NOT_DURABLE error. */
  confirm?(connection: Connection): Promise<XRedisError | undefined>;

  get isClosed(): boolean {
    return this.#isClosed;
  }

  to(server: Server): Connection {
    if (this.#isClosed) throw new Error('The connections are closed');
    const { address } = server;
    let connection = this.#byAddress.get(address);
    if (!connection) {
      connection = server.connect(() => this.#byAddress.delete(address));
      this.#byAddress.set(address, connection);
    }
    return connection;
  }

  close(): void {
    this.#isClosed = true;
    for (const connection of this.#byAddress.values()) connection.close();
  }
}

/**
 * Calls go over the user's connection until one of them times out, and then over these. The user's
 * socket may have gone silent permanently, and only a connection of our own can be replaced.
 */
export class FallbackConnections extends Connections {
  override isInUse = false;
}

/** For blocking reads of one slot. When that moves, the connection to its old server is closed. */
export class DedicatedConnection extends Connections {
  #current: Connection | undefined;

  override to(server: Server): Connection {
    const connection = super.to(server);
    if (connection !== this.#current) this.#current?.close();
    this.#current = connection;
    return connection;
  }
}
