import { sceneWithClock } from '@x/testkit/vitest';
import { expect, test } from 'vitest';
import { cacheOf, cacheOn, slowLoader } from './support';

test('a dead loader holds nobody up for the time that the clock has stepped back', async (context) => {
  const { scene, clock } = await sceneWithClock(context);
  const { client, proxy } = await scene.connectThroughProxy();
  const [dying, other] = [cacheOf(scene, client, { leaseMs: 1000 }), await cacheOn(scene)];
  const loader = slowLoader();
  const dead = dying.getOrLoad('a', loader).catch(() => undefined);
  await loader.started;
  proxy.refuse();
  clock.jump(-3_600_000);
  try {
    expect(await other.getOrLoad('a', () => 'new')).toBe('new');
  } finally {
    proxy.resume();
    loader.resolve('old');
    await dead;
  }
});
