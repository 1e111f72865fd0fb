import { replayWithAndWithoutHot, seededRandom, testOnOwn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { eventsOf, keyOf, storeBehindProxy } from './support';

/** Leaves the log and the layout as an archive run up to offset 20 does. */
const ENTER_FORMAT_2 = `redis.call('XTRIM', KEYS[1], 'MINID', 20)
return redis.call('SET', KEYS[2], 'format 2, partitions 1, archived to 20-0badcafe')`;

testOnOwn(
  'single',
  'the hot script stores and answers what the full one does',
  async (scene) => {
    const below = seededRandom('append');
    const { store, proxy } = await storeBehindProxy(scene);
    const versions = new Map();
    async function anyAppend() {
      const id = `Zoë {${below(25)}}`;
      const events = eventsOf(
        ...Array(1 + below(3)).fill(below(20) ? below(99) : 'x'.repeat(2000)),
      );
      const expectedVersion = ['any', below(3)][below(15)] ?? versions.get(id) ?? 0;
      const requestId = below(15) ? undefined : below(2);
      versions.set(id, (await store.append(id, events, { expectedVersion, requestId })).version);
    }
    await store.append('gone', eventsOf(1), { expectedVersion: 0 });
    await store.erase('gone');
    await store.append('gone', eventsOf(1), { expectedVersion: 0 }).catch(() => undefined);
    for (let step = 0; step < 90; step++) {
      if (step === 45) {
        const command = ['EVAL', ENTER_FORMAT_2, '2', keyOf(scene, 'log'), keyOf(scene, 'layout')];
        await scene.send(command);
        proxy.commands.push(command);
      }
      await Promise.allSettled(Array.from({ length: below(2) ? 1 : 5 }, anyAppend));
    }

    let nowUs = Date.now() * 1000;
    const nextTimeUs = () => {
      nowUs += below(3000);
      return nowUs;
    };
    const steps = await replayWithAndWithoutHot(scene, proxy.commands, nextTimeUs);
    const shortly = (reply) => (reply?.[0] === 'APPENDED' ? `${reply[2]} ${reply[3]}` : reply);
    for (const { hotReply, fullReply } of steps)
      expect([hotReply].flat().map(shortly)).toEqual([fullReply].flat().map(shortly));
    const hotOf = (some) => some.filter(({ wasHot }) => wasHot).length;
    const counts = [
      hotOf(steps.slice(0, 45)),
      hotOf(steps.slice(-45)),
      steps.length - hotOf(steps),
    ];
    expect(Math.min(...counts)).toBeGreaterThan(10);
  },
  { isOneShard: false },
);
