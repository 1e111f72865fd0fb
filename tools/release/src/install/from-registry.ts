import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { firstExample } from '../workspace';
import type { Project } from './project';
import { startVerdaccio } from './registries';
import { ScratchCheckout } from './scratch-checkout';
import { lint } from './tarballs';

const TWO_CORES = `
import assert from 'node:assert/strict';
import * as older from '@x/redis-lock';
import * as newer from 'newer-lock';
import { createClient } from 'redis';

assert.notEqual(older.XRedisError, newer.XRedisError);
const client = await createClient({ url: process.env.REDIS_URL }).connect();
for (const [one, other] of [[older, newer], [newer, older]]) {
  const [holder, rival] = [one.createLocks(client), other.createLocks(client)];
  const held = await holder.acquire('shared');
  const error = await rival.acquire('shared', { waitMs: 1 }).catch((error) => error);
  assert.ok(one.isXRedisError(error, 'LOCK_TIMEOUT') && error instanceof one.XRedisError);
  const waiting = rival.withLock('shared', ({ token }) => token);
  await held.release();
  assert.ok((await waiting) > held.token);
  // Closing the last object of one core leaves the other core's connections open.
  await holder.close();
  assert.equal(await rival.withLock('shared', () => 'still works'), 'still works');
  await rival.close();
}
await client.close();
`;

function manifestOf(
  project: Project,
  name: string,
): { version: string; dependencies: Record<string, string> } {
  return JSON.parse(
    readFileSync(join(project.folder, 'node_modules', name, 'package.json'), 'utf8'),
  );
}

/** The project gets what is published now, with no answer from npm's cache. */
function install(project: Project, ...specs: string[]): Promise<string> {
  return project.install('--prefer-offline=false', ...specs);
}

async function checkLockAndCache(project: Project, checkout: ScratchCheckout): Promise<void> {
  assert.deepEqual(project.ours(), ['redis-cache', 'redis-core', 'redis-lock']);
  for (const folder of ['core', 'cache', 'lock']) {
    const name = `@x/redis-${folder}`;
    assert.equal(manifestOf(project, name).version, checkout.versionOf(folder));
    assert.ok(!existsSync(join(project.folder, 'node_modules', name, 'carried')), name);
  }
  assert.equal(
    manifestOf(project, '@x/redis-lock').dependencies['@x/redis-core'],
    `^${checkout.versionOf('core')}`,
  );
  await project.checkOneCore('@x/redis-lock', '@x/redis-cache');
  for (const folder of ['cache', 'lock']) await project.runBothWays(firstExample(folder));
}

/** Three releases: the first, a fix to the core and the lock, and a new major of the core. */
export async function checkFromRegistry(project: Project): Promise<void> {
  const registry = await startVerdaccio(`${project.folder}-storage`);
  try {
    const checkout = new ScratchCheckout(`${project.folder}-checkout`, registry.url);
    project.useRegistry(registry.url);

    await checkout.release({ core: 'patch' }, ['core', 'cache', 'lock']);
    await project.install('redis', '@x/redis-lock', '@x/redis-cache');
    await checkLockAndCache(project, checkout);
    await project.typeCheck();
    project.checkLicence('@x/redis-core');
    project.checkLinks('@x/redis-core');
    const core = (await project.run('npm', 'pack', '--silent', '@x/redis-core')).trim();
    // tsup declares a class as a value, even where the core exports only its type.
    await lint(project, core, '--ignore-rules', 'named-exports');

    const cacheVersion = checkout.versionOf('cache');
    await checkout.release({ core: 'patch', lock: 'patch' }, ['core', 'lock']);
    assert.equal(checkout.versionOf('cache'), cacheVersion, 'A fix to the core released the cache');
    await install(project, '@x/redis-lock@latest');
    await checkLockAndCache(project, checkout);

    await checkout.release({ core: 'major' }, ['core', 'lock']);
    await install(project, 'newer-lock@npm:@x/redis-lock@latest');
    const newerCore = manifestOf(project, 'newer-lock/node_modules/@x/redis-core');
    assert.equal(newerCore.version, checkout.versionOf('core'));
    await project.runBothWays(TWO_CORES);
  } finally {
    registry.stop();
  }
}
