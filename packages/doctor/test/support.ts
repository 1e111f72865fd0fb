import { execFile } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bundle, chosenClient, installationOf } from '@x/testkit/vitest';
import { diagnose } from '../src';

/**
 * Runs the command line in a project that has only this client, or none for `null`. Every test gives
 * it a URL of its own.
 */
export async function doctor(args, env = {}, client = chosenClient() ?? 'redis6') {
  const project = mkdtempSync(join(tmpdir(), 'x-redis-doctor-'));
  const cli = join(project, 'cli.mjs');
  copyFileSync(await bundle(new URL('../src/cli/main.ts', import.meta.url)), cli);
  mkdirSync(join(project, 'node_modules'));
  if (client) {
    const { name, folder } = installationOf(client);
    symlinkSync(folder, join(project, 'node_modules', name));
  }
  return new Promise((resolve) => {
    execFile(process.execPath, [cli, ...args], { env }, (error, stdout, stderr) => {
      rmSync(project, { recursive: true });
      resolve({ status: error?.code ?? 0, stdout, stderr });
    });
  });
}

export function levelsOf({ findings }) {
  return Object.fromEntries(findings.map(({ id, level }) => [id, level]));
}

export async function findingOf(client, id, uses) {
  return (await diagnose(client, { uses })).findings.find((finding) => finding.id === id);
}
