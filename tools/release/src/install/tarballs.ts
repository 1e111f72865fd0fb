import assert from 'node:assert/strict';
import { join } from 'node:path';
import { firstExample, ROOT } from '../workspace';
import { exec, PNPM, type Project } from './project';

const TOOLS = join(ROOT, 'tools/release/node_modules/.bin');

/** Packs what the build has left, as `pnpm pack` would. */
export async function pack(folder: string, destination: string): Promise<string> {
  const tarball = join(destination, `${folder}.tgz`);
  const source = join(ROOT, 'packages', folder);
  // `prepack` would build again, so only its second step is run.
  await exec(source, [process.execPath, join(ROOT, 'tools/scripts/stage.mjs'), '--built']);
  await exec(source, [...PNPM, 'pack', '--config.ignore-scripts=true', '--out', tarball]);
  return tarball;
}

const KEYV = `
import assert from 'node:assert/strict';
import { createCache } from '@x/redis-cache';
import { createKeyvStore } from '@x/redis-cache/keyv';
import { Keyv } from 'keyv';
import { createClient } from 'redis';

const client = await createClient({ url: process.env.REDIS_URL }).connect();
const keyv = new Keyv(createKeyvStore(createCache(client, { name: 'keyv', ttlMs: 60_000 })));
await keyv.set('a', 1);
assert.equal(await keyv.get('a'), 1);
await keyv.disconnect();
await client.close();
`;

/** Checks a tarball's manifest, and that its types resolve in every way that TypeScript has. */
export async function lint(
  project: Project,
  tarball: string,
  ...attwFlags: string[]
): Promise<void> {
  await project.run(join(TOOLS, 'publint'), 'run', tarball, '--strict');
  await project.run(join(TOOLS, 'attw'), tarball, '--no-definitely-typed', ...attwFlags);
}

/** `companions` are what its example needs beside it. */
export async function checkAlone(
  project: Project,
  folder: string,
  tarball: string,
  companions: readonly string[],
): Promise<void> {
  await lint(project, tarball);
  await project.install('redis', tarball);
  assert.deepEqual(project.ours(), [`redis-${folder}`]);
  if (companions.length > 0) await project.install(...companions);
  project.checkLicence(`@x/redis-${folder}`);
  project.checkLinks(`@x/redis-${folder}`);
  assert.ok((await project.runBothWays(firstExample(folder))).every(Boolean), 'It printed nothing');
  await project.typeCheck();
  if (folder === 'cache') {
    await project.install('keyv@5');
    await project.runBothWays(KEYV);
  }
  if (folder === 'console')
    assert.match(await project.run('npx', '--no', '--', 'x-redis-console', 'stores'), /store/);
  if (folder !== 'doctor') return;
  assert.match(
    await project.run('npx', '--no', '--', 'x-redis-doctor', '--for', 'cache'),
    /eviction-policy/,
  );
}

export async function checkTarballWithPnpm(
  project: Project,
  folder: string,
  tarball: string,
): Promise<void> {
  await project.run(...PNPM, 'add', '--prefer-offline', 'redis', tarball);
  assert.deepEqual(project.ours(), [`redis-${folder}`]);
  assert.ok((await project.runBothWays(firstExample(folder))).every(Boolean), 'It printed nothing');
}
