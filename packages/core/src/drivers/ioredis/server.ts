import { inDatabase } from '../address';
import type { Server } from '../driver';
import type { NodeClient } from './client';
import { type Destination, IoredisConnection } from './connection';

/** The user's connection is never offered, since it sends a command again if its reply was lost. */
export function serverOf(address: string, template: NodeClient, destination: Destination): Server {
  const { database, endpoint } = destination;
  return {
    address: database ? inDatabase(address, database) : address,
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
