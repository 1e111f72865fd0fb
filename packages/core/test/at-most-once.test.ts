import { beginSlotMove, testEverywhere, testOnOwn } from '@x/testkit/vitest';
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
