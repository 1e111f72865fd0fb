import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { SupportedClient } from '@x/redis-lock';

interface Packages {
  cache: typeof import('@x/redis-cache');
  doctor: typeof import('@x/redis-doctor');
  eventstore: typeof import('@x/redis-eventstore');
  feed: typeof import('@x/redis-feed');
  idgen: typeof import('@x/redis-idgen');
  lock: typeof import('@x/redis-lock');
  prepare: typeof import('@x/redis-prepare');
  snapshot: typeof import('@x/redis-snapshot');
  'streams-bus': typeof import('@x/redis-streams-bus');
}

export type Service = Awaited<ReturnType<typeof createService>>;

/** One of each object, from the packages built under `root`. It uses only what the release offered. */
export async function createService(
  root: string,
  client: SupportedClient,
  shared: { prefix: string; onError(error: Error): void },
) {
  const load = <Folder extends keyof Packages>(folder: Folder): Promise<Packages[Folder]> =>
    import(pathToFileURL(join(root, 'packages', folder, 'dist/index.js')).href);
  const [cache, doctor, eventstore, feed, idgen, lock, prepare, snapshot, streamsBus] =
    await Promise.all([
      load('cache'),
      load('doctor'),
      load('eventstore'),
      load('feed'),
      load('idgen'),
      load('lock'),
      load('prepare'),
      load('snapshot'),
      load('streams-bus'),
    ]);
  const named = { ...shared, name: 'Zoë {1}:a' };
  // A slow machine must not look like an outage, which would send reads to the loader.
  const cached = { ...named, ttlMs: 600_000, readTimeoutMs: 30_000 };
  const locks = lock.createLocks(client, { ...shared, waitMs: 60_000 });
  const bus = streamsBus.createBus(client, shared);
  const store = eventstore.createEventStore(client, { ...named, partitions: 4 });
  const snapshots = snapshot.createSnapshotStore<{ count: number; by: string }>(client, named);
  const readWrite = locks.readWrite('shared');
  return {
    locks,
    fenced: locks.fenced('value', { lock: 'shared' }),
    reader: readWrite.read,
    writer: readWrite.write,
    semaphore: locks.semaphore('shared', { permits: 1 }),
    counterIds: idgen.createCounterIds(client, shared),
    batchIds: idgen.createBatchIds(client, { ...shared, step: 7 }),
    segmentIds: idgen.createSegmentIds(client, { ...shared, step: 7 }),
    snowflake: idgen.createSnowflake(client, named),
    cache: cache.createCache(client, { ...cached, bloom: { capacity: 1000 } }),
    localCache: cache.createCache(client, { ...cached, local: { ttlMs: 600_000 } }),
    topic: bus.topic<number>('orders', { partitions: 4 }),
    store,
    snapshots,
    repository: eventstore.createRepository(store, {
      initial: () => ({ count: 0, by: root }),
      evolve: (state) => ({ ...state, count: state.count + 1 }),
      snapshots,
      snapshotEvery: 2,
    }),
    names: prepare.createPrepareKeys(client, named),
    feed: feed.createFeed(client, named),
    doctor: { diagnose: () => doctor.diagnose(client, { uses: ['lock'] }) },
  };
}
