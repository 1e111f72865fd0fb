import { setImmediate } from 'node:timers/promises';
import {
  checkBoolean,
  checkFunction,
  checkKnownOptions,
  checkName,
  checkOptions,
  checkSignal,
  checkText,
  invalidArgument,
  MAX_ARGUMENTS,
  type OptionNames,
} from '@x/redis-core';
import type { StoreContext } from '../context';
import { isXRedisError, storeError } from '../errors';
import type { PartitionKeys } from '../keys';
import { PAGE_BYTES } from '../store/paging';
import type { DomainEvent } from '../types';
import { argumentsOf } from './import-arguments';
import type { ExportRecord, ImportOptions, ImportResult } from './types';

const IMPORT_OPTIONS: OptionNames<ImportOptions> = { onProgress: true, signal: true, dryRun: true };
/** A record is up to six arguments, and all of a batch may be for one partition. */
const MAX_RECORDS: number = Math.floor(MAX_ARGUMENTS / 6);
const MAX_TOKEN_BYTES = 65_536;

/** The records of one partition. */
interface Command {
  readonly keys: string[];
  readonly args: string[];
  latestTime: number;
}

/** Records that are written at the same time, in one command for each partition. */
class Batch {
  readonly commands = new Map<PartitionKeys, Command>();
  /** How many of the records are events or erasures. */
  entries = 0;
  resumeToken: string | undefined;
  readonly #store: StoreContext<DomainEvent>;
  #records = 0;
  #bytes = 0;

  constructor(store: StoreContext<DomainEvent>) {
    this.#store = store;
  }

  get isFull(): boolean {
    return this.#records >= MAX_RECORDS || this.#bytes >= PAGE_BYTES;
  }

  add(record: ExportRecord): void {
    const { keys: all, records } = this.#store;
    if (checkOptions('record', record).format !== 1) {
      throw invalidArgument('format', '1 (upgrade the package for a newer one)', record.format);
    }
    if (record.kind === 'progress') {
      this.resumeToken = checkText('resumeToken', record.resumeToken, MAX_TOKEN_BYTES);
      return;
    }
    const id = checkName('aggregateId', record.aggregateId);
    const args = argumentsOf(record, id, records.maxBytes);
    const keys = all.of(id);
    const command = this.commands.get(keys) ?? { keys: [], args: [], latestTime: 0 };
    this.commands.set(keys, command);
    command.keys.push(keys.events(id));
    command.args.push(...args);
    if (record.kind === 'event')
      command.latestTime = Math.max(command.latestTime, record.recordedAt);
    else command.keys.push(keys.requests(id));
    if (record.kind !== 'requests') this.entries++;
    this.#records++;
    this.#bytes += 3 * id.length + (args.at(-1) as string).length;
  }
}

/** One batch is written while the next is filled. Only one, so that a refusal stops all that follows. */
export async function importRecords(
  store: StoreContext<DomainEvent>,
  records: AsyncIterable<ExportRecord> | Iterable<ExportRecord>,
  options: ImportOptions = {},
): Promise<ImportResult> {
  const { onProgress } = checkKnownOptions('import', options, IMPORT_OPTIONS);
  if (onProgress !== undefined) checkFunction('onProgress', onProgress);
  const signal = checkSignal(options.signal);
  const dryRun = checkBoolean('dryRun', options.dryRun ?? false);
  if (!(Symbol.asyncIterator in Object(records) || Symbol.iterator in Object(records))) {
    throw invalidArgument('records', 'an iterable of what export gives', records);
  }
  const result: ImportResult = { imported: 0, skipped: 0, resumeToken: undefined };

  async function write({ commands, entries, resumeToken }: Batch): Promise<void> {
    store.lifecycle.assertOpen();
    signal?.throwIfAborted();
    if (dryRun) return;
    await store.layout.adopt();
    const writes = Array.from(commands, ([keys, command]) => writePartition(store, keys, command));
    // No write may still be on its way when the caller hears of a failure.
    await Promise.allSettled(writes);
    const added = (await Promise.all(writes)).reduce((sum, count) => sum + count, 0);
    result.imported += added;
    result.skipped += entries - added;
    if (resumeToken === undefined) return;
    result.resumeToken = resumeToken;
    await onProgress?.(resumeToken);
  }

  let [batch, count] = [new Batch(store), 0];
  let writing: Promise<void> | undefined;
  try {
    for await (const record of records) {
      addNumbered(batch, record, ++count);
      if (!batch.isFull) continue;
      await writing;
      writing = write(batch);
      writing.catch(() => undefined);
      batch = new Batch(store);
      // The client writes at the end of a turn, and a source that is in memory would never end one.
      await setImmediate();
      await setImmediate();
    }
  } finally {
    await writing;
  }
  await write(batch);
  return result;
}

function addNumbered(batch: Batch, record: ExportRecord, number: number): void {
  try {
    batch.add(record);
  } catch (error) {
    if (isXRedisError(error)) error.message = `In record ${number} of the import, ${error.message}`;
    throw error;
  }
}

/** Gives how many events and erasures were new. */
async function writePartition(
  { scripts, layout, aggregates }: StoreContext<DomainEvent>,
  keys: PartitionKeys,
  command: Command,
): Promise<number> {
  const { reply } = await scripts.importRecords(
    [keys.layout, keys.log, keys.ids, keys.erased, keys.refused, keys.imported, ...command.keys],
    aggregates.argumentsFor(keys, String(command.latestTime), command.args),
  );
  if (reply[0] === 'OK') return reply[1];
  if (reply[0] === 'FORMAT_MISMATCH') throw layout.mismatch(keys.layout, reply[1]);
  const [status, aggregateId, version, stored] = reply;
  const message = {
    GAP: `Aggregate "${aggregateId}" is at version ${stored} here, and the import goes on at version ${version}. Import the earlier records first.`,
    ARCHIVED: `Aggregate "${aggregateId}" has archived events here, which an import cannot follow or repeat. Archive only after the last pass.`,
    DIVERGED: `Aggregate "${aggregateId}" has another event at version ${version} here, and two histories cannot be mixed. Import into a store that does not have it.`,
  }[status];
  throw storeError('HISTORY_CONFLICT', message, { aggregateId, version });
}
