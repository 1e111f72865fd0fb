import { testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createCheckIns } from '../../../packages/activity/src';
import { createCache } from '../../../packages/cache/src';
import { createEventStore } from '../../../packages/eventstore/src';
import { createFeed, scroll } from '../../../packages/feed/src';
import { createCounterIds, createSegmentIds, createSnowflake } from '../../../packages/idgen/src';
import { createLocks } from '../../../packages/lock/src';
import { createScripts } from '../../../packages/lua/src';
import { createPrepareKeys } from '../../../packages/prepare/src';
import { createRateLimiter } from '../../../packages/rate-limit/src';
import { createSnapshotStore } from '../../../packages/snapshot/src';
import { createBus } from '../../../packages/streams-bus/src';

const never = () => new Promise(() => undefined);
const first = (iterable) => iterable[Symbol.asyncIterator]().next();

async function firstCaller(call) {
  await call();
}

async function secondCaller(call) {
  await call();
}

/** Makes each call twice in one tick, so that the two can share a command and its failure. */
async function expectCallersInStacks(calls, code) {
  const outcomes = Object.entries(calls).map(async ([name, call]) => {
    const errors = await Promise.all(
      [firstCaller, secondCaller].map((caller) => caller(call).catch((error) => error)),
    );
    return [name, errors.map((error) => `${error?.code} ${error?.stack.match(/\w+(?=Caller )/g)}`)];
  });
  const expected = ['first', 'second'].map((name) => expect.stringMatching(`^(${code}) ${name}$`));
  expect(Object.fromEntries(await Promise.all(outcomes))).toEqual(
    Object.fromEntries(Object.keys(calls).map((name) => [name, expected])),
  );
}

function makerOn(scene, client, shared) {
  return (factory, own) => scene.use(factory(client, { ...scene.options, ...shared, ...own }));
}

testOn('single', 'a timeout of Redis has the stack of its own caller', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const commandTimeoutMs = 300;
  const make = makerOn(scene, client, { commandTimeoutMs });
  const named = { name: 'n' };
  const locks = make(createLocks);
  const cache = make(createCache, { ...named, ttlMs: 1000 });
  const store = make(createEventStore, named);
  const topic = make(createBus).topic('t');
  const [counter, segment] = [make(createCounterIds), make(createSegmentIds)];
  const snowflake = make(createSnowflake);
  const scripts = make((_, options) =>
    createScripts(client, { one: { lua: 'return 1' } }, options),
  );
  const [snapshots, keys, feed, checkIns] = [
    createSnapshotStore,
    createPrepareKeys,
    createFeed,
    createCheckIns,
  ].map((factory) => make(factory, named));
  proxy.silence();
  await expectCallersInStacks(
    {
      acquire: () => locks.acquire('a'),
      withLock: () => locks.withLock(['b', 'c'], never),
      inspect: () => locks.inspect('a'),
      fenced: () => locks.fenced('f', { lock: 'a' }).get({ name: 'a', token: 1 }),
      counter: () => counter.next(),
      segment: () => segment.take('t', 2),
      snowflake: () => snowflake.next(),
      set: () => cache.set('a', 1),
      publish: () => topic.publish(1),
      request: () => topic.group('g').request(1),
      append: () => store.append('a', [{ type: 'A' }], { expectedVersion: 'any' }),
      read: () => first(store.read('a')),
      snapshot: () => snapshots.load('a'),
      prepare: () => keys.prepare('a', 1),
      timeline: () => feed.timeline('a'),
      scroll: () => scroll(client, 'a', { commandTimeoutMs }),
      checkIn: () => checkIns.checkIn('a'),
      lua: () => scripts.run('one', { keys: ['a'] }),
    },
    'UNAVAILABLE|OUTCOME_UNKNOWN',
  );
});

testOn('single', 'a wait that runs out has the stack of its own caller', async (scene) => {
  const make = makerOn(scene, await scene.connect());
  const locks = make(createLocks);
  const cache = make(createCache, { name: 'n', ttlMs: 1000, loadTimeoutMs: 50 });
  const store = make(createEventStore, { name: 'n' });
  const limiter = make(createRateLimiter, { name: 'n', limit: 1, windowMs: 60_000 });
  await Promise.all([locks.acquire('a'), limiter.acquire('a')]);
  const { cursor } = await store.append('a', [{ type: 'A' }], { expectedVersion: 0 });
  await expectCallersInStacks(
    {
      acquire: () => locks.acquire('a', { waitMs: 10 }),
      getOrLoad: () => cache.getOrLoad('a', never),
      getOrLoadMany: () => cache.getOrLoadMany(['b'], never),
      waitFor: () => store.subscription('s').waitFor(cursor, { timeoutMs: 50 }),
      limiter: () => limiter.acquire('a', { waitMs: 10 }),
    },
    '\\w+_TIMEOUT',
  );
});

testOn('single', 'a scan that times out has the stack of the loop over it', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const make = makerOn(scene, client, { commandTimeoutMs: 1000 });
  const [store, keys, feed] = [createEventStore, createPrepareKeys, createFeed].map((factory) =>
    make(factory, { name: 'n' }),
  );
  const [locks, topic] = [make(createLocks), make(createBus).topic('t')];
  // From here on the store knows its layout, and a scan's first command is for a page.
  await store.append('a', [{ type: 'A' }], { expectedVersion: 0 });
  proxy.silence();
  const scans = {
    read: () => store.read('a'),
    readAll: () => store.readAll(),
    ids: () => store.ids(),
    export: () => store.export(),
    keys: () => keys.list(),
    following: () => feed.following('a'),
    locks: () => locks.list(),
    pending: () => topic.group('g').pending(),
    deadLetters: () => topic.deadLetters('g').list(),
  };
  const loopOver = (scan) => async () => {
    for await (const _ of scan());
  };
  await expectCallersInStacks(
    Object.fromEntries(Object.entries(scans).map(([name, scan]) => [name, loopOver(scan)])),
    'UNAVAILABLE',
  );
});
