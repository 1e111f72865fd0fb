import type { Endpoint, SupportedClient } from '@x/redis-core';

export interface Login {
  readonly username?: string;
  readonly password?: string;
}

export interface Settings {
  /** The server in the URL. */
  readonly endpoint: Endpoint;
  /** Absent without TLS. */
  readonly tls: Readonly<Record<'ca' | 'cert' | 'key', Buffer | undefined>> | undefined;
  readonly login: Login;
  /** For the server in the URL, which may be a Sentinel. */
  readonly firstLogin: Login;
  readonly database: number;
  /** How long to wait before reconnecting. Nothing ends the client with the cause. */
  retryMs(): number | undefined;
}

export interface PlainClient {
  readonly client: SupportedClient;
  send(...command: [name: string, ...args: string[]]): Promise<unknown>;
  select(database: number): Promise<unknown>;
}

/** Connects to the server in the URL with one client library, on RESP2. */
export interface Library {
  /** On database 0, since the server may be of a kind that has no SELECT. */
  plain(): Promise<PlainClient>;
  cluster(): Promise<SupportedClient>;
  sentinel(name: string): Promise<SupportedClient>;
}
