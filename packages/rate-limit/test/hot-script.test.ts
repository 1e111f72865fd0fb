import { replayWithAndWithoutHot, seededRandom, testOnOwn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createRateLimiter } from '../src';

const WINDOW_MS = 640_000;

testOnOwn(
  'single',
  'the hot script stores and answers what the full one does',
  async (scene) => {
    const below = seededRandom('limiter');
    const { client, proxy } = await scene.connectThroughProxy();
    const options = { ...scene.options, name: 'api', answerTimeoutMs: 5000 };
    const limiter = scene.use(
      createRateLimiter(client, { ...options, limit: 100_000, windowMs: WINDOW_MS }),
    );
    const anyOptions = () =>
      [{ cost: 2 + below(5) }, { windowMs: WINDOW_MS * 2 }, { limit: 9 }][below(25)];
    for (let step = 0; step < 300; step++) {
      const given = anyOptions();
      const ids = Array.from({ length: below(3) ? 1 : 4 }, () => below(5));
      await Promise.all(ids.map((id) => limiter.take(id, given)));
    }

    // Mostly within a bucket or a few, and now and then past a window or backwards.
    let nowMs = Date.now() + 10 * WINDOW_MS;
    const nextTimeUs = () => {
      nowMs += [WINDOW_MS * 2.5, -50_000, WINDOW_MS / 2][below(40)] ?? below(15_000);
      return nowMs * 1000 + below(1000);
    };
    const steps = await replayWithAndWithoutHot(scene, proxy.commands, nextTimeUs);
    for (const { command, hotReply, fullReply } of steps) {
      const [limit, windowMs] = command.slice(1 + Number(command[0])).map(Number);
      const unpacked = (reply) =>
        typeof reply === 'number'
          ? [limit - Math.floor(reply / (windowMs + 1)), reply % (windowMs + 1), 0]
          : reply;
      expect((Array.isArray(hotReply) ? hotReply : ['ok', hotReply]).map(unpacked)).toEqual(
        fullReply,
      );
    }
    const hot = steps.filter(({ wasHot }) => wasHot).length;
    expect([hot > 100, steps.length - hot > 20]).toEqual([true, true]);
  },
  { isOneShard: false },
);
