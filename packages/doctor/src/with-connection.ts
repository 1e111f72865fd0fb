import { type Connection, withDeadline } from '@x/redis-core';

/** Runs `work` on a new connection, which has `connectMs` to open, and ends with the work. */
export async function withConnection<T>(
  connection: Connection,
  connectMs: number,
  work: (connection: Connection) => Promise<T>,
): Promise<T> {
  try {
    await withDeadline(connection.opened, connectMs, connection.address);
    return await work(connection);
  } finally {
    connection.close();
  }
}
