import { encodeLastPart, encodePart, scanKeys } from '@x/redis-core';
import type { StoreContext } from '../context';
import { isXRedisError } from '../errors';
import { noteField, readNotes } from '../store/notes';
import { splitRecord } from '../store/records';
import type { DomainEvent } from '../types';

type Context = StoreContext<DomainEvent>;

export interface UnnotedSnapshots {
  /** The keys of those that were built from this aggregate's events. */
  readonly keys: string[];
  /** Whether one under the store's own name fits none of its events, as after a restore. */
  readonly isAnyInDoubt: boolean;
}

/**
 * A stored snapshot need not be in a place that a repository has noted. Other event stores use the same
 * aggregate ids, so only the id of its event shows whose it is.
 */
export async function findUnnotedSnapshots(store: Context, id: string): Promise<UnnotedSnapshots> {
  const namespace = store.redis.namespace.replace(/eventstore:$/, 'snapshot:');
  const known = await store.snapshots.keyPrefixes();
  const keys: string[] = [];
  let isAnyInDoubt = false;
  const inspect = async (name: string): Promise<void> => {
    const keyPrefix = `${namespace}${name}:`;
    if (known.has(keyPrefix)) return;
    const key = keyPrefix + encodeLastPart(id);
    const command = ['HMGET', key, 'version', 'eventId'];
    const [version, eventId] = (await store.redis.send<(string | null)[]>(key, command)).reply;
    // A repository that adds its code's print to the event's id also notes the place, in its own store.
    if (!version || eventId?.includes(' ')) return;
    if (eventId === (await eventIdAt(store, id, Number(version)))) keys.push(key);
    else if (name === encodePart(store.name)) isAnyInDoubt = true;
  };
  await Promise.all((await snapshotStores(store, namespace)).map(inspect));
  return { keys, isAnyInDoubt };
}

/** The encoded names of the snapshot stores in `namespace`. Only a store's first erasure scans for them. */
async function snapshotStores(store: Context, namespace: string): Promise<string[]> {
  const key = store.keys.partitions[0].snapshotStores;
  const { notes, isComplete } = await readNotes(store, key);
  if (isComplete) return [...notes.keys()];
  const names = new Set<string>();
  for await (const page of scanKeys(store.redis, '*snapshot:*', 'hash')) {
    store.lifecycle.assertOpen();
    for (const each of page) {
      const end = each.indexOf(':', namespace.length);
      if (each.startsWith(namespace) && end > 0) names.add(each.slice(namespace.length, end));
    }
  }
  await Promise.all([...names].map((name) => store.scripts.note([key], [noteField(name), '0'])));
  await store.scripts.note([key], ['complete', '1']);
  return [...names];
}

async function eventIdAt(store: Context, id: string, version: number): Promise<string | undefined> {
  if (!Number.isSafeInteger(version) || version < 1) return undefined;
  try {
    const [record] = await store.aggregates.recordsIn(id, version, version);
    return record && splitRecord(record).id;
  } catch (error) {
    if (isXRedisError(error, 'AGGREGATE_ERASED')) return undefined;
    throw error;
  }
}
