import type { Server } from '../driver';
import type { NodeClient } from './client';
import { type Destination, IoredisConnection } from './connection';

/** The user's connection is never offered, since it sends a command again if its reply was lost. */
export function serverOf(address: string, template: NodeClient, destination: Destination): Server {
  const { database, endpoint } = destination;
  return {
    // After the user's select(), calls must go over other connections.
    address: database ? `${address}/${database}` : address,
    user: undefined,
    pingIntervalMs: undefined,
    connect: (onClose, options) =>
      new IoredisConnection(
        template,
        { ...destination, endpoint: options?.elsewhere ?? endpoint },
        onClose,
      ),
  };
}

/** Whether `address`, of a server in any database, is at `place`. */
export function isAt(address: string, place: string): boolean {
  return address === place || address.startsWith(`${place}/`);
}
