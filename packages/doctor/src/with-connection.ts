import { type Connection, type Endpoint, type Server, withDeadline } from '@x/redis-core';

export interface Destination {
  /** What to call it until its address is known. */
  readonly name: string;
  /** The server that the user's client knows. Our connection copies that client's settings. */
  readonly server: Promise<Server>;
  readonly elsewhere?: Endpoint;
}

/** Runs `work` on a connection of its own, which has `connectMs` to open, and ends with the work. */
export async function withConnection<T>(
  { name, server, elsewhere }: Destination,
  connectMs: number,
  work: (connection: Connection) => Promise<T>,
): Promise<T> {
  const connection = server.then((found) => found.connect(() => undefined, { elsewhere }));
  try {
    await withDeadline(
      connection.then(({ opened }) => opened),
      connectMs,
      name,
    );
    return await work(await connection);
  } finally {
    connection.then(
      (each) => each.close(),
      () => undefined,
    );
  }
}
