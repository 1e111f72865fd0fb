#!/usr/bin/env node
import { messageOf, withDeadline } from '@x/redis-core';
import { diagnose } from '../diagnose';
import { listStreams } from '../streams';
import { parseArguments, USAGE } from './arguments';
import { connect } from './connect';
import { installedLibrary } from './installed';
import { diagnosisText, streamsText } from './print';
import { withoutPasswords } from './redact';

const TIMEOUT_MS = 4000;

async function run(): Promise<[output: string, status: number]> {
  const args = parseArguments();
  if (args.command === 'help') return [USAGE, 0];
  const library = installedLibrary();
  const client = await withDeadline(connect(args.target, library), TIMEOUT_MS, 'The server').catch(
    (cause: unknown) => {
      throw new Error(`Cannot connect: ${messageOf(cause)}`);
    },
  );
  if (args.command === 'streams') {
    const streams = await listStreams(client, args.pattern, TIMEOUT_MS);
    return [args.json ? JSON.stringify(streams, null, 2) : streamsText(streams), 0];
  }
  const diagnosis = await diagnose(client, {
    uses: args.uses,
    prefix: args.prefix,
    commandTimeoutMs: TIMEOUT_MS,
  });
  for (const finding of diagnosis.findings) {
    if (finding.id === 'reachable') finding.summary = withoutPasswords(finding.summary);
  }
  return [
    args.json ? JSON.stringify(diagnosis, null, 2) : diagnosisText(diagnosis),
    diagnosis.level === 'fail' ? 1 : 0,
  ];
}

/** It exits by hand, because a client that is still connecting cannot be closed. */
function finish(stream: NodeJS.WriteStream, text: string, status: number): void {
  stream.on('error', () => undefined).write(`${text}\n`, () => process.exit(status));
}

run().then(
  ([output, status]) => finish(process.stdout, output, status),
  (error: unknown) => finish(process.stderr, withoutPasswords(messageOf(error)), 2),
);
