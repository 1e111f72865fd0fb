import type { Command, Connection } from './driver';

/** A server that takes longer to say where the primaries are is passed over. */
const ANSWER_MS = 1500;

/** Sends one command once the connection is open, and closes the connection if that takes long. */
export async function ask(connection: Connection, command: Command): Promise<unknown> {
  let isSettled = false;
  // After a busy event loop timers run first, while the reply may be waiting in the socket.
  const giveUp = (): unknown => setImmediate(() => isSettled || connection.close());
  const timer = setTimeout(giveUp, ANSWER_MS).unref();
  try {
    await connection.opened;
    return await connection.send(command);
  } finally {
    isSettled = true;
    clearTimeout(timer);
  }
}
