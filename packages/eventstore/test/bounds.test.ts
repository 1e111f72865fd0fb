import { setTimeout as sleep } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import { deferred, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { ANY, all, caughtUp, eventsOf, range, storeBehindProxy, storeOn } from './support';

const MIB = 2 ** 20;
/** A little more than the time for which the README lets an erased event be handed out. */
const PAST_THE_BOUND_MS = 1010;

/** How many events the commands so far have asked for through the log. */
function fetchedCount(proxy) {
  const fetches = proxy.commands.filter(
    ([name, , , key]) => name === 'EVALSHA' && key?.endsWith(':erased'),
  );
  const spans = new Set();
  for (const fetch of fetches) {
    const args = fetch.slice(3 + Number(fetch[2]));
    for (let at = 0; at < args.length; at += 3)
      for (const index of range(Number(args[at + 1]), Number(args[at + 2])))
        spans.add(`${args[at]} ${index}`);
  }
  return spans.size;
}

testOn('single', 'large events cross a narrow link, by read and by subscription', async (scene) => {
  const options = { partitions: 16, commandTimeoutMs: 2500 };
  const [writer, { store, proxy }] = await Promise.all([
    storeOn(scene, { partitions: 16 }),
    storeBehindProxy(scene, options),
  ]);
  const large = eventsOf('x'.repeat(MIB));
  // Small events come first, so that their size says nothing of what follows.
  await writer.append('long', eventsOf(...range(1, 200)), ANY);
  for (const _ of range(1, 12)) await writer.append('long', large, ANY);
  proxy.throttle(4e6);
  expect(await all(store.read('long'), ({ version }) => version)).toEqual(range(1, 212));

  await writer.erase('long');
  for (const id of range(1, 16)) await writer.append(id, large, ANY);
  const seen = [];
  await store.subscribe('list', ({ aggregateId }) => seen.push(Number(aggregateId)));
  await until(() => seen.length >= 16 || scene.errors.length > 0);
  expect([seen.sort((a, b) => a - b), scene.errors]).toEqual([range(1, 16), []]);
});

testOn('single', 'pages of every size join up, in both directions', async (scene) => {
  const store = await storeOn(scene);
  const sizes = [MIB, 1, 1, 300_000, 300_000, ...Array(70).fill(9000), MIB, MIB, 1];
  await store.append('a', eventsOf(...sizes.map((size) => 'é'.repeat(size))), ANY);
  const expected = sizes.map((size, n) => [n + 1, size]);
  const pick = ({ version, data }) => [version, data.length];
  expect(await all(store.read('a'), pick)).toEqual(expected);
  expect(await all(store.readAll(), pick)).toEqual(expected);
  expect(await all(store.read('a', { reverse: true }), pick)).toEqual(expected.reverse());
});

testOn('single', 'the more partitions, the shorter their pages', async (scene) => {
  const { store, proxy } = await storeBehindProxy(scene, { partitions: 256 });
  const writer = await storeOn(scene, { partitions: 256 });
  await writer.append('a', eventsOf(...range(1, 1000)), ANY);
  const [started, gate] = [deferred(), deferred()];
  const subscription = await store.subscribe('list', () => {
    started.resolve();
    return gate.promise;
  });
  await started.promise;
  await subscription.lag();
  expect(fetchedCount(proxy)).toBeLessThanOrEqual(64);
  gate.resolve();
  await caughtUp(subscription);
  expect(fetchedCount(proxy)).toBe(1000);
});

testOn('single', 'handlers hold only so many large events at once', async (scene) => {
  const store = await storeOn(scene, { partitions: 64 });
  const idIn = (partition) => range(1, 1000).find((id) => crc32(`${id}`) % 64 === partition);
  const [small, ...ids] = range(0, 14).map(idIn).map(String);
  for (const id of ids) await store.append(id, eventsOf('x'.repeat(4 * MIB)), ANY);
  const [gate, seen] = [deferred(), []];
  const subscription = await store.subscribe('list', ({ aggregateId }) => {
    seen.push(aggregateId);
    return aggregateId === small || gate.promise;
  });
  await until(() => seen.length >= 8);
  await store.append(small, eventsOf(1), ANY);
  await until(() => seen.includes(small));
  expect(seen).toHaveLength(9);
  gate.resolve();
  await caughtUp(subscription);
  expect(seen).toHaveLength(15);
});

testOn('single', 'no command has more than 3,999 arguments', async (scene) => {
  const { store, proxy } = await storeBehindProxy(scene);
  const thousand = eventsOf(...range(1, 1000));
  await Promise.all(range(1, 1300).map((id) => store.append(id, eventsOf(1), ANY)));
  await Promise.all(range(1, 5).map((id) => store.append(id, thousand, ANY)));
  expect(await all(store.readAll())).toHaveLength(6300);
  expect(Math.max(...proxy.commands.map(({ length }) => length))).toBeLessThan(4000);
});

testOn('single', 'an erased event is not handed out from a page a second later', async (scene) => {
  const [store, other] = await Promise.all([storeOn(scene), storeOn(scene)]);
  await store.append('first', eventsOf(0), ANY);
  // These fill the page in hand and the one that is fetched ahead.
  await store.append('gone', eventsOf(...range(1, 300)), ANY);
  await store.append('last', eventsOf(0), ANY);
  const scans = [store.readAll(), store.read('gone')].map((scan) => scan[Symbol.asyncIterator]());
  for (const scan of scans) await scan.next();
  const seen = [];
  const subscription = await store.subscribe('list', async ({ aggregateId }) => {
    if (seen.push(aggregateId) > 1) return;
    await other.erase('gone', { force: true });
    await sleep(PAST_THE_BOUND_MS);
  });
  await caughtUp(subscription);
  expect(seen).toEqual(['first', 'last']);
  expect((await scans[0].next()).value).toMatchObject({ aggregateId: 'last' });
  await expect(scans[1].next()).rejects.toMatchObject({ code: 'AGGREGATE_ERASED' });
});
