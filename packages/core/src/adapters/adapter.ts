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

export interface Endpoint {
  readonly host: string;
  readonly port: number;
}

/** The user's map from the addresses that servers announce to those that can be reached. */
export type AddressMap =
  | Readonly<Record<string, Endpoint | undefined>>
  | ((address: string) => Endpoint | null | undefined);

export interface Target {
  /** Default: the client's own server. */
  readonly endpoint?: Endpoint | undefined;
  readonly isSentinel?: boolean;
  /** Takes a Cluster's settings for new nodes, in place of those of the node that it has. */
  readonly usesDefaults?: boolean;
}

export interface Events {
  onMessage(channel: string, message: string): void;
  onEnd(error?: unknown): void;
}

/** A copy of the user's client, on database 0. It has one socket, which keeps no process alive. */
export interface Duplicate {
  connect(): Promise<unknown>;
  /** `isAlone`: no other command is in flight, so none is likely to share its write. */
  send(command: Command, isAlone?: boolean): Promise<unknown>;
  /** Whether a command's error came from the server, and not from losing the socket. */
  isReply(error: unknown): boolean;
  subscribe(channel: string, isSharded: boolean): Promise<unknown>;
  unsubscribe(channel: string, isSharded: boolean): Promise<unknown>;
  /** Rejects whatever is in flight. Safe twice. */
  destroy(): void;
}

/** What we need of a client library: the user's settings, read afresh, and a connection with them. */
export interface Adapter {
  readonly kind: 'single' | 'sentinel' | 'cluster';
  readonly keyPrefix: string;
  /** False before the user connects the client, and after they close it. */
  isOpen(): boolean;
  /** twemproxy closes a connection on HELLO, CLIENT or INFO, so its users have turned those off. */
  mayBeTwemproxy?(): boolean;
  /** The database that the client is on now. */
  database(): Promise<number>;
  /** The single server, the Sentinels, or the nodes of the Cluster that the client knows now. */
  endpoints(): readonly Endpoint[];
  /** The nodes that a Cluster client was given, for when all the known ones are gone. */
  seeds?(): Promise<readonly Endpoint[]>;
  addressMap?(): AddressMap | null | undefined;
  /** The name by which the Sentinels know the primary. */
  readonly primaryName?: string;
  /** Asks a client that does not show its Sentinels. `isDemoted` rejects its last answer. */
  primary?(isDemoted: boolean): Promise<Endpoint>;
  duplicate(target: Target, events: Events): Duplicate;
}

/** A unix socket has its path as the host, and the port 0. */
export function addressOf({ host, port }: Endpoint): string {
  return port ? `${host}:${port}` : host;
}
