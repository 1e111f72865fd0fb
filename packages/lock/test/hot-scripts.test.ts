import { replayWithAndWithoutHot, seededRandom, testOnOwn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createLocks } from '../src';

/** How long a lock is still held comes from the real clock. */
const withoutWaits = (replies) =>
  [replies].flat().map((each) => (each[0] === 'held' ? 'held' : each));

testOnOwn(
  'single',
  'the hot scripts store and answer what the full ones do',
  async (scene) => {
    const below = seededRandom('lock');
    const { client, proxy } = await scene.connectThroughProxy();
    const instances = [0, 1].map(() =>
      scene.use(createLocks(client, { ...scene.options, leaseMs: 600_000 })),
    );
    const anyCall = () => {
      const [locks, name, waitMs] = [instances[below(2)], below(12), below(2) * 10_000];
      return locks.withLock(name, () => undefined, { waitMs });
    };
    for (let step = 0; step < 60; step++)
      await Promise.allSettled(Array.from({ length: below(2) ? 1 : 8 }, anyCall));

    let nowUs = Date.now() * 1000;
    const nextTimeUs = () => {
      nowUs += below(20) ? below(30) : -100;
      return nowUs;
    };
    const steps = await replayWithAndWithoutHot(scene, proxy.commands, nextTimeUs);
    for (const { hotReply, fullReply } of steps) {
      const answersAll = Array.isArray(fullReply) && !Array.isArray(hotReply);
      const hot = answersAll ? fullReply.map(() => hotReply) : hotReply;
      expect(withoutWaits(hot)).toEqual(withoutWaits(fullReply));
    }
    const hot = steps.filter(({ wasHot }) => wasHot).length;
    expect([hot > 50, steps.length - hot > 50]).toEqual([true, true]);
  },
  { isOneShard: false },
);
