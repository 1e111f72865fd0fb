import { messageOf, sharedError } from '../data/errors';
import { withDeadline } from '../runtime/timers';
import type { Redis } from './redis';

/**
 * Pages of the keys on every primary that have this type and match a glob. A key can come twice. The
 * glob must be a constant, so filter by a user's prefix or name afterwards.
 */
export async function* scanKeys(
  redis: Redis,
  glob: string,
  type: string,
): AsyncGenerator<string[]> {
  const inTime = <T>(work: Promise<T>): Promise<T> =>
    withDeadline(work, redis.commandTimeoutMs, 'It').catch((cause: unknown) => {
      const message = `Redis could not be scanned. Start again. ${messageOf(cause)}`;
      throw sharedError('UNAVAILABLE', message, { cause });
    });

  for (const primary of await inTime(redis.primaries())) {
    // A SCAN cursor means nothing to another server, so this connection must not follow a failover.
    const connection = primary.connect();
    try {
      await inTime(connection.opened);
      let cursor = '0';
      do {
        const command = ['SCAN', cursor, 'MATCH', glob, 'COUNT', '1000', 'TYPE', type];
        const [next, keys] = (await inTime(connection.send(command))) as [string, string[]];
        cursor = next;
        yield keys;
      } while (cursor !== '0');
    } finally {
      connection.close();
    }
  }
}
