#!/usr/bin/env node
import { messageOf } from '@x/redis-core';
import { isXRedisError } from '@x/redis-eventstore';
import { openSystem } from '../system/system';
import { archive, openArchive } from './archive';
import { parseArguments, redactOf, USAGE } from './arguments';
import { connect, finish, jsonText, printable, withoutPasswords } from './doctor';
import { READS } from './reads';
import { serve } from './serve';
import { TRANSFERS } from './transfer';
import { WRITES } from './writes';

const RECONNECT_MS = 500;

const lineOf = (error: unknown): string =>
  isXRedisError(error, 'ARCHIVE_REQUIRED')
    ? 'This needs the archive of the store. Give its address as --database.'
    : printable(withoutPasswords(messageOf(error)));

let statusOfFailure = 2;

/** Gives what to print, or nothing while it serves. */
async function run(): Promise<string | undefined> {
  const args = parseArguments();
  if (!args) return USAGE;
  const { command, words, flags } = args;
  const onError = (error: Error): void => console.error(lineOf(error));
  const options = { prefix: flags.prefix, onError, archive: await openArchive(flags) };
  const client = await connect(flags, RECONNECT_MS);
  statusOfFailure = 1;
  if (command === 'serve') return void console.log(await serve(client, options, flags));
  const commands = { ...READS, ...WRITES, ...TRANSFERS, archive };
  const output = await commands[command](
    openSystem(client, options, redactOf(flags)),
    words,
    flags,
  );
  if (!output) return '';
  return flags.json ? jsonText(output.json, 2) : output.text;
}

run().then(
  (text) => text !== undefined && finish(process.stdout, text, 0),
  (error: unknown) => finish(process.stderr, lineOf(error), statusOfFailure),
);
