import { fileURLToPath } from 'node:url';
import { aborted, Scene, Server, testOn, until } from '@x/testkit/vitest';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { createQuorumLocks } from '../src';
import { keyOf } from './support';

async function threeServers(scene) {
  const servers = await Promise.all([0, 1, 2].map(() => Server.start()));
  scene.defer(() => Promise.all(servers.map((server) => server.stop())));
  const scenes = servers.map(({ port }) =>
    scene.use(new Scene({ topology: 'single', ports: [port] })),
  );
  const create = async (options = {}) => {
    const links = await Promise.all(scenes.map((each) => each.connectThroughProxy()));
    const clients = links.map(({ client }) => client);
    const locks = scene.use(createQuorumLocks(clients, { ...scene.options, ...options }));
    return { locks, proxies: links.map(({ proxy }) => proxy) };
  };
  const sizes = () => Promise.all(servers.map((server) => server.send('DBSIZE')));
  return {
    servers,
    create,
    untilEmpty: () => until(async () => `${await sizes()}` === '0,0,0'),
    sizes,
  };
}

testOn('single', 'a quorum excludes, also with a server frozen, and cleans up', async (scene) => {
  const { servers, create, untilEmpty } = await threeServers(scene);
  // Waiting for the frozen server even once would outlast the test.
  const instances = await Promise.all(
    [0, 1].map(() => create({ commandTimeoutMs: 600_000, leaseMs: 600_000 })),
  );
  let [inside, done] = [0, 0];
  const work = async (lock) => {
    expect([++inside, 'token' in lock]).toEqual([1, false]);
    if (++done === 20) await servers[2].freeze();
    await scene.send(['EXISTS', 'nothing']);
    inside--;
  };
  const run = (_, n) => instances[n % 2].locks.withLock('a', work, { waitMs: 40_000 });
  await Promise.all(Array.from({ length: 120 }, run));
  servers[2].thaw();
  await untilEmpty();
});

testOn(
  'single',
  'held and unreachable are different, and a failed attempt leaves nothing',
  async (scene) => {
    const { servers, create, sizes, untilEmpty } = await threeServers(scene);
    const { locks, proxies } = await create({ commandTimeoutMs: 1500, leaseMs: 600_000 });
    const key = keyOf(scene, 'a', 'quorum:');
    for (const server of servers.slice(1)) {
      await server.send('HSET', key, 'rival', 1);
      await server.send('PEXPIRE', key, 600_000);
    }
    expect(await locks.tryAcquire('a')).toBeUndefined();
    await expect(locks.acquire('a', { waitMs: 30 })).rejects.toMatchObject({
      code: 'LOCK_TIMEOUT',
    });
    await until(async () => `${await sizes()}` === '0,1,1');

    for (const server of servers) await server.send('DEL', key);
    for (const proxy of proxies.slice(1)) proxy.silence();
    await expect(locks.acquire('b')).rejects.toMatchObject({
      code: 'NO_QUORUM',
      answered: 1,
      needed: 2,
    });
    for (const proxy of proxies) proxy.resume();
    await until(() => proxies.every((proxy) => proxy.count(/^EVALSHA.*\{b\}/) >= 2));
    await untilEmpty();
  },
);

testOn(
  'single',
  'a majority renews it, and a holder left with a minority is told first',
  async (scene) => {
    const { servers, create } = await threeServers(scene);
    const [{ locks, proxies }, rival] = await Promise.all([create({ leaseMs: 2400 }), create()]);
    proxies[0].silence();
    const lock = await locks.acquire('a');
    await until(() => proxies[1].count('EVALSHA') >= 5 || lock.signal.aborted);
    expect(await rival.locks.tryAcquire('a')).toBeUndefined();
    expect(await locks.withLock('b', (outer) => outer.withLock(() => lock.signal.aborted))).toBe(
      false,
    );
    proxies[1].silence();
    await rival.locks.acquire('a');
    expect(lock.signal.reason).toMatchObject({ code: 'LOCK_LOST' });

    const evicted = await rival.locks.acquire('c', { leaseMs: 3000 });
    for (const server of servers.slice(1))
      await until(() => server.send('DEL', keyOf(scene, 'c', 'quorum:')));
    expect((await aborted(evicted.signal)).message).toMatch(/no longer has it/);
  },
);

testOn('single', 'a quorum needs different clients', async (scene) => {
  const client = await scene.connect();
  for (const clients of [[], client, [client, client]]) {
    expect(() => createQuorumLocks(clients)).toThrow(/clients must be/);
  }
});

testOn('single', 'votes whose replies were lost are freed after the outage', async (scene) => {
  const { create, sizes, untilEmpty } = await threeServers(scene);
  const { locks, proxies } = await create({ commandTimeoutMs: 1000, leaseMs: 600_000 });
  for (const proxy of proxies) void proxy.dropReply('{a}', { refuse: true });
  await expect(locks.acquire('a')).rejects.toMatchObject({ code: 'NO_QUORUM' });
  // Its deadline passes after that of the first clean-up.
  await expect(locks.acquire('b')).rejects.toMatchObject({ code: 'NO_QUORUM' });
  expect(await sizes()).toEqual([1, 1, 1]);
  for (const proxy of proxies.slice(1)) proxy.resume();
  await until(async () => `${await sizes()}` === '1,0,0');
  proxies[0].resume();
  await untilEmpty();
});

testOn('single', 'a server that missed a release gives up its vote once back', async (scene) => {
  const { create, sizes, untilEmpty } = await threeServers(scene);
  const { locks, proxies } = await create({ commandTimeoutMs: 1000, leaseMs: 600_000 });
  const lock = await locks.acquire('a');
  await until(async () => `${await sizes()}` === '1,1,1');
  proxies[0].refuse();
  await lock.release();
  proxies[1].refuse();
  // Its deadline passes after that of the release.
  await expect(locks.acquire('b')).rejects.toMatchObject({ code: 'NO_QUORUM' });
  await until(async () => `${await sizes()}` === '1,0,0');
  for (const proxy of proxies) proxy.resume();
  await untilEmpty();
});

test('a program that imports only createLocks does not bundle the quorum', async () => {
  const bundleOf = async (name) => {
    const resolveDir = fileURLToPath(new URL('..', import.meta.url));
    const stdin = { contents: `export { ${name} } from './dist/index.js'`, resolveDir };
    const { outputFiles } = await build({
      stdin,
      bundle: true,
      tsconfigRaw: {},
      external: ['@x/redis-core'],
      write: false,
      platform: 'node',
      format: 'esm',
    });
    return outputFiles[0].text;
  };
  const traces = /servers to agree|Voter|One server's vote/;
  expect(await bundleOf('createQuorumLocks')).toMatch(traces);
  expect(await bundleOf('createLocks')).not.toMatch(traces);
});
