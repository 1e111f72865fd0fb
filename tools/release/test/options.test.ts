import { runInNewContext } from 'node:vm';
import { createConsole } from '@x/redis-console';
import { testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import * as activity from '../../../packages/activity/src';
import * as cache from '../../../packages/cache/src';
import * as doctor from '../../../packages/doctor/src';
import * as eventstore from '../../../packages/eventstore/src';
import * as feed from '../../../packages/feed/src';
import * as idempotency from '../../../packages/idempotency/src';
import * as idgen from '../../../packages/idgen/src';
import * as lock from '../../../packages/lock/src';
import * as lua from '../../../packages/lua/src';
import * as prepare from '../../../packages/prepare/src';
import * as rateLimit from '../../../packages/rate-limit/src';
import * as snapshot from '../../../packages/snapshot/src';
import * as bus from '../../../packages/streams-bus/src';
import * as workflow from '../../../packages/workflow/src';

const x = {
  ...activity,
  ...cache,
  createConsole,
  ...doctor,
  ...eventstore,
  ...feed,
  ...idempotency,
  ...idgen,
  ...lock,
  ...lua,
  ...prepare,
  ...rateLimit,
  ...snapshot,
  ...bus,
  ...workflow,
};

const never = () => expect.unreachable();
const NAME = { name: 'n' };
const CACHE = { ...NAME, ttlMs: 1000 };
const RULE = { limit: 1, windowMs: 1000 };
const COUNTING = { initial: () => 0, evolve: (n) => n + 1 };
const SCRIPTS = { one: { lua: 'return 1' } };
const DAYS = { from: '2026-01-01', to: '2026-01-02' };

/** The options that each factory needs, for those that take a client and options. */
const FACTORIES = {
  createCheckIns: NAME,
  createVisitors: NAME,
  createCache: CACHE,
  createConsole: { authorize: never },
  diagnose: { uses: ['lock'] },
  createEventStore: NAME,
  createFeed: NAME,
  createCounterIds: {},
  createBatchIds: {},
  createSegmentIds: {},
  createSerialNumbers: NAME,
  createSnowflake: {},
  createLocks: {},
  createIdempotency: NAME,
  createPrepareKeys: NAME,
  createRateLimiter: { ...NAME, ...RULE },
  createSnapshotStore: NAME,
  createBus: {},
  createWorkflows: {},
};

/** Each row is a function of its options, and any options that it needs. */
function callsOn(scene, client, held, cursor) {
  const make = (factory) =>
    scene.use(x[factory](client, { ...scene.options, ...FACTORIES[factory] }));
  const methods = (object, ...rows) =>
    rows.map(([name, args = [], needed]) => [name, (o) => object[name](...args, o), needed]);
  const taking = (...args) => [
    ['acquire', args],
    ['tryAcquire', args],
    ['withLock', [...args, never]],
  ];
  const [locks, store, aBus, limiter] = [
    'createLocks',
    'createEventStore',
    'createBus',
    'createRateLimiter',
  ].map(make);
  const topic = aBus.topic('t');
  const subscribing = [
    ['subscribe', ['s', never]],
    ['subscribeBatch', ['s', never]],
  ];
  return [
    ...Object.entries(FACTORIES).map(([name, needed]) => [name, (o) => x[name](client, o), needed]),
    ...methods(
      x,
      ['createQuorumLocks', [[client]]],
      ['createScripts', [client, SCRIPTS]],
      ['createRepository', [store], COUNTING],
      ['rateLimitMiddleware', [limiter], { key: never }],
      ['scroll', [client, 'k']],
      ['scrollByOffset', [client, 'k']],
      ['scrollNearby', [client, 'k'], { longitude: 0, latitude: 0, radiusM: 1 }],
    ),
    ...methods(
      make('createCheckIns'),
      ['checkIn', ['u']],
      ['streak', ['u']],
      ['days', ['u'], DAYS],
      ['count', ['u'], DAYS],
    ),
    ...methods(make('createVisitors'), ['add', ['u']], ['count', [], DAYS]),
    ...methods(
      make('createCache'),
      ['getOrLoad', ['a', never]],
      ['getOrLoadMany', [['a'], never]],
      ['set', ['a', 1]],
      ['setMany', [[['a', 1]]]],
      ['delete', ['a']],
      ['deleteMany', [['a']]],
      ['markStale', ['a']],
      ['deleteByTag', ['t']],
      ['clear'],
    ),
    ...methods(
      store,
      ['append', ['a', [{ type: 't', data: 1 }]], { expectedVersion: 0 }],
      ['read', ['a']],
      ['readAll'],
      ['ids'],
      ['export'],
      ['import', [[]]],
      ...subscribing,
    ),
    ...methods(store.subscription('s'), ['waitFor', [cursor]]),
    ...methods(
      scene.use(x.createRepository(store, COUNTING)),
      ['load', ['a']],
      ['execute', ['a', never]],
      ['subscribe', ['s', never]],
    ),
    ...methods(
      make('createFeed'),
      ['followers', ['a']],
      ['following', ['a']],
      ['commonFollowing', ['a', 'b']],
      ['timeline', ['a']],
      ['posts', ['a']],
    ),
    ...methods(make('createCounterIds'), ['next', ['t']], ['take', ['t', 2]]),
    ...methods(make('createSegmentIds'), ['next', ['t']], ['take', ['t', 2]], ['warm', [['t']]]),
    ...methods(make('createSnowflake'), ['next'], ['nextString']),
    ...methods(
      locks,
      ...taking('a'),
      ...taking(['a', 'b']),
      ['forceRelease', ['held']],
      ['fenced', ['v'], { lock: 'a' }],
      ['semaphore', ['s'], { permits: 1 }],
    ),
    ...[
      locks.readWrite('a').read,
      locks.readWrite('a').write,
      locks.semaphore('s', { permits: 1 }),
    ].flatMap((each) => methods(each, ...taking())),
    ...methods(scene.use(x.createQuorumLocks([client], scene.options)), ...taking('a')),
    ...held.flatMap((each) => methods(each, ['withLock', [never]])),
    ...methods(scene.use(x.createScripts(client, SCRIPTS, scene.options)), [
      'run',
      ['one'],
      { keys: ['k'] },
    ]),
    ...methods(
      make('createPrepareKeys'),
      ['prepare', ['k', 1]],
      ['reprepare', ['k', 1, 2]],
      ['withPrepared', ['k', 1, never]],
      ['list'],
    ),
    ...methods(limiter, ['take', ['a']], ['peek', ['a']], ['refund', ['a']], ['acquire', ['a']]),
    ...methods(make('createIdempotency'), ['run', ['k', never]]),
    ...methods(make('createWorkflows'), ['define', ['w', never]]),
    ...methods(
      make('createWorkflows').define('w', never),
      ['work'],
      ['send', ['a', 's', 1]],
      ['result', ['a']],
      ['list'],
    ),
    ...methods(locks, ['elect', ['a', never]]),
    ...methods(aBus, ['topic', ['t']], ['aggregate', ['c', 'a']]),
    ...methods(
      topic,
      ['publish', [1]],
      ['publishMany', [[1]]],
      ['publishMany', [[]]],
      ['delayed'],
      ['schedule', ['s'], { everyMs: 1000, payload: 1 }],
      ...subscribing,
    ),
    ...methods(topic.group('g'), ['request', [1]], ['pause'], ['seek', ['now']]),
    ['close', (options) => make('createBus').close(options)],
    [
      'durability',
      (durability) => x.createBus(client, { durability: durability ?? 5 }),
      { replicas: 1 },
    ],
    ['local', (local) => x.createCache(client, { ...CACHE, local })],
    ['bloom', (bloom) => x.createCache(client, { ...CACHE, bloom }), { capacity: 9 }],
    ['a script', (one) => x.createScripts(client, { one }), SCRIPTS.one],
    ['rules', (rule) => limiter.take('a', { rules: [rule] }), RULE],
    ['retention', (retention) => aBus.topic('t', { retention }), { acked: true }],
    ['recovery', (recovery) => topic.subscribe('s', never, { recovery })],
    ['event', (event) => aBus.aggregate('c', 'a', { event })],
    ['options of each', (o) => topic.publishMany([1, 2], (n) => (n === 1 ? {} : o))],
  ];
}

/** Gives what a call throws or rejects with. A list is asked for its first item. */
async function failureOf(call) {
  try {
    const result = await call();
    await result?.[Symbol.asyncIterator]?.().next();
    return {};
  } catch (error) {
    return error;
  }
}

testOn('single', 'every function refuses wrong options, and sends nothing', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const direct = await scene.connect();
  const locks = scene.use(x.createLocks(direct, scene.options));
  const held = [await locks.acquire('held'), await locks.acquire(['c', 'd'])];
  const store = scene.use(x.createEventStore(direct, { ...scene.options, ...NAME }));
  const { cursor } = await store.append('z', [{ type: 't', data: 1 }], { expectedVersion: 0 });
  proxy.commands.length = 0;
  for (const [name, call, needed] of callsOn(scene, client, held, cursor)) {
    const { code, option } = await failureOf(() => call({ ...needed, wrong: 1 }));
    expect([name, code, option]).toEqual([name, 'UNKNOWN_OPTION', 'wrong']);
    for (const value of ['text', 0, 5000, null, true, []]) {
      const { code } = await failureOf(() => call(value));
      expect([name, value, code]).toEqual([name, value, 'INVALID_ARGUMENT']);
    }
  }
  await expect(locks.forceRelease('held', { owner: null })).rejects.toMatchObject({
    argument: 'owner',
  });
  await client.ping();
  expect([proxy.commands.length, proxy.count('PING'), scene.errors]).toEqual([1, 1, []]);
});

testOn('single', 'an async function is refused where none may be', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const store = scene.use(x.createEventStore(client, { ...scene.options, ...NAME }));
  const aCache = scene.use(x.createCache(client, { ...scene.options, ...CACHE }));
  const topic = scene.use(x.createBus(client, scene.options)).topic('t');
  proxy.commands.length = 0;
  const rows = [
    ['isValidKey', (o) => x.createCache(client, { ...CACHE, ...o })],
    ['ttlMs', (o) => x.createCache(client, { ...CACHE, ...o })],
    ['ttlMs', (o) => aCache.getOrLoad('a', never, o)],
    ['redact', (o) => x.createConsole(client, { authorize: never, ...o })],
    ['upcast', (o) => x.createEventStore(client, { ...NAME, ...o })],
    ['initial', (o) => x.createRepository(store, { ...COUNTING, ...o })],
    ['evolve', (o) => x.createRepository(store, { ...COUNTING, ...o })],
    ['key', (o) => x.createCounterIds(client, o)],
    ['retry', (o) => topic.subscribe('s', never, o)],
    ['backoffMs', (o) => topic.subscribeBatch('s', never, o)],
    ['options', ({ options }) => topic.publishMany([1], options)],
  ];
  for (const [argument, call] of rows) {
    for (const given of [async () => 1, runInNewContext('async () => 1')]) {
      const failure = await failureOf(() => call({ [argument]: given }));
      expect(failure).toMatchObject({ code: 'INVALID_ARGUMENT', argument });
    }
  }
  const promising = scene.use(
    x.createCache(client, { ...CACHE, isValidKey: () => Promise.reject() }),
  );
  await expect(promising.get('a')).rejects.toMatchObject({ argument: 'isValidKey' });
  await expect(aCache.delete('a', { retry: true })).rejects.toMatchObject({ argument: 'retry' });
  await client.ping();
  expect(proxy.commands).toHaveLength(1);
});
