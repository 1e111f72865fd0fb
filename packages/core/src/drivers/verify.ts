import { messageOf } from '../data/errors';
import type { Sender } from './driver';

/** Errors that show a working connection: the server has read the command and knows the user. */
const ANSWERED = /^(NOPERM|LOADING|BUSY|MASTERDOWN|MISCONF) /;

/** Resolves once the server has answered on a new connection, and has not turned it away. */
export async function verify(connection: Sender): Promise<void> {
  await connection.send(['PING']).catch((error: unknown) => {
    if (!ANSWERED.test(messageOf(error))) throw error;
  });
}
