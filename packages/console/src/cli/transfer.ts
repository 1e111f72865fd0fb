import { createWriteStream, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { messageOf } from '@x/redis-core';
import {
  type DomainEvent,
  type EventStore,
  type ExportRecord,
  isXRedisError,
} from '@x/redis-eventstore';
import { count, countOf } from '../format';
import type { System } from '../system/system';
import { jsonText } from './doctor';
import { withoutGaps } from './gaps';
import { NdjsonFile } from './ndjson';
import { type Command, said } from './output';

const PROGRESS_MS = 1000;
const CHUNK_LENGTH = 65_536;

interface Tally {
  events: number;
  last?: ExportRecord;
}

/** Passes the records on, and says on standard error each second how many events have gone by. */
async function* withProgress(
  records: AsyncIterable<unknown>,
  verb: string,
  tally: Tally,
): AsyncGenerator<ExportRecord> {
  const timer = setInterval(
    () => console.error(`${verb} ${count(tally.events)} events…`),
    PROGRESS_MS,
  );
  try {
    for await (const record of records as AsyncIterable<ExportRecord>) {
      yield record;
      if (record.kind === 'event') tally.events++;
      tally.last = record;
    }
  } finally {
    clearInterval(timer);
  }
}

const exportStore: Command = async ({ stores }, [name = ''], { after }) => {
  const store = await stores.open(name);
  const tally: Tally = { events: 0 };
  async function* chunks(): AsyncGenerator<string> {
    let text = '';
    for await (const record of withProgress(store.export({ after }), 'Exported', tally)) {
      text += `${jsonText(record)}\n`;
      if (text.length < CHUNK_LENGTH) continue;
      yield text;
      text = '';
    }
    yield text;
  }
  await pipeline(chunks, process.stdout, { end: false });
  const token = tally.last?.kind === 'progress' ? tally.last.resumeToken : '';
  console.error(`Exported ${countOf(tally.events, 'event')}. To go on from here: --after ${token}`);
  return undefined;
};

async function openTarget(
  { stores, discovery }: System,
  name: string,
  partitions: string | undefined,
): Promise<EventStore<DomainEvent>> {
  if (partitions !== undefined) return stores.open(name, Number(partitions));
  if ((await discovery.stores()).some((each) => each.name === name)) return stores.open(name);
  throw new Error(
    `The store "${name}" is new. Give --partitions, which it then keeps permanently.`,
  );
}

/** Standard input can be read only once, and every line is checked before the first is written. */
async function copyOfInput(): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), 'x-redis-import-'));
  process.once('exit', () => rmSync(folder, { recursive: true }));
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
  const path = join(folder, 'input');
  await pipeline(process.stdin, createWriteStream(path));
  return path;
}

/** Records are written in batches, so the line of a conflict has to be looked for. */
async function stopped(file: NdjsonFile, cause: unknown): Promise<Error> {
  let where = '';
  if (isXRedisError(cause, 'HISTORY_CONFLICT')) {
    for await (const record of file as AsyncIterable<ExportRecord>) {
      if (record.kind === 'progress' || String(record.aggregateId) !== cause.aggregateId) continue;
      if (record.kind === 'event' && record.version < cause.version) continue;
      where = ` at line ${file.line}`;
      break;
    }
  }
  return new Error(
    `The import stopped${where}. What it wrote stays, and it is safe to repeat. ${messageOf(cause)}`,
  );
}

const importStore: Command = async (system, [name = ''], { partitions }) => {
  const store = await openTarget(system, name, partitions);
  if (process.stdin.isTTY)
    throw new Error('Give the file on standard input, as in < order.ndjson.');
  const file = new NdjsonFile(await copyOfInput());
  const checked: Tally = { events: 0 };
  const records = withoutGaps(withProgress(file, 'Checked', checked));
  await store.import(records, { dryRun: true }).catch((cause) => {
    const reason = messageOf(cause).replace(/^In record \d+ of the import, /, '');
    throw new Error(`Nothing was imported. At line ${file.line}, ${reason}`);
  });
  if (!checked.last) throw new Error('Nothing was imported. The input is empty.');
  if (checked.last.kind !== 'progress')
    console.error('The input lacks the last line of an export, so it may have been cut short.');
  const { imported, skipped } = await store
    .import(withProgress(file, 'Imported', { events: 0 }))
    .catch(async (cause) => Promise.reject(await stopped(file, cause)));
  const text = `Imported ${count(imported)} events and erasures, and passed over ${count(skipped)} that were there or erased.`;
  return said(text, { imported, skipped });
};

export const TRANSFERS = { export: exportStore, import: importStore };
