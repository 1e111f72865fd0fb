import { Scene, Server } from '@x/testkit';
import { isReady, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { cacheOf, cacheOn, cacheWorker, entryKey, mustNotLoad, slowLoader } from './support';

/** Failing writes wait this out, but the others must finish within it on a busy machine. */
const TIMEOUT_MS = 2000;
const ONCE = { retry: false };
const WRITES = Object.entries({
  delete: (cache, options) => cache.delete('a', options),
  set: (cache, options) => cache.set('a', 'set', options),
  markStale: (cache, options) => cache.markStale('a', options),
  deleteByTag: (cache, options) => cache.deleteByTag('t', options),
  clear: (cache, options) => cache.clear(options),
});

/** `during` runs work while this client cannot reach Redis. `open` makes a cache on it. */
async function outage(scene) {
  const { client, proxy } = await scene.connectThroughProxy();
  return {
    proxy,
    open: (options) => cacheOf(scene, client, { commandTimeoutMs: TIMEOUT_MS, ...options }),
    async during(work) {
      proxy.refuse();
      await until(() => !isReady(client));
      await work();
      proxy.resume();
      await until(() => isReady(client));
    },
  };
}

const fails = (call, code = 'UNAVAILABLE') => expect(call).rejects.toMatchObject({ code });

testOn(
  'single',
  'after a failed write this process does not serve the old value',
  async (scene) => {
    const [{ open, during }, direct] = await Promise.all([outage(scene), scene.connect()]);
    const cases = WRITES.map(([name, write]) => ({
      name,
      write,
      cache: open({ name, local: {} }),
    }));
    for (const { cache } of cases) {
      await cache.set('a', 'old', { tags: ['t'] });
      await cache.set('b', 'untouched');
    }
    await during(() => Promise.all(cases.map(({ cache, write }) => fails(write(cache, ONCE)))));
    for (const { name, cache } of cases) {
      const sibling = cacheOf(scene, direct, { name });
      expect([await sibling.get('a'), await cache.get('a')], name).toEqual([undefined, undefined]);
      expect(await sibling.get('b'), name).toBe(name === 'clear' ? undefined : 'untouched');
      // Nothing was written, as the error said.
      expect(await scene.send(['GET', `${scene.prefix}cache:${name}:{a}`])).toContain('old');
      expect(await sibling.getOrLoad('a', () => 'new', { tags: ['t'] }), name).toBe('new');
      expect(await sibling.get('a'), name).toBe('new');
    }
  },
);

testOn('single', 'nor what a load from before the failed write stores', async (scene) => {
  const [{ open, during }, sibling] = await Promise.all([outage(scene), cacheOn(scene)]);
  const [cache, loader] = [open(), slowLoader()];
  const early = sibling.getOrLoad('a', loader);
  await loader.started;
  await during(() => fails(cache.delete('a', ONCE)));
  const late = sibling.getOrLoad('a', () => 'new');
  await until(() => sibling.stats().misses === 2);
  await sibling.set('later', 1);
  loader.resolve('old');
  expect([await early, await late]).toEqual(['old', 'new']);
});

testOn(
  'single',
  'the bypass ends with a write, or once the old value has expired',
  async (scene) => {
    const options = { ttlMs: 200, loadTimeoutMs: 200 };
    const [{ open, during }, worker] = await Promise.all([outage(scene), cacheWorker(scene)]);
    const [cache, users] = [open(options), open({ name: 'user' })];
    await during(() =>
      Promise.all([fails(cache.delete('a', ONCE)), fails(users.delete('a', ONCE))]),
    );
    await users.set('a', 'ours');
    expect(await users.get('a')).toBe('ours');
    await worker.call('call', 'set', 'a', 'theirs');
    expect(await until(() => cache.get('a'))).toBe('theirs');
  },
);

testOn('single', 'a key whose add to the Bloom filter failed is let through', async (scene) => {
  const { open, during } = await outage(scene);
  const cache = open({ bloom: { capacity: 99 } });
  await cache.bloom.rebuild([]);
  await during(() => Promise.all([fails(cache.delete('a', ONCE)), fails(cache.bloom.add(['b']))]));
  const loader = (ids) => new Map(ids.map((id) => [id, id]));
  expect(await cache.getOrLoadMany(['a', 'b', 'c'], loader)).toEqual(['a', 'b', undefined]);
});

testOn(['single', 'cluster'], 'a write is retried in the background', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const cases = WRITES.map(([name, write]) => ({
    name,
    write,
    cache: cacheOf(scene, client, { name, commandTimeoutMs: TIMEOUT_MS }),
  }));
  for (const { cache } of cases) await cache.set('a', 'old', { tags: ['t'] });
  proxy.refuse();
  await Promise.all(cases.map(({ cache, write }) => fails(write(cache), 'OUTCOME_UNKNOWN')));
  proxy.resume();
  const gone = { deleteByTag: '{deleteByTag}:tag:t', clear: '{clear}:stamp' };
  for (const { name } of cases) {
    const key = `${scene.prefix}cache:${gone[name] ?? `${name}:{a}`}`;
    await until(async () => (await scene.send(['EXISTS', key])) === 0);
  }
});

testOn('single', 'a later set replaces the retry of a delete', async (scene) => {
  const { open, during } = await outage(scene);
  const cache = open();
  await Promise.all([cache.set('a', 'old'), cache.set('b', 'old')]);
  await during(() =>
    Promise.all(['a', 'b'].map((key) => fails(cache.delete(key), 'OUTCOME_UNKNOWN'))),
  );
  await cache.set('a', 'new');
  // Closing makes a last attempt at all that is still to be retried.
  await cache.close();
  expect(
    await Promise.all(['a', 'b'].map((key) => scene.send(['GET', entryKey(scene, key)]))),
  ).toEqual([expect.stringContaining('new'), null]);
});

testOn(
  'single',
  'a retry that is under way cannot remove what a later set stores',
  async (scene) => {
    const { open, proxy } = await outage(scene);
    const [cache, sibling] = [open(), open()];
    await cache.delete('script');
    proxy.refuse();
    await fails(cache.delete('a'), 'OUTCOME_UNKNOWN');
    const lost = proxy.dropReply(entryKey(scene, 'a'), { refuse: true });
    proxy.resume();
    await lost;
    // The attempt will be sent again as soon as the link is back.
    const set = sibling.set('a', 'new');
    proxy.resume();
    await set;
    await cache.close();
    expect(await sibling.get('a')).toBe('new');
  },
);

testOn('single', 'close names the retries that it gives up', async (scene) => {
  const { open, during } = await outage(scene);
  const cache = open({ commandTimeoutMs: 50 });
  await during(async () => {
    await fails(cache.delete('a'), 'OUTCOME_UNKNOWN');
    await cache.close();
  });
  expect(scene.errors.at(-1)).toMatchObject({
    code: 'OUTCOME_UNKNOWN',
    message: expect.stringContaining('key:a'),
  });
});

testOn(
  'single',
  'past the bound on failed writes, all older entries are bypassed',
  async (scene) => {
    const [{ open, during }, sibling] = await Promise.all([outage(scene), cacheOn(scene)]);
    const [cache, last] = [open({ commandTimeoutMs: 50 }), 'last'.padEnd(1000, '.')];
    await Promise.all([sibling.set(last, 'old'), sibling.set('other', 'old')]);
    await during(async () => {
      const ids = Array.from({ length: 4000 }, (_, id) => String(id).padEnd(1000, '.'));
      await Promise.allSettled(ids.map((id) => cache.delete(id, ONCE)));
      await fails(cache.delete(last, ONCE));
    });
    expect([await sibling.get(last), await sibling.get('other')]).toEqual([undefined, undefined]);
    expect(await sibling.getOrLoad(last, () => 'new')).toBe('new');
    expect(await sibling.getOrLoad(last, mustNotLoad)).toBe('new');
  },
);

testOn('single', 'a write to another server does not cancel a retry', async (scene) => {
  const server = await Server.start();
  const elsewhere = new Scene({ topology: 'single', ports: [server.port] });
  scene.defer(() => elsewhere.close().then(() => server.stop()));
  const [{ open, during }, other] = [
    await outage(scene),
    cacheOf(scene, await elsewhere.connect()),
  ];
  const cache = open();
  await cache.set('a', 'old');
  await during(async () => {
    await fails(cache.delete('a'), 'OUTCOME_UNKNOWN');
    await other.delete('a');
  });
  expect(await cache.get('a')).toBeUndefined();
  await until(async () => (await scene.send(['EXISTS', entryKey(scene, 'a')])) === 0);
});

testOn('single', 'a failed add to the Bloom filter is retried', async (scene) => {
  const bloom = { capacity: 99 };
  const [{ open, during }, worker] = [await outage(scene), await cacheWorker(scene, { bloom })];
  const cache = open({ bloom });
  await cache.bloom.rebuild([]);
  await during(() => fails(cache.bloom.add(['a'])));
  expect(await until(() => worker.call('getOrLoad', 'a', 'found'))).toBe('found');
});

testOn('single', 'past the bound on failed writes, the retry is a clear', async (scene) => {
  const [{ open, during }, worker] = [await outage(scene), await cacheWorker(scene)];
  const [cache, ids] = [open(), Array.from({ length: 2500 }, (_, id) => `${id}`.padEnd(1000, '.'))];
  await cache.set(ids.at(-1), 'old');
  await during(() => fails(cache.deleteMany(ids), 'OUTCOME_UNKNOWN'));
  await until(async () => (await worker.call('call', 'has', ids.at(-1))) === false);
});
