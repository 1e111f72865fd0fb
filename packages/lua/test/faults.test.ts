import { beginSlotMove, testEverywhere, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { scriptsOn } from './support';

const K = { keys: ['k'] };
const SET_ALL = "for _, key in ipairs(KEYS) do redis.call('SET', key, 5) end return KEYS";
const codeOf = (call) => call.catch(({ code }) => code);

testEverywhere('after a lost reply only an idempotent script is sent again', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const scripts = scriptsOn(scene, client);
  const [counter, seat] = [{ keys: [`${scene.prefix}n`] }, `${scene.prefix}seat`];
  await scripts.run('bump', counter);
  await scripts.run('claim', { keys: [seat], args: ['me'] });
  await scene.send(['DEL', seat]);

  void proxy.dropReply(scene.prefix);
  await expect(scripts.run('bump', counter)).rejects.toMatchObject({
    code: 'OUTCOME_UNKNOWN',
    message: expect.stringContaining('"bump"'),
  });
  expect(await scripts.run('bump', counter)).toBe(3);

  proxy.commands.length = 0;
  void proxy.dropReply(seat);
  expect(await scripts.run('claim', { keys: [seat], args: ['me'] })).toBe('me');
  expect(proxy.count(seat)).toBe(2);
});

testOnOwn(
  'single',
  'a flush, a server at maxmemory and a frozen one',
  async (scene, { primary }) => {
    const client = await scene.connect();
    const scripts = scriptsOn(scene, client);
    await scripts.run('bump', K);
    await primary.send('SCRIPT', 'FLUSH');
    expect(await scripts.run('bump', K)).toBe(2);

    await primary.send('CONFIG', 'SET', 'maxmemory', 1);
    expect(await codeOf(scripts.run('bump', K))).toBe('UNAVAILABLE');
    await primary.send('CONFIG', 'SET', 'maxmemory', 0);

    const hasty = scriptsOn(scene, client, undefined, { commandTimeoutMs: 400 });
    await until(() => hasty.run('claim', { keys: ['warm'], args: [1] }));
    await primary.freeze();
    expect(await codeOf(hasty.run('bump', K))).toBe('OUTCOME_UNKNOWN');
    primary.thaw();
    await until(async () => (await scene.send(['GET', 'k'])) === '3');
    expect(await scripts.run('bump', K)).toBe(4);
  },
);

testOnOwn('cluster', 'a script follows its slot, and runs once', async (scene, cluster) => {
  const scripts = scriptsOn(scene, await scene.connect());
  await scripts.run('bump', K);
  const move = await beginSlotMove(cluster, 'k');
  await move.moveKeys(1);
  expect(await scripts.run('bump', K)).toBe(2);
  await move.finish();
  expect(await scripts.run('bump', K)).toBe(3);
});

testOnOwn(
  ['sentinel', 'cluster'],
  'a durable write outlives a failover, and scripts run on the new primary',
  async (scene, deployment) => {
    const client = await scene.connect();
    const durability = { replicas: 1, timeoutMs: 10_000 };
    const durable = scriptsOn(scene, client, { set: { lua: SET_ALL } }, { durability });
    expect(await durable.run('set', K)).toEqual(['k']);
    await deployment.failover(await deployment.shardOf('k'));
    const scripts = scriptsOn(scene, client);
    expect(await scripts.run('claim', { ...K, args: ['late'] })).toBe('5');
    expect(await scripts.run('bump', K)).toBe(6);
  },
  { replicas: 1 },
);

testOnOwn(
  'single',
  'a script that a demoted server refuses runs once, on the new primary',
  async (scene, deployment) => {
    const { client, proxy } = await scene.connectThroughProxy();
    const scripts = scriptsOn(scene, client);
    await scripts.run('bump', K);
    const demoted = deployment.primary;
    await deployment.switchOver();
    proxy.redirect(demoted.port, deployment.primary.port);
    expect(await scripts.run('bump', K)).toBe(2);
  },
  { replicas: 1 },
);

testOnOwn(
  ['sentinel', 'cluster'],
  'a resend that writes nothing is not confirmed while the replica lacks the first write',
  async (scene, deployment) => {
    const { client, proxy } = await scene.connectThroughProxy();
    const durability = { replicas: 1, timeoutMs: 300 };
    const scripts = scriptsOn(scene, client, undefined, { durability });
    await until(() => scripts.run('claim', { keys: ['{k}warm'], args: [1] }));
    // Frozen, it still counts as a replica, and has acknowledged all that came before.
    const [replica] = (await deployment.shardOf('k')).replicas;
    await replica.freeze();
    const claim = () => scripts.run('claim', { ...K, args: ['me'] });
    const dropped = proxy.dropReply(/^EVALSHA .* me \d$/i);
    expect(await codeOf(claim())).toBe('NOT_DURABLE');
    await dropped;
    replica.thaw();
    expect(await until(claim)).toBe('me');
    const { primary } = await deployment.shardOf('k');
    expect((await primary.send('KEYS', '*')).sort()).toEqual(['k', '{k}warm']);
  },
  { replicas: 1 },
);
