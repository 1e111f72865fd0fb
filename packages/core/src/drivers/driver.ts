export type Command = readonly (string | Buffer)[];

/** What `createClient`, `createCluster` or `createSentinel` of node-redis 5 or 6 returns. */
export interface RedisClient {
  readonly isOpen: boolean;
  sendCommand(...args: never[]): Promise<unknown>;
  sSubscribe(...args: never[]): Promise<unknown>;
}

/**
 * What we need of a client library: which server has a key, and connections to that server.
 * Commands never go through a cluster or sentinel client. Those queue and resend them unseen, and we
 * must know whether a write may have run.
 */
export interface Driver extends Topology {
  /** The same for every view of one client. */
  readonly identity: object;
  readonly keyPrefix: string;
  /** False before the user connects the client, and after they close it. */
  isOpen(): boolean;
}

export interface Topology {
  readonly kind: 'single' | 'sentinel' | 'cluster';
  /** Calls `use` at most once, with the primary that serves `key`. */
  withPrimary<T>(key: string, use: (server: Server) => Promise<T>): Promise<T>;
  /** Every primary, by a name for it. Each can fail alone. */
  primaries(): Map<string, Promise<Server>>;
  /** The target of an ASK redirection. */
  serverAt?(address: string): Promise<Server>;
  /** Reads the layout again, after a sign that it has changed. Never rejects. */
  refresh?(): Promise<void>;
}

export interface Endpoint {
  readonly host: string;
  readonly port: number;
}

/** One server, as the user's client knows it. */
export interface Server {
  readonly address: string;
  /** Whether the user's own connection to it can send now. Otherwise a command would run late. */
  readonly isReady: boolean;
  /** Sends on the user's own connection. */
  send(command: Command): Promise<unknown>;
  /** Opens a connection of ours, with the user's settings. With `elsewhere`, to that server. */
  connect(onClose: () => void, elsewhere?: Endpoint): Connection;
}

export type MessageListener = (message: string) => void;

/**
 * A connection of our own. It never reconnects, so whatever is sent on it shares one socket, and it
 * never keeps the process alive. It can send once `opened` has resolved.
 */
export interface Connection {
  readonly address: string;
  readonly opened: Promise<void>;
  readonly isClosed: boolean;
  send(command: Command): Promise<unknown>;
  /** `sharded` chooses SSUBSCRIBE. */
  subscribe(channel: string, listener: MessageListener, sharded: boolean): Promise<void>;
  unsubscribe(channel: string, listener: MessageListener, sharded: boolean): Promise<void>;
  /** Rejects whatever is in flight, a blocking read included. */
  close(): void;
}

export function primaryOf(topology: Topology, key: string): Promise<Server> {
  return topology.withPrimary(key, async (server) => server);
}
