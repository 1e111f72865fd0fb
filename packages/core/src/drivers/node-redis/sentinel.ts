import type { Endpoint, Server, Topology } from '../driver';
import { addressOf, type NodeClient } from './client';
import { type RecoverableSentinel, recoveryOf } from './sentinel-recovery';
import { serverElsewhere, userConnectionOf } from './server';

export interface SentinelClient extends RecoverableSentinel {
  /** Waits until the primary's connection is connected and not lent to anyone, and lends it. */
  _execute<T>(isReadonly: false, use: (node: NodeClient) => Promise<T>): Promise<T>;
}

const topologies = new WeakMap<SentinelClient, Topology>();

export function sentinelTopology(sentinel: SentinelClient): Topology {
  const topology = topologies.get(sentinel) ?? createTopology(sentinel);
  topologies.set(sentinel, topology);
  return topology;
}

/**
 * The user can borrow the primary's connection with `use()`, for as long as they like. So calls go
 * over connections of our own, and the user's is borrowed only to copy its settings.
 */
function createTopology(sentinel: SentinelClient): Topology {
  const recover = recoveryOf(sentinel);
  let template: NodeClient | undefined;
  let borrowing: Promise<unknown> | undefined;
  let primary: Server | undefined;

  /** Borrowing also makes the sentinel client look for the primary, if it has lost it. */
  function borrow(): Promise<unknown> {
    const remember = async (node: NodeClient): Promise<void> => {
      if (node !== template) primary = undefined;
      template = node;
    };
    borrowing ??= sentinel._execute(false, remember).finally(() => {
      borrowing = undefined;
    });
    return borrowing;
  }

  function serverAt(client: NodeClient, elsewhere: Endpoint): Server {
    const server = serverElsewhere(client, elsewhere);
    if (addressOf(client) === server.address)
      return { ...server, user: userConnectionOf(client, false) };
    borrow().catch(() => undefined);
    return server;
  }

  function primaryOf(): Server | Promise<Server> {
    if (!template) return borrow().then(primaryOf);
    const endpoint = sentinel.getMasterNode();
    if (!endpoint) throw new Error('Not connected to a primary');
    const address = `${endpoint.host}:${endpoint.port}`;
    if (primary?.address !== address) primary = serverAt(template, endpoint);
    return primary;
  }

  // Done now, since the first call may be made inside `use()`. It sends nothing.
  if (sentinel.getMasterNode()) borrow().catch(() => undefined);

  return {
    kind: 'sentinel',
    primaryOf,
    primaries: () =>
      new Map([
        ['the primary', Promise.resolve(sentinel.getMasterNode() ?? borrow()).then(primaryOf)],
      ]),
    isPrimary(address) {
      const endpoint = sentinel.getMasterNode();
      return endpoint !== undefined && `${endpoint.host}:${endpoint.port}` === address;
    },
    async refresh() {
      if (!sentinel.isOpen || sentinel.getMasterNode()) return;
      borrow().catch(() => undefined);
      recover?.();
    },
  };
}
