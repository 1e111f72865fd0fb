import type { Server } from '../driver';
import { addressOf, type NodeClient, senderOf } from './client';
import { NodeRedisConnection } from './connection';

const servers = new WeakMap<NodeClient, Server>();

/** The server behind one of the user's clients. It is the same object each time. */
export function serverOf(client: NodeClient): Server {
  let server = servers.get(client);
  if (!server) {
    server = {
      get address() {
        return addressOf(client);
      },
      get isReady() {
        return client.isReady;
      },
      send: senderOf(client),
      connect: (onClose, elsewhere) => new NodeRedisConnection(client, onClose, elsewhere),
    };
    servers.set(client, server);
  }
  return server;
}
