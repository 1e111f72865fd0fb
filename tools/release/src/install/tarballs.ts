import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { firstExample, ROOT } from '../workspace';
import { exec, PNPM, type Project } from './project';

const TOOLS = join(ROOT, 'tools/release/node_modules/.bin');

/** Packs what the build has left, as `pnpm publish` would. */
export async function pack(folder: string, destination: string): Promise<string> {
  const tarball = join(destination, `${folder}.tgz`);
  const source = join(ROOT, 'packages', folder);
  // `prepack` would build again, so only its second step is run.
  await exec(source, [process.execPath, join(ROOT, 'tools/scripts/stage.mjs')]);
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

export async function checkAlone(project: Project, folder: string, tarball: string): Promise<void> {
  await project.run(join(TOOLS, 'publint'), 'run', tarball, '--strict');
  await project.run(join(TOOLS, 'attw'), tarball, '--no-definitely-typed');
  await project.install('redis', tarball);
  assert.deepEqual(project.ours(), [`redis-${folder}`]);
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

const SIDE_BY_SIDE = `
import assert from 'node:assert/strict';
import { isXRedisError, XRedisError } from '@x/redis-idgen';
import { createLocks } from '@x/redis-lock';
import { createLocks as createNewerLocks } from 'newer-lock';
import { createClient } from 'redis';

const client = await createClient({ url: process.env.REDIS_URL }).connect();
const [older, newer] = [createLocks(client), createNewerLocks(client)];
assert.notEqual(createLocks, createNewerLocks);
const held = await older.acquire('shared');
const error = await newer.acquire('shared', { waitMs: 1 }).catch((error) => error);
assert.ok(isXRedisError(error, 'LOCK_TIMEOUT') && error instanceof XRedisError);
const waiting = newer.withLock('shared', ({ token }) => token);
await held.release();
assert.ok((await waiting) > held.token);
await Promise.all([older.close(), newer.close()]);
await client.close();
`;

/** Two versions of one package, and another package, on one client in one process. */
export async function checkSideBySide(
  project: Project,
  lock: string,
  idgen: string,
): Promise<void> {
  await project.run('tar', '-xzf', lock);
  const manifest = join(project.folder, 'package/package.json');
  writeFileSync(
    manifest,
    JSON.stringify({ ...JSON.parse(readFileSync(manifest, 'utf8')), version: '99.0.0' }),
  );
  await project.run('tar', '-czf', 'newer.tgz', 'package');
  await project.install('redis', lock, idgen, 'newer-lock@file:newer.tgz');
  await project.runBothWays(SIDE_BY_SIDE);
}
