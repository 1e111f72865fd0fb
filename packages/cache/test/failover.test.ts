import { testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { cacheOn, entryKey, INVALIDATIONS, wholeKey } from './support';

const HASTY = { commandTimeoutMs: 3000 };

/** A replica is not waited for until it has first acknowledged data. */
function untilReplicated({ primary }) {
  return until(async () => /,offset=[1-9]/.test(await primary.send('INFO', 'replication')));
}

testOnOwn(
  'sentinel',
  'no invalidation is lost to a lagging replica, and loads do not wait for it',
  async (scene, deployment) => {
    await scene.send(['SET', 'any', 'data']);
    await untilReplicated(deployment.shards[0]);
    const cases = await Promise.all(
      INVALIDATIONS.map(async ([name, invalidate]) => {
        const cache = await cacheOn(scene, { ...HASTY, name });
        await cache.set('a', 'old', { tags: ['t'] });
        return { name, invalidate, cache };
      }),
    );
    await deployment.stopReplication();
    const check = async ({ name, invalidate, cache }) => {
      await expect(invalidate(cache), name).rejects.toMatchObject({
        code: expect.stringMatching(/NOT_DURABLE|OUTCOME_UNKNOWN/),
      });
      expect(await cache.getOrLoad('b', () => 'loaded'), name).toBe('loaded');
      expect([await cache.get('b'), cache.stats().bypasses], name).toEqual(['loaded', 0]);
    };
    await Promise.all(cases.map(check));
    await deployment.failover();
    // The retries reach the new primary.
    const gone = { deleteByTag: '{deleteByTag}:tag:t', clear: '{clear}:stamp' };
    for (const { name } of cases) {
      const key = `${scene.prefix}cache:${gone[name] ?? `${name}:{a}`}`;
      await until(async () => (await scene.send(['EXISTS', key])) === 0);
    }
  },
);

// On Cluster a script's PUBLISH is not replicated, so it cannot stand in for a write.
testOnOwn(
  'cluster',
  'an invalidation that finds its work done still waits for the replica',
  async (scene, deployment) => {
    const bloom = { capacity: 99 };
    const careless = await cacheOn(scene, { bloom, durability: false });
    await careless.bloom.rebuild([]);
    await careless.set('a', 'old', { tags: ['t'] });
    const writes = [
      (cache) => cache.delete('a', { retry: false }),
      (cache) => cache.markStale('a', { retry: false }),
      (cache) => cache.deleteByTag('t', { retry: false }),
      (cache) => cache.bloom.add('b'),
    ];
    const keys = [entryKey(scene, 'a'), wholeKey(scene, 'stamp')];
    const shards = await Promise.all(keys.map((key) => deployment.shardOf(key)));
    await Promise.all(shards.map(untilReplicated));
    // A WAIT on these connections would pass at once, if they wrote nothing more.
    const caches = await Promise.all(
      writes.map(async (write, n) => {
        const cache = await cacheOn(scene, { ...HASTY, ...(n === 3 && { bloom }) });
        await write(cache);
        return cache;
      }),
    );
    for (const { replicas } of shards) await replicas[0].freeze();
    const check = async (write, n) => {
      await expect(write(caches[n]), `${write}`).rejects.toMatchObject({ code: 'NOT_DURABLE' });
      await caches[n].close({ drainMs: 0 });
    };
    await Promise.all(writes.map(check));
  },
  { replicas: 1 },
);
