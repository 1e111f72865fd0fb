import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Postgres, Server } from '@x/testkit';
import { PUBLISHED } from '../workspace';
import { checkFromRegistry } from './from-registry';
import { checkGitWithNpm, checkGitWithPnpm } from './git';
import { checkOtherClient, OTHER_CLIENTS } from './other-clients';
import { PG, Project } from './project';
import { startEmptyRegistry } from './registries';
import { checkAlone, checkTarballWithPnpm, pack } from './tarballs';

type Check = (project: Project) => Promise<void>;

const outside = mkdtempSync(join(tmpdir(), 'x-redis-install-'));
const postgres = await Postgres.start();
const tarballs = new Map<string, Promise<string>>();

function tarballOf(folder: string): Promise<string> {
  const tarball = tarballs.get(folder) ?? pack(folder, outside);
  tarballs.set(folder, tarball);
  return tarball;
}

// Two run at a time, so the longest come first.
const checks: Record<string, Check> = {
  'git-with-npm': checkGitWithNpm,
  'git-with-pnpm': checkGitWithPnpm,
  registry: checkFromRegistry,
  ...Object.fromEntries(
    PUBLISHED.map((folder) => [
      folder,
      async (project: Project) => {
        const companions = folder === 'postgres' ? [...PG, await tarballOf('eventstore')] : [];
        await checkAlone(project, folder, await tarballOf(folder), companions);
      },
    ]),
  ),
  ...Object.fromEntries(
    Object.entries(OTHER_CLIENTS).map(([name, spec]) => [
      name,
      async (project: Project) =>
        checkOtherClient(project, spec, await Promise.all(PUBLISHED.map(tarballOf))),
    ]),
  ),
  ...Object.fromEntries(
    ['cache', 'console'].map((folder) => [
      `${folder}-with-pnpm`,
      async (project: Project) => checkTarballWithPnpm(project, folder, await tarballOf(folder)),
    ]),
  ),
};

/** Each project has a Redis and a schema of its own, and a registry for our scope that it must never ask. */
async function run(name: string): Promise<void> {
  const check = checks[name];
  if (!check)
    throw new Error(`There is no check "${name}". Choose from: ${Object.keys(checks).join(', ')}`);
  const [server, registry] = await Promise.all([Server.start(), startEmptyRegistry()]);
  try {
    const env = { REDIS_URL: server.url, DATABASE_URL: await postgres.newSchema() };
    await check(new Project(join(outside, name), env, registry.url));
    assert.deepEqual(registry.requests, [], 'It looked our scope up in a registry');
  } finally {
    registry.stop();
    await server.stop();
  }
}

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(checks);

async function runWanted(): Promise<void> {
  for (let name = wanted.shift(); name !== undefined; name = wanted.shift()) {
    const startedAt = performance.now();
    try {
      await run(name);
      console.log(`ok  ${name}, ${Math.round((performance.now() - startedAt) / 1000)} s`);
    } catch (error) {
      console.error(`FAILED  ${name}\n`, error);
      process.exitCode = 1;
    }
  }
}

await Promise.all([runWanted(), runWanted()]);
await postgres.stop();
rmSync(outside, { recursive: true });
