import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { beginSlotMove, testEverywhere, testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { codeOf, open } from './support';

testEverywhere('a write whose reply is lost is sent again, and says so', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const dropped = proxy.dropReply(scene.prefix);
  const outcome = await open(scene, client, { commandTimeoutMs: 20_000 }).increment(
    [scene.prefix],
    [],
  );
  await dropped;
  expect(outcome).toEqual({ reply: ['ok', 2], resent: true });
});

testEverywhere('on a silent link a write is unknown, and a read unavailable', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const { redis, increment } = open(scene, client, { commandTimeoutMs: 200 });
  await until(() => increment([scene.prefix], []));
  proxy.silence();
  await expect(increment([scene.prefix], [])).rejects.toMatchObject({
    code: 'OUTCOME_UNKNOWN',
    message: expect.stringContaining('Count again.'),
  });
  await expect(redis.send('k', ['GET', 'k'])).rejects.toMatchObject({ code: 'UNAVAILABLE' });
});

testEverywhere('a write that was reported unavailable never runs late', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const { redis, increment } = open(scene, client, { commandTimeoutMs: 200 });
  proxy.refuse();
  await expect(redis.send(scene.prefix, ['PING'])).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  // A write is rightly OUTCOME_UNKNOWN while the client still believes in its link.
  await until(async () => (await codeOf(increment([scene.prefix], []))) === 'UNAVAILABLE');
  proxy.resume();
  await until(() => redis.send(scene.prefix, ['PING']));
  expect(await scene.keys()).toEqual([]);
});

testEverywhere('calls of one tick share a command, and fail alone', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const { incrementEach } = open(scene, client);
  const [good, bad] = [`{${scene.prefix}}good`, `{${scene.prefix}}bad`];
  await scene.send(['RPUSH', bad, 'x']);
  expect(
    await Promise.allSettled([good, bad, good].map((key) => incrementEach([key], []))),
  ).toMatchObject([
    { value: { reply: ['ok', 1] } },
    { reason: { code: 'CORRUPT_DATA', key: bad } },
    { value: { reply: ['ok', 2] } },
  ]);
  expect(proxy.count('EVALSHA')).toBe(1);
});

testOn('single', 'a status that the script does not list is an error', async (scene) => {
  const { echo } = open(scene, await scene.connect());
  for (const status of ['surprise', 'constructor']) {
    await expect(echo(['k'], [status, ''])).rejects.toThrow(
      `"echo" gave the unknown reply '${status}'`,
    );
  }
});

testOnOwn(
  'single',
  'scripts come back after a flush, and a server at maxmemory refuses',
  async (scene, { primary }) => {
    const { increment, incrementEach } = open(scene, await scene.connect());
    await increment(['k'], []);
    await primary.send('SCRIPT', 'FLUSH');
    expect(await increment(['k'], [])).toEqual({ reply: ['ok', 2], resent: false });
    await primary.send('CONFIG', 'SET', 'maxmemory', 1);
    await expect(incrementEach(['k'], [])).rejects.toMatchObject({
      code: 'UNAVAILABLE',
      message: expect.stringContaining('OOM'),
    });
  },
);

testOnOwn(
  'cluster',
  'calls follow a slot through TRYAGAIN, ASK and MOVED',
  async (scene, cluster) => {
    const { client, proxy } = await scene.connectThroughProxy();
    const { readBoth } = open(scene, client, { commandTimeoutMs: 20_000 });
    await scene.send(['MSET', '{s}a', 'A', '{s}b', 'B']);
    const move = await beginSlotMove(cluster, '{s}a');
    await move.moveKeys(1);
    const whileSplit = readBoth(['{s}a', '{s}b'], []);
    await until(() => proxy.count('{s}a') >= 3);
    await move.moveKeys(1);
    expect((await whileSplit).reply).toEqual(['ok', 'A', 'B']);
    await move.finish();
    expect((await readBoth(['{s}a', '{s}b'], [])).reply).toEqual(['ok', 'A', 'B']);
  },
);

for (const client of ['redis5', 'redis6', 'ioredis6']) {
  testOnOwn(
    'cluster',
    'a call follows its slot though the slot map cannot be read again',
    async (scene, cluster) => {
      const user = await scene.connect();
      const { increment } = open(scene, user, { commandTimeoutMs: 10_000 });
      await increment(['k'], []);
      await (await beginSlotMove(cluster, 'k')).finish();
      for (const server of cluster.servers)
        await server.send('ACL', 'SETUSER', 'default', '-cluster');
      expect((await increment(['k'], [])).reply).toEqual(['ok', 2]);
      expect((await increment(['k'], [])).reply).toEqual(['ok', 3]);
    },
    { client },
  );
}

testOnOwn(
  'cluster',
  'a batch whose first call empties a key in a migrating slot still runs the second',
  async (scene, cluster) => {
    const { deleteEach } = open(scene, await scene.connect(), { commandTimeoutMs: 20_000 });
    await scene.send(['SET', 'k', 'v']);
    await beginSlotMove(cluster, 'k');
    expect(await Promise.all([deleteEach(['k'], []), deleteEach(['k'], [])])).toEqual([
      { reply: ['ok', 0], resent: true },
      { reply: ['ok', 0], resent: true },
    ]);
  },
);

for (const client of ['redis5', 'redis6', 'ioredis6']) {
  testOnOwn(
    ['sentinel', 'cluster'],
    'a confirmed write survives a failover, and an unconfirmed one says so',
    async (scene, deployment) => {
      const options = { commandTimeoutMs: 30_000, durability: { replicas: 1, timeoutMs: 1500 } };
      const { redis, increment } = open(scene, await scene.connect(), options);
      const shard = await deployment.shardOf('k');
      expect(await codeOf(increment(['k'], []))).toBe('ok');
      await deployment.stopReplication(shard);
      expect(await codeOf(increment(['k'], []))).toBe('NOT_DURABLE');
      await deployment.failover(shard);
      expect((await redis.send('k', ['GET', 'k'])).reply).toBe('1');
    },
    { replicas: 1, client },
  );
}

testOnOwn(
  'single',
  'a batch that waited for a probe of a frozen server gets no second deadline',
  async (scene, { primary }) => {
    const { client, proxy } = await scene.connectThroughProxy({ version: 6 });
    const { redis, incrementEach } = open(scene, client, { commandTimeoutMs: 600 });
    const batch = () => Promise.all(['a', 'b'].map((key) => codeOf(incrementEach([key], []))));
    const twoTurns = () => nextTurn().then(() => nextTurn());
    await redis.send('k', ['PING']);
    await primary.freeze();
    const first = batch();
    await until(() => proxy.count('EVAL') > 0);
    await sleep(20);
    const second = batch();
    await twoTurns();
    // Timers fire in the order that they are due, however slow the machine is.
    const overdue = sleep(700).then(twoTurns);
    expect(await Promise.race([second, overdue])).toEqual(['UNAVAILABLE', 'UNAVAILABLE']);
    await first;
  },
);
