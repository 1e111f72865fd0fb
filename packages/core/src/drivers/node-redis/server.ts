import type { Server, UserConnection } from '../driver';
import { addressOf, type NodeClient, senderOf } from './client';
import { NodeRedisConnection } from './connection';

const servers = new WeakMap<NodeClient, Server>();

export function userConnectionOf(client: NodeClient, isPreferred: boolean): UserConnection {
  return {
    get isReady() {
      return client.isReady;
    },
    isPreferred,
    send: senderOf(client),
  };
}

/** The server behind one of the user's clients. It is the same object each time. */
export function serverOf(client: NodeClient): Server {
  let server = servers.get(client);
  if (!server) {
    server = {
      // A MOVING push changes it.
      get address() {
        return addressOf(client);
      },
      user: userConnectionOf(client, true),
      pingIntervalMs: client.options?.pingInterval,
      connect: (onClose, options) => new NodeRedisConnection(client, onClose, options),
    };
    servers.set(client, server);
  }
  return server;
}
