import { beginSlotMove, testEverywhere, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { batchedScript, eachCallLua, Port, readScript, writeScript } from '../src';

const increment = writeScript(["return redis.call('INCR', KEYS[1])"], 'Count again.');
const readBoth = readScript(["return redis.call('MGET', KEYS[1], KEYS[2])"]);
const incrementEach = writeScript(
  [eachCallLua, "return eachCall({ 'string' }, function(key) return redis.call('INCR', key) end)"],
  'Count again.',
);

testEverywhere('a write whose reply is lost is sent again, and says so', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const dropped = proxy.dropReply(scene.prefix);
  const outcome = await new Port(client, 'p', { commandTimeoutMs: 20_000 }).run(
    increment,
    [scene.prefix],
    [],
  );
  await dropped;
  expect(outcome).toMatchObject({ reply: 2, resent: true });
});

testEverywhere('on a silent link a write is unknown, and a read unavailable', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const port = new Port(client, 'p', { commandTimeoutMs: 200 });
  await until(() => port.send(scene.prefix, ['PING']));
  proxy.silence();
  await expect(port.run(increment, [scene.prefix], [])).rejects.toMatchObject({
    code: 'OUTCOME_UNKNOWN',
    message: expect.stringContaining('Count again.'),
  });
  await expect(port.send('k', ['GET', 'k'])).rejects.toMatchObject({ code: 'UNAVAILABLE' });
});

testEverywhere('a write that was reported unavailable never runs late', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const port = new Port(client, 'p', { commandTimeoutMs: 200 });
  proxy.refuse();
  await expect(port.send(scene.prefix, ['PING'])).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  // A write is rightly OUTCOME_UNKNOWN while the client still believes in its link.
  const write = () => port.run(increment, [scene.prefix], []).catch(({ code }) => code);
  await until(async () => (await write()) === 'UNAVAILABLE');
  proxy.resume();
  await until(() => port.send(scene.prefix, ['PING']));
  expect(await scene.keys()).toEqual([]);
});

testEverywhere('calls of one tick share a command, and fail alone', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const run = batchedScript(new Port(client, 'p', {}), incrementEach);
  const [good, bad] = [`{${scene.prefix}}good`, `{${scene.prefix}}bad`];
  await scene.send(['RPUSH', bad, 'x']);
  expect(await Promise.allSettled([good, bad, good].map((key) => run([key], [])))).toMatchObject([
    { value: { reply: 1 } },
    { reason: { code: 'CORRUPT_DATA', key: bad } },
    { value: { reply: 2 } },
  ]);
  expect(proxy.count('EVALSHA')).toBe(1);
});

testOnOwn(
  'single',
  'scripts come back after a flush, and a full server refuses',
  async (scene, { primary }) => {
    const port = new Port(await scene.connect(), 'p', {});
    await port.run(increment, ['k'], []);
    await primary.send('SCRIPT', 'FLUSH');
    expect(await port.run(increment, ['k'], [])).toMatchObject({ reply: 2, resent: false });
    await primary.send('CONFIG', 'SET', 'maxmemory', 1);
    await expect(batchedScript(port, incrementEach)(['k'], [])).rejects.toMatchObject({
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
    const port = new Port(client, 'p', { commandTimeoutMs: 20_000 });
    await scene.send(['MSET', '{s}a', 'A', '{s}b', 'B']);
    const move = await beginSlotMove(cluster, '{s}a');
    await move.moveKeys(1);
    const whileSplit = port.run(readBoth, ['{s}a', '{s}b'], []);
    await until(() => proxy.count('{s}a') >= 3);
    await move.moveKeys(1);
    expect((await whileSplit).reply).toEqual(['A', 'B']);
    await move.finish();
    expect((await port.run(readBoth, ['{s}a', '{s}b'], [])).reply).toEqual(['A', 'B']);
  },
);

testOnOwn(
  'cluster',
  'a batch whose first call empties a key in a migrating slot still runs the second',
  async (scene, cluster) => {
    const lua = "return eachCall({ 'string' }, function(key) return redis.call('DEL', key) end)";
    const port = new Port(await scene.connect(), 'p', { commandTimeoutMs: 20_000 });
    const remove = batchedScript(port, writeScript([eachCallLua, lua], 'Remove it again.'));
    await scene.send(['SET', 'k', 'v']);
    await beginSlotMove(cluster, 'k');
    expect(await Promise.all([remove(['k'], []), remove(['k'], [])])).toMatchObject([
      { reply: 0, resent: true },
      { reply: 0, resent: true },
    ]);
  },
);

for (const version of [5, 6]) {
  testOnOwn(
    ['sentinel', 'cluster'],
    `a confirmed write survives a failover, and an unconfirmed one says so, on node-redis ${version}`,
    async (scene, deployment) => {
      const options = { commandTimeoutMs: 30_000, durability: { replicas: 1, timeoutMs: 1500 } };
      const port = scene.use(new Port(await scene.connect({ version }), 'p', options));
      const shard = await deployment.shardOf('k');
      expect(await port.run(increment, ['k'], [], port.durable)).toMatchObject({
        notDurable: undefined,
      });
      await deployment.stopReplication(shard);
      const { notDurable } = await port.run(increment, ['k'], [], port.durable);
      expect(notDurable).toMatchObject({ code: 'NOT_DURABLE' });
      await deployment.failover(shard);
      expect((await port.send('k', ['GET', 'k'])).reply).toBe('1');
    },
    { replicas: 1 },
  );
}
