#!/usr/bin/env node
import { messageOf } from '@x/redis-core';
import { diagnose } from '../diagnose';
import { listStreams } from '../streams';
import { parseArguments, USAGE } from './arguments';
import { connect, TIMEOUT_MS } from './connect';
import { diagnosisText, streamsText } from './print';
import { withoutPasswords } from './redact';
import { finish, jsonText } from './terminal';

async function run(): Promise<[output: string, status: number]> {
  const args = parseArguments();
  if (args.command === 'help') return [USAGE, 0];
  const client = await connect(args.target);
  if (args.command === 'streams') {
    const streams = await listStreams(client, args.pattern, TIMEOUT_MS);
    return [args.json ? jsonText(streams, 2) : streamsText(streams), 0];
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
    args.json ? jsonText(diagnosis, 2) : diagnosisText(diagnosis),
    diagnosis.level === 'fail' ? 1 : 0,
  ];
}

run().then(
  ([output, status]) => finish(process.stdout, output, status),
  (error: unknown) => finish(process.stderr, withoutPasswords(messageOf(error)), 2),
);
