export type Command = readonly (string | Buffer)[];

/** What `createClient`, `createCluster` or `createSentinel` of node-redis 5 or 6 returns. */
export interface RedisClient {
  readonly isOpen: boolean;
  sendCommand(...args: never[]): Promise<unknown>;
  sSubscribe(...args: never[]): Promise<unknown>;
}

/** A `Redis` or a `Cluster` of ioredis 5 or 6, or of iovalkey. */
interface IoredisClient {
  /** Declared so that it can be read from a `SupportedClient`. */
  readonly isOpen?: undefined;
  readonly status: string;
  duplicate(...args: never[]): unknown;
  callBuffer(...args: never[]): unknown;
}

/** Any client that a package takes: of node-redis, ioredis or iovalkey. */
export type SupportedClient = RedisClient | IoredisClient;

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
  /** Connects a client that is waiting for its first command. */
  connectIfLazy?(): void;
}

export type Primaries = Map<string, Promise<Server>>;

export interface Topology {
  readonly kind: 'single' | 'sentinel' | 'cluster';
  /**
   * True if nothing shows that the endpoint accepts HELLO, CLIENT or INFO. twemproxy closes the
   * connection on a command that it does not know, so its users have turned those off.
   */
  readonly mayBeTwemproxy?: boolean;
  /** The primary that serves `key`. A promise only if it has to be found first. May throw. */
  primaryOf(key: string): Server | Promise<Server>;
  /** Every primary, by a name for it. Each can fail alone. */
  primaries(): Primaries | Promise<Primaries>;
  /** False once it is known that this address has been replaced, so that nobody waits for it. */
  isPrimary(address: string): boolean;
  /** The target of a redirection. */
  serverAt?(address: string): Promise<Server>;
  /** Reads the layout again, after a sign that it has changed. Never rejects. */
  refresh?(): Promise<void>;
}

export interface Endpoint {
  readonly host: string;
  readonly port: number;
}

export interface Sender {
  /** Rejects with the server's error reply as the message, or with any error if the socket is lost. */
  send(command: Command): Promise<unknown>;
}

/** The connection of the user's own client, which we can neither close nor replace. */
export interface UserConnection extends Sender {
  /** Whether it can send now. Otherwise a command would run late, after we gave up on it. */
  readonly isReady: boolean;
  /** If false, it is only for when no connection of our own can be opened. */
  readonly isPreferred: boolean;
}

export interface ConnectOptions {
  /** Goes to this server in place of the user's, with the same settings. */
  readonly elsewhere?: Endpoint | undefined;
  /** Nothing may be asked on the user's connection, which has stopped answering. */
  readonly isUserSilent?: boolean;
}

/** One server, as the user's client knows it. */
export interface Server {
  /** Equal for as long as a connection of ours would go to the same place. */
  readonly address: string;
  /** Absent if the client resends commands by itself, or has no connection to this server. */
  readonly user: UserConnection | undefined;
  /** How often the user's client pings an idle connection, if it does. */
  readonly pingIntervalMs: number | undefined;
  /** Opens a connection of ours, with the user's settings, credentials and selected database. */
  connect(onClose: () => void, options?: ConnectOptions): Connection;
}

export type MessageListener = (message: string) => void;

/**
 * A connection of our own. It never reconnects, so whatever is sent on it shares one socket, and it
 * never keeps the process alive. It can send once `opened` has resolved.
 */
export interface Connection extends Sender {
  readonly address: string;
  /** Resolves once the server has answered on it. A refusal rejects with the server's own words. */
  readonly opened: Promise<void>;
  readonly isClosed: boolean;
  /** `sharded` chooses SSUBSCRIBE. */
  subscribe(channel: string, listener: MessageListener, sharded: boolean): Promise<void>;
  unsubscribe(channel: string, listener: MessageListener, sharded: boolean): Promise<void>;
  /** Rejects whatever is in flight, a blocking read included. */
  close(): void;
}
