import { createIoredis, SENTINEL_NAME, Server, testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect, test } from 'vitest';
import { hearsMostPrimaries } from '../src/connection/replicas';
import { codeOf, open } from './support';

/** The longest that writes may be refused, with room for a slow machine. */
const OUTLASTS_GRACE = { commandTimeoutMs: 30_000 };
const BLIND = { username: 'blind', password: 'secret' };

async function forbid(deployment, ...rules) {
  for (const server of deployment.servers)
    await server.send('ACL', 'SETUSER', 'blind', 'on', '>secret', '~*', '&*', '+@all', ...rules);
}

testOn('single', 'a server with no replica gets no WAIT, and one connection', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const { increment } = open(scene, client);
  for (let n = 0; n < 3; n++) await increment([scene.prefix], []);
  expect([proxy.count(/^WAIT/i), proxy.connectionCount, scene.errors]).toEqual([0, 2, []]);
});

for (const [how, node] of Object.entries({ 'by INFO': {}, 'without INFO': BLIND })) {
  testOnOwn(
    ['sentinel', 'cluster'],
    `no acknowledged write is lost to a lagging replica, and the pair works at once, ${how}`,
    async (scene, deployment) => {
      await forbid(deployment, '-info');
      const client = await scene.connect({ node });
      const [hasty, calm] = [{ commandTimeoutMs: 2500 }, OUTLASTS_GRACE].map((each) =>
        open(scene, client, each),
      );
      const shard = await deployment.shardOf('k');
      await calm.increment(['k'], []);
      await deployment.stopReplication(shard);
      expect(await codeOf(hasty.increment(['k'], []))).toMatch(/NOT_DURABLE|UNAVAILABLE/);
      await deployment.failover(shard);
      expect((await calm.increment(['k'], [])).reply).toEqual(['ok', 2]);
      // Had it waited out the grace, it would have said so.
      expect(scene.errors).toEqual([]);
    },
    { replicas: 1 },
  );

  testOnOwn(
    'single',
    `a replica that joins is waited for, ${how}`,
    async (scene, deployment) => {
      await forbid(deployment, '-info');
      const { client, proxy } = await scene.connectThroughProxy({ node });
      const { increment } = open(scene, client);
      await increment(['k'], []);
      const [shard] = deployment.shards;
      await deployment.addReplica(shard);
      await until(async () => (await increment(['k'], [])) && proxy.count(/^WAIT 1 /i));
      await shard.replicas[0].freeze();
      expect(await codeOf(increment(['k'], []))).toBe('NOT_DURABLE');
    },
    { isOneShard: false },
  );

  testOnOwn(
    'single',
    `writes go on alone after the only replica has frozen, and say so once, ${how}`,
    async (scene, deployment) => {
      await forbid(deployment, '-info');
      const { client, proxy } = await scene.connectThroughProxy({ node });
      const { increment } = open(scene, client);
      await increment(['k'], []);
      const [replica] = deployment.shards[0].replicas;
      await replica.freeze();
      await until(() => increment(['k'], []));
      for (let n = 0; n < 20; n++) await increment(['k'], []);
      expect(scene.errors).toMatchObject([
        { code: 'NOT_DURABLE', message: expect.stringMatching(/lost its last replica/) },
      ]);
      replica.thaw();
      await until(async () => {
        proxy.commands.length = 0;
        await increment(['k'], []);
        await increment(['k'], []);
        return proxy.count(/^WAIT 1 /i) === 2;
      });
    },
    { replicas: 1 },
  );
}

testOnOwn(
  ['single', 'sentinel', 'cluster'],
  'a write is refused unwritten while the replica is missing, and goes on alone after that',
  async (scene, deployment) => {
    const client = await scene.connect();
    const [hasty, calm] = [{ commandTimeoutMs: 1500 }, OUTLASTS_GRACE].map((each) =>
      open(scene, client, each),
    );
    const shard = await deployment.shardOf('k');
    await calm.increment(['k'], []);
    await shard.replicas[0].kill();
    await until(async () => (await codeOf(hasty.increment(['k'], []))) === 'UNAVAILABLE');
    const before = Number(await shard.primary.send('GET', 'k'));
    await expect(hasty.increment(['k'], [])).rejects.toThrow(
      /lost its replica.*Nothing was written/,
    );
    expect((await calm.increment(['k'], [])).reply).toEqual(['ok', before + 1]);
    expect(scene.errors).toMatchObject([{ code: 'NOT_DURABLE' }]);
  },
  { replicas: 1 },
);

testOnOwn(
  ['sentinel', 'cluster'],
  'a primary that is cut off from those who could replace it never goes on alone',
  async (scene, deployment) => {
    const { client, proxy } = await scene.connectThroughProxy();
    const { increment } = open(scene, client, { commandTimeoutMs: 15_000 });
    const shard = await deployment.shardOf('k');
    await increment(['k'], []);
    const voters = deployment.sentinel
      ? [deployment.sentinel]
      : deployment.shards.filter((each) => each !== shard).map(({ primary }) => primary);
    // The Sentinels are counted by listening to them, on a connection that then closes.
    if (deployment.sentinel) {
      const listeners = async () =>
        (await shard.primary.send('PUBSUB', 'NUMSUB', '__sentinel__:hello'))[1];
      await until(async () => proxy.count(/^subscribe __sentinel__/i) && (await listeners()) === 1);
    }
    for (const each of voters) await each.freeze();
    await shard.replicas[0].kill();
    await codeOf(increment(['k'], []));
    expect(await codeOf(increment(['k'], []))).toBe('UNAVAILABLE');
    for (const each of voters) each.thaw();
    await until(() => increment(['k'], []));
  },
  { replicas: 1 },
);

testOnOwn(
  'single',
  'a write waits for both replicas, and goes on with the one that answers',
  async (scene, { shards: [{ replicas }] }) => {
    const { client, proxy } = await scene.connectThroughProxy();
    const { increment } = open(scene, client);
    await increment(['k'], []);
    expect(proxy.count(/^WAIT 2 /i)).toBeGreaterThan(0);
    await replicas[0].freeze();
    await increment(['k'], []);
    expect(scene.errors).toMatchObject([
      { code: 'NOT_DURABLE', message: expect.stringMatching(/1 of 2 replicas/) },
    ]);
    await increment(['k'], []);
    expect(proxy.commands.findLast(([name]) => /WAIT/i.test(name))[1]).toBe('1');
  },
  { replicas: 2 },
);

testOnOwn(
  'single',
  'where WAIT is forbidden writes go on, which is reported once, and false opts out',
  async (scene, deployment) => {
    await forbid(deployment, '-wait');
    const { client, proxy } = await scene.connectThroughProxy({ node: BLIND });
    await open(scene, client, { durability: false }).increment(['k'], []);
    expect(proxy.count(/^WAIT/i)).toBe(0);
    const { increment } = open(scene, client);
    for (let n = 0; n < 3; n++) await increment(['k'], []);
    expect(scene.errors).toMatchObject([
      { code: 'NOT_DURABLE', message: expect.stringMatching(/WAIT was refused/) },
    ]);
    expect(
      await codeOf(open(scene, client, { durability: { replicas: 1 } }).increment(['k'], [])),
    ).toBe('NOT_DURABLE');
  },
  { replicas: 1 },
);

testOnOwn(
  'single',
  'a replaced primary that a stale answer names again still needs its replica',
  async (scene, deployment) => {
    const [old, next] = deployment.servers;
    const sentinel = await Server.start({
      sentinel: true,
      config: [`sentinel monitor ${SENTINEL_NAME} 127.0.0.1 ${old.port} 2`],
    });
    scene.defer(() => sentinel.stop());
    let named = old;
    const client = await createIoredis(
      'ioredis6',
      { topology: 'sentinel', ports: [], sentinelPort: sentinel.port },
      {
        natMap: (address) =>
          address.endsWith(`:${old.port}`) ? { host: '127.0.0.1', port: named.port } : null,
      },
    );
    scene.defer(() => client.disconnect());
    const { redis, increment } = open(scene, client, { commandTimeoutMs: 2500 });
    await until(() => increment(['k'], []));
    await next.send('REPLICAOF', 'NO', 'ONE');
    for (const server of [next, old]) {
      named = server;
      await until(
        async () =>
          (await redis.send('k', ['PING'])) && redis.addressOf('k').endsWith(`:${server.port}`),
      );
    }
    // It is refused unsent if an INFO has shown by now that the replica is gone.
    expect(await codeOf(increment(['k'], []))).toBeOneOf(['UNAVAILABLE', 'NOT_DURABLE']);
  },
  { replicas: 1, client: 'ioredis6' },
);

testOnOwn(
  'single',
  'a process that starts after the replica has gone silent misses it too',
  async (scene, { primary, shards: [{ replicas }] }) => {
    const client = await scene.connect();
    const replication = () => primary.send('INFO', 'replication');
    await until(async () => /online,offset=[1-9]/.test(await replication()));
    await replicas[0].freeze();
    await until(async () => /lag=3/.test(await replication()));
    const { increment } = open(scene, client, { commandTimeoutMs: 2000 });
    await expect(increment(['k'], [])).rejects.toThrow(/lost its replica/);
  },
  { replicas: 1 },
);

test('a primary that has not been pinged since the cut does not count as heard', () => {
  const withPongAt = (at) =>
    [
      'a 127.0.0.1:1@2 myself,master - 0 0 1 connected 0-5460',
      `b 127.0.0.1:3@4 master - 0 ${at} 2 connected 5461-10922`,
      'c 127.0.0.1:5@6 master - 93000 90000 3 connected 10923-16383',
      'd 127.0.0.1:7@8 slave b 0 99000 2 connected',
    ].join('\n');
  expect([99_000, 91_000].map((at) => hearsMostPrimaries(withPongAt(at), 100_000))).toEqual([
    true,
    false,
  ]);
});

testOnOwn(
  'sentinel',
  'what was read before a failover still needs confirming on a primary with no replica',
  async (scene, deployment) => {
    const { redis, increment } = open(scene, await scene.connect(), OUTLASTS_GRACE);
    await increment(['k'], []);
    await deployment.failover();
    await until(() => increment(['k'], []));
    expect(redis.mayWait('k')).toBe(true);
  },
);
