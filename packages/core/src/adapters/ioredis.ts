import type { Socket } from 'node:net';
import { setImmediate } from 'node:timers';
import type { Adapter, AddressMap, Duplicate, Endpoint, Events } from './adapter';

interface AnyClient {
  readonly status: string;
  readonly manuallyClosing?: boolean;
  readonly stream?: Socket;
  readonly options: { readonly keyPrefix?: string | Buffer; readonly natMap?: AddressMap | null };
  connect(): Promise<void>;
  disconnect(): void;
  on(event: string, listener: (...args: never[]) => void): this;
}

/** Only ioredis 6 has `protocol`. */
type Condition = { readonly select: number; readonly protocol?: number } | null;

interface Client extends AnyClient {
  readonly options: AnyClient['options'] &
    Endpoint &
    Partial<Record<'tls' | 'sentinelTLS' | 'sentinelUsername' | 'sentinelPassword', unknown>> & {
      readonly path?: string;
      readonly db: number;
      readonly enableReadyCheck: boolean;
      readonly Connector?: unknown;
      readonly name: string;
      readonly sentinels?: readonly Partial<Endpoint>[] | null;
      readonly enableTLSForSentinelMode?: boolean;
    };
  readonly condition?: Condition;
  readonly prevCondition?: Condition;
  /** Its list also has the Sentinels that the configured ones have named. */
  readonly connector: { readonly sentinelIterator?: { readonly sentinels: Partial<Endpoint>[] } };
  call(name: string, args: readonly (string | Buffer)[]): Promise<unknown>;
  duplicate(overrides: object): Client;
}

interface Cluster extends AnyClient {
  readonly options: AnyClient['options'] & { readonly redisOptions?: { readonly db?: number } };
  nodes(): Client[];
  duplicate(nodes: [], overrides: object): Cluster;
}

type Layout = Omit<Adapter, 'keyPrefix' | 'isOpen'>;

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

function duplicateOf(template: Client, overrides: object, { onMessage, onEnd }: Events): Duplicate {
  const client = template.duplicate({ ...overrides, ...PLAIN });
  client
    .on('connect', () => client.stream?.unref())
    .on('message', onMessage)
    .on('smessage', onMessage)
    .on('close', onEnd)
    .on('error', onEnd);
  const send: Duplicate['send'] = (command, isAlone) => {
    const socket = client.stream;
    // ioredis writes each command by itself, at the cost of a system call.
    if (!isAlone && socket?.writableCorked === 0) {
      socket.cork();
      setImmediate(() => socket.uncork());
    }
    // While it is subscribed, iovalkey refuses any name in upper case.
    return client.call(command[0] === 'PING' ? 'ping' : (command[0] as string), command.slice(1));
  };
  return {
    connect: () => client.connect(),
    send,
    isReply: (error) => (error as Error).name === 'ReplyError',
    subscribe: (name, isSharded) => send([isSharded ? 'ssubscribe' : 'subscribe', name]),
    unsubscribe: (name, isSharded) => send([isSharded ? 'sunsubscribe' : 'unsubscribe', name]),
    destroy() {
      // By itself, disconnect() would wait for the server to close its side.
      client.stream?.destroy();
      client.disconnect();
    },
  };
}

async function databaseOf({ condition, prevCondition, options }: Client): Promise<number> {
  // While ioredis 5 and iovalkey reconnect, `condition` is back at the configured database.
  const current = condition?.protocol ? condition : (prevCondition ?? condition);
  return current?.select ?? options.db;
}

function endpointOf({ options: { path, host, port } }: Client): Endpoint {
  return path ? { host: path, port: 0 } : { host, port };
}

function single(client: Client): Layout {
  return {
    kind: 'single',
    // Only a client that has passed its ready check has had an answer to INFO.
    mayBeTwemproxy: () => !client.options.enableReadyCheck || client.status !== 'ready',
    database: () => databaseOf(client),
    endpoints: () => [endpointOf(client)],
    duplicate: (_, events) => duplicateOf(client, {}, events),
  };
}

function sentinel(client: Client): Layout {
  return {
    kind: 'sentinel',
    primaryName: client.options.name,
    database: () => databaseOf(client),
    endpoints: () =>
      (client.connector.sentinelIterator?.sentinels ?? []).map(({ host, port, ...rest }) => ({
        ...rest,
        host: host || 'localhost',
        port: port || 26379,
      })),
    duplicate({ endpoint, isSentinel }, events) {
      const { options } = client;
      const { sentinelUsername: username, sentinelPassword: password, sentinelTLS } = options;
      // ioredis applies `family` to the Sentinels alone, and `tls` to the primary only when told to.
      const settings = isSentinel
        ? { username, password, tls: sentinelTLS }
        : { family: 0, tls: options.enableTLSForSentinelMode ? options.tls : undefined };
      return duplicateOf(client, { ...settings, ...endpoint, path: undefined }, events);
    },
  };
}

function cluster(client: Cluster): Layout {
  let seeds: Client[] = [];
  return {
    kind: 'cluster',
    database: async () => client.options.redisOptions?.db ?? 0,
    endpoints: () => client.nodes().map(endpointOf),
    // A copy of the client parses the startup nodes and looks up their names, before it connects.
    async seeds() {
      const copy = client.duplicate([], { lazyConnect: true, clusterRetryStrategy: null });
      await new Promise((resolve, reject) => {
        copy.on('+node', resolve).on('error', reject).connect().catch(reject);
      });
      seeds = copy.nodes();
      copy.disconnect();
      return seeds.map(endpointOf);
    },
    duplicate({ endpoint, usesDefaults }, events) {
      // A startup node can have options of its own, such as a password.
      const nodes = [...client.nodes(), ...seeds];
      const isTarget = ({ options }: Client): boolean =>
        options.host === endpoint?.host && options.port === endpoint.port;
      const template = nodes.find(isTarget) ?? nodes[0];
      if (!template) throw new Error('The cluster client is not connected');
      const defaults = usesDefaults ? client.options.redisOptions : undefined;
      return duplicateOf(template, { ...defaults, ...endpoint }, events);
    },
  };
}

/** A lazy client counts as open, since its first command would connect it. */
function isOpen({ status, manuallyClosing, stream }: AnyClient): boolean {
  if (!manuallyClosing) return status !== 'end';
  // The flag can outlast a later connect(), and a client closed while reconnecting may never end.
  return status === 'ready' ? !stream?.writableEnded : status.startsWith('connect');
}

/** The adapter for a `Redis` or a `Cluster` of ioredis or iovalkey. Nothing for any other object. */
export function ioredisAdapter(candidate: object): Adapter | undefined {
  if (!('status' in candidate && 'duplicate' in candidate && 'callBuffer' in candidate))
    return undefined;
  const client = candidate as unknown as Client;
  const { sentinels, Connector, keyPrefix } = client.options;
  const layout =
    'refreshSlotsCache' in candidate
      ? cluster(candidate as unknown as Cluster)
      : (sentinels && !Connector ? sentinel : single)(client);
  return {
    ...layout,
    keyPrefix: String(keyPrefix ?? ''),
    isOpen: () => isOpen(client),
    addressMap: () => client.options.natMap,
  };
}
