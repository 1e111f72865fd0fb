import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Server } from '@x/testkit';
import { Project } from './install/project';
import { startEmptyRegistry } from './install/registries';
import { ROOT, read } from './workspace';

/** Each runtime's package on npm, and what comes between its name and a program's. */
export const RUNTIMES: Readonly<Record<string, readonly string[]>> = {
  deno: ['run', '--allow-all'],
  bun: ['run', '--no-install'],
};

const CLIENTS: Readonly<Record<string, { connect: string; close: string }>> = {
  redis: { connect: 'await library.createClient({ url }).connect()', close: 'close' },
  ioredis: { connect: 'new library.Redis(url)', close: 'quit' },
};

const USED = ['core', 'cache', 'eventstore', 'lock', 'streams-bus'];

const programOn = (library: string): string => `
import assert from 'node:assert/strict';
import { createCache } from '@x/redis-cache';
import { createEventStore } from '@x/redis-eventstore';
import { createLocks } from '@x/redis-lock';
import { createBus } from '@x/redis-streams-bus';
import * as library from '${library}';

// It ends by itself once all is closed, so anything that keeps it alive is a failure too.
setTimeout(() => assert.fail('Still running after 30 s'), 30_000).unref();
const url = process.env.REDIS_URL;
const client = ${CLIENTS[library]?.connect};
const errors = [];
const options = { prefix: '${library}:', onError: (error) => errors.push(error) };

const store = createEventStore(client, { ...options, name: 'orders' });
const projected = Promise.withResolvers();
await store.subscribe('list', ({ data }) => projected.resolve(data));
await store.append('1', [{ type: 'Placed', data: 'Zoë' }], { expectedVersion: 0 });
assert.equal(await projected.promise, 'Zoë');

const bus = createBus(client, options);
const consumed = Promise.withResolvers();
await bus.topic('orders').subscribe('billing', ({ payload }) => consumed.resolve(payload));
await bus.topic('orders').publish({ total: 7 });
assert.deepEqual(await consumed.promise, { total: 7 });

const [locks, rival] = [createLocks(client, options), createLocks(client, options)];
const held = await locks.acquire('job');
await assert.rejects(rival.acquire('job', { waitMs: 50 }), { code: 'LOCK_TIMEOUT' });
const waiting = rival.withLock('job', ({ token }) => token);
await held.release();
assert.ok((await waiting) > held.token);

const cache = createCache(client, { ...options, name: 'prices', ttlMs: 60_000, readTimeoutMs: 5000 });
const value = { at: new Date(0), price: 7n };
await cache.getOrLoad('1', () => value);
assert.deepEqual(await cache.getOrLoad('1', () => 'loaded again'), value);

await Promise.all([store, bus, locks, rival, cache].map((each) => each.close()));
await client.${CLIENTS[library]?.close}();
assert.deepEqual(errors, []);
console.log('done');
`;

export interface RuntimeResult {
  readonly runtime: string;
  readonly client: string;
  readonly passed: boolean;
}

/** Installs the runtime beside the built packages, laid out as from a registry. */
async function install(project: Project, runtime: string): Promise<void> {
  const others = USED.flatMap((folder) =>
    Object.entries(JSON.parse(read('packages', folder, 'package.json')).dependencies)
      .filter(([name]) => !name.startsWith('@x/'))
      .map((entry) => entry.join('@')),
  );
  await project.install(runtime, ...Object.keys(CLIENTS), ...others);
  for (const folder of USED) {
    for (const part of ['package.json', 'dist']) {
      const place = join(project.folder, `node_modules/@x/redis-${folder}`, part);
      cpSync(join(ROOT, 'packages', folder, part), place, { recursive: true });
    }
  }
}

/** A short run of the main packages on another runtime than Node, once on each client library. */
export async function runOn(runtime: string): Promise<RuntimeResult[]> {
  const outside = mkdtempSync(join(tmpdir(), 'x-redis-runtime-'));
  const [server, registry] = await Promise.all([Server.start(), startEmptyRegistry()]);
  try {
    const project = new Project(join(outside, runtime), { REDIS_URL: server.url }, registry.url);
    await install(project, runtime);
    const program = join(project.folder, 'node_modules/.bin', runtime);
    const version = /\d+\.\d+\.\d+/.exec(await project.run(program, '--version'))?.[0];
    const results: RuntimeResult[] = [];
    for (const client of Object.keys(CLIENTS)) {
      project.write('main.mjs', programOn(client));
      const printed = await project
        .run(program, ...(RUNTIMES[runtime] ?? assert.fail(runtime)), 'main.mjs')
        .catch(console.error);
      results.push({ runtime: `${runtime} ${version}`, client, passed: printed === 'done\n' });
    }
    return results;
  } finally {
    registry.stop();
    await server.stop();
    rmSync(outside, { recursive: true });
  }
}
