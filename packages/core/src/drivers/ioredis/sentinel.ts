import { isAt } from '../address';
import { ask } from '../ask';
import type { Connection, Endpoint, Server, Topology } from '../driver';
import { addressOf, databaseOf, isOpen, type NodeClient, throughNat } from './client';
import { IoredisConnection } from './connection';
import { serverOf } from './server';

type SentinelAddress = Partial<Endpoint>;

interface SentinelClient {
  readonly options: {
    readonly name: string;
    readonly sentinels: readonly SentinelAddress[];
    readonly sentinelUsername?: string;
    readonly sentinelPassword?: string;
    readonly sentinelTLS?: object;
    readonly tls?: object;
    readonly enableTLSForSentinelMode?: boolean;
  };
  /** Its list also has the Sentinels that the configured ones have named. */
  readonly connector: { readonly sentinelIterator?: { readonly sentinels: SentinelAddress[] } };
}

/** While the primary is in use, a Sentinel is asked for it this often. */
const POLL_MS = 250;
/** After this long without use, our connection to the Sentinel is closed and its answer is stale. */
const IDLE_MS = 2500;

/**
 * We ask the Sentinels ourselves. Without `failoverDetector` the user's client stays on a replaced
 * primary, which takes writes for some seconds more and then loses them.
 */
export function sentinelTopology(client: NodeClient): Topology {
  const { options, connector } = client as unknown as SentinelClient;
  let sentinel: Connection | undefined;
  let turn = 0;
  let asking: Promise<void> | undefined;
  let askedAt = -Infinity;
  let isStale = true;
  let failure: unknown;
  let primary: { readonly endpoint: Endpoint; readonly address: string } | undefined;
  let last: { readonly database: number; readonly server: Server } | undefined;
  const idle = setTimeout(() => sentinel?.close(), IDLE_MS).unref();

  function connectTo({ host, port, ...rest }: SentinelAddress): Connection {
    const endpoint = { ...rest, host: host || 'localhost', port: port || 26379 };
    const { sentinelUsername: username, sentinelPassword: password, sentinelTLS: tls } = options;
    const overrides = { username, password, tls };
    return new IoredisConnection(client, { endpoint, overrides }, () => undefined);
  }

  /** Stays with the Sentinel that answered last, so that two that disagree are not mixed. */
  async function findPrimary(): Promise<void> {
    const sentinels = [...(connector.sentinelIterator ?? options).sentinels];
    for (let left = sentinels.length; left > 0 && isOpen(client); left--, turn++) {
      if (!sentinel || sentinel.isClosed)
        sentinel = connectTo(sentinels[turn % sentinels.length] as SentinelAddress);
      idle.refresh();
      try {
        const reply = await ask(sentinel, ['SENTINEL', 'GET-MASTER-ADDR-BY-NAME', options.name]);
        if (!reply) throw new Error(`The Sentinel knows no primary named "${options.name}"`);
        const [host, port] = reply as [string, string];
        const endpoint = throughNat(client, { host, port: Number(port) });
        const address = addressOf(endpoint);
        if (address !== primary?.address) [primary, last] = [{ endpoint, address }, undefined];
        return;
      } catch (error) {
        failure = error;
        sentinel.close();
      }
    }
  }

  function refresh(): Promise<void> {
    asking ??= findPrimary()
      .catch((error: unknown) => {
        failure = error;
      })
      .then(() => {
        [asking, askedAt, isStale] = [undefined, performance.now(), false];
      });
    return asking;
  }

  function poll(): void {
    const ageMs = performance.now() - askedAt;
    if (asking || ageMs < POLL_MS) return;
    isStale = ageMs > IDLE_MS;
    void refresh();
  }

  /** A Sentinel that names a primary which we cannot reach may be cut off, so the next is asked. */
  function moveOn(): void {
    if (asking) return;
    turn++;
    sentinel?.close();
  }

  function knownPrimary(): Server {
    if (!primary) throw failure ?? new Error('No Sentinel has named the primary');
    const database = databaseOf(client);
    if (last?.database === database) return last.server;
    const overrides = { tls: options.enableTLSForSentinelMode ? options.tls : undefined };
    const { endpoint, address } = primary;
    const server = serverOf(address, client, { endpoint, database, overrides });
    const connect: Server['connect'] = (...args) => {
      const connection = server.connect(...args);
      connection.opened.catch(moveOn);
      return connection;
    };
    last = { database, server: { ...server, connect } };
    return last.server;
  }

  function primaryOf(): Server | Promise<Server> {
    poll();
    return asking && (isStale || !primary) ? asking.then(knownPrimary) : knownPrimary();
  }

  return {
    kind: 'sentinel',
    primaryOf,
    primaries: () => new Map([['the primary', refresh().then(knownPrimary)]]),
    isPrimary(address) {
      poll();
      return primary !== undefined && isAt(address, primary.address);
    },
    refresh: async () => poll(),
  };
}
