import { once } from 'node:events';
import { Readable } from 'node:stream';
import { testEverywhere, testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createRepository } from '../src';
import { ANY, all, codeOf, eventsOf, range, storeBehindProxy, storeOn } from './support';

/** Collects in the background. `ended` gives the code that the watch failed with. */
function follow(store, options) {
  const events = [];
  const ended = codeOf(all(store.watch(options), (event) => events.push(event)));
  const data = (count) => until(() => events.length >= count && events.map((each) => each.data));
  return { events, ended, data };
}

testEverywhere(
  'a watch gives past and then live events, and resumes at any cursor',
  async (scene) => {
    const store = await storeOn(scene, { partitions: 4 });
    const { cursor } = await store.append('a', eventsOf(1, 2), ANY);
    const [one, whole] = [follow(store, { id: 'a', after: null }), follow(store)];
    await Promise.all([one.data(2), whole.data(2)]);
    const later = await store.append('a', eventsOf(3, 'x'.repeat(2 ** 20)), ANY);
    await store.append('b', eventsOf('b'), ANY);
    await store.append('a', eventsOf(5), ANY);
    await Promise.all([one.data(5), whole.data(6)]);
    expect(one.events.map(({ cursor, ...event }) => event)).toEqual(await all(store.read('a')));
    for (const [id, { events }] of [
      ['a', one],
      [undefined, whole],
    ]) {
      const rest = follow(store, { id, after: events[2].cursor });
      await rest.data(events.length - 3);
      const idsOf = (some) => some.map((each) => each.id).sort();
      expect(idsOf(rest.events)).toEqual(idsOf(events.slice(3)));
    }
    expect(await follow(store, { id: 'a', after: later.cursor }).data(1)).toEqual([5]);
    const fromAppend = await follow(store, { after: cursor }).data(4);
    expect([fromAppend.includes('b'), fromAppend.includes(2)]).toEqual([true, false]);
    expect(scene.errors).toEqual([]);
  },
);

testOn(
  'single',
  'a thousand watchers share their reads',
  async (scene) => {
    const { store, proxy } = await storeBehindProxy(scene);
    const writer = await storeOn(scene);
    await writer.append('a', eventsOf(0), ANY);
    const watchers = range(1, 1000).map((n) => follow(store, n % 2 ? { id: 'a' } : {}));
    const allHave = (count) => until(() => watchers.every(({ events }) => events.length === count));
    await allHave(1);
    await writer.append('a', eventsOf(1), ANY);
    await allHave(2);
    proxy.commands.length = 0;
    for (const n of range(2, 6)) await writer.append('a', eventsOf(n), ANY);
    await allHave(7);
    expect(proxy.commands.length).toBeLessThan(60);
  },
  { alone: true },
);

testOn('single', 'a slow watcher misses nothing', async (scene) => {
  const store = await storeOn(scene);
  await store.append('a', eventsOf(0), ANY);
  const quick = follow(store, { id: 'a' });
  const slow = [{ id: 'a' }, {}].map((options) => store.watch(options)[Symbol.asyncIterator]());
  for (const each of slow) await each.next();
  for (const _ of range(1, 6)) await store.append('a', eventsOf(...range(1, 1000)), ANY);
  await quick.data(6001);
  for (const each of slow) {
    for (const version of range(2, 6001)) expect((await each.next()).value.version).toBe(version);
  }
});

testOn(
  'single',
  'a watch ends with its signal, an erasure, a bad cursor or close',
  async (scene) => {
    const store = await storeOn(scene);
    await store.append('a', eventsOf(1), ANY);
    const stop = new AbortController();
    const watches = [{ signal: stop.signal }, { id: 'a' }, {}].map((each) => follow(store, each));
    await Promise.all(watches.map(({ data }) => data(1)));
    const endOf = (options) => follow(store, options).ended;
    expect(await endOf({ after: 'nonsense' })).toBe('INVALID_CURSOR');
    expect(await endOf({ after: '0-1-00000000' })).toBe('CURSOR_LOST');
    for (const after of ['v1-00000000', 'v2-00000000'])
      expect(await endOf({ id: 'a', after })).toBe('CURSOR_LOST');
    stop.abort('stopped');
    await store.erase('a');
    expect([await watches[0].ended, await watches[1].ended]).toEqual([
      'stopped',
      'AGGREGATE_ERASED',
    ]);
    await store.close();
    expect(await watches[2].ended).toBe('CLOSED');
  },
);

testOnOwn(
  'sentinel',
  'a watcher is told when a failover takes its event back',
  async (scene, deployment) => {
    const store = await storeOn(scene, { durability: false, commandTimeoutMs: 30_000 });
    await store.append('a', eventsOf(1), ANY);
    const watches = [follow(store, { id: 'a' }), follow(store)];
    await deployment.stopReplication();
    await store.append('a', eventsOf('lost'), ANY);
    await Promise.all(watches.map(({ data }) => data(2)));
    await deployment.failover();
    await store.append('a', eventsOf(2, 3), ANY);
    for (const { ended } of watches) expect(await ended).toBe('CURSOR_LOST');
  },
);

testOn(
  'single',
  'a new subscription starts after a cursor, and an old one ignores it',
  async (scene) => {
    const store = await storeOn(scene);
    const { cursor } = await store.append('a', eventsOf(1, 2), ANY);
    await store.append('a', eventsOf(3), ANY);
    const seen = [];
    const subscribe = (name, from) =>
      store.subscribe(name, ({ data }) => seen.push(data), { from });
    await subscribe('list', cursor);
    expect(await until(() => seen[0])).toBe(3);
    expect(await codeOf(subscribe('list', '0-1-00000000'))).toBe('resolved');
    expect(await codeOf(subscribe('other', '0-1-00000000'))).toBe('CURSOR_LOST');
  },
);

testOn('single', 'causedBy names the cause, and carries the correlation along', async (scene) => {
  const store = await storeOn(scene);
  const last = async () => (await all(store.read('a'))).at(-1);
  await store.append('a', eventsOf(1), ANY);
  const first = await last();
  await store.append('a', [{ type: 'Noted', metadata: { by: 'me' } }], { ...ANY, causedBy: first });
  const second = await last();
  expect(second.metadata).toEqual({ by: 'me', correlationId: first.id, causationId: first.id });
  const repository = createRepository(store, { initial: () => 0, evolve: (n) => n });
  await repository.execute('a', () => eventsOf(3), { causedBy: second, metadata: { n: 1 } });
  expect((await last()).metadata).toEqual({
    n: 1,
    correlationId: first.id,
    causationId: second.id,
  });
  expect(await codeOf(store.append('a', eventsOf(1), { ...ANY, causedBy: {} }))).toBe(
    'INVALID_ARGUMENT',
  );
});

testOn('single', 'a watch that is ended while it waits lets go at once', async (scene) => {
  const store = await storeOn(scene);
  await store.append('a', eventsOf(1), ANY);
  const listeners = async () =>
    (await scene.send(['PUBSUB', 'CHANNELS', `${scene.prefix}*`])).length;
  const stream = Readable.from(store.watch({ id: 'a' }));
  await once(stream, 'data');
  await until(listeners);
  stream.destroy();
  await until(() => stream.closed);
  await until(async () => (await listeners()) === 0);

  const events = store.watch({ id: 'b' })[Symbol.asyncIterator]();
  const next = events.next();
  await until(listeners);
  await events.return();
  expect(await next).toEqual({ done: true, value: undefined });
});
