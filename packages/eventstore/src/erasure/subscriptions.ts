import type { StoreContext } from '../context';
import { isXRedisError } from '../errors';
import type { PartitionKeys } from '../keys';
import { scanSubscriptions } from '../operator/list';
import { Checkpoints } from '../store/checkpoints';
import type { Cursor } from '../store/cursor';
import { LogReader } from '../store/log-reader';
import { noteField, readNotes } from '../store/notes';
import { readPartition } from '../store/status';
import type { DomainEvent } from '../types';

type Context = StoreContext<DomainEvent>;

/** The names of the subscriptions that an erasure would wrong. */
export interface Blockers {
  readonly behind: string[];
  readonly withoutOnErase: string[];
}

/** Waits until `endsAt` for every subscription to pass the event at `version`. Gives `none` if there are none. */
export async function awaitSubscriptions(
  store: Context,
  aggregateId: string,
  version: number,
  endsAt: number,
): Promise<Blockers | 'passed' | 'none'> {
  const keys = store.keys.of(aggregateId);
  for (;;) {
    const all = await subscriptionsOf(store, keys);
    if (all.length === 0) return 'none';
    const slowest = Math.min(...all.map(({ offset }) => offset));
    const last = await findEvent(store, keys, slowest, { aggregateId, version });
    const behind = all.filter(({ offset }) => last && offset < last.offset).map(({ name }) => name);
    const withoutOnErase = all.filter(({ hasOnErase }) => !hasOnErase).map(({ name }) => name);
    const leftMs = endsAt - performance.now();
    if (withoutOnErase.length > 0 || (last && leftMs <= 0)) return { behind, withoutOnErase };
    if (!last) return 'passed';
    const wait = (name: string): Promise<void> =>
      store.waiters
        .wait(new Checkpoints(store, name), last, Math.ceil(leftMs), undefined)
        .catch((error: unknown) => {
          if (!isXRedisError(error, 'WAIT_TIMEOUT') && !isXRedisError(error, 'CURSOR_LOST'))
            throw error;
        });
    store.lifecycle.assertOpen();
    await Promise.all(behind.map(wait));
  }
}

async function subscriptionsOf(
  store: Context,
  keys: PartitionKeys,
): Promise<{ name: string; offset: number; hasOnErase: boolean }[]> {
  let index = await readNotes(store, keys.subscriptions);
  if (!index.isComplete) {
    await completeIndex(store);
    index = await readNotes(store, keys.subscriptions);
  }
  const found = await Promise.all(
    [...index.notes].sort().map(async ([name, hasOnErase]) => {
      const { exists, status } = await readPartition(store, keys, name);
      return exists ? [{ name, offset: status.offset, hasOnErase }] : [];
    }),
  );
  return found.flat();
}

/** A stored subscription need not be in the index. Until it runs again, it counts as having no `onErase`. */
async function completeIndex(store: Context): Promise<void> {
  const fields = [...(await scanSubscriptions(store))].map(noteField);
  await Promise.all(
    store.keys.partitions.map(async ({ subscriptions }) => {
      await Promise.all(fields.map((field) => store.scripts.note([subscriptions], [field, '0'])));
      await store.scripts.note([subscriptions], ['complete', '1']);
    }),
  );
}

/** Nothing leads from an event to its offset, so this reads the log's pointers after `offset`. */
async function findEvent(
  store: Context,
  keys: PartitionKeys,
  offset: number,
  wanted: { aggregateId: string; version: number },
): Promise<Cursor | undefined> {
  for await (const page of new LogReader(store, keys, 1).pointers({ offset, mark: undefined })) {
    store.lifecycle.signal.throwIfAborted();
    const entry = page.find(
      ({ aggregateId, version }) =>
        aggregateId === wanted.aggregateId && version === wanted.version,
    );
    if (entry) return { partition: keys.partition, offset: entry.offset, mark: entry.mark };
  }
  return undefined;
}
