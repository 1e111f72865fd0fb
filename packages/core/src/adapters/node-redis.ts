import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../data/errors';
import type { Adapter, AddressMap, Command, Duplicate, Endpoint, Events } from './adapter';

type Listener = (message: string, channel: string) => void;
type PubSub = Record<
  'subscribe' | 'unsubscribe' | 'sSubscribe' | 'sUnsubscribe',
  (channel: string, listener: Listener) => Promise<void>
>;

interface Options {
  readonly url?: string;
  readonly database?: number;
  readonly RESP?: number;
  readonly disableClientInfo?: boolean;
  readonly socket?: Partial<Endpoint> & { readonly path?: string };
  readonly credentialsProvider?:
    | { subscribe?(listener: unknown): Promise<[credentials: unknown, { dispose(): void }]> }
    | undefined;
}

interface AnyClient {
  readonly isOpen: boolean;
  readonly _keyPrefix?: unknown;
}

interface Client extends AnyClient, PubSub {
  readonly isReady: boolean;
  readonly options: Options;
  sendCommand(command: Command): Promise<unknown>;
  duplicate(overrides: object): Client;
  connect(): Promise<unknown>;
  destroy(): void;
  unref(): void;
  on(event: 'error', listener: (error: unknown) => void): unknown;
}

interface Cluster extends AnyClient {
  readonly masters: readonly (Endpoint & { readonly client?: Client })[];
  readonly _options: { rootNodes: Options[]; defaults?: Options; nodeAddressMap?: AddressMap };
  nodeClient(node: Endpoint): Promise<Client>;
}

interface Sentinel extends AnyClient {
  getMasterNode(): Endpoint | undefined;
  /** Lends the primary's client, and looks for the primary again if `use` fails with READONLY. */
  _execute(isReadonly: false, use: (client: Client) => Promise<void>): Promise<void>;
}

type Layout = Omit<Adapter, 'keyPrefix' | 'isOpen'>;

/** Turns off whatever would hide a failure, change a reply or set a timer beside our deadline. */
const PLAIN = {
  // The URL was parsed into the other options, and would override them.
  url: undefined,
  database: undefined,
  readonly: false,
  commandOptions: { typeMapping: {}, timeout: undefined },
  commandsQueueMaxLength: undefined,
  clientSideCache: undefined,
  emitInvalidate: undefined,
  pingInterval: undefined,
  // On a MOVING push it would change sockets, and a WAIT on the new one confirms nothing.
  maintNotifications: 'disabled',
  // node-redis ignores the replies to these, and one of them may be why the server refuses us.
  disableClientInfo: true,
};
const COMMAND_TRACES = 'tracing:node-redis:command:start';
/** After this long the user's connection counts as silent or blocked. */
const ANSWER_MS = 1000;

function duplicateOf(
  template: Client,
  endpoint: Endpoint | undefined,
  { onMessage, onEnd }: Events,
  { socket, credentialsProvider: provider, ...settings }: Options = template.options,
): Duplicate {
  // node-redis 5 would keep its subscription to a streaming provider when a socket has dropped.
  let credentials: { dispose(): void } | undefined;
  const subscribe = async (listener: unknown): Promise<unknown> => {
    const [first, subscription] = (await provider?.subscribe?.(listener)) ?? [];
    credentials = subscription;
    return [first, { dispose: () => undefined }];
  };
  const client = template.duplicate({
    ...settings,
    ...PLAIN,
    socket: { ...socket, ...endpoint, reconnectStrategy: false, socketTimeout: undefined },
    credentialsProvider: provider?.subscribe
      ? Object.assign(Object.create(provider), { subscribe })
      : provider,
  });
  // Deferred so that node-redis first rejects what is in flight with the real cause.
  client.on('error', (error) => queueMicrotask(() => onEnd(error)));
  client.unref();
  const listener: Listener = (message, channel) => onMessage(channel, message);
  return {
    connect: () => client.connect(),
    send: (command) => client.sendCommand(command),
    isReply: () => client.isReady,
    subscribe: (name, isSharded) => client[isSharded ? 'sSubscribe' : 'subscribe'](name, listener),
    unsubscribe: (name, isSharded) =>
      client[isSharded ? 'sUnsubscribe' : 'unsubscribe'](name, listener),
    destroy() {
      credentials?.dispose();
      credentials = undefined;
      try {
        client.destroy();
      } catch {
        // node-redis 5 throws when the socket is closed already.
      }
    },
  };
}

function endpointOf({ url, socket }: Options): Endpoint {
  if (socket?.path) return { host: socket.path, port: 0 };
  const parsed = url ? new URL(url) : undefined;
  const host = parsed?.hostname.replace(/[[\]]/g, '') || socket?.host || 'localhost';
  return { host, port: Number(parsed?.port) || socket?.port || 6379 };
}

function single(client: Client): Layout {
  const mayBeTwemproxy = (): boolean =>
    client.options.disableClientInfo === true && client.options.RESP !== 3;
  return {
    kind: 'single',
    mayBeTwemproxy,
    // Only the server knows of a raw SELECT. If it cannot say, the command's trace has the database
    // that node-redis would select on reconnecting.
    async database() {
      let traced: number | undefined;
      const record = (context: unknown): void => {
        traced ??= (context as { database?: number }).database;
      };
      subscribe(COMMAND_TRACES, record);
      const reply = client.sendCommand(mayBeTwemproxy() ? ['PING'] : ['CLIENT', 'INFO']);
      unsubscribe(COMMAND_TRACES, record);
      const silence = sleep(client.isReady ? ANSWER_MS : 0, undefined, { ref: false });
      const info = await Promise.race([reply, silence]).catch((error: unknown) => {
        // A busy or loading server will answer later, and the call that needs this tries again.
        if (!client.isReady || /^(BUSY|LOADING) /.test(messageOf(error))) throw error;
      });
      const database = / db=(\d+)/.exec(String(info))?.[1] ?? traced;
      if (database === undefined) throw new Error('The client does not tell its database');
      return Number(database);
    },
    endpoints: () => [endpointOf(client.options)],
    duplicate: ({ endpoint }, events) => duplicateOf(client, endpoint, events),
  };
}

function cluster(client: Cluster): Layout {
  let template: Client | undefined;
  return {
    kind: 'cluster',
    database: async () => client._options.defaults?.database ?? 0,
    endpoints: () =>
      client.masters.flatMap((node) => (node.client ? endpointOf(node.client.options) : [])),
    seeds: async () => client._options.rootNodes.map(endpointOf),
    addressMap: () => client._options.nodeAddressMap,
    duplicate({ endpoint, usesDefaults }, events) {
      const [first] = client.masters;
      // With `minimizeConnections` it has made no client of one server yet, and we need one to copy.
      if (first && !template && !first.client) client.nodeClient(first).catch(() => undefined);
      template = client.masters.find((node) => node.client)?.client ?? template;
      if (!template) throw new Error('The cluster client is not connected');
      const defaults = usesDefaults ? client._options.defaults : undefined;
      return duplicateOf(template, endpoint, events, defaults);
    },
  };
}

/** It shows none of its options, so we copy its primary's client, and it asks the Sentinels for us. */
function sentinel(client: Sentinel): Layout {
  let template: Client | undefined;
  let borrowing: Promise<void> | undefined;

  function borrow(isDemoted: boolean): Promise<void> {
    let mustLookAgain = isDemoted;
    borrowing ??= client
      ._execute(false, async (primary) => {
        template = primary;
        if (!mustLookAgain) return;
        mustLookAgain = false;
        throw new Error('READONLY');
      })
      .finally(() => {
        borrowing = undefined;
      });
    return borrowing;
  }

  // Done now, since the first call may be made inside `use()`, which has the only client.
  if (client.getMasterNode()) borrow(false).catch(() => undefined);
  return {
    kind: 'sentinel',
    async database() {
      if (!template) await borrow(false);
      return template?.options.database ?? 0;
    },
    endpoints: () => [],
    async primary(isDemoted) {
      if (!template) await borrow(false);
      const endpoint = client.getMasterNode();
      if (isDemoted || !endpoint) borrow(isDemoted).catch(() => undefined);
      if (!endpoint) throw new Error('The client is not connected to a primary');
      return endpoint;
    },
    duplicate: ({ endpoint }, events) => duplicateOf(template as Client, endpoint, events),
  };
}

/** The client behind a view, such as `withTypeMapping` gives. */
export function behindView(client: object): object {
  return (client as { _self?: object })._self ?? client;
}

/** The adapter for a client, cluster or sentinel of node-redis. Nothing for any other object. */
export function nodeRedisAdapter(candidate: object): Adapter | undefined {
  if (!('withCommandOptions' in candidate && 'sSubscribe' in candidate)) return undefined;
  const client = candidate as unknown as Client & Cluster & Sentinel;
  const layoutOf = 'nodeClient' in candidate ? cluster : 'use' in candidate ? sentinel : single;
  const keyPrefix = String(client._keyPrefix ?? '');
  return { ...layoutOf(client), keyPrefix, isOpen: () => client.isOpen };
}
