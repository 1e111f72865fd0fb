import { replayWithAndWithoutHot, seededRandom, testOnOwn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createBus } from '../src';

testOnOwn(
  'single',
  'the hot script stores what the full one does',
  async (scene) => {
    const below = seededRandom('publish');
    const { client, proxy } = await scene.connectThroughProxy();
    const bus = scene.use(createBus(client, scene.options));
    const topics = [bus.topic('plain'), bus.topic('delayed')];
    const anyOptions = () => ({
      ...(below(2) && { key: `Zoë {${below(3)}}` }),
      ...(below(2) && { headers: { n: String(below(9)) } }),
      ...(below(15) === 0 && { requestId: below(3) }),
    });
    for (let step = 0; step < 80; step++) {
      const topic = topics[step % 8 ? 0 : 1];
      if (step === 40) await topic.publish('later', { delayMs: 3_600_000 });
      const publish = () => topic.publish(step, anyOptions());
      await Promise.all(Array.from({ length: below(2) ? 1 : 4 }, publish));
    }

    const now = Date.now() * 1000;
    const steps = await replayWithAndWithoutHot(scene, proxy.commands, () => now);
    const hot = steps.filter(({ wasHot }) => wasHot);
    expect(new Set(hot.map(({ fullReply }) => JSON.stringify(fullReply)))).toEqual(
      new Set(['["OK",[],null]']),
    );
    expect([hot.length > 40, steps.length - hot.length > 10]).toEqual([true, true]);
  },
  { isOneShard: false },
);
