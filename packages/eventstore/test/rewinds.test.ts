import { deferred, testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { ANY, all, caughtUp, codeOf, eventsOf, keyOf, storeBehindProxy, storeOn } from './support';

/** Has `kept` and `lost` handled, and then restores a backup from between the two. */
async function restored(scene, primary, options, meanwhile = () => undefined) {
  const [{ store, proxy }, writer] = [await storeBehindProxy(scene), await storeOn(scene)];
  const seen = [];
  await store.append('a', eventsOf('kept'), ANY);
  const subscription = await store.subscribe('list', ({ data }) => seen.push(data), options(seen));
  await caughtUp(subscription);
  await primary.send('SAVE');
  await store.append('a', eventsOf('lost'), ANY);
  await caughtUp(subscription);
  proxy.refuse();
  await primary.restart();
  const { cursor } = await writer.append('a', eventsOf('new', 'newer'), { expectedVersion: 1 });
  await meanwhile(writer);
  proxy.resume();
  return { seen, writer, subscription, cursor };
}

const rewindsIn = (scene) => scene.errors.filter(({ code }) => code === 'LOG_REWOUND');

testOnOwn(
  'single',
  'after a restore a subscription stops until it is reset',
  async (scene, { primary }) => {
    const { seen, writer, subscription, cursor } = await restored(scene, primary, () => ({}));
    await until(() => rewindsIn(scene).length > 0);
    expect(rewindsIn(scene)).toMatchObject([{ subscription: 'list', offset: 1, lostOffset: 2 }]);
    // A process that knows nothing of it is stopped too.
    await subscription.close();
    await writer.subscribe('list', ({ data }) => seen.push(data));
    await until(() => rewindsIn(scene).length > 1);
    const list = writer.subscription('list');
    expect(await list.status()).toMatchObject({
      rewound: true,
      partitions: [{ failure: { error: expect.stringContaining('restored') } }],
    });
    expect(seen).toEqual(['kept', 'lost']);
    await list.reset(() => seen.splice(0));
    await list.waitFor(cursor);
    expect([seen, (await list.status()).rewound]).toEqual([['kept', 'new', 'newer'], false]);
  },
);

testOnOwn(
  'single',
  'onRewind deals with it, and is tried until it succeeds',
  async (scene, { primary }) => {
    const options = (seen) => ({
      onRewind({ offset, lostOffset }) {
        if (seen.push(`${lostOffset} to ${offset}`) === 3) throw new Error('not yet');
      },
    });
    const { seen, writer, cursor } = await restored(scene, primary, options);
    await until(() => seen.includes('newer'));
    await writer.subscription('list').waitFor(cursor);
    expect([seen, rewindsIn(scene)]).toEqual([
      ['kept', 'lost', '2 to 1', '2 to 1', 'new', 'newer'],
      [],
    ]);
  },
);

testOnOwn(
  'single',
  'if another process went on first, no offset is trusted',
  async (scene, { primary }) => {
    const options = (seen) => ({ leaseMs: 1000, onRewind: ({ offset }) => seen.push(offset) });
    const { seen } = await restored(scene, primary, options, async (writer) => {
      const rival = await writer.subscribe('list', () => undefined);
      await caughtUp(rival);
      await rival.close();
    });
    await until(() => seen.includes('newer'));
    expect(seen).toEqual(['kept', 'lost', 0, 'kept', 'new', 'newer']);
  },
);

testOnOwn(
  'single',
  'an import that is repeated after a lost tail hides no event',
  async (scene, { primary }) => {
    const source = await storeOn(scene, { name: 'source' });
    for (const id of ['a', 'b', 'c']) await source.append(id, eventsOf(id), ANY);
    const [a, b, c] = await all(source.export());
    const [{ store, proxy }, writer] = [await storeBehindProxy(scene), await storeOn(scene)];
    const seen = [];
    const subscription = await store.subscribe('list', ({ data }) => seen.push(data), {
      onRewind: () => seen.splice(0),
    });
    await until(async () => (await store.subscription('list').status()).partitions[0].owner);
    await primary.send('SAVE');
    await writer.import([a, c]);
    await caughtUp(subscription);
    proxy.refuse();
    await primary.restart();
    await writer.import([b, c, a]);
    proxy.resume();
    await until(() => seen.length === 3);
    expect(seen).toEqual(['b', 'c', 'a']);
  },
);

testOn('single', 'a reset whose clear fails stays stopped, until one succeeds', async (scene) => {
  const store = await storeOn(scene);
  const { cursor } = await store.append('a', eventsOf(10, 20, 30), ANY);
  let sum = 0;
  await caughtUp(
    await store.subscribe('sum', ({ data }) => {
      sum += data;
    }),
  );
  const handle = store.subscription('sum');
  await expect(handle.reset(() => Promise.reject('down'))).rejects.toBe('down');
  await expect(handle.waitFor(cursor, { timeoutMs: 1200 })).rejects.toThrow(/reset it again/);
  expect([sum, await handle.status()]).toMatchObject([60, { resetting: true, lag: 3 }]);
  await handle.reset(() => {
    sum = 0;
  });
  await handle.waitFor(cursor);
  expect(sum).toBe(60);
});

testOn(
  'single',
  "a clock that steps back does not keep a dead owner's partition",
  async (scene) => {
    const [{ store: doomed, proxy }, store] = await Promise.all([
      storeBehindProxy(scene),
      storeOn(scene),
    ]);
    const started = deferred();
    const { cursor } = await store.append('a', eventsOf(1), ANY);
    await doomed.subscribe('list', () => started.resolve() ?? deferred().promise, {
      leaseMs: 2000,
    });
    await started.promise;
    proxy.refuse();
    // To the stored times, this is a clock that goes back ten minutes.
    const [checkpoint, members] = ['checkpoint:list', 'members:list'].map((key) =>
      keyOf(scene, key),
    );
    await scene.send(['HINCRBY', checkpoint, 'until', 600_000]);
    await scene.send([
      'ZINCRBY',
      members,
      600_000,
      (await scene.send(['ZRANGE', members, 0, 0]))[0],
    ]);
    await scene.send(['PEXPIRE', members, 600_000]);
    await store.subscribe('list', () => undefined, { leaseMs: 2000 });
    expect(await codeOf(store.subscription('list').waitFor(cursor, { timeoutMs: 30_000 }))).toBe(
      'resolved',
    );
  },
);
