import { messageOf, sharedError } from '@x/redis-core';
import { isXRedisError } from '../errors';
import { SAFE_TO_REPEAT } from '../store/scripts';

/**
 * Writes one chunk after another. Each would wait out an outage in turn, so once Redis has failed the
 * rest go to `failUnsent`. A foreign key fails the call, but stops no other key's write.
 */
export async function writeChunks<Item>(
  chunks: Iterable<Item[]>,
  write: (item: Item) => Promise<void>,
  failUnsent: (item: Item, cause: unknown) => Promise<never>,
): Promise<void> {
  let [foreignKey, outage]: unknown[] = [];
  let mayHaveWritten = false;
  for (const chunk of chunks) {
    const writes = chunk.map((item) => (outage ? failUnsent(item, outage) : write(item)));
    for (const result of await Promise.allSettled(writes)) {
      const error: unknown = result.status === 'rejected' ? result.reason : undefined;
      if (isXRedisError(error, 'CORRUPT_DATA')) foreignKey ??= error;
      else outage ??= error;
      mayHaveWritten ||= !isXRedisError(error, 'UNAVAILABLE');
    }
  }
  if (mayHaveWritten && isXRedisError(outage, 'UNAVAILABLE')) {
    const message = `Only some of the keys were written (${messageOf(outage)}) ${SAFE_TO_REPEAT}`;
    throw sharedError('OUTCOME_UNKNOWN', message, { cause: outage });
  }
  if (outage ?? foreignKey) throw outage ?? foreignKey;
}
