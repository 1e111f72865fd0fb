import { beginSlotMove, Server, testEverywhere, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { open } from './support';

const PATIENT = { commandTimeoutMs: 20_000 };

testEverywhere('a write that is not idempotent is not resent after a lost reply', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const { incrementOnce } = open(scene, client, PATIENT);
  await incrementOnce([scene.prefix], []);
  void proxy.dropReply(scene.prefix);
  await expect(incrementOnce([scene.prefix], [])).rejects.toMatchObject({
    code: 'OUTCOME_UNKNOWN',
    message: expect.stringMatching(/reply was lost.*Count again/),
  });
  expect(await incrementOnce([scene.prefix], [])).toEqual({ reply: ['ok', 3], resent: false });
});

testOnOwn('sentinel', 'nor is it resent when the reply to its WAIT is lost', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const durability = { replicas: 1, timeoutMs: 10_000 };
  const { incrementOnce } = open(scene, client, { ...PATIENT, durability });
  await incrementOnce(['k'], []);
  void proxy.dropReply(/^WAIT/i);
  await expect(incrementOnce(['k'], [])).rejects.toMatchObject({ code: 'OUTCOME_UNKNOWN' });
  expect(await scene.send(['GET', 'k'])).toBe('2');
});

testOnOwn(
  'cluster',
  'it is sent again after NOSCRIPT, ASK and MOVED, where nothing ran',
  async (scene, cluster) => {
    const { incrementOnce } = open(scene, await scene.connect(), PATIENT);
    await incrementOnce(['k'], []);
    const move = await beginSlotMove(cluster, 'k');
    await move.moveKeys(1);
    expect((await incrementOnce(['k'], [])).reply).toEqual(['ok', 2]);
    await move.finish();
    expect((await incrementOnce(['k'], [])).reply).toEqual(['ok', 3]);
  },
);

testOnOwn('sentinel', 'nor when the server is too busy for its WAIT', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const { incrementOnce } = open(scene, client, PATIENT);
  await incrementOnce(['k'], []);
  proxy.answerWithError(([name]) => (/^WAIT$/i.test(name) ? 'BUSY Redis is busy' : undefined));
  await expect(incrementOnce(['k'], [])).rejects.toMatchObject({ code: 'OUTCOME_UNKNOWN' });
  expect(await scene.send(['GET', 'k'])).toBe('2');
});

testOnOwn(
  'cluster',
  'a node that imports its first slot keeps its connection',
  async (scene, cluster) => {
    const { redis } = open(scene, await scene.connect(), PATIENT);
    const empty = await Server.start({ config: ['cluster-enabled yes'] });
    scene.defer(() => empty.stop());
    const { primary } = await cluster.shardOf('k');
    await empty.send('CLUSTER', 'MEET', '127.0.0.1', primary.port);
    const slot = await primary.send('CLUSTER', 'KEYSLOT', 'k');
    const [from, to] = await Promise.all(
      [primary, empty].map((each) => each.send('CLUSTER', 'MYID')),
    );
    await until(async () => (await empty.send('CLUSTER', 'INFO')).includes('state:ok'));
    await until(() => empty.send('CLUSTER', 'SETSLOT', slot, 'IMPORTING', from));
    await until(() => primary.send('CLUSTER', 'SETSLOT', slot, 'MIGRATING', to));
    const connectionId = () =>
      empty.send('CLIENT', 'LIST').then((list) => /id=(\d+) .*cmd=(set|info)/.exec(list)?.[1]);
    await redis.send('k', ['SET', 'k', 1].map(String), { ifUnknown: '' });
    const before = await connectionId();
    // Each reading of the slot map leaves that node out.
    for (let n = 0; n < 4; n++) await redis.primaries();
    expect([before, await connectionId()]).toEqual([expect.any(String), before]);
  },
);
