import { beginSlotMove, testOn, testOnOwn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import {
  cacheBehindProxy,
  cacheOn,
  entryKey,
  mustNotLoad,
  slowLoader,
  untilAwaited,
  untilLocal,
} from './support';

const idsOf = (count) => Array.from({ length: count }, (_, id) => id);

testOn(
  'single',
  'large values are read about a mebibyte at a time',
  async (scene) => {
    const [{ cache, proxy }, other] = await Promise.all([cacheBehindProxy(scene), cacheOn(scene)]);
    const [ids, value] = [idsOf(24), 'x'.repeat(400_000)];
    await Promise.all(ids.map((id) => other.set(id, value)));
    const keysRead = async (wanted) => {
      proxy.commands.length = 0;
      const values = await cache.getOrLoadMany(wanted, mustNotLoad);
      expect(values.every((each) => each === value)).toBe(true);
      // Each MGET also has its name and the cache's stamp.
      return proxy.commands
        .filter(([name]) => name === 'MGET')
        .map((command) => command.length - 2);
    };
    expect(await keysRead(ids)).toEqual([16, 2, 2, 2, 2]);
    expect(await keysRead(ids)).toEqual(Array(12).fill(2));
    expect(await keysRead([0, 0, 0, 0])).toEqual([1]);
  },
  { isUnsharded: true },
);

testOn(
  'single',
  'a bulk load calls its loader once, and stores a chunk at a time',
  async (scene) => {
    let [encoded, mostAhead] = [0, 0];
    const stringify = (value) => {
      mostAhead = Math.max(
        mostAhead,
        ++encoded - proxy.commands.flat().filter((word) => word.length > 400_000).length,
      );
      return value;
    };
    const { cache, proxy } = await cacheBehindProxy(scene, {
      codec: { stringify, parse: (text) => text.length },
    });
    const [ids, value] = [idsOf(30), 'x'.repeat(400_000)];
    const values = await cache.getOrLoadMany(ids, () => new Map(ids.map((id) => [id, value])));
    expect([values, cache.stats().loads]).toEqual([Array(30).fill(400_000), 1]);
    expect(mostAhead).toBeLessThanOrEqual(16);
  },
);

testOn('single', 'a bulk load of several chunks keeps its order and one load', async (scene) => {
  const [cache, ids] = [await cacheOn(scene, { maxConcurrentLoads: 1 }), idsOf(2500)];
  const loader = (missing) => new Map(missing.map((id) => [id, id]));
  await cache.set(1500, 1500);
  expect(await cache.getOrLoadMany([...ids, 0], loader)).toEqual([...ids, 0]);
  expect(await cache.getOrLoadMany(ids, mustNotLoad)).toEqual(ids);
  expect(cache.stats().loads).toBe(1);
});

testOn('single', 'bloom.add reads an iterator a chunk at a time', async (scene) => {
  const { cache, proxy } = await cacheBehindProxy(scene, { bloom: { capacity: 9 } });
  let sentBeforeTheEnd;
  function* keys() {
    yield* idsOf(1500);
    sentBeforeTheEnd = proxy.count(':bloom');
  }
  await cache.bloom.add(keys());
  expect(sentBeforeTheEnd).toBeGreaterThan(0);
});

testOnOwn('single', 'delete and markStale do not read the value', async (scene, { primary }) => {
  const cache = await cacheOn(scene, { staleMs: 600_000 });
  const tags = idsOf(100).map((tag) => String(tag).padEnd(1000, '\u0001'));
  await cache.set('a', 'value', { tags });
  await primary.send('CONFIG', 'RESETSTAT');
  await cache.markStale('a');
  expect([await cache.get('a'), cache.stats().staleHits]).toEqual(['value', 1]);
  expect(await cache.delete('a')).toBe(true);
  expect(await primary.send('INFO', 'commandstats')).not.toMatch(/cmdstat_[gs]et:/);
});

testOn('single', "the local tier's maxBytes counts tags", async (scene) => {
  const cache = await cacheOn(scene, { local: { maxBytes: 1500 } });
  for (const key of ['a', 'b']) {
    await cache.set(key, 1, { tags: ['t'.repeat(1000)] });
    await untilLocal(cache, key);
  }
  const { localHits } = cache.stats();
  await cache.get('a');
  expect(cache.stats().localHits).toBe(localHits);
});

testOnOwn(
  'cluster',
  'in a migrating slot, a failed load starts its pause and an absence is handed on',
  async (scene, cluster) => {
    const options = { staleIfErrorMs: 600_000, missingTtlMs: 0 };
    const [cache, lease] = [await cacheOn(scene, options), `${entryKey(scene, 'a')}:lease`];
    await cache.set('a', 'old').then(() => cache.markStale('a'));
    await scene.send(['HSET', lease, 'failures', 9]);
    const failing = slowLoader();
    const failed = cache.getOrLoad('a', failing);
    await failing.started;
    const move = await beginSlotMove(cluster, lease);
    failing.reject(new Error('no database'));
    expect(await failed).toBe('old');
    const { primary } = await cluster.shardOf(lease);
    expect(await primary.send('HGETALL', lease)).toEqual(['failures', '10']);

    await primary.send('PEXPIRE', lease, 60_000);
    const absent = () => primary.send('HSET', lease, 'awaited', 1).then(() => undefined);
    expect(await cache.getOrLoad('a', absent)).toBeUndefined();
    expect(await primary.send('HKEYS', lease)).toEqual(['absent']);
    await move.finish();
    expect(scene.errors.map(({ message }) => message)).toEqual(['no database']);
  },
);

testOn(
  'single',
  'replies that carry long lists of tags come a mebibyte at a time',
  async (scene) => {
    const [{ cache, proxy }, other] = await Promise.all([cacheBehindProxy(scene), cacheOn(scene)]);
    // Each list is about 600 kB once it is escaped, so a reply has room for two.
    const tags = idsOf(100).map((tag) => String(tag).padEnd(1000, '\u0001'));
    const [ids, loader] = [idsOf(4), slowLoader()];
    const theirs = other.getOrLoadMany(ids, loader, { tags });
    await loader.started;
    const ours = cache.getOrLoadMany(ids, mustNotLoad);
    await untilAwaited(scene, 3);
    const callsPerCommand = () =>
      proxy.commands
        .filter(([name, , , key]) => name === 'EVALSHA' && key.includes('shop:{'))
        .map(([, , keyCount]) => keyCount / 2);
    expect(callsPerCommand().slice(0, 2)).toEqual([4, 2]);
    loader.resolve(new Map(ids.map((id) => [id, id])));
    expect([await theirs, await ours]).toEqual([ids, ids]);
    proxy.commands.length = 0;
    expect(await Promise.all(ids.map((id) => cache.delete(id)))).toEqual(Array(4).fill(true));
    expect(callsPerCommand()).toEqual([4, 2]);
  },
  { isUnsharded: true },
);
