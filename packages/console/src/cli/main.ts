#!/usr/bin/env node
import { messageOf } from '@x/redis-core';
import { openSystem } from '../system/system';
import { parseArguments, USAGE } from './arguments';
import { connect, finish, jsonText, printable, withoutPasswords } from './doctor';
import { READS } from './reads';
import { serve } from './serve';
import { TRANSFERS } from './transfer';
import { WRITES } from './writes';

const RECONNECT_MS = 500;

const lineOf = (error: unknown): string => printable(withoutPasswords(messageOf(error)));

let statusOfFailure = 2;

/** Gives what to print, or nothing while it serves. */
async function run(): Promise<string | undefined> {
  const args = parseArguments();
  if (!args) return USAGE;
  const { command, words, flags } = args;
  const client = await connect(flags, RECONNECT_MS);
  statusOfFailure = 1;
  const options = { prefix: flags.prefix, onError: (error: Error) => console.error(lineOf(error)) };
  if (command === 'serve') return void console.log(await serve(client, options, flags));
  const commands = { ...READS, ...WRITES, ...TRANSFERS };
  const output = await commands[command](openSystem(client, options), words, flags);
  if (!output) return '';
  return flags.json ? jsonText(output.json, 2) : output.text;
}

run().then(
  (text) => text !== undefined && finish(process.stdout, text, 0),
  (error: unknown) => finish(process.stderr, lineOf(error), statusOfFailure),
);
