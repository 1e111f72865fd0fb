import { inDatabase } from '../address';
import type { Endpoint, Server, UserConnection } from '../driver';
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
    let known = { ...client.options?.socket, address: addressOf(client) };
    server = {
      // A MOVING push changes it. Every call looks its link up by it, which a new string would slow.
      get address() {
        const socket = client.options?.socket;
        if (socket?.host !== known.host || socket?.port !== known.port)
          known = { ...socket, address: addressOf(client) };
        return known.address;
      },
      user: userConnectionOf(client, true),
      pingIntervalMs: client.options?.pingInterval,
      connect: (onClose, options) => new NodeRedisConnection(client, onClose, options),
    };
    servers.set(client, server);
  }
  return server;
}

/** The server behind a client whose user has called `select`. */
export function serverInDatabase(client: NodeClient, database: number): Server {
  const server = serverOf(client);
  return {
    ...server,
    get address() {
      return inDatabase(server.address, database);
    },
    connect: (onClose, options) =>
      new NodeRedisConnection(client, onClose, { ...options, database }),
  };
}

/** A server that the user's client has no connection to. Ours copy the settings of `template`. */
export function serverElsewhere(template: NodeClient, elsewhere: Endpoint): Server {
  return {
    address: `${elsewhere.host}:${elsewhere.port}`,
    user: undefined,
    pingIntervalMs: template.options?.pingInterval,
    // Neither a sentinel nor a cluster client has `select`, so there is no need to ask for the database.
    connect: (onClose, options) =>
      new NodeRedisConnection(template, onClose, {
        elsewhere: options?.elsewhere ?? elsewhere,
        isUserSilent: true,
      }),
  };
}
