import type { Command, MessageListener } from '../driver';

export interface CredentialsProvider {
  readonly type: string;
  /** Only a streaming provider has it. */
  subscribe?(listener: unknown): Promise<[credentials: unknown, { dispose(): void }]>;
}

/** What we use of a node-redis client that talks to one server. */
export interface NodeClient {
  readonly isOpen: boolean;
  readonly isReady: boolean;
  readonly options?: {
    readonly database?: number;
    readonly RESP?: number;
    readonly disableClientInfo?: boolean;
    readonly pingInterval?: number;
    readonly credentialsProvider?: CredentialsProvider;
    readonly socket?: { readonly host?: string; readonly port?: number; readonly path?: string };
  };
  readonly _self: { readonly _commandOptions?: { readonly typeMapping?: object } };
  sendCommand(command: Command, options?: object): Promise<unknown>;
  withCommandOptions(options: object): NodeClient;
  duplicate(overrides: object): NodeClient;
  connect(): Promise<unknown>;
  destroy(): void;
  unref(): void;
  on(event: 'error', listener: (error: unknown) => void): unknown;
  subscribe(channel: string, listener: MessageListener): Promise<void>;
  unsubscribe(channel: string, listener: MessageListener): Promise<void>;
  sSubscribe(channel: string, listener: MessageListener): Promise<void>;
  sUnsubscribe(channel: string, listener: MessageListener): Promise<void>;
}

type Send = (command: Command) => Promise<unknown>;

/** Replies in their default types, and no timer of node-redis's beside our own deadline. */
export const PLAIN_COMMANDS: object = { typeMapping: {}, timeout: undefined };

const senders = new WeakMap<NodeClient, Send>();

/** Sends on a client of the user's, whatever command options it was given. */
export function senderOf(client: NodeClient): Send {
  let send = senders.get(client);
  if (!send) {
    const view = client.withCommandOptions({
      ...PLAIN_COMMANDS,
      abortSignal: undefined,
      asap: false,
    });
    // node-redis 5 ignores the view here. Options on each call are slow, so only when they matter.
    const options = client._self._commandOptions?.typeMapping ? PLAIN_COMMANDS : undefined;
    send = (command) => view.sendCommand(command, options);
    senders.set(client, send);
  }
  return send;
}

export function addressOf(client: NodeClient): string {
  const { path, host = 'localhost', port = 6379 } = client.options?.socket ?? {};
  return path ?? `${host}:${port}`;
}

export function acceptsAnyCommand({ options }: NodeClient): boolean {
  return !options?.disableClientInfo || options.RESP === 3;
}
