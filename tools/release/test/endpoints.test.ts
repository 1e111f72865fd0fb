import { connect, disconnect, startTwemproxy, testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect, vi } from 'vitest';
import { createCheckIns, createVisitors } from '../../../packages/activity/src';
import { createCache } from '../../../packages/cache/src';
import { createEventStore } from '../../../packages/eventstore/src';
import { createFeed, scroll } from '../../../packages/feed/src';
import { createIdempotency } from '../../../packages/idempotency/src';
import { createCounterIds } from '../../../packages/idgen/src';
import { createLocks } from '../../../packages/lock/src';
import { createScripts } from '../../../packages/lua/src';
import { createPrepareKeys } from '../../../packages/prepare/src';
import { createRateLimiter } from '../../../packages/rate-limit/src';
import { createSnapshotStore } from '../../../packages/snapshot/src';
import { createBus } from '../../../packages/streams-bus/src';
import { createWorkflows } from '../../../packages/workflow/src';
import { blocksOf, read } from '../src/workspace';

const NAMES = Array.from({ length: 16 }, (_, n) => `name${n}`);
const all = (call) => Promise.all(NAMES.map(call));
const each = (value) => NAMES.map(() => value);

/** Each writes all names in one tick through one client, and checks them one by one through another. */
const USES = {
  async lock(make) {
    const [first, second] = make(createLocks, { name: undefined });
    await all((name) => first.acquire(name));
    for (const name of NAMES) expect(await second.tryAcquire(name)).toBeUndefined();
  },
  async idgen(make) {
    const [first, second] = make(createCounterIds, { name: undefined });
    await all((name) => first.next(name));
    for (const name of NAMES) expect(await second.next(name)).toBe(2);
  },
  async snapshot(make) {
    const [first, second] = make(createSnapshotStore);
    await all((name) => first.save(name, { version: 1, state: name }));
    for (const name of NAMES) expect(await second.load(name)).toMatchObject({ state: name });
  },
  async prepare(make) {
    const [first, second] = make(createPrepareKeys);
    expect(await all((name) => first.prepare(name, 1))).toEqual(each(true));
    for (const name of NAMES) expect(await second.prepare(name, 2)).toBe(false);
  },
  async idempotency(make) {
    const [first, second] = make(createIdempotency);
    await all((name) => first.run(name, () => name));
    for (const name of NAMES) expect((await second.run(name, () => 2)).value).toBe(name);
  },
  async workflow(make) {
    const [first, second] = make(createWorkflows, { name: undefined });
    const define = (workflows, name) =>
      workflows.define(name, (input, run) => run.step('echo', () => input));
    await all((name) => define(first, name).start(name, name));
    for (const name of NAMES) expect((await second.workflow(name).status(name)).input).toBe(name);
    const worker = await define(second, NAMES[0]).work();
    expect(await first.workflow(NAMES[0]).result(NAMES[0])).toBe(NAMES[0]);
    await worker.close();
  },
  async 'rate-limit'(make) {
    const limits = { limit: 1, windowMs: 60_000, answerTimeoutMs: 20_000 };
    const [first, second] = make(createRateLimiter, limits);
    expect(await all((name) => first.take(name))).toMatchObject(each({ allowed: true }));
    for (const name of NAMES) expect(await second.take(name)).toMatchObject({ allowed: false });
  },
  async lua(make) {
    const bump = { lua: "return redis.call('INCR', KEYS[1])" };
    const create = (client, options) => createScripts(client, { bump }, options);
    const [first, second] = make(create, { name: undefined });
    await all((name) => first.run('bump', { keys: [`xr:lua:${name}`] }));
    for (const name of NAMES)
      expect(await second.run('bump', { keys: [`xr:lua:${name}`] })).toBe(2);
  },
  async activity(make) {
    const [[checkIns], [first, second]] = [make(createCheckIns), make(createVisitors)];
    const at = '2099-01-01';
    await all((name) => checkIns.checkIn(name, { at }));
    for (const name of NAMES) expect(await checkIns.days(name)).toEqual([at]);
    await all((scope) => first.add('visitor', { at, scope }));
    for (const scope of NAMES)
      expect(await second.count({ from: '2098-12-01', to: at, scope })).toBe(1);
  },
  async cache(make) {
    const [first, second] = make(createCache, { ttlMs: 60_000, readTimeoutMs: 5000 });
    await all((name) => first.set(name, name));
    expect(await all((name) => second.getOrLoad(name, () => 'loaded'))).toEqual(NAMES);
    await all((name) => first.delete(name));
    for (const name of NAMES) expect(await second.get(name)).toBeUndefined();
  },
  async eventstore(make) {
    const [first, second] = make(createEventStore, { partitions: 4 });
    await all((name) => first.append(name, [{ type: name }], { expectedVersion: 0 }));
    for (const name of NAMES)
      expect((await second.read(name)[Symbol.asyncIterator]().next()).value.type).toBe(name);
  },
  async feed(make) {
    const [first, second] = make(createFeed);
    await all((name) => first.follow(name, 'author'));
    await first.publish('author', { id: 'post' });
    for (const name of NAMES)
      expect((await second.timeline(name)).items).toMatchObject([{ id: 'post' }]);
  },
  async 'streams-bus'(make) {
    const [first, second] = make(createBus, { name: undefined }).map((bus) =>
      bus.topic('t', { partitions: 4 }),
    );
    const seen = new Set();
    await second.subscribe('g', ({ payload }) => void seen.add(payload));
    await all((name) => first.publish(name, { key: name }));
    await until(() => seen.size === NAMES.length);
  },
};

/** Gives, for each package, 'ok' or its error's message. */
async function outcomesOf(scene, clients, options = scene.options) {
  const make = (factory, own) =>
    clients.map((client) =>
      scene.use(factory(client, { ...options, commandTimeoutMs: 20_000, name: 'n', ...own })),
    );
  const outcomes = Object.entries(USES).map(async ([name, use]) => [
    name,
    await use(make).then(
      () => 'ok',
      ({ message }) => message,
    ),
  ]);
  return Object.fromEntries(await Promise.all(outcomes));
}

const ALL_OK = Object.fromEntries(Object.keys(USES).map((name) => [name, 'ok']));

testOnOwn(
  'single',
  'every package works on one server that refuses to cross slots',
  async (scene) => {
    const clients = await Promise.all([scene.connect(), scene.connect()]);
    expect([await outcomesOf(scene, clients), scene.errors]).toEqual([ALL_OK, []]);
    // Keys that the user names are in slots of their own too.
    const third = await scene.connect();
    expect(await all((name) => scroll(third, name))).toMatchObject(each({ items: [] }));
  },
  { isOneShard: true },
);

testOnOwn(
  'single',
  'calls share commands under the ACL lines, even with INFO forbidden',
  async (scene, { primary }) => {
    const [lines] = blocksOf(read('docs/operations.md'), 'conf').filter((block) =>
      block.startsWith('all '),
    );
    const rules = lines
      .split('\n')
      .filter((line) => !line.startsWith('doctor'))
      .flatMap((line) => line.split(/ +/).slice(1));
    await primary.send(
      'ACL',
      'SETUSER',
      'app',
      'on',
      '>secret',
      'resetchannels',
      ...rules,
      '-info',
    );
    const node = { username: 'app', password: 'secret' };
    const [{ client, proxy }, other] = await Promise.all([
      scene.connectThroughProxy({ node }),
      scene.connect({ node }),
    ]);
    expect(await outcomesOf(scene, [client, other], { onError: scene.options.onError })).toEqual(
      ALL_OK,
    );
    expect([
      proxy.count(/^EVALSHA .* xr:lock:/i),
      proxy.count(/^EVALSHA .* xr:prepare:/i),
      scene.errors,
    ]).toEqual([1, 1, []]);
  },
  { isOneShard: false },
);

testOn(
  'single',
  'every package works where keys are hashed up to their last brace, under a keyPrefix with a hash tag',
  async (scene) => {
    const clients = [1, 2].map(async () => {
      const { client, proxy } = await scene.connectThroughProxy({ keyPrefix: '{app}:' });
      proxy.answerWithError((command) => {
        const isScript = /^EVAL/i.test(command[0]);
        const words = isScript ? command.slice(3, 3 + Number(command[2])) : command;
        const tags = words
          .filter((word) => word.startsWith('{app}:'))
          .map((key) => /\{.*\}/.exec(key)[0]);
        return new Set(tags).size > 1
          ? "ERR CROSSSLOT Keys in request don't hash to the same slot"
          : undefined;
      });
      return client;
    });
    expect([await outcomesOf(scene, await Promise.all(clients)), scene.errors]).toEqual([
      ALL_OK,
      [],
    ]);
  },
  { isUnsharded: true },
);

for (const client of ['redis6', 'ioredis6']) {
  testOnOwn(
    'single',
    'all the packages on one client share two connections, beside those of blocking reads',
    async (scene, { primary }) => {
      const shared = await scene.connect();
      expect(await outcomesOf(scene, [shared, shared])).toEqual(ALL_OK);
      const make = (factory, own) => scene.use(factory(shared, { ...scene.options, ...own }));
      await make(createCache, { name: 'local', ttlMs: 60_000, local: {} }).get('k');
      await make(createEventStore, { name: 'n', partitions: 4 }).subscribe('s', () => undefined);
      await until(async () => (await primary.send('PUBSUB', 'CHANNELS')).length >= 2);
      // The other two are the user's own, and the one that asks.
      const others = async () =>
        (await primary.send('CLIENT', 'LIST'))
          .trim()
          .split('\n')
          .filter((line) => !/cmd=xread/.test(line));
      await until(async () => (await others()).length === 4);
    },
    { client, isOneShard: false },
  );
}

const refusing = (setting, ...names) => ({
  ...ALL_OK,
  ...Object.fromEntries(
    names.map((name) => [name, expect.stringMatching(`${setting}.*allowDataLoss`)]),
  ),
});
const WITH_TTLS = ['lock', 'prepare', 'idempotency', 'workflow', 'activity', 'streams-bus'];

for (const [config, expected] of [
  [['maxmemory 0', 'maxmemory-policy allkeys-lru'], ALL_OK],
  [['maxmemory 1gb', 'maxmemory-policy volatile-lru'], refusing('noeviction', ...WITH_TTLS)],
  [
    ['maxmemory 1gb', 'maxmemory-policy allkeys-lru'],
    refusing('noeviction', ...WITH_TTLS, 'idgen', 'eventstore', 'feed'),
  ],
]) {
  testOnOwn(
    'single',
    `a package refuses a server that can evict what it must keep: ${config}`,
    async (scene) => {
      const clients = await Promise.all([scene.connect(), scene.connect()]);
      expect(await outcomesOf(scene, clients)).toEqual(expected);
      const accepting = { ...scene.options, prefix: 'accepted:', allowDataLoss: true };
      await scene.send(['FLUSHALL']);
      expect(await outcomesOf(scene, clients, accepting)).toEqual(ALL_OK);
    },
    { config },
  );
}

testOnOwn(
  'single',
  'in production the only copy needs an AOF or a replica, and a later policy is noticed',
  async (scene, deployment) => {
    vi.stubEnv('NODE_ENV', 'production');
    scene.defer(() => vi.unstubAllEnvs());
    let round = 0;
    const outcomes = async () => {
      await scene.send(['FLUSHALL']);
      const clients = await Promise.all([scene.connect(), scene.connect()]);
      return outcomesOf(scene, clients, { ...scene.options, prefix: `${round++}:` });
    };
    const onlyCopies = [
      'idgen',
      'prepare',
      'idempotency',
      'workflow',
      'activity',
      'eventstore',
      'feed',
      'streams-bus',
    ];
    expect(await outcomes()).toEqual(refusing('appendonly yes', ...onlyCopies));
    await scene.send(['CONFIG', 'SET', 'appendonly', 'yes']);
    expect(await outcomes()).toEqual(ALL_OK);
    await scene.send(['CONFIG', 'SET', 'appendonly', 'no']);
    await deployment.addReplica(deployment.shards[0]);
    await deployment.shards[0].replicas[0].kill();
    expect(await outcomes()).toEqual(ALL_OK);

    const ids = scene.use(createCounterIds(await scene.connect(), scene.options));
    await ids.next();
    for (const setting of [
      ['maxmemory', '1gb'],
      ['maxmemory-policy', 'allkeys-lru'],
    ])
      await scene.send(['CONFIG', 'SET', ...setting]);
    const error = await until(() =>
      ids.next().then(
        () => undefined,
        (each) => each,
      ),
    );
    expect(error).toMatchObject({ code: 'UNSAFE_SERVER', setting: 'maxmemory-policy' });
  },
  { alone: true, isOneShard: false },
);

/** twemproxy closes the connection on HELLO, CLIENT and INFO. */
async function connectToTwemproxy(scene, hashTags) {
  const address = { ...(await startTwemproxy(scene, { hashTags })), client: scene.address.client };
  const clients = await Promise.all(
    [1, 2].map(() => connect(address, { RESP: 2, node: { disableClientInfo: true } })),
  );
  for (const client of clients) scene.defer(() => disconnect(client));
  return clients;
}

testOn(
  'single',
  'behind twemproxy a call works, or is refused with the cause',
  async (scene) => {
    const [tagged, untagged] = [
      await connectToTwemproxy(scene, true),
      await connectToTwemproxy(scene, false),
    ];
    let lostConnections = 0;
    for (const client of [...tagged, ...untagged]) client.on('error', () => lostConnections++);
    expect(await outcomesOf(scene, tagged)).toEqual(ALL_OK);
    const noTags = expect.stringMatching(/ignores hash tags/);
    expect(await outcomesOf(scene, untagged)).toEqual({
      ...ALL_OK,
      activity: noTags,
      workflow: noTags,
      cache: noTags,
      eventstore: noTags,
      feed: noTags,
      'streams-bus': noTags,
    });
    const durable = scene.use(
      createLocks(tagged[0], { ...scene.options, durability: { replicas: 1 } }),
    );
    await expect(durable.acquire('durable')).rejects.toThrow(/has no WAIT.*Nothing was written/);
    expect(lostConnections).toBe(0);
  },
  { alone: true },
);

testOn(
  'single',
  'behind twemproxy a stale window works, and a local tier and a subscription say what they lack',
  async (scene) => {
    const [writer, reader] = await connectToTwemproxy(scene, true);
    const options = { ...scene.options, name: 'n', commandTimeoutMs: 20_000 };
    const cacheOn = (client, own) =>
      scene.use(createCache(client, { ...options, ttlMs: 60_000, readTimeoutMs: 20_000, ...own }));
    const [first, second] = [writer, reader].map((each) => cacheOn(each, { staleMs: 60_000 }));
    await all((name) => first.set(name, name));
    await first.markStale(NAMES[0]);
    expect(await all((name) => second.get(name))).toEqual(NAMES);
    expect([second.stats(), scene.errors]).toMatchObject([{ hits: 15, staleHits: 1 }, []]);

    expect(await cacheOn(reader, { local: {} }).get(NAMES[1])).toBe(NAMES[1]);
    expect((await until(() => scene.errors[0])).message).toMatch(/has no SUBSCRIBE/);
    const store = scene.use(createEventStore(reader, options));
    await expect(store.subscribe('s', () => undefined)).rejects.toThrow(/has no XRANGE/);
  },
  { alone: true },
);

testOn(
  'single',
  'no command has more than 3,999 arguments',
  async (scene) => {
    const { client, proxy } = await scene.connectThroughProxy();
    const make = (factory, own) =>
      scene.use(factory(client, { ...scene.options, commandTimeoutMs: 30_000, ...own }));
    const many = Array.from({ length: 5000 }, (_, n) => n);
    const feed = make(createFeed, { name: 'n', maxLength: 5000 });
    await Promise.all(many.map((id) => feed.publish('author', { id })));
    await feed.follow('u', 'author');
    expect(await feed.unreadCount('u')).toBe(5000);
    await make(createEventStore, { name: 'n' }).append(
      'a',
      many.slice(0, 1000).map(() => ({ type: 'T', data: {}, metadata: {} })),
      { expectedVersion: 0 },
    );
    const cache = make(createCache, {
      name: 'n',
      ttlMs: 60_000,
      readTimeoutMs: 30_000,
      bloom: { capacity: 10_000, errorRate: 1e-9 },
    });
    await cache.bloom.add(many);
    await cache.getOrLoadMany(many, (ids) => new Map(ids.map((id) => [id, id])));
    await Promise.all(
      many
        .slice(0, 100)
        .map((id) => cache.set(id, id, { tags: many.slice(0, 60).map((n) => `${id}-${n}`) })),
    );
    const topic = make(createBus).topic('t');
    await topic.publishMany(many, (id) => ({ requestId: id, key: id }));
    let attempts = 0;
    const handler = ({ attempt }) => {
      attempts++;
      if (attempt === 1) throw new Error('Once');
    };
    await topic.subscribe('g', handler, { from: 'beginning', concurrency: 5000, backoffMs: 0 });
    await until(() => attempts >= 10_000);
    expect(
      proxy.commands.filter(({ length }) => length > 3999).map((command) => command.slice(0, 4)),
    ).toEqual([]);
  },
  { alone: true },
);
