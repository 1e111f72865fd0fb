import { setImmediate as nextTurn } from 'node:timers/promises';
import { testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { codeOf, open } from './support';

const PATIENT = { commandTimeoutMs: 60_000, durability: { replicas: 1, timeoutMs: 20_000 } };

/** Writes in turn after turn, without waiting, until both connections have confirmed some. */
async function writeUntilTwoWait(primary, write) {
  const writes = [];
  await until(async () => {
    for (let n = 0; n < 200; n++) {
      writes.push(write());
      await nextTurn();
    }
    await Promise.all(writes);
    return (await primary.send('CLIENT', 'LIST')).match(/cmd=wait/g)?.length === 2;
  });
  return Promise.all(writes);
}

testOnOwn(
  'single',
  'writes keep their order while two connections take turns to wait for the replica',
  async (scene, { primary }) => {
    const { increment } = open(scene, await scene.connect(), PATIENT);
    const outcomes = await writeUntilTwoWait(primary, () => increment(['k'], []));
    expect(outcomes.map(({ reply }) => reply[1])).toEqual(outcomes.map((_, n) => n + 1));
    // On the other connection, a small write would arrive before the large one had.
    for (let round = 0; round < 5; round++) {
      const large = increment(['k'], ['x'.repeat(8 * 2 ** 20)]);
      await nextTurn();
      const [first, second] = await Promise.all([large, increment(['k'], [])]);
      expect(second.reply[1]).toBe(first.reply[1] + 1);
    }
  },
  { replicas: 1 },
);

testOnOwn(
  'single',
  "a write runs during another's WAIT, and still needs its own",
  async (scene, { primary, shards }) => {
    const { increment } = open(scene, await scene.connect(), PATIENT);
    await writeUntilTwoWait(primary, () => increment(['k'], []));
    await shards[0].replicas[0].freeze();
    const [codes, writes] = [[], []];
    for (const key of ['first', 'second']) {
      writes.push(codeOf(increment([key], [])).then((code) => codes.push(code)));
      await until(() => scene.send(['EXISTS', key]));
    }
    await until(async () => /blocked_clients:2/.test(await primary.send('INFO', 'clients')));
    expect(codes).toEqual([]);
    shards[0].replicas[0].thaw();
    await Promise.all(writes);
    expect(codes).toEqual(['ok', 'ok']);
  },
  { replicas: 1 },
);
