import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { createSnapshotStore, isXRedisError } from '@x/redis-snapshot';
import type { Context } from './workload';

export const FLOOD_KEYS = 'flood:snapshot:';

const STATE = 'x'.repeat(10_000);
const WRITES_PER_STEP = 4;
const STEP_MS = 10;

/**
 * Writes up to 4 MB a second on the workloads' client, whether or not earlier writes have ended.
 * Gives the keys of those that were refused as UNAVAILABLE, which must never appear.
 */
export async function floodWith(
  { client, options, record }: Context,
  count: number,
): Promise<string[]> {
  const store = createSnapshotStore(client, { ...options, prefix: 'flood:', name: 'f' });
  const refused: string[] = [];
  const write = (id: string): Promise<unknown> =>
    store.save(id, { version: 1, state: STATE }).catch((error: unknown) => {
      if (isXRedisError(error, 'UNAVAILABLE')) refused.push(`${FLOOD_KEYS}f:${id}`);
      throw error;
    });
  const writes: Promise<unknown>[] = [];
  while (writes.length < count) {
    writes.push(record.call('all.flood', undefined, () => write(randomUUID())));
    if (writes.length % WRITES_PER_STEP === 0) await sleep(STEP_MS);
  }
  await Promise.all(writes);
  await store.close();
  return refused;
}
