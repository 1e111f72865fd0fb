import {
  checkDuration,
  checkFunction,
  checkKnownOptions,
  checkSignal,
  type OptionNames,
} from '@x/redis-core';
import type { StoreContext } from '../context';
import { storeError } from '../errors';
import type { PartitionKeys } from '../keys';
import { type Entry, LogReader, type LogSource } from '../store/log-reader';
import { PAGE_BYTES } from '../store/paging';
import { confirm } from '../transfer/runs';
import type { DomainEvent } from '../types';
import { archiveMismatch } from './archived';
import { sweepRequests } from './sweep';
import type { ArchiveOptions, ArchiveResult } from './types';

type Context = StoreContext<DomainEvent>;

const OPTIONS: OptionNames<ArchiveOptions> = { olderThanMs: true, signal: true, onProgress: true };
/** One command then holds the server for about two milliseconds. */
const ENTRIES_PER_REMOVAL = 250;

/**
 * Moves the start of each partition's log: it confirms, copies, reads back and only then removes.
 * Every step can be repeated, so runs need no lock and a killed one leaves nothing to repair.
 */
export async function archiveOld(
  store: Context,
  options: ArchiveOptions = {} as ArchiveOptions,
): Promise<ArchiveResult> {
  const { onProgress } = checkKnownOptions('archive', options, OPTIONS);
  const olderThanMs = checkDuration('olderThanMs', options.olderThanMs);
  const signal = checkSignal(options.signal);
  if (onProgress !== undefined) checkFunction('onProgress', onProgress);
  const checkRunning = (): void => {
    store.lifecycle.assertOpen();
    signal?.throwIfAborted();
  };
  const { scripts, layout, keys: all } = store;
  checkRunning();
  store.archived.assertGiven();
  await layout.adopt();
  // Checked first, so that a wrong or unreachable archive leaves the store in format 1.
  for (const keys of all.partitions) await assertSameHistory(store, keys);
  const starts = await Promise.all(
    all.partitions.map(async (keys) => {
      const { reply } = await scripts.beginArchive([keys.layout, keys.log], [layout.text]);
      if (reply[0] === 'FORMAT_MISMATCH') throw layout.mismatch(keys.layout, reply[1]);
      return { keys, latest: reply[1] - olderThanMs, head: reply[2] };
    }),
  );
  let archived = 0;
  async function removeAll(keys: PartitionKeys, batch: readonly Entry[]): Promise<void> {
    for (let at = 0; at < batch.length; at += ENTRIES_PER_REMOVAL) {
      archived += await remove(store, keys, batch.slice(at, at + ENTRIES_PER_REMOVAL));
    }
    await onProgress?.({ archived });
  }
  for (const { keys, latest, head } of starts) {
    // One page is removed while the next is copied, so that both servers work at once.
    let removing: Promise<void> | undefined;
    try {
      for await (const batch of oldEntries(store, keys, latest, head)) {
        checkRunning();
        await copy(store, keys, batch);
        await removing;
        removing = removeAll(keys, batch);
        removing.catch(() => undefined);
      }
    } finally {
      await removing;
    }
    await sweepRequests(store, keys, checkRunning);
  }
  return { archived };
}

/**
 * The archive must have all that Redis has handed over, and nothing that the log does not have.
 * Gives whether it has anything.
 */
export async function assertSameHistory(store: LogSource, keys: PartitionKeys): Promise<boolean> {
  const end = (await store.archived.end(keys)) ?? { offset: 0, mark: '' };
  const last = await store.archived.read(keys, end, (archive) => archive.last(keys.log));
  const log = new LogReader(store, keys, 1);
  if (!last || (await log.markAt(last.offset)) === last.mark) return last !== undefined;
  // A primary that has been replaced lacks entries too. It cannot confirm its own, and this fails.
  const [, offset, mark] = (await store.scripts.head([keys.log], [])).reply;
  if (offset > 0) await confirm(store, keys, { offset, mark });
  if ((await log.markAt(last.offset)) !== last.mark) throw archiveMismatch(keys, last.offset);
  return true;
}

/** The entries that are not archived, up to `head` and to the first event that is after `latest`. */
async function* oldEntries(
  store: Context,
  keys: PartitionKeys,
  latest: number,
  head: number,
): AsyncGenerator<Entry[]> {
  const log = new LogReader(store, keys, 1);
  const end = await store.archived.end(keys);
  for await (const page of log.pages(end ?? { offset: 0, mark: '' })) {
    // A page ends with its first oversized entry, so there is at most one to hold.
    for (const entry of page) if (entry.isOversized) await log.refresh(page, entry);
    const count = page.findIndex(
      ({ offset, record = '0' }) => offset > head || Number.parseInt(record, 10) > latest,
    );
    const batch = page.slice(0, count < 0 ? undefined : count);
    if (batch.length > 0) yield batch;
    if (count >= 0) return;
  }
}

async function copy(store: Context, keys: PartitionKeys, batch: readonly Entry[]): Promise<void> {
  const { archived, redis } = store;
  const { log, erased } = keys;
  const [from, to] = [(batch[0] as Entry).offset, (batch.at(-1) as Entry).offset];
  if (!(await confirm(store, keys, batch.at(-1) as Entry))) throw rolledBack(keys);
  // This completes an `erase` that died between Redis and the archive.
  for (const { version, aggregateId } of batch) {
    if (version === 0) await archived.call((archive) => archive.erase(log, aggregateId));
  }
  const maxBytes = Math.max(PAGE_BYTES, ...batch.map(({ bytes }) => 2 * bytes));
  for (let verified = 0; verified < batch.length; ) {
    const stored = await archived.call(async (archive) => {
      await archive.append(log, batch.slice(verified));
      return archive.entries(log, { from: from + verified, to, maxBytes });
    });
    // There are fewer if another run, whose pages end elsewhere, came first.
    if (stored.length === 0) throw archiveMismatch(keys, from + verified);
    for (const { offset, mark, aggregateId, version, record } of stored) {
      const ours = batch[verified++] as Entry;
      const isSame =
        offset === ours.offset &&
        mark === ours.mark &&
        aggregateId === ours.aggregateId &&
        version === ours.version &&
        (record === ours.record ||
          (await redis.send(erased, ['SISMEMBER', erased, aggregateId])).reply === 1);
      if (!isSame) throw archiveMismatch(keys, ours.offset);
    }
  }
}

/** Gives how many of the events no other run had removed. */
async function remove(
  { scripts }: Context,
  keys: PartitionKeys,
  entries: readonly Entry[],
): Promise<number> {
  const versions = new Map<string, number>();
  for (const { aggregateId, version } of entries) if (version) versions.set(aggregateId, version);
  const { offset, mark } = entries.at(-1) as Entry;
  const lists = [keys.layout, keys.log, keys.unswept];
  const args = [String((entries[0] as Entry).offset), String(offset), mark];
  for (const [id, version] of versions) {
    lists.push(keys.events(id), keys.requests(id), keys.recent(id));
    args.push(id, String(version));
  }
  const { reply } = await scripts.removeArchived(lists, args);
  if (reply[0] === 'LOST') throw rolledBack(keys);
  return entries.filter((entry) => entry.record && entry.offset > reply[1]).length;
}

function rolledBack({ log }: PartitionKeys): Error {
  const message = `A failover rolled "${log}" back while it was archived. Make the same call again.`;
  return storeError('UNAVAILABLE', message, {});
}
